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
            .term(
                "replies",
                "each time the number of replies that lose sooner, plus one, doubles",
            )
            .example("8/3K4/8/2k5/8/1Q6/8/B7 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let actual = problem.phases().iter().filter(|phase| phase.is_actual());
        let keys = actual.filter_map(|phase| Some((phase, phase.attack()?)));
        let short_threat = keys.clone().find_map(|(phase, key)| {
            Some((
                phase,
                key.threats
                    .first()
                    .filter(|threat| threat.length() < key.length() - 1)?,
            ))
        });
        if let Some((phase, threat)) = short_threat {
            found.finding().count("threat").note(|| {
                Note::new(format!(
                    "the threat, {}, is short",
                    phase.threat_name(threat)
                ))
                .gist("a short threat")
            });
        }
        let short_replies = keys.map(|(_, key)| {
            let sooner = key
                .variations
                .iter()
                .filter(|defence| defence.mate_in < key.length() - 1);
            sooner.count() + key.quick_losses()
        });
        if let Some(short @ 1..) = short_replies.max() {
            let note = || {
                Note::new(format!(
                    "the play ends sooner after {}",
                    text::counted(short, "move")
                ))
                .gist("")
            };
            found
                .finding()
                .amount("replies", doublings(short))
                .note(note);
        }
    }
}
