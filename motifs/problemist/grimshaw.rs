//! Finds the Grimshaw: a rook and a bishop, or men that move like them, interfere with each other
//! on one square.

use krasa::motif::{About, Findings, Motif, Note, Phase, Problem, Scope, men};
use krasa::shakmaty::{Bitboard, Move, Position, Rank, Role, attacks};
use krasa::solver::{Attack, Defence};

use super::common::{
    exploits_interference, is_orthogonal, origin, phase_term, solution_line, thematic_phases,
};

struct Grimshaw;
krasa::register_motif!(Grimshaw);

impl Motif for Grimshaw {
    fn about(&self) -> About {
        let description = "Two defenders that move on unlike lines, as a rook and a bishop do, \
                           each shut the other off on the same square, and the attacker exploits \
                           each closing. A pawn whose double step is barred can take the rook's \
                           part.";
        About::new("grimshaw", Scope::Problem, description)
            .term("points", "in the solution, at any depth")
            .term("virtual", "if it lies only in a try or the set play")
            .example("3K4/bpQ5/2P5/p2N2p1/k7/3B4/PP6/8 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for phase in thematic_phases(problem) {
            let Some([orthogonal, diagonal]) = mutual_interference(phase) else {
                continue;
            };
            found.finding().count(phase_term(phase)).note(|| {
                let square = orthogonal.played.to();
                let pair = Bitboard::from(origin(orthogonal.played)).with(origin(diagonal.played));
                let text = format!(
                    "{}, {} shut each other off on {square}: {} and {}",
                    phase.name(),
                    men(phase.board(), pair),
                    phase.variation_name(orthogonal),
                    phase.variation_name(diagonal)
                );
                let mut note = Note::new(text).gist("Grimshaw");
                for from in pair {
                    note = note.arrows(from, [square]);
                }
                note.shown_by(solution_line(phase, Some(orthogonal)))
            });
            return;
        }
    }
}

/// Two defences to one empty square that shut each other off: the one along a rank or file first.
fn mutual_interference<'a>(phase: &Phase<'a>) -> Option<[&'a Defence; 2]> {
    let non_captures = phase
        .defences()
        .iter()
        .filter(|defence| !defence.played.is_capture());
    for first in non_captures.clone() {
        for second in non_captures.clone() {
            if first.played.to() == second.played.to()
                && is_orthogonal(first.played)
                && !is_orthogonal(second.played)
                && shuts_off(phase, first, second)
                && shuts_off(phase, second, first)
            {
                return Some([first, second]);
            }
        }
    }
    None
}

/// Whether an answer to `defence` exploits that it stands in the way of the man that plays `other`.
/// Outside the solution the defence must also be free of duals.
fn shuts_off(phase: &Phase, defence: &Defence, other: &Defence) -> bool {
    // What works after either defence owes nothing to the interference.
    let is_specific = |answer: &&Attack| {
        other
            .continuations
            .iter()
            .all(|shared| shared.played != answer.played)
    };
    let exploits = |answer: &Attack| {
        exploits_interference(answer, origin(other.played), defence.played.to())
            || double_step_would_parry(other.played, answer)
    };
    defence
        .continuations
        .iter()
        .filter(is_specific)
        .any(exploits)
        && (phase.is_actual() || !phase.is_dual(defence))
}

/// Whether `step` is a pawn's move from its home rank that, made twice, would block the attack's
/// check.
fn double_step_would_parry(step: Move, attack: &Attack) -> bool {
    let position = &attack.after;
    let defender = position.turn();
    let from = origin(step);
    if step.role() != Role::Pawn || defender.relative_rank(from.rank()) != Rank::Second {
        return false;
    }
    let Some(target) = step.to().offset(step.to() - from) else {
        return false;
    };
    let Some(king) = position.board().king_of(defender) else {
        return false;
    };
    position
        .checkers()
        .into_iter()
        .any(|checker| attacks::between(checker, king).contains(target))
}
