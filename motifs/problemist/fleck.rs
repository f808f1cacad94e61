//! Finds the Fleck theme: three or more threats, each of which some defence forces alone.

use krasa::motif::{About, Findings, Motif, Note, Phase, Problem, Scope};
use krasa::solver::Defence;
use krasa::task::Genre;
use krasa::text;

use super::common::{Answer, phase_term, sole_answer, solution_line, thematic_phases, threats_of};

const MIN_THREATS: usize = 3;

struct Fleck;
krasa::register_motif!(Fleck);

impl Motif for Fleck {
    fn about(&self) -> About {
        let description = "A move has three threats or more, and the defences separate them: \
                           each is the only answer to some defence.";
        About::new("fleck", Scope::Problem, description)
            .term("points", "in the solution")
            .term("virtual", "if it lies only in a try")
            .term("threat", "for each threat after the third")
            .genres(Genre::FORCED)
            .example("8/8/8/3p4/3r4/2K4Q/8/k7 w", 4)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for phase in thematic_phases(problem).filter(|phase| !phase.has_dual_threat()) {
            let defences = separating_defences(phase);
            if defences.len() < MIN_THREATS {
                continue;
            }
            let extra_threats = defences.len() - MIN_THREATS;
            let finding = found.finding().count(phase_term(phase));
            finding.amount("threat", extra_threats as f64).note(|| {
                let names =
                    text::list(defences.iter().map(|defence| phase.variation_name(defence)));
                let text = format!(
                    "{}, the defences separate {} threats: {names}",
                    phase.name(),
                    defences.len()
                );
                Note::new(text)
                    .gist("Fleck")
                    .shown_by(solution_line(phase, Some(defences[0])))
            });
            return;
        }
    }
}

/// For each threat, the first defence to which it is the only answer. No defence is listed twice.
fn separating_defences<'a>(phase: &Phase<'a>) -> Vec<&'a Defence> {
    let mut separating: Vec<&Defence> = Vec::new();
    for threat in threats_of(phase) {
        let answer = Answer::new(phase, threat.played);
        let forces_threat =
            |defence: &&Defence| sole_answer(phase, &defence.continuations) == Some(answer);
        if let Some(defence) = phase.defences().iter().find(forces_threat)
            && separating
                .iter()
                .all(|known| known.played != defence.played)
        {
            separating.push(defence);
        }
    }
    separating
}
