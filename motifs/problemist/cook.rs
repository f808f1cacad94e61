use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::task::{Aim, Genre};

use super::common::origin;

struct Cook;
krasa::register_motif!(Cook);

impl Motif for Cook {
    fn about(&self) -> About {
        let description =
            "There are more solutions than the record intends: as a rule, more than one key.";
        About::new("cook", Scope::Problem, description)
            .term("points", "for being cooked")
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .example("8/8/8/8/2R5/k7/2K5/8 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let (solution, keys) = (problem.solution(), problem.solution().keys());
        if solution.count() > solution.intended() {
            found.finding().count("points").note(|| {
                let names =
                    krasa::text::list(keys.iter().take(6).map(|&key| problem.line_name(&[key])));
                let note = Note::new(format!(
                    "the problem is cooked: it has {} solutions, which start {names}",
                    solution.count()
                ));
                keys.iter()
                    .fold(note, |note, key| note.arrows(origin(*key), [key.to()]))
            });
        }
    }
}
