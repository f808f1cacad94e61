use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::task::Genre;
use krasa::text;

use super::common::{Answer, shown_by, sole_answer, term};

struct Fleck;
krasa::register_motif!(Fleck);

impl Motif for Fleck {
    fn about(&self) -> About {
        let description = "A move has three threats or more, and the defences separate them: each is the only answer to some defence.";
        About::new("fleck", Scope::Problem, description)
            .term("points", "in the solution")
            .term("virtual", "if it lies only in a try")
            .term("threat", "for each threat after the third")
            .genres(Genre::FORCED)
            .example("8/8/8/3p4/3r4/2K4Q/8/k7 w", 4)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for phase in problem
            .phases()
            .iter()
            .filter(|phase| phase.is_thematic() && !phase.has_dual_threat())
        {
            let mut forcing = Vec::new();
            for threat in phase.attack().iter().flat_map(|attack| &attack.threats) {
                let answer = Some(Answer::new(phase, threat.played));
                let defence = phase
                    .defences()
                    .iter()
                    .find(|defence| sole_answer(phase, &defence.continuations) == answer);
                forcing.extend(defence.filter(|new| {
                    forcing
                        .iter()
                        .all(|old: &&krasa::solver::Defence| old.played != new.played)
                }));
            }
            if forcing.len() > 2 {
                return found
                    .finding()
                    .count(term(phase))
                    .amount("threat", forcing.len() as f64 - 3.0)
                    .note(|| {
                        let variations =
                            text::list(forcing.iter().map(|defence| phase.variation_name(defence)));
                        Note::new(format!(
                            "{}, the defences separate {} threats: {variations}",
                            phase.name(),
                            forcing.len()
                        ))
                        .gist("Fleck")
                        .shown_by(shown_by(phase, Some(forcing[0])))
                    });
            }
        }
    }
}
