//! Whether a composed position looks as if it came from a game. This is stricter than the proofs of
//! `task::legality`, since a composer avoids what only a promotion or an odd last move explains.

use shakmaty::{Bitboard, Board, Color, Role, attacks};

use crate::task::legality;

/// Whether the board passes some quick tests of its material, its pawns and its last move.
pub fn seems_reachable(board: &Board, turn: Color) -> bool {
    let is_possible = |side: Color| {
        legality::obstacle_of_side(board, side).is_none()
            && legality::bishops_cut_off_from(legality::bishop_homes(side), board, side).is_empty()
    };
    board.pawns().is_disjoint(Bitboard::BACKRANKS)
        && Color::ALL.into_iter().all(is_possible)
        && has_last_move(board, !turn)
}

/// Whether some man of this side can be taken back one move to a legal position.
fn has_last_move(board: &Board, side: Color) -> bool {
    let enemy_king = board.kings() & board.by_color(!side);
    for (square, piece) in board.iter().filter(|(_, piece)| piece.color == side) {
        let origins = if piece.role == Role::Pawn {
            let behind = Bitboard::from(square).shift(side.fold_wb(-8, 8));
            (behind | attacks::pawn_attacks(!side, square)) & !Bitboard::BACKRANKS
        } else {
            attacks::attacks(square, piece, board.occupied())
        };
        for origin in origins & !board.occupied() {
            let occupied = board.occupied().without(square).with(origin);
            let gave_check = attacks::attacks(origin, piece, occupied).intersects(enemy_king);
            let stood_in_double_check = piece.role == Role::King
                && board.attacks_to(origin, !side, occupied).more_than_one();
            if !gave_check && !stood_in_double_check {
                return true;
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use shakmaty::Position;

    #[test]
    fn impossible_positions_are_told_from_their_neighbours() {
        for (impossible, possible) in [
            ("4k3/8/8/8/8/P7/PP6/4K3", "4k3/8/8/8/8/P7/P1P5/4K3"),
            ("4k3/8/8/8/8/8/1P6/B3K3", "4k3/8/8/8/8/1P6/8/B3K3"),
            ("4k3/8/8/8/8/4B3/1P1P4/4K3", "4k3/8/8/8/8/3B4/1P1P4/4K3"),
            ("k1K5/p7/P7/8/8/8/8/8", "k1K5/8/p7/P7/8/8/8/8"),
        ] {
            for (fen, is_possible) in [(impossible, false), (possible, true)] {
                let board = fen.parse().unwrap();
                assert_eq!(
                    super::seems_reachable(&board, shakmaty::Chess::new().turn()),
                    is_possible,
                    "{fen}"
                );
            }
        }
    }
}
