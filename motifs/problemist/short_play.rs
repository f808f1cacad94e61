//! Finds threats and variations that are shorter than the main play, which is a flaw.

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope};
use krasa::solver::Attack;

use super::common::{log_scale, solution_phases};

struct ShortPlay;
krasa::register_motif!(ShortPlay);

impl Motif for ShortPlay {
    fn about(&self) -> About {
        let description = "The key threatens to end the play in fewer moves than stipulated, or \
                           some replies to it lose sooner.";
        About::new("short-play", Scope::Problem, description)
            .family(Family::Construction)
            .term("threat", "if the threat is short")
            .term(
                "replies",
                "each time the number of replies that lose sooner, plus one, doubles",
            )
            .term_title("threat", "Short threat")
            .term_title("replies", "Short variations")
            .example("8/3K4/8/2k5/8/1Q6/8/B7 w", 3)
            .hit(
                "8/3K4/8/2k5/8/1Q6/8/B7 w",
                "Qa4 Kb6 Bd4+ Kb7 Qa7#",
                "After 1.Qa4, one reply loses sooner than the best defence.",
            )
            .hit(
                "8/5Np1/5b1r/5B1k/5R1P/5KP1/8/8 w",
                "Rg4 Bd8 Rxg7 Rf6 Rg5#",
                "After 1.Rg4, 10 replies lose sooner than the best defence.",
            )
            .miss("8/8/4K3/2k5/8/1Q6/8/B7 w", "Bc3 Kc6 Ba5 Kc5 Qd5#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let first_short_threat = solution_phases(problem)
            .find_map(|phase| Some((phase, short_threat(phase.attack()?)?)));
        if let Some((phase, threat)) = first_short_threat {
            found.finding().count("threat").note(|| {
                let name = phase.threat_name(threat);
                Note::new(format!(
                    "{}, the threat {name} is shorter than the main play",
                    phase.name()
                ))
                .gist("a short threat")
            });
        }
        let counted = |phase| Some((short_reply_count(Phase::attack(phase)?), phase));
        // Reversed, so that the first of equals is named.
        let phases: Vec<&Phase> = solution_phases(problem).collect();
        let worst = phases
            .into_iter()
            .rev()
            .filter_map(counted)
            .max_by_key(|&(count, _)| count);
        if let Some((count @ 1.., phase)) = worst {
            found
                .finding()
                .amount("replies", log_scale(count))
                .note(|| {
                    let replies = if count == 1 {
                        "one reply loses".into()
                    } else {
                        format!("{count} replies lose")
                    };
                    Note::new(format!(
                        "{}, {replies} sooner than the best defence",
                        phase.name()
                    ))
                    .gist("")
                });
        }
    }
}

/// The attack's threat, if it ends the play sooner than the best defence allows.
fn short_threat(attack: &Attack) -> Option<&Attack> {
    let threat = attack.threats.first()?;
    (threat.length() < attack.length() - 1).then_some(threat)
}

/// How many variations lose sooner than the best defence, plus how many idle replies lose sooner
/// than the threat.
fn short_reply_count(attack: &Attack) -> usize {
    let full_length = attack.length() - 1;
    let short_variations = attack
        .variations
        .iter()
        .filter(|defence| defence.mate_in < full_length);
    short_variations.count() + attack.quick_losses()
}
