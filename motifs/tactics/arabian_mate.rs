//! Finds the Arabian mate: a rook and a knight against a cornered king.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Reach, Scope, man, owned_man};
use krasa::shakmaty::{Bitboard, Role, Square};

use super::common::{attackers_of, direct_checker};

struct ArabianMate;
krasa::register_motif!(ArabianMate);

impl Motif for ArabianMate {
    fn about(&self) -> About {
        let description = "A rook mates a cornered king from the next square. A knight guards \
                           the rook and the king's other flight.";
        About::new("arabian-mate", Scope::Line, description)
            .family(Family::NamedMates)
            .term("points", "for the mate")
            .reach(Reach::Ply)
            .example("8/R2N3k/8/2p4K/3b1P1P/2r3r1/8/8 w", 2)
            .hit(
                "8/R2N3k/8/2p4K/3b1P1P/2r3r1/8/8 w",
                "Nf6+ Kh8 Rh7#",
                "White's rook on h7 gives the Arabian mate with the knight on f6.",
            )
            .miss("8/Q2N3k/8/2p4K/3b1P1P/2r3r1/8/8 w", "Nf6+ Kh8 Qh7#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let Some(rook) = direct_checker(line, &[Role::Rook]) else {
            return;
        };
        let board = line.board();
        let king = line.king();
        if !Bitboard::CORNERS.contains(king) || rook.distance(king) != 1 {
            return;
        }
        let guarding_knights = attackers_of(line, rook) & board.knights();
        let is_two_diagonal_steps_away = |knight: &Square| {
            knight.file().distance(king.file()) == 2 && knight.rank().distance(king.rank()) == 2
        };
        if let Some(knight) = guarding_knights
            .into_iter()
            .find(is_two_diagonal_steps_away)
        {
            found.finding().count("points").note(|| {
                Note::new(format!(
                    "{} gives the Arabian mate with {}",
                    owned_man(board, rook),
                    man(board, knight)
                ))
                .arrows(rook, [king])
                .arrows(knight, [rook])
            });
        }
    }
}
