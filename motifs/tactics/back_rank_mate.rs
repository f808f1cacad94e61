//! Finds a mate on the back rank, behind the king's own men.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Reach, Scope, owned_man};
use krasa::shakmaty::{Bitboard, Position, attacks};

use super::common::attackers_of;

struct BackRankMate;
krasa::register_motif!(BackRankMate);

impl Motif for BackRankMate {
    fn about(&self) -> About {
        let description = "The king is mated along its own back rank, shut in by its own men on \
                           the rank before it, none of which is attacked.";
        About::new("back-rank-mate", Scope::Line, description)
            .title("Back-rank mate")
            .family(Family::NamedMates)
            .term("points", "for the mate")
            .reach(Reach::Ply)
            .example("7k/6pp/8/8/R7/2Pr4/1P4K1/8 w", 2)
            .hit(
                "7k/6pp/8/8/R7/2Pr4/1P4K1/8 w",
                "Ra8+ Rd8 Rxd8#",
                "White's rook on d8 mates on the back rank, behind the king's own men.",
            )
            .miss("7k/6pp/8/8/R7/2Br4/1P4K1/8 w", "Ra8+ Rd8 Rxd8#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let board = line.board();
        let king = line.king();
        let position = line.mate().after();
        let back_rank = Bitboard::from(position.turn().backrank());
        let wall = attacks::king_attacks(king) & !back_rank;
        let is_unattacked = |square| attackers_of(line, square).is_empty();
        if back_rank.contains(king)
            && wall.is_subset(position.us())
            && wall.into_iter().all(is_unattacked)
            && let Some(checker) = (position.checkers() & back_rank).first()
        {
            found.finding().count("points").note(|| {
                Note::new(format!(
                    "{} mates on the back rank, behind the king's own men",
                    owned_man(board, checker)
                ))
                .arrows(checker, [king])
                .squares(wall)
            });
        }
    }
}
