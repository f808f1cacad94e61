//! Finds several defences by one man, or on one square, that each need a different answer.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope, owned_man};
use krasa::shakmaty::{Move, Square};
use krasa::solver::{Attack, Defence};
use krasa::task::Genre;

use super::common::{origin, variation_count};

const MIN_RANDOM_MOVES: usize = 3;

struct Corrections;
krasa::register_motif!(Corrections);

impl Motif for Corrections {
    fn about(&self) -> About {
        let description = "One defender parries in several ways, and each way needs its own \
                           answer. Defences by several men on one square count likewise, unless \
                           they are random moves that happen to end there. It counts, and names \
                           no theme: see `black-correction`.";
        About::new("corrections", Scope::Problem, description)
            .title("Differentiated defences")
            .family(Family::Variations)
            .term(
                "man",
                "for each answer after the first, for the man that needs most",
            )
            .term("square", "the same for the square that needs most")
            .term_title("man", "Different defences by one man")
            .term_title("square", "Different defences on one square")
            .genres(Genre::FORCED)
            .example("6k1/8/4K3/8/2R5/8/B7/8 w", 2)
            .hit(
                "6k1/8/4K3/8/2R5/8/B7/8 w",
                "Kf6 Kf8 Rc8#",
                "Black's king on g8 defends in ways that need 2 different answers.",
            )
            .miss("6k1/8/4K3/8/2R5/8/8/1B6 w", "Kf6 Kf8 Rc8#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some(analysis) = problem.analysis() else {
            return;
        };
        let [key] = &analysis.keys[..] else {
            return;
        };
        let dual_free = key
            .variations
            .iter()
            .filter(|defence| defence.continuations.len() == 1);
        let mut defences: Vec<&Defence> = dual_free.collect();
        if let Some((count, from)) = square_with_most_answers(&defences, origin) {
            found.finding().amount("man", count as f64 - 1.0).note(|| {
                let defender = owned_man(problem.board(), from);
                let text =
                    format!("{defender} defends in ways that need {count} different answers");
                Note::new(text).gist("").squares([from])
            });
        }
        defences.retain(|defence| !is_random(key, defence));
        if let Some((count, to)) = square_with_most_answers(&defences, Move::to) {
            let finding = found.finding().amount("square", count as f64 - 1.0);
            finding.note(|| {
                Note::new(format!("defences on {to} need {count} different answers"))
                    .gist("defences on one square")
                    .squares([to])
            });
        }
    }
}

/// Whether a defence owes nothing to its square: most of its man's defences, and at least three,
/// get the same answer.
fn is_random(key: &Attack, defence: &Defence) -> bool {
    let by_same_man = key
        .variations
        .iter()
        .filter(|other| other.played.from() == defence.played.from());
    let alike = by_same_man
        .clone()
        .filter(|other| other.is_answered_like(defence))
        .count();
    alike >= MIN_RANDOM_MOVES && 2 * alike > by_same_man.count()
}

/// Groups defences by `square_of`, and returns the largest number of different answers in a group,
/// with its square. `None` if no group needs more than one.
fn square_with_most_answers(
    defences: &[&Defence],
    square_of: fn(Move) -> Square,
) -> Option<(usize, Square)> {
    let answer_counts = defences.iter().map(|defence| {
        let square = square_of(defence.played);
        let group = defences
            .iter()
            .filter(|other| square_of(other.played) == square);
        (variation_count(group.copied()), square)
    });
    answer_counts.max().filter(|&(count, _)| count > 1)
}
