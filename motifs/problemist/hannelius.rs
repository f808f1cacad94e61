//! Finds the Hannelius theme: after the key, each of two refutations allows the threat of the other
//! try.

use krasa::motif::{About, Family, Findings, Motif, Problem, Scope};
use krasa::task::Genre;

use super::common::report_crossed_refutations;

struct Hannelius;
krasa::register_motif!(Hannelius);

impl Motif for Hannelius {
    fn about(&self) -> About {
        let description = "Two tries have different threats and fail to two different defences. \
                           After the key, each of those defences is answered by the threat of \
                           the other try.";
        About::new("hannelius", Scope::Problem, description)
            .family(Family::ChangedPlay)
            .term("points", "for the theme")
            .genres(Genre::FORCED)
            .example("1R6/8/2K5/1N6/2kN4/2rN2B1/1BP5/8 w", 2)
            .hit(
                "1R6/8/2K5/1N6/2kN4/2rN2B1/1BP5/8 w",
                "Be1 Rxc2 Ne5#",
                "1...Rxc2 is the refutation after the try 1.Bf2? and 1...Rxd3 after the try \
                 1.Bd6?, and each then allows the other try's threat: after 1.Be1, 1...Rxc2 \
                 2.Ne5# and 1...Rxd3 2.Nd6#.",
            )
            .miss("8/8/4p1K1/7N/6kp/3Q4/8/7n w", "Qf1 Ng3 Nf6#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        report_crossed_refutations(problem, found, "Hannelius", "threat", |tried| tried.threat);
    }
}
