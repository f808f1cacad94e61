//! Takes back the last move, to see whether any can have given a check.

use shakmaty::{Bitboard, Board, CastlingSide, Color, File, Piece, Rank, Role, Square, attacks};

/// Whether `side` has a last move before which the other king was not in check.
pub fn can_have_given_check(board: &Board, side: Color) -> bool {
    let Some(king) = board.king_of(!side) else {
        return true;
    };
    let was_quiet = |before: Board| before.attacks_to(king, side, before.occupied()).is_empty();
    let men = board.iter().filter(|(_, piece)| piece.color == side);
    let mut earlier = men.flat_map(|(square, piece)| boards_before(board, square, piece));
    earlier.any(was_quiet) || before_castling(board, side).into_iter().any(was_quiet)
}

/// The boards from which this man can have come to its square.
///
/// Wherever he can have captured, he did: the captured man can only have shielded the king.
fn boards_before(board: &Board, to: Square, piece: Piece) -> Vec<Board> {
    let side = piece.color;
    let mut boards = Vec::new();
    let mut take_back = |origins: Bitboard, role: Role, captured: Option<Square>| {
        for from in origins & !board.occupied() {
            let mut before = board.clone();
            before.discard_piece_at(to);
            before.set_piece_at(from, role.of(side));
            if let Some(square) = captured {
                before.set_piece_at(square, Role::Knight.of(!side));
            }
            boards.push(before);
        }
    };
    let rank = side.relative_rank(to.rank());
    let is_pawn = piece.role == Role::Pawn;
    if !is_pawn {
        take_back(
            attacks::attacks(to, piece, board.occupied()),
            piece.role,
            Some(to),
        );
    }
    let may_be_promoted = rank == Rank::Eighth && piece.role != Role::King;
    if (is_pawn && rank > Rank::Second) || may_be_promoted {
        let step_back = |squares: Bitboard| squares.shift(side.fold_wb(-8, 8)) & !board.occupied();
        let behind = step_back(Bitboard::from(to));
        let diagonal = attacks::pawn_attacks(!side, to);
        take_back(behind, Role::Pawn, None);
        take_back(diagonal, Role::Pawn, Some(to));
        match rank {
            Rank::Fourth => take_back(step_back(behind), Role::Pawn, None),
            // En passant, which takes the pawn behind him.
            Rank::Sixth if behind.any() => take_back(diagonal, Role::Pawn, behind.first()),
            _ => {}
        }
    }
    boards
}

/// The boards before any castling that can have been the last move, by the rules of Chess960 too.
/// Only the rook can give the check, so it is enough to take him off.
fn before_castling(board: &Board, side: Color) -> Vec<Board> {
    let at = |file: File| Square::from_coords(file, side.backrank());
    let undo = |wing: CastlingSide| {
        let has_castled = board.king_of(side) == Some(at(wing.king_to_file()))
            && board.piece_at(at(wing.rook_to_file())) == Some(side.rook());
        let mut before = board.clone();
        before.discard_piece_at(at(wing.rook_to_file()));
        has_castled.then_some(before)
    };
    CastlingSide::ALL.into_iter().filter_map(undo).collect()
}
