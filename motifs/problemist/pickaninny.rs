//! Finds all four moves of a defending pawn from its home square, each with a different answer.

use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, owned_man};
use krasa::task::Genre;

use super::common::{origin, pawn_with_four_moves, phase_term, thematic_phases, variation_count};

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
        for phase in thematic_phases(problem) {
            let moves = phase.defences().iter().map(|defence| defence.played);
            let Some(pawn) = pawn_with_four_moves(moves, !problem.attacker()) else {
                continue;
            };
            let pawn_defences = phase
                .defences()
                .iter()
                .filter(|defence| origin(defence.played) == pawn);
            if variation_count(pawn_defences) == 4 {
                found.finding().count(phase_term(phase)).note(|| {
                    let text = format!(
                        "{}, {} defends with all four of its moves",
                        phase.name(),
                        owned_man(phase.board(), pawn)
                    );
                    Note::new(text).squares([pawn])
                });
                return;
            }
        }
    }
}
