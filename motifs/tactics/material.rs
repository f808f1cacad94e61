//! Material balance, and a small search of captures that estimates what a move wins.

use krasa::motif::Problem;
use krasa::shakmaty::{Board, Chess, Move, Position, Role, Square};

/// Captures are followed this many plies.
const EXCHANGE_DEPTH: u32 = 4;

/// The value of the man that a move captures, or 0.
pub fn captured_value(problem: &Problem, played: Move) -> f64 {
    played.capture().map_or(0.0, |role| problem.value(role))
}

/// The material that a move gains at once, by capture and promotion.
fn immediate_gain(problem: &Problem, played: Move) -> f64 {
    let promotion_gain = played
        .promotion()
        .map_or(0.0, |role| problem.value(role) - problem.value(Role::Pawn));
    captured_value(problem, played) + promotion_gain
}

/// What the side to move wins by its best capture and the recaptures on that square, or 0 if it
/// does better not to capture. If `square` is given, the first capture must be there too.
fn best_exchange(problem: &Problem, position: &Chess, square: Option<Square>, depth: u32) -> f64 {
    let mut best: f64 = 0.0;
    if depth == 0 {
        return best;
    }
    for capture in position.capture_moves() {
        if square.is_some_and(|square| capture.to() != square) {
            continue;
        }
        let mut after = position.clone();
        after.play_unchecked(capture);
        let loss = best_exchange(problem, &after, Some(capture.to()), depth - 1);
        best = best.max(immediate_gain(problem, capture) - loss);
    }
    best
}

/// What a move wins or loses once the opponent's best exchange after it is over.
pub fn net_gain(problem: &Problem, position: &Chess, played: Move) -> f64 {
    let mut after = position.clone();
    after.play_unchecked(played);
    immediate_gain(problem, played) - best_exchange(problem, &after, None, EXCHANGE_DEPTH)
}

/// What a capture wins once the recaptures are over. The victim is valued as the man that stood
/// on `home` in the diagram, so a promoted pawn counts as a pawn.
pub fn net_capture_gain(problem: &Problem, position: &Chess, capture: Move, home: Square) -> f64 {
    let victim = match problem.board().role_at(home) {
        Some(role) if !capture.is_en_passant() => role,
        _ => Role::Pawn,
    };
    let mut after = position.clone();
    after.play_unchecked(capture);
    problem.value(victim) - best_exchange(problem, &after, Some(capture.to()), EXCHANGE_DEPTH)
}

/// The attacker's material less the defender's.
pub fn material_lead(problem: &Problem, board: &Board) -> f64 {
    board
        .iter()
        .filter(|(_, piece)| piece.role != Role::King)
        .map(|(_, piece)| {
            let value = problem.value(piece.role);
            if piece.color == problem.attacker() {
                value
            } else {
                -value
            }
        })
        .sum()
}
