use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::shakmaty::Move;
use krasa::{Attack, Defence};

use super::common::{distinct, route};

struct ChangedMates;
krasa::register_motif!(ChangedMates);

impl Motif for ChangedMates {
    fn about(&self) -> About {
        let description = "A defence gets one answer in the set play or after a try, and \
                           another after the key. In a longer problem the changed answer is the \
                           second move.";
        About::new("changed-mates", Scope::Problem, description)
            .term(
                "set",
                "each time the number of defences changed from the set play, plus one, doubles",
            )
            .term("tries", "the same for those changed from a try")
            .term("virtual", "if answers change only between tries, or from the set play to a try")
            .example("8/8/8/1RKR4/8/8/8/4k3 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some(analysis) = problem.analysis() else { return };
        let actual = || analysis.keys.iter().flat_map(|key| &key.variations);
        let tried = || analysis.tries.iter().flat_map(|tried| &tried.variations);
        let from_set: Vec<&Defence> = actual()
            .filter(|now| analysis.set_play.iter().any(|then| is_changed(then, now)))
            .collect();
        let from_tries: Vec<&Defence> =
            actual().filter(|now| tried().any(|then| is_changed(then, now))).collect();
        let doublings =
            |changed: &[&Defence]| (distinct(changed.iter().copied()) as f64 + 1.0).log2();
        if let Some(example) = from_set.first().or(from_tries.first()) {
            found
                .finding()
                .amount("set", doublings(&from_set))
                .amount("tries", doublings(&from_tries))
                .note(|| {
                    let (defence, answer) =
                        (route(example.played), route(example.continuations[0].played));
                    Note::new(format!("the key changes answers: {defence} is now met by {answer}"))
                        .squares([example.played.to()])
                });
        } else if let Some(example) =
            tried().find(|now| tried().chain(&analysis.set_play).any(|then| is_changed(then, now)))
        {
            found.finding().count("virtual").note(|| {
                Note::new(format!(
                    "the answer to {} changes from try to try",
                    route(example.played)
                ))
                .squares([example.played.to()])
            });
        }
    }
}

/// The same defence, with no answer in common.
fn is_changed(then: &Defence, now: &Defence) -> bool {
    let same =
        |a: Move, b: Move| (a.from(), a.to(), a.promotion()) == (b.from(), b.to(), b.promotion());
    let is_kept = |old: &Attack| now.continuations.iter().any(|new| same(old.played, new.played));
    same(then.played, now.played) && !then.continuations.iter().any(is_kept)
}
