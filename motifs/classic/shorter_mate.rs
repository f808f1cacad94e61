//! Finds a problem that can be solved in fewer moves than stipulated.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Reach, Scope};
use krasa::task::{Aim, Genre};

struct ShorterMate;
krasa::register_motif!(ShorterMate);

impl Motif for ShorterMate {
    fn about(&self) -> About {
        About::new(
            "shorter-mate",
            Scope::Problem,
            "Mate can be forced in fewer moves than stipulated.",
        )
        .family(Family::Construction)
        .term("one-move", "if it comes one move sooner")
        .term("more-moves", "if it comes two or more moves sooner")
        .term_title("one-move", "Mate one move sooner")
        .term_title("more-moves", "Mate several moves sooner")
        .genres(Genre::ALL)
        .aims(Aim::ALL)
        .reach(Reach::Ply)
        .example("kbK5/pp6/1P6/8/8/8/8/R7 w", 3)
        .hit(
            "k7/8/1K6/8/8/8/8/7R w",
            "Rg1 Kb8 Rg8#",
            "Mate can be forced in 1 instead of 2.",
        )
        .miss("k7/8/2K5/8/8/8/8/7R w", "Kb6 Kb8 Rh8#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let moves = problem.solution().moves();
        let shortest = problem.solution().shortest();
        if shortest < moves {
            let term = if moves - shortest == 1 {
                "one-move"
            } else {
                "more-moves"
            };
            let note = || {
                let stipulation = problem.solution().stipulation();
                let aim = stipulation.aim().name();
                let reached = if stipulation.genre().is_help() {
                    "reached"
                } else {
                    "forced"
                };
                Note::new(format!(
                    "{aim} can be {reached} in {shortest} instead of {moves}"
                ))
            };
            found.finding().count(term).note(note);
        }
    }
}
