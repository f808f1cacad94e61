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
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        report_crossed_refutations(problem, found, "Hannelius", "threat", |tried| tried.threat);
    }
}
