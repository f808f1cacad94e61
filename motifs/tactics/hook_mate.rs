//! Finds the hook mate: a rook guarded by a knight, which a pawn guards in turn.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Reach, Scope, man, owned_man};
use krasa::shakmaty::{Role, attacks};

use super::common::{attackers_of, direct_checker};

struct HookMate;
krasa::register_motif!(HookMate);

impl Motif for HookMate {
    fn about(&self) -> About {
        let description = "A rook mates from the next square, guarded by a knight that also \
                           stands beside the king and is guarded by a pawn.";
        About::new("hook-mate", Scope::Line, description)
            .family(Family::NamedMates)
            .term("points", "for the mate")
            .reach(Reach::Ply)
            .example("8/5bp1/4R1R1/5kN1/6N1/4KP2/8/8 w", 2)
            .hit(
                "8/5bp1/4R1R1/5kN1/6N1/4KP2/8/8 w",
                "Ne4 Bxe6 Rg5#",
                "White's rook on g5 gives a hook mate with the knight on e4 and the pawn on f3.",
            )
            .miss("8/5bp1/4R1R1/5kN1/6N1/4KB2/8/8 w", "Ne4 Bxe6 Rg5#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let Some(rook) = direct_checker(line, &[Role::Rook]) else {
            return;
        };
        let board = line.board();
        let king_field = attacks::king_attacks(line.king());
        if !king_field.contains(rook) {
            return;
        }
        let knights = attackers_of(line, rook) & board.knights() & king_field;
        let with_guarding_pawn = |knight| {
            let pawn = (attackers_of(line, knight) & board.pawns()).first()?;
            Some((knight, pawn))
        };
        if let Some((knight, pawn)) = knights.into_iter().find_map(with_guarding_pawn) {
            found.finding().count("points").note(|| {
                Note::new(format!(
                    "{} gives a hook mate with {} and {}",
                    owned_man(board, rook),
                    man(board, knight),
                    man(board, pawn)
                ))
                .arrows(rook, [line.king()])
                .arrows(knight, [rook])
                .arrows(pawn, [knight])
            });
        }
    }
}
