use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::text;

use super::common::doublings;

struct ShortPlay;
krasa::register_motif!(ShortPlay);

impl Motif for ShortPlay {
    fn about(&self) -> About {
        let description = "The key threatens to end the play in fewer moves than stipulated, or some replies to it lose sooner.";
        About::new("short-play", Scope::Problem, description)
            .term("threat", "if the threat is short")
            .term("replies", "each time the number of replies that lose sooner, plus one, doubles")
            .example("8/3K4/8/2k5/8/1Q6/8/B7 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some((phase, key)) =
            problem.phases().first().and_then(|phase| Some((phase, phase.attack()?)))
        else {
            return;
        };
        let left = key.length() - 1;
        if let Some(threat) =
            key.threats.first().filter(|threat| phase.is_actual() && threat.length() < left)
        {
            found.finding().count("threat").note(|| {
                Note::new(format!("the threat, {}, is short", phase.threat_name(threat)))
                    .gist("a short threat")
            });
        }
        let short = key.variations.iter().filter(|defence| defence.mate_in < left).count()
            + key.quick_losses();
        if short > 0 && phase.is_actual() {
            let note = || {
                Note::new(format!("the play ends sooner after {}", text::counted(short, "move")))
                    .gist("")
            };
            found.finding().amount("replies", doublings(short)).note(note);
        }
    }
}
