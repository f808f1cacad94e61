use krasa::Genre;
use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};

use super::common::{Answer, shown_by, tables};

struct Vladimirov;
krasa::register_motif!(Vladimirov);

impl Motif for Vladimirov {
    fn about(&self) -> About {
        let description =
            "A defence refutes a try, and yet after the key the try's own move answers it.";
        About::new("vladimirov", Scope::Problem, description)
            .term("points", "for each such defence with an answer of its own")
            .genres(Genre::FORCED)
            .example("8/8/8/8/1BB5/NN6/krQ5/7K w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = tables(problem);
        let Some((actual, others)) = tables.split_first() else { return };
        for (tried, defence) in actual.paradoxes(others, |tried| {
            tried.phase.attack().map(|attack| Answer::first(attack.played))
        }) {
            found.finding().count("points").note(|| {
                let refutation = actual.phase.defence_name(defence.played);
                Note::new(format!(
                    "{refutation} is the refutation {}, and yet {}",
                    tried.phase.name(),
                    actual.name(defence)
                ))
                .gist("Vladimirov")
                .squares([defence.played.to()])
                .shown_by(shown_by(actual.phase, Some(defence)))
            });
        }
    }
}
