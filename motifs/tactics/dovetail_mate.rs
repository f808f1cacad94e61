//! Finds the dovetail mate: a queen diagonally beside a king whose own men block its last two
//! flights.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Reach, Scope, men, owned_man};
use krasa::shakmaty::{Bitboard, Position, Role, attacks};

use super::common::{attackers_of, direct_checker};

struct DovetailMate;
krasa::register_motif!(DovetailMate);

impl Motif for DovetailMate {
    fn about(&self) -> About {
        let description = "A guarded queen mates from the diagonally next square, away from the \
                           edge. The king's own men stand on the two flights that she leaves, and \
                           she alone takes the rest.";
        About::new("dovetail-mate", Scope::Line, description)
            .family(Family::NamedMates)
            .term("points", "for the mate")
            .reach(Reach::Ply)
            .example("1K6/8/kbQ5/r7/8/n7/8/2R5 w", 3)
            .hit(
                "1K6/8/kbQ5/r7/8/n7/8/2R5 w",
                "Rc3 Nb1 Qc8+ Kb5 Qc4#",
                "White's queen on c4 gives a dovetail mate: the rook on a5 and the bishop on b6 \
                 block the last flights.",
            )
            .miss("1K6/8/kbQ5/r7/3P4/n7/8/2R5 w", "Rc3 Nb1 Qc8+ Kb5 Qc4#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let Some(queen) = direct_checker(line, &[Role::Queen]) else {
            return;
        };
        let board = line.board();
        let king = line.king();
        let king_field = attacks::king_attacks(king);
        let is_off_edge = king_field.count() == 8;
        let is_diagonally_adjacent = king_field.contains(queen)
            && queen.file() != king.file()
            && queen.rank() != king.rank();
        let flights = king_field.without(queen);
        let guarded = flights & attacks::queen_attacks(queen, king.into());
        // The two flights that lie on none of the queen's lines.
        let tail = flights & !attacks::queen_attacks(queen, Bitboard::EMPTY);
        let has_no_other_guard = |square| attackers_of(line, square).without(queen).is_empty();
        if is_off_edge
            && is_diagonally_adjacent
            && tail.is_subset(line.mate().after().us())
            && !guarded.intersects(board.occupied())
            && flights.into_iter().all(has_no_other_guard)
        {
            found.finding().count("points").note(|| {
                Note::new(format!(
                    "{} gives a dovetail mate: {} block the last flights",
                    owned_man(board, queen),
                    men(board, tail)
                ))
                .arrows(queen, [king])
                .squares(tail)
            });
        }
    }
}
