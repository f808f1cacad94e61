//! Finds a key that frees a pinned defender, or pins one of the attacker's own men.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope, owned_man, pins};
use krasa::shakmaty::{Bitboard, Board, Color, Move, Position, attacks};

use super::common::origin;

struct ParadoxicalKey;
krasa::register_motif!(ParadoxicalKey);

impl Motif for ParadoxicalKey {
    fn about(&self) -> About {
        let description = "The key seems to help the defender: it unpins one of his men, who \
                           can then leave the line, or it pins one of the attacker's own \
                           pieces.";
        About::new("paradoxical-key", Scope::Ply, description)
            .family(Family::Key)
            .term("unpin", "for each defender that it unpins")
            .term("self-pin", "for each piece that it pins")
            .term_title("unpin", "Unpinning key")
            .term_title("self-pin", "Self-pinning key")
            .example("8/8/8/8/1Q2N3/6N1/3p4/4knK1 w", 2)
            .hit(
                "8/8/8/8/1Q2N3/6N1/3p4/4knK1 w",
                "Qb2 d1=Q Qf2#",
                "1.Qb2 unpins Black's pawn on d2.",
            )
            .miss("8/3PK3/5R2/4k3/3n4/3Q4/8/8 w", "d8=N Kd5 Rf5#")
            .miss(
                "1n5R/7Q/4kN2/1Pp1P2p/K5r1/b1NP1P1B/7B/6rb w",
                "Nce4 c4 Ng5#",
            )
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if ply.number() != 1 {
            return;
        }
        let before = ply.before().board();
        let after = ply.after().board();
        let replies = ply.after().legal_moves();
        for (freed, pinner) in pins(before, !ply.mover()) {
            let leaves_line = |reply: &Move| {
                origin(*reply) == freed && !attacks::ray(pinner, freed).contains(reply.to())
            };
            if !pinned_men(after, !ply.mover()).contains(freed) && replies.iter().any(leaves_line) {
                found.finding().count("unpin").note(|| {
                    Note::new(format!("{} unpins {}", ply.name(), owned_man(after, freed)))
                        .gist("an unpinning key")
                        .arrows(pinner, [freed])
                });
            }
        }
        // A man that is put in the way of a check is pinned of necessity.
        if ply.before().is_check() {
            return;
        }
        let pinned_before = pinned_men(before, ply.mover());
        for (pinned, pinner) in pins(after, ply.mover()) {
            if !pinned_before.contains(ply.home_of(pinned)) && !after.pawns().contains(pinned) {
                found.finding().count("self-pin").note(|| {
                    Note::new(format!("{} pins {}", ply.name(), owned_man(after, pinned)))
                        .gist("a self-pinning key")
                        .arrows(pinner, [pinned])
                });
            }
        }
    }
}

fn pinned_men(board: &Board, side: Color) -> Bitboard {
    pins(board, side)
        .into_iter()
        .map(|(pinned, _)| pinned)
        .collect()
}
