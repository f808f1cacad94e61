//! The lines of queens, rooks and bishops, and what follows when one is closed.

use krasa::shakmaty::{Bitboard, Board, Color, Move, Position, Role, Square, attacks};
use krasa::solver::Attack;

use super::moves::origin;

/// Whether this is a bishop, rook or queen.
pub fn is_slider(role: Role) -> bool {
    matches!(role, Role::Bishop | Role::Rook | Role::Queen)
}

/// The sliders whose lines meet on one square.
pub struct Sliders {
    /// Those that reach it along a rank or file.
    pub orthogonal: Bitboard,
    /// Those that reach it along a diagonal.
    pub diagonal: Bitboard,
}

/// The sliders of `side` that attack or guard `square`.
pub fn sliders_reaching(board: &Board, side: Color, square: Square) -> Sliders {
    let own = board.by_color(side);
    let occupied = board.occupied();
    Sliders {
        orthogonal: attacks::rook_attacks(square, occupied) & board.rooks_and_queens() & own,
        diagonal: attacks::bishop_attacks(square, occupied) & board.bishops_and_queens() & own,
    }
}

/// Whether a move runs along a rank or file.
pub fn is_orthogonal(played: Move) -> bool {
    let from = origin(played);
    from.file() == played.to().file() || from.rank() == played.to().rank()
}

/// Whether two moves run along the same rank, file or diagonal.
pub fn is_collinear(one: Move, other: Move) -> bool {
    let line = attacks::ray(origin(one), one.to());
    line.contains(origin(other)) && line.contains(other.to())
}

/// Whether this attack, or one that follows it, profits from the defender's `slider` being shut
/// off on `square`. With that square empty, the slider would reach the man that moved, the line
/// of a check or the attacker's king.
pub fn exploits_interference(attack: &Attack, slider: Square, square: Square) -> bool {
    let position = &attack.after;
    let board = position.board();
    let defender = position.turn();
    let Some(piece) = board
        .piece_at(slider)
        .filter(|piece| piece.color == defender)
    else {
        return false;
    };
    let Some(king) = board.king_of(defender) else {
        return false;
    };

    let open_reach = attacks::attacks(slider, piece, board.occupied().without(square));
    let beyond_square: Bitboard = open_reach
        .into_iter()
        .filter(|&to| attacks::between(slider, to).contains(square))
        .collect();
    let mut targets = (board.kings() & position.them()).with(attack.played.to());
    for checker in position.checkers() {
        targets |= attacks::between(king, checker).with(checker);
    }
    if beyond_square.intersects(targets) {
        return true;
    }

    let answers = attack
        .variations
        .iter()
        .flat_map(|defence| &defence.continuations);
    let mut next_attacks = attack.threats.iter().chain(answers);
    next_attacks.any(|next| exploits_interference(next, slider, square))
}
