//! Finds a defender that has shut off one of its own men, where the attack needs that.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope, man, owned_man};
use krasa::shakmaty::Position;
use krasa::task::Genre;

use super::common::interferences::{Interference, needed_by};

struct Interferences;
krasa::register_motif!(Interferences);

impl Motif for Interferences {
    fn about(&self) -> About {
        let description = "A defender has moved into the line of one of its own men. The mate, \
                           or a move that leads to it, would fail if that man could pass.";
        About::new("interference", Scope::Line, description)
            .family(Family::LinePlay)
            .term("points", "for each such defender")
            .genres(&[Genre::Direct, Genre::Help])
            .example("Q1n5/b7/2p1B3/8/8/8/8/k1K5 w", 2)
            .hit(
                "Q1n5/b7/2p1B3/8/8/8/8/k1K5 w",
                "Kc2 c5 Qh1#",
                "Black's pawn on c5 shuts off the bishop on a7, which would stop 2.Qh1#.",
            )
            .miss("Q1n5/b7/2p1B3/8/8/8/5P2/k1K5 w", "Kc2 c5 Qh1#")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let is_help_play = ply.problem().solution().stipulation().genre().is_help();
        if !ply.after().is_checkmate() && (is_help_play || !ply.is_attack()) {
            return;
        }
        let mut interferences = needed_by(ply);
        interferences.dedup_by_key(|interference| interference.closing.number());
        for Interference { closing, victim } in interferences {
            if !is_help_play && was_needed_earlier(ply, &closing) {
                continue;
            }
            let finding = found.finding().at(&closing).by(ply.mover());
            finding.count("points").note(|| {
                let board = ply.after().board();
                Note::new(format!(
                    "{} shuts off {}, which would stop {}",
                    owned_man(board, closing.to()),
                    man(board, victim),
                    ply.name()
                ))
                .arrows(victim, [closing.to()])
            });
        }
    }
}

/// Whether an attack between `closing` and this one needed that interference already.
fn was_needed_earlier(attack: &Ply, closing: &Ply) -> bool {
    let earlier = std::iter::successors(attack.previous(), Ply::previous);
    earlier
        .take_while(|ply| ply.number() > closing.number())
        .filter(Ply::is_attack)
        .flat_map(|ply| needed_by(&ply))
        .any(|old| old.closing.number() == closing.number())
}
