//! Finds the Novotny: a sacrifice on the square where the lines of a defending rook and bishop
//! cross.

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope, men, owned_man};
use krasa::shakmaty::{Bitboard, Square};
use krasa::solver::{Attack, Defence};

use super::common::interferences::exploits_interference;
use super::common::{
    Shown, non_capturing_attacks, origin, phase_term, sliders_reaching, threats_of,
};

struct Novotny;
krasa::register_motif!(Novotny);

impl Motif for Novotny {
    fn about(&self) -> About {
        let description = "The attacker puts a man where the lines of two defenders cross, a \
                           rook's and a bishop's, and so shuts off both. Each closing is needed \
                           by a threat, or by the answer when the other defender captures.";
        About::new("novotny", Scope::Problem, description)
            .family(Family::LinePlay)
            .term("points", "for each square, in the solution at any depth")
            .term("virtual", "if it lies only in a try")
            .term_title("virtual", "Novotny in a try")
            .includes(&["sacrificial-key", "quiet-continuation"])
            .example("b1r5/5N2/p2N4/k7/8/KR6/8/8 w", 3)
            .hit(
                "b1r5/5N2/p2N4/k7/8/KR6/8/8 w",
                "Ne5 Bd5 Nc6+ Rxc6 Nb7#",
                "After 1.Ne5 Bd5 2.Nc6+, White's knight on c6 shuts off both the bishop on d5 and \
                 the rook on c8.",
            )
            .miss("b1r5/5N2/p2N4/k1p5/8/KR6/8/8 w", "Ne5 Bd5 Nc6+ Rxc6 Nb7#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let mut novotnys = Vec::new();
        for (phase, square) in non_capturing_attacks(problem) {
            // The solution comes first. A try counts only if that has none.
            if (phase.is_actual() || novotnys.is_empty())
                && let Some(pair) = crossing_pair(problem, phase, square)
            {
                novotnys.push((phase, square, pair));
            }
        }
        let mut squares = Bitboard::EMPTY;
        for &(phase, square, pair) in &novotnys {
            if !squares.insert(square) {
                continue;
            }
            let mut finding = found.finding().count(phase_term(phase));
            for &(phase, ..) in novotnys
                .iter()
                .filter(|(phase, other, _)| phase.is_actual() && *other == square)
            {
                let captures = phase
                    .defences()
                    .iter()
                    .filter(|defence| defence.played.to() == square);
                finding = finding
                    .shown_after(phase, captures)
                    .shown_in(phase.line().to_vec());
            }
            finding.note(|| {
                let offer = owned_man(phase.board(), square);
                let both = men(phase.board(), pair);
                let note = Note::new(format!("{}, {offer} shuts off both {both}", phase.name()));
                pair.into_iter().fold(note.gist("Novotny"), |note, from| {
                    note.arrows(from, [square])
                })
            });
        }
    }

    /// The move must land on a rook's line and a bishop's, and then shut off each.
    fn nearness(&self, problem: &Problem) -> f64 {
        let mut most_steps = 0;
        for (phase, square) in non_capturing_attacks(problem).filter(|(phase, _)| phase.is_actual())
        {
            let sliders = sliders_reaching(phase.board(), !problem.attacker(), square);
            most_steps = most_steps.max(u32::from((sliders.orthogonal | sliders.diagonal).any()));
            let steps =
                |victim, other| 3 * u32::from(is_shut_off(problem, phase, square, victim, other));
            for rook in sliders.orthogonal {
                for bishop in sliders.diagonal {
                    most_steps = most_steps.max(3 + steps(rook, bishop) + steps(bishop, rook));
                }
            }
        }
        f64::from(most_steps) / 9.0
    }
}

/// Whether the man on `square` shuts off `victim` for a threat, or for the answer to his capture by
/// the `other` defender.
fn is_shut_off(
    problem: &Problem,
    phase: &Phase,
    square: Square,
    victim: Square,
    other: Square,
) -> bool {
    let exploits = |attack: &Attack| {
        exploits_interference(problem, attack, phase.number() + 1, victim, square)
    };
    let is_capture =
        |defence: &&Defence| origin(defence.played) == other && defence.played.to() == square;
    let capture = phase.defences().iter().find(is_capture);
    threats_of(phase).iter().any(exploits)
        || capture.is_some_and(|capture| capture.continuations.iter().all(exploits))
}

/// A defender on a rank or file and one on a diagonal, both of which the man on `square` shuts off
/// to some purpose.
fn crossing_pair(problem: &Problem, phase: &Phase, square: Square) -> Option<Bitboard> {
    let is_shut_off = |victim, other| is_shut_off(problem, phase, square, victim, other);
    let sliders = sliders_reaching(phase.board(), !problem.attacker(), square);
    for rook in sliders.orthogonal {
        for bishop in sliders.diagonal {
            if is_shut_off(rook, bishop) && is_shut_off(bishop, rook) {
                return Some(Bitboard::from(rook).with(bishop));
            }
        }
    }
    None
}
