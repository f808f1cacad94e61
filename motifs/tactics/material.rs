//! Material as a player counts it.

use krasa::motif::Problem;
use krasa::shakmaty::{Board, Chess, Move, Position, Role, Square};

/// Captures are followed this many plies.
const EXCHANGE_DEPTH: u32 = 4;

fn gain(problem: &Problem, played: Move) -> f64 {
    let promoted = played
        .promotion()
        .map_or(0.0, |role| problem.value(role) - problem.value(Role::Pawn));
    played.capture().map_or(0.0, |role| problem.value(role)) + promoted
}

/// What the side to move wins by the best run of captures, on one square or on any.
fn exchange(problem: &Problem, position: &Chess, square: Option<Square>, depth: u32) -> f64 {
    let captures = position
        .capture_moves()
        .into_iter()
        .filter(|m| depth > 0 && square.is_none_or(|square| m.to() == square));
    let net = |capture: Move| {
        let mut after = position.clone();
        after.play_unchecked(capture);
        gain(problem, capture) - exchange(problem, &after, Some(capture.to()), depth - 1)
    };
    captures.map(net).fold(0.0, f64::max)
}

/// What a move wins or loses once the captures that follow it are over.
pub fn shallow_worth(problem: &Problem, position: &Chess, played: Move) -> f64 {
    let mut after = position.clone();
    after.play_unchecked(played);
    gain(problem, played) - exchange(problem, &after, None, EXCHANGE_DEPTH)
}

/// What a capture wins for good. The victim is worth what he was on `home`, in the diagram.
pub fn loss_by(problem: &Problem, position: &Chess, capture: Move, home: Square) -> f64 {
    let mut after = position.clone();
    after.play_unchecked(capture);
    let victim = problem
        .board()
        .role_at(home)
        .filter(|_| !capture.is_en_passant())
        .unwrap_or(Role::Pawn);
    problem.value(victim) - exchange(problem, &after, Some(capture.to()), EXCHANGE_DEPTH)
}

/// The attacker's material less the defender's.
pub fn lead(problem: &Problem, board: &Board) -> f64 {
    let men = board.iter().filter(|(_, piece)| piece.role != Role::King);
    men.map(|(_, piece)| {
        problem.value(piece.role)
            * if piece.color == problem.attacker() {
                1.0
            } else {
                -1.0
            }
    })
    .sum()
}
