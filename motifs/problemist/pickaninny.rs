//! Finds all four moves of a defending pawn from its home square, each with a different answer.

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope, owned_man};
use krasa::shakmaty::{Position, Rank};
use krasa::solver::Defence;
use krasa::task::Genre;

use super::common::{
    Showing, Shown, origin, phase_term, showings, thematic_solution_phases, variation_count,
};

struct Pickaninny;
krasa::register_motif!(Pickaninny);

impl Motif for Pickaninny {
    fn about(&self) -> About {
        let description = "One of the defender's pawns makes all four moves from its home \
                           square, and each gets a different answer.";
        About::new("pickaninny", Scope::Problem, description)
            .family(Family::Variations)
            .term("points", "in the solution")
            .term("virtual", "if it lies only in a try or the set play")
            .term_title("virtual", "Pickaninny outside the solution")
            .genres(Genre::FORCED)
            .example("bR4B1/4p3/3B1Q2/1PPr3R/1pkNp3/8/2P5/KN6 w", 2)
            .hit(
                "bR4B1/4p3/3B1Q2/1PPr3R/1pkNp3/8/2P5/KN6 w",
                "Nc6 exf6 Bxd5#",
                "After 1.Nc6, Black's pawn on e7 defends with all four of its moves.",
            )
            .miss(
                "bR4B1/4p3/N2B1Q2/1PPr3R/1pkNp3/8/2P5/KN6 w",
                "Nc6 exf6 Bxd5#",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let showings = showings(problem, |phase| {
            let defences = defences_by_home_pawns(phase);
            defences.filter(|defences| variation_count(defences.iter().copied()) == 4)
        });
        let Some(Showing { phase, defences }) = showings.first() else {
            return;
        };
        let finding = found.finding().count(phase_term(phase));
        finding.shown_in_all(&showings).note(|| {
            let pawn = origin(defences[0].played);
            let name = owned_man(phase.board(), pawn);
            Note::new(format!(
                "{}, {name} defends with all four of its moves",
                phase.name()
            ))
            .squares([pawn])
        });
    }

    fn nearness(&self, problem: &Problem) -> f64 {
        let by_pawn = thematic_solution_phases(problem).flat_map(defences_by_home_pawns);
        by_pawn.map(variation_count).max().unwrap_or(0) as f64 / 4.0
    }
}

/// For each of the defender's pawns on its home square, its defences that have no dual.
fn defences_by_home_pawns<'a>(phase: &'a Phase<'a>) -> impl Iterator<Item = Vec<&'a Defence>> {
    let home_rank = phase.position().turn().relative_rank(Rank::Second);
    let pawns = phase.position().us() & phase.board().pawns() & home_rank;
    pawns.into_iter().map(|pawn| {
        let defences = phase.defences().iter();
        defences
            .filter(|defence| origin(defence.played) == pawn && !phase.is_dual(defence))
            .collect()
    })
}
