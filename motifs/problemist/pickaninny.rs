use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, owned_man};
use krasa::task::Genre;

use super::common::{distinct, pawn_moves, term};

struct Pickaninny;
krasa::register_motif!(Pickaninny);

impl Motif for Pickaninny {
    fn about(&self) -> About {
        let description = "One of the defender's pawns makes all four moves from its home \
                           square, and each gets a different answer.";
        About::new("pickaninny", Scope::Problem, description)
            .term("points", "in the solution")
            .term("virtual", "if it lies only in a try or the set play")
            .genres(Genre::FORCED)
            .example("bR4B1/4p3/3B1Q2/1PPr3R/1pkNp3/8/2P5/KN6 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for phase in problem.phases().iter().filter(|phase| phase.is_thematic()) {
            if let Some(pawn) = pawn_moves(
                phase.defences().iter().map(|defence| defence.played),
                !problem.attacker(),
            ) && distinct(
                phase
                    .defences()
                    .iter()
                    .filter(|defence| defence.played.from() == Some(pawn)),
            ) == 4
            {
                return found.finding().count(term(phase)).note(|| {
                    Note::new(format!(
                        "{}, {} defends with all four of its moves",
                        phase.name(),
                        owned_man(phase.board(), pawn)
                    ))
                    .squares([pawn])
                });
            }
        }
    }
}
