//! Finds a defender that has shut off one of its own pieces from parrying the mate.

use krasa::motif::{About, Findings, Line, Motif, Note, Scope, man, owned_man};
use krasa::shakmaty::{Bitboard, Position, attacks};
use krasa::task::Genre;

struct Interference;
krasa::register_motif!(Interference);

impl Motif for Interference {
    fn about(&self) -> About {
        let description = "A defender has moved into the line of one of its own pieces, which \
                           could otherwise stop the mate.";
        About::new("interference", Scope::Line, description)
            .term("points", "for each such man")
            .genres(&[Genre::Direct, Genre::Help])
            .example("Q1n5/b7/2p1B3/8/8/8/8/k1K5 w", 2)
    }

    /// Reports each defender that has moved at some time, and now stands between one of its own
    /// line pieces and the checker or the line of check. Double checks are skipped, and whether
    /// that line piece is pinned is not tested.
    fn on_line(&self, line: &Line, found: &mut Findings) {
        let board = line.board();
        let mate = line.mate();
        let Some(checker) = mate.after().checkers().single_square() else {
            return;
        };
        let defender = !mate.mover();
        let check_line = attacks::between(checker, line.king()).with(checker);
        for blocker in board.by_color(defender) & !board.kings() {
            if mate.last_move_of(blocker).is_none() {
                continue;
            }
            let without_blocker = board.occupied().without(blocker);
            let mut shut_off = Bitboard::EMPTY;
            for square in check_line {
                shut_off |= board.attacks_to(square, defender, without_blocker)
                    & !board.attacks_to(square, defender, board.occupied());
            }
            if let Some(slider) = shut_off.first() {
                found.finding().count("points").note(|| {
                    let text = format!(
                        "{} shuts off {}",
                        owned_man(board, blocker),
                        man(board, slider)
                    );
                    Note::new(text).arrows(slider, [blocker])
                });
            }
        }
    }
}
