//! Lines, and where they cross.

use krasa::shakmaty::{Bitboard, Board, Color, Move, Position, Square, attacks};
use krasa::solver::Attack;

use super::play::origin;

/// The men of `side` that reach `square` along a rank or file, and those that do along a diagonal.
pub fn crossings(board: &Board, side: Color, square: Square) -> [Bitboard; 2] {
    let straight = attacks::rook_attacks(square, board.occupied()) & board.rooks_and_queens();
    let diagonal = attacks::bishop_attacks(square, board.occupied()) & board.bishops_and_queens();
    [straight, diagonal].map(|men| men & board.by_color(side))
}

pub fn is_straight(played: Move) -> bool {
    played
        .from()
        .is_some_and(|from| from.file() == played.to().file() || from.rank() == played.to().rank())
}

pub fn is_collinear(one: Move, other: Move) -> bool {
    let line = attacks::ray(origin(one), one.to());
    line.contains(origin(other)) && line.contains(other.to())
}

/// Whether, with `square` empty, the defender's `slider` would reach past it to where it
/// hinders this attack: to the man that moved, or to the line of a check that follows.
pub fn line_to(attack: &Attack, slider: Square, square: Square) -> bool {
    let board = attack.after.board();
    let Some(piece) = board
        .piece_at(slider)
        .filter(|piece| piece.color == attack.after.turn())
    else {
        return false;
    };
    let reach = attacks::attacks(slider, piece, board.occupied().without(square));
    let beyond: Bitboard = reach
        .into_iter()
        .filter(|&to| attacks::between(slider, to).contains(square))
        .collect();
    let Some(king) = board.king_of(piece.color) else {
        return false;
    };
    let checks = attack
        .after
        .checkers()
        .into_iter()
        .flat_map(|checker| attacks::between(king, checker).with(checker));
    beyond.contains(attack.played.to())
        || beyond.intersects(checks.collect::<Bitboard>())
        || beyond.intersects(board.kings() & attack.after.them())
        || (attack.threats.iter().chain(
            attack
                .variations
                .iter()
                .flat_map(|defence| &defence.continuations),
        ))
        .any(|next| line_to(next, slider, square))
}
