//! Finds a problem with more solutions than its composer intended.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
use krasa::task::{Aim, Genre};
use krasa::text;

use super::common::origin;

/// The note names no more keys than this.
const MAX_NAMED_KEYS: usize = 6;

struct Cook;
krasa::register_motif!(Cook);

impl Motif for Cook {
    fn about(&self) -> About {
        let description =
            "There are more solutions than the record intends: as a rule, more than one key.";
        About::new("cook", Scope::Problem, description)
            .family(Family::Construction)
            .term("points", "for being cooked")
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .example("8/8/8/8/2R5/k7/2K5/8 w", 2)
            .hit(
                "8/8/8/8/2R5/k7/2K5/8 w",
                "Rd4 Ka2 Ra4#",
                "The problem is cooked: it has 5 solutions, which start 1.Rd4, 1.Re4, 1.Rf4, \
                 1.Rg4 and 1.Rh4.",
            )
            .miss("8/8/8/8/2Rp4/k7/2K5/8 w", "Rxd4 Ka2 Ra4#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let solution = problem.solution();
        if solution.count() <= solution.intended() {
            return;
        }
        found.finding().count("points").note(|| {
            let named_keys = solution.keys().iter().take(MAX_NAMED_KEYS);
            let names = text::list(named_keys.map(|&key| problem.line_name(&[key])));
            let mut note = Note::new(format!(
                "the problem is cooked: it has {} solutions, which start {names}",
                solution.count()
            ));
            for &key in solution.keys() {
                note = note.arrows(origin(key), [key.to()]);
            }
            note
        });
    }
}
