//! Finds several defences by one man, or on one square, that each need a different answer.

use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, owned_man};
use krasa::shakmaty::{Move, Square};
use krasa::solver::Attack;
use krasa::task::Genre;

use super::common::{origin, variation_count};

struct Corrections;
krasa::register_motif!(Corrections);

impl Motif for Corrections {
    fn about(&self) -> About {
        let description = "One defender parries in several ways, and each way needs its own \
                           answer. Defences by several men on one square count likewise.";
        About::new("corrections", Scope::Problem, description)
            .term(
                "man",
                "for each answer after the first, for the man that needs most",
            )
            .term("square", "the same for the square that needs most")
            .genres(Genre::FORCED)
            .example("6k1/8/4K3/8/2R5/8/B7/8 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some(analysis) = problem.analysis() else {
            return;
        };
        let [key] = &analysis.keys[..] else {
            return;
        };
        if let Some((count, from)) = square_with_most_answers(key, origin) {
            found.finding().amount("man", count as f64 - 1.0).note(|| {
                let defender = owned_man(problem.board(), from);
                let text =
                    format!("{defender} defends in ways that need {count} different answers");
                Note::new(text).gist("").squares([from])
            });
        }
        if let Some((count, to)) = square_with_most_answers(key, Move::to) {
            let finding = found.finding().amount("square", count as f64 - 1.0);
            finding.note(|| {
                Note::new(format!("defences on {to} need {count} different answers"))
                    .gist("defences on one square")
                    .squares([to])
            });
        }
    }
}

/// Groups the dual-free defences to the key by `square_of`, and returns the largest number of
/// different answers in a group, with its square. `None` if no group needs more than one.
fn square_with_most_answers(
    key: &Attack,
    square_of: fn(Move) -> Square,
) -> Option<(usize, Square)> {
    let dual_free = key
        .variations
        .iter()
        .filter(|defence| defence.continuations.len() == 1);
    let answer_counts = dual_free.clone().map(|defence| {
        let square = square_of(defence.played);
        let group = dual_free
            .clone()
            .filter(|other| square_of(other.played) == square);
        (variation_count(group), square)
    });
    answer_counts.max().filter(|&(count, _)| count > 1)
}
