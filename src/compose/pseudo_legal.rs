//! Moves among the men of a scheme. A king may be missing there, or attacked until a man is added,
//! so checks are ignored.

use shakmaty::{Bitboard, Board, Color, Move, Rank, Role, Square, attacks};

use crate::task::{notation, rooks_at_home};

const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// The pseudo-legal moves of a side. The `previous` move tells whether it can capture en passant.
pub fn moves(board: &Board, side: Color, previous: Option<Move>) -> Vec<Move> {
    let mut moves = Vec::new();
    for (from, piece) in board.iter().filter(|(_, piece)| piece.color == side) {
        let mut targets = attacks::attacks(from, piece, board.occupied());
        targets &= !board.by_color(side) & !board.kings();
        if piece.role == Role::Pawn {
            if let Some(to) = previous.and_then(passed_square)
                && targets.contains(to)
            {
                moves.push(Move::EnPassant { from, to });
            }
            targets = (targets & board.occupied()) | pawn_pushes(board, side, from);
        }
        for to in targets {
            let with_promotion = |promotion| Move::Normal {
                role: piece.role,
                from,
                capture: board.role_at(to),
                to,
                promotion,
            };
            if piece.role == Role::Pawn && Bitboard::BACKRANKS.contains(to) {
                moves.extend(PROMOTIONS.map(Some).map(with_promotion));
            } else {
                moves.push(with_promotion(None));
            }
        }
    }
    if let Some(king) = board.king_of(side) {
        let rooks = (rooks_at_home(board) & board.by_color(side)).into_iter();
        let is_open = |&rook: &Square| attacks::between(king, rook).is_disjoint(board.occupied());
        moves.extend(
            rooks
                .filter(is_open)
                .map(|rook| Move::Castle { king, rook }),
        );
    }
    moves
}

fn pawn_pushes(board: &Board, side: Color, from: Square) -> Bitboard {
    let push = |pawns: Bitboard| pawns.shift(side.fold_wb(8, -8)) & !board.occupied();
    let single = push(from.into());
    single | push(single & side.relative_rank(Rank::Third))
}

/// The square that a pawn's double step passes over.
fn passed_square(played: Move) -> Option<Square> {
    let between = attacks::between(notation::origin(played), played.to());
    between.first().filter(|_| played.role() == Role::Pawn)
}

/// Plays one of the [`moves`] of this board.
pub fn play(board: &mut Board, played: Move) {
    let from = notation::origin(played);
    let piece = board.remove_piece_at(from).expect("a move starts at a man");
    if let Move::EnPassant { to, .. } = played {
        board.discard_piece_at(Square::from_coords(to.file(), from.rank()));
    }
    if let Some(side) = played.castling_side() {
        board.discard_piece_at(played.to());
        board.set_piece_at(side.rook_to(piece.color), piece.color.rook());
    }
    let role = played.promotion().unwrap_or(piece.role);
    board.set_piece_at(notation::destination(played), role.of(piece.color));
}

/// The men that attack the king of `side`, if he is on the board.
pub fn checkers(board: &Board, side: Color) -> Bitboard {
    let attackers = |king| board.attacks_to(king, !side, board.occupied());
    board.king_of(side).map(attackers).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use shakmaty::{Chess, Position};

    use crate::rng::Rng;

    #[test]
    fn every_legal_move_is_among_them_and_is_played_alike() {
        let mut rng = Rng::new(1);
        let mut special = 0;
        for _ in 0..100 {
            let mut position = Chess::new();
            let mut previous = None;
            while !position.is_game_over() && position.fullmoves().get() < 80 {
                let legal = position.legal_moves();
                let moves = super::moves(position.board(), position.turn(), previous);
                assert!(legal.iter().all(|played| moves.contains(played)));
                let is_special =
                    |played: &&super::Move| played.is_castle() || played.is_en_passant();
                special += legal.iter().filter(is_special).count();
                let any = &legal[rng.below(legal.len())];
                let played = *legal.iter().find(is_special).unwrap_or(any);
                let mut board = position.board().clone();
                super::play(&mut board, played);
                position.play_unchecked(played);
                assert_eq!(&board, position.board());
                previous = Some(played);
            }
        }
        assert!(special > 20, "{special}");
    }
}
