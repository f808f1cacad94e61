use krasa::motif::{About, Findings, Line, Motif, Note, Scope, man, owned_man};
use krasa::shakmaty::{Position, attacks};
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

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let (board, mate) = (line.board(), line.mate());
        let Some(checker) = mate.after().checkers().single_square() else {
            return;
        };
        let (own, parries) = (
            mate.after().us(),
            attacks::between(checker, line.king()).with(checker),
        );
        for square in (own & !board.kings())
            .into_iter()
            .filter(|&square| mate.last_move_of(square).is_some())
        {
            let opened = board.occupied().without(square);
            let helpers = parries.into_iter().flat_map(|parry| {
                board.attacks_to(parry, !mate.mover(), opened)
                    & !board.attacks_to(parry, !mate.mover(), board.occupied())
            });
            if let Some(helper) = helpers.min() {
                found.finding().count("points").note(|| {
                    Note::new(format!(
                        "{} shuts off {}",
                        owned_man(board, square),
                        man(board, helper)
                    ))
                    .arrows(helper, [square])
                });
            }
        }
    }
}
