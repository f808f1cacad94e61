//! Counts the tries: plausible first moves that exactly one defence refutes.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope, Stage};
use krasa::shakmaty::Move;
use krasa::task::Genre;
use krasa::text;

use super::common::{log_scale, origin, route, thematic_phases};

/// The note names no more tries than this.
const MAX_NAMED_TRIES: usize = 3;

struct Try;
krasa::register_motif!(Try);

impl Motif for Try {
    fn about(&self) -> About {
        let description = "A first move that exactly one defence refutes. Checks, captures of \
                           pieces and moves that leave the king fewer flights are too crude to \
                           count.";
        About::new("try", Scope::Problem, description)
            .title("Tries")
            .family(Family::ChangedPlay)
            .commonplace()
            .term("points", "each time the number of tries, plus one, doubles")
            .term(
                "refutations",
                "the same for the number of different refutations",
            )
            .term(
                "key-piece",
                "the same for tries by the man that makes the key",
            )
            .term_title("refutations", "Different refutations")
            .term_title("key-piece", "Tries by the key piece")
            .genres(Genre::FORCED)
            .example("7k/7b/5Kp1/8/8/8/8/5Q2 w", 2)
            .hit(
                "7k/7b/5Kp1/8/8/8/8/5Q2 w",
                "Qa1 Kg8 Qa8#",
                "There are 2 tries, such as 1.Qh1? g5!",
            )
            .miss("7k/7b/5Kp1/8/8/8/8/n4Q2 w", "Qxa1 Bg8 Kxg6#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let mut tries = thematic_tries(problem);
        if tries.is_empty() {
            return;
        }
        let try_count = tries.len();
        let keys = problem.solution().keys();
        let by_key_piece = tries
            .iter()
            .filter(|tried| keys.iter().any(|key| key.from() == tried.played.from()))
            .count();
        // Keep one try for each refutation.
        tries.sort_by_key(|tried| route(tried.refutation));
        tries.dedup_by_key(|tried| route(tried.refutation));
        found
            .finding()
            .amount("points", log_scale(try_count))
            .amount("refutations", log_scale(tries.len()))
            .amount("key-piece", log_scale(by_key_piece))
            .note(|| describe_tries(problem, try_count, &tries));
    }
}

struct RefutedMove {
    played: Move,
    refutation: Move,
}

fn thematic_tries(problem: &Problem) -> Vec<RefutedMove> {
    thematic_phases(problem)
        .filter(|phase| phase.stage() == Stage::Try)
        .filter_map(|phase| {
            let attack = phase.attack()?;
            Some(RefutedMove {
                played: attack.played,
                refutation: attack.refutation?,
            })
        })
        .collect()
}

/// Names the first few `examples`, each in the form "1.Ra5? bxa5!".
fn describe_tries(problem: &Problem, try_count: usize, examples: &[RefutedMove]) -> Note {
    let names = text::list(examples.iter().take(MAX_NAMED_TRIES).map(|tried| {
        let line = problem.line_name(&[tried.played, tried.refutation]);
        line.replacen(' ', "? ", 1) + "!"
    }));
    let text = if try_count == 1 {
        format!("the try is {names}")
    } else {
        format!("there are {try_count} tries, such as {names}")
    };
    let first = examples[0].played;
    Note::new(text)
        .gist("tries")
        .arrows(origin(first), [first.to()])
}
