use krasa::Attack;
use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::shakmaty::{Position, Role};

use super::common::{origin, route};

struct Try;
krasa::register_motif!(Try);

impl Motif for Try {
    fn about(&self) -> About {
        let description = "A first move that exactly one defence refutes. Checks and captures \
                           of pieces are too crude to count.";
        About::new("try", Scope::Problem, description)
            .term("points", "each time the number of tries, plus one, doubles")
            .term("refutations", "the same for the number of different refutations")
            .term("key-piece", "the same for tries by the man that makes the key")
            .example("8/8/8/1RKR4/8/8/8/4k3 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some(analysis) = problem.analysis() else { return };
        let is_subtle = |tried: &&Attack| {
            !tried.after.is_check() && tried.played.capture().is_none_or(|role| role == Role::Pawn)
        };
        let tries: Vec<&Attack> = analysis.tries.iter().filter(is_subtle).collect();
        let Some(first) = tries.first() else { return };
        let mut refutations: Vec<_> =
            tries.iter().filter_map(|tried| tried.refutation).map(|r| (r.from(), r.to())).collect();
        refutations.sort_unstable();
        refutations.dedup();
        let by_key_piece = tries.iter().filter(|tried| {
            analysis.keys.iter().any(|key| key.played.from() == tried.played.from())
        });
        let doublings = |count: usize| (count as f64 + 1.0).log2();
        (found
            .finding()
            .amount("points", doublings(tries.len()))
            .amount("refutations", doublings(refutations.len())))
        .amount("key-piece", doublings(by_key_piece.count()))
        .note(|| {
            let (example, refutation) =
                (route(first.played), first.refutation.map(route).unwrap_or_default());
            Note::new(format!(
                "tries: {}, such as {example}, which only {refutation} refutes",
                tries.len()
            ))
            .arrows(origin(first.played), [first.played.to()])
        });
    }
}
