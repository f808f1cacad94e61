use krasa::motif::{About, Findings, Motif, Note, Phase, Problem, Scope, Stage};
use krasa::task::Genre;
use krasa::text;

use super::common::{doublings, origin, route};

struct Try;
krasa::register_motif!(Try);

impl Motif for Try {
    fn about(&self) -> About {
        let description = "A first move that exactly one defence refutes. Checks, captures of pieces and moves that \
            leave the king fewer flights are too crude to count.";
        About::new("try", Scope::Problem, description)
            .term("points", "each time the number of tries, plus one, doubles")
            .term(
                "refutations",
                "the same for the number of different refutations",
            )
            .term(
                "key-piece",
                "the same for tries by the man that makes the key",
            )
            .genres(Genre::FORCED)
            .example("7k/7b/5Kp1/8/8/8/8/5Q2 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let counts = |phase: &&Phase| phase.stage() == Stage::Try && phase.is_thematic();
        let refuted = problem
            .phases()
            .iter()
            .filter(counts)
            .filter_map(|phase| Some((phase.attack()?.played, phase.attack()?.refutation?)));
        let mut tries: Vec<_> = refuted.collect();
        let (count, keys) = (tries.len(), problem.solution().keys());
        let by_key_piece = tries
            .iter()
            .filter(|(tried, _)| keys.iter().any(|key| key.from() == tried.from()))
            .count();
        tries.sort_by_key(|(_, refutation)| route(*refutation));
        tries.dedup_by_key(|(_, refutation)| route(*refutation));
        if count > 0 {
            (found
                .finding()
                .amount("points", doublings(count))
                .amount("refutations", doublings(tries.len())))
            .amount("key-piece", doublings(by_key_piece))
            .note(|| {
                let named = tries.iter().take(3).map(|&(tried, refutation)| {
                    problem.line_name(&[tried, refutation]).replace(' ', "? ") + "!"
                });
                let lead = if count == 1 {
                    "the try is".into()
                } else {
                    format!("there are {count} tries, such as")
                };
                Note::new(format!("{lead} {}", text::list(named)))
                    .gist("tries")
                    .arrows(origin(tries[0].0), [tries[0].0.to()])
            });
        }
    }
}
