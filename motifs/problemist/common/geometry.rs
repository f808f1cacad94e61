//! Flights, guards and lines.

use krasa::Attack;
use krasa::shakmaty::{Bitboard, Board, Color, Position, Square, attacks};

use super::Mate;

/// The squares to which the king of `side` could move.
pub fn flights(board: &Board, side: Color) -> Bitboard {
    let Some(king) = board.king_of(side) else { return Bitboard::EMPTY };
    let field = attacks::king_attacks(king) & !board.by_color(side);
    field.into_iter().filter(|&square| guards(board, side, square).is_empty()).collect()
}

/// The enemies of `side` that would attack its king on `square`.
pub fn guards(board: &Board, side: Color, square: Square) -> Bitboard {
    board.attacks_to(square, !side, board.occupied() & !(board.kings() & board.by_color(side)))
}

/// The men of `side` that are pinned to their king, each with its pinner.
pub fn pins(board: &Board, side: Color) -> Vec<(Square, Square)> {
    let Some(king) = board.king_of(side) else { return Vec::new() };
    let aimed = board.attacks_to(king, !side, Bitboard::EMPTY) & board.sliders();
    let pin = |pinner| {
        Some(((attacks::between(king, pinner) & board.occupied()).single_square()?, pinner))
    };
    aimed
        .into_iter()
        .filter_map(pin)
        .filter(|&(man, _)| board.by_color(side).contains(man))
        .collect()
}

/// The pairs of a straight and a diagonal mover of `side` whose lines cross on `square`.
pub fn crossings(board: &Board, side: Color, square: Square) -> Vec<(Square, Square)> {
    let men = board.by_color(side);
    let straight = attacks::rook_attacks(square, board.occupied()) & board.rooks_and_queens() & men;
    let diagonal =
        attacks::bishop_attacks(square, board.occupied()) & board.bishops_and_queens() & men;
    straight
        .into_iter()
        .flat_map(|rook| diagonal.into_iter().map(move |bishop| (rook, bishop)))
        .collect()
}

/// Whether, with `square` empty, the defender's `slider` would reach past it to where it
/// hinders this attack: to the man that moved, or to the line of a check that follows.
pub fn line_to(attack: &Attack, slider: Square, square: Square) -> bool {
    let board = attack.after.board();
    let Some(piece) = board.piece_at(slider).filter(|piece| piece.color == attack.after.turn())
    else {
        return false;
    };
    let reach = attacks::attacks(slider, piece, board.occupied().without(square));
    let beyond: Bitboard =
        reach.into_iter().filter(|&to| attacks::between(slider, to).contains(square)).collect();
    let king = Mate(&attack.after).king();
    let checks = attack
        .after
        .checkers()
        .into_iter()
        .flat_map(|checker| attacks::between(king, checker).with(checker));
    beyond.contains(attack.played.to())
        || beyond.intersects(checks.collect::<Bitboard>())
        || beyond.intersects(board.kings() & attack.after.them())
        || (attack
            .threats
            .iter()
            .chain(attack.variations.iter().flat_map(|defence| &defence.continuations)))
        .any(|next| line_to(next, slider, square))
}
