use krasa::motif::{About, Findings, Line, Motif, Note, Scope, men, owned_man};
use krasa::shakmaty::{Bitboard, Position, Role, attacks};

use super::common::{bearing_on, checker};

struct DovetailMate;
krasa::register_motif!(DovetailMate);

impl Motif for DovetailMate {
    fn about(&self) -> About {
        let description = "A guarded queen mates from the diagonally next square, away from the \
                           edge. The king's own men stand on the two flights that she leaves, \
                           and she alone takes the rest.";
        About::new("dovetail-mate", Scope::Line, description)
            .term("points", "for the mate")
            .example("1K6/8/kbQ5/r7/8/n7/8/2R5 w", 3)
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let (board, king) = (line.board(), line.king());
        let Some(queen) = checker(line, &[Role::Queen]) else {
            return;
        };
        let field = attacks::king_attacks(king);
        let reach = attacks::queen_attacks(queen, king.into());
        let tail = field.without(queen) & !attacks::queen_attacks(queen, Bitboard::EMPTY);
        let is_diagonal = queen.file() != king.file() && queen.rank() != king.rank();
        let is_hers_alone = |square| bearing_on(line, square).without(queen).is_empty();
        if field.count() == 8
            && field.contains(queen)
            && is_diagonal
            && tail.is_subset(line.mate().after().us())
            && !(field & reach).intersects(board.occupied())
            && field.without(queen).into_iter().all(is_hers_alone)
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
