//! Finds the Banny theme: after the key, each of two refutations allows the first move of the other
//! try.

use krasa::motif::{About, Family, Findings, Motif, Problem, Scope};
use krasa::task::Genre;

use super::common::report_crossed_refutations;

struct Banny;
krasa::register_motif!(Banny);

impl Motif for Banny {
    fn about(&self) -> About {
        let description = "Two tries fail to two different defences. After the key, each of \
                           those defences is answered by the move of the other try.";
        About::new("banny", Scope::Problem, description)
            .family(Family::ChangedPlay)
            .term("points", "for the theme")
            .genres(Genre::FORCED)
            .example("k7/b5R1/1p3Q2/1p6/1K6/1P6/6b1/8 w", 3)
            .hit(
                "k7/b5R1/1p3Q2/1p6/1K6/1P6/6b1/8 w",
                "Rf7 Bb7 Qe7 Ba6 Qxa7#",
                "1...Bb7 is the refutation after the try 1.Qa1? and 1...Bb8 after the try 1.Qe7?, \
                 and each then allows the other try's first move: after 1.Rf7, 1...Bb7 2.Qe7 and \
                 1...Bb8 2.Qa1+.",
            )
            .miss("8/8/8/8/1BB5/NN6/krQ5/7K w", "Qh7 Rb1+ Qxb1#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        report_crossed_refutations(problem, found, "Banny", "first move", |tried| {
            tried.first_move()
        });
    }
}
