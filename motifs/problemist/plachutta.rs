//! Finds mutual interference between two defenders that move alike: with a sacrifice on the
//! crossing square (Plachutta) or without one (Wurzburg-Plachutta).

use krasa::motif::{About, Findings, Motif, Note, Phase, Problem, Scope, men, owned_man};
use krasa::shakmaty::{Bitboard, Position, Square};
use krasa::solver::{Attack, Defence};

use super::common::{
    continuations, exploits_interference, is_orthogonal, non_capturing_attacks, origin, phase_term,
    sliders_reaching, solution_line, solution_phases,
};

struct Plachutta;
krasa::register_motif!(Plachutta);

impl Motif for Plachutta {
    fn about(&self) -> About {
        let description = "The attacker puts a man where the lines of two defenders that move \
                           alike cross, and so shuts off both. Whichever captures it has the \
                           other's duty too, and cannot do both. In Wurzburg's form they move to \
                           that square with no such offer.";
        About::new("plachutta", Scope::Problem, description)
            .term("points", "in the solution")
            .term("wurzburg", "in the solution, with no offer")
            .term("virtual", "if it lies only in a try")
            .example("8/B1N5/2r5/r7/p7/k7/3N4/KR6 w", 4)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for (phase, square) in non_capturing_attacks(problem) {
            if let Some(pair) = like_sliders_shut_off(phase, square) {
                found
                    .finding()
                    .count(phase_term(phase))
                    .note(|| describe_plachutta(phase, square, pair));
                return;
            }
        }
        for phase in solution_phases(problem) {
            if let Some(defences) = mutual_interference(phase) {
                found
                    .finding()
                    .count("wurzburg")
                    .note(|| describe_wurzburg(phase, defences));
                return;
            }
        }
    }
}

/// The defence of this phase that goes from one square to the other.
fn find_defence<'a>(phase: &Phase<'a>, from: Square, to: Square) -> Option<&'a Defence> {
    phase
        .defences()
        .iter()
        .find(|defence| origin(defence.played) == from && defence.played.to() == to)
}

/// Two or more defenders on like lines that the attacker's man on `square` shuts off, and that
/// each defend by capturing it.
fn like_sliders_shut_off(phase: &Phase, square: Square) -> Option<Bitboard> {
    let is_shut_off = |&slider: &Square| {
        find_defence(phase, slider, square).is_some()
            && continuations(phase).any(|next| exploits_interference(next.attack, slider, square))
    };
    let sliders = sliders_reaching(phase.board(), phase.position().turn(), square);
    [sliders.orthogonal, sliders.diagonal]
        .into_iter()
        .filter(|alike| alike.more_than_one())
        .map(|alike| alike.into_iter().filter(is_shut_off).collect::<Bitboard>())
        .find(|shut_off| shut_off.more_than_one())
}

/// Two defences by sliders on like lines to one square, whose answers each exploit that the other
/// slider is shut off.
fn mutual_interference<'a>(phase: &Phase<'a>) -> Option<[&'a Defence; 2]> {
    let slider_defences = phase
        .defences()
        .iter()
        .filter(|defence| phase.board().sliders().contains(origin(defence.played)));
    let shuts_off = |defence: &Defence, other: &Defence| {
        let exploits = |answer: &Attack| {
            exploits_interference(answer, origin(other.played), defence.played.to())
        };
        !phase.is_dual(defence) && defence.continuations.iter().all(exploits)
    };
    for first in slider_defences.clone() {
        for second in slider_defences.clone() {
            if first.played.to() == second.played.to()
                && first.played != second.played
                && is_orthogonal(first.played) == is_orthogonal(second.played)
                && shuts_off(first, second)
                && shuts_off(second, first)
            {
                return Some([first, second]);
            }
        }
    }
    None
}

/// A note for the man on `square` that shuts off both `sliders`, shown by the first one's capture.
fn describe_plachutta(phase: &Phase, square: Square, sliders: Bitboard) -> Note {
    let offer = owned_man(phase.board(), square);
    let both = men(phase.board(), sliders);
    let mut note = Note::new(format!(
        "{}, {offer} shuts off {both}, which move alike",
        phase.name()
    ));
    for slider in sliders {
        note = note.arrows(slider, [square]);
    }
    let capture = sliders
        .first()
        .and_then(|slider| find_defence(phase, slider, square));
    note.gist("Plachutta")
        .shown_by(solution_line(phase, capture))
}

/// A note for two defences in which like-moving men interfere with each other on one square.
fn describe_wurzburg(phase: &Phase, [first, second]: [&Defence; 2]) -> Note {
    let square = first.played.to();
    let text = format!(
        "{}, two men that move alike get in each other's way on {square}: {} and {}",
        phase.name(),
        phase.variation_name(first),
        phase.variation_name(second)
    );
    Note::new(text)
        .gist("Wurzburg-Plachutta")
        .arrows(origin(first.played), [square])
        .arrows(origin(second.played), [square])
        .shown_by(solution_line(phase, Some(first)))
}
