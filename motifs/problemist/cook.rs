use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};

use super::common::origin;

struct Cook;
krasa::register_motif!(Cook);

impl Motif for Cook {
    fn about(&self) -> About {
        let description = "More than one first move forces mate in time.";
        About::new("cook", Scope::Problem, description)
            .term("points", "for being cooked")
            .example("8/8/8/8/2R5/k7/2K5/8 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let keys = problem.solution().keys();
        if keys.len() > 1 {
            found.finding().count("points").note(|| {
                let note = Note::new(format!("the problem is cooked: it has {} keys", keys.len()));
                keys.iter().fold(note, |note, key| note.arrows(origin(*key), [key.to()]))
            });
        }
    }
}
