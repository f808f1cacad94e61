//! Whether a position could plainly have come from a game. Deeper retro analysis is left to people.

use shakmaty::{Bitboard, Board, Color, File, Rank, Role, Square, attacks};

use super::edit;

/// Whether the board passes some quick tests of its material, its pawns and its last move.
pub fn seems_reachable(board: &Board, turn: Color, allows_promoted: bool) -> bool {
    let is_possible = |side: Color| {
        let promoted = edit::promoted_count(board, side);
        let pawns = board.by_piece(Role::Pawn.of(side));
        let missing_enemies = 16_usize.saturating_sub(board.by_color(!side).count());
        let has_possible_force =
            promoted == 0 || (allows_promoted && promoted + pawns.count() <= 8);
        has_possible_force
            && min_pawn_captures(pawns, side).is_some_and(|captures| captures <= missing_enemies)
            && can_bishops_have_arrived(board, side)
            && can_king_have_arrived(board, side)
    };
    board.pawns().is_disjoint(Bitboard::BACKRANKS)
        && Color::ALL.into_iter().all(is_possible)
        && has_last_move(board, !turn)
}

/// The fewest captures that bring these pawns from different home files to where they stand, by
/// dynamic programming over the sets of files. It is `None` if there is no way.
fn min_pawn_captures(pawns: Bitboard, side: Color) -> Option<usize> {
    // Each set of home files that the pawns so far can have come from, with its fewest captures.
    let mut cheapest = vec![(0_u8, 0_usize)];
    for pawn in pawns {
        let ranks_advanced = side.relative_rank(pawn.rank()) as u32 - 1;
        let mut next = Vec::new();
        for home in File::ALL {
            let captures = home.distance(pawn.file());
            let home_bit = 1 << home as u8;
            for &(files, cost) in &cheapest {
                if captures <= ranks_advanced && files & home_bit == 0 {
                    next.push((files | home_bit, cost + captures as usize));
                }
            }
        }
        next.sort_unstable();
        next.dedup_by_key(|(files, _)| *files);
        cheapest = next;
    }
    cheapest.into_iter().map(|(_, cost)| cost).min()
}

/// Whether each of a side's bishops can have come from a home square, past the pawns of both sides
/// that have never moved.
fn can_bishops_have_arrived(board: &Board, side: Color) -> bool {
    let unmoved =
        |side: Color| board.by_piece(Role::Pawn.of(side)) & side.relative_rank(Rank::Second);
    let walls = unmoved(side) | unmoved(!side);
    let mut reached: Bitboard = [File::C, File::F]
        .into_iter()
        .map(|file| Square::from_coords(file, side.backrank()))
        .collect();
    for _ in 0..4 {
        reached |= reached
            .into_iter()
            .flat_map(|from| attacks::bishop_attacks(from, walls) & !walls)
            .collect::<Bitboard>();
    }
    board.by_piece(Role::Bishop.of(side)).is_subset(reached)
}

/// Whether the king can have got where he is.
/// A king behind the enemy's unmoved pawns needs a square on their third rank that they do not guard.
fn can_king_have_arrived(board: &Board, side: Color) -> bool {
    let unmoved = board.by_piece(Role::Pawn.of(!side)) & side.relative_rank(Rank::Seventh);
    let guarded: Bitboard = unmoved
        .into_iter()
        .flat_map(|pawn| attacks::pawn_attacks(!side, pawn))
        .collect();
    let is_behind = board
        .king_of(side)
        .is_some_and(|king| side.relative_rank(king.rank()) >= Rank::Seventh);
    !is_behind || !Bitboard::from(side.relative_rank(Rank::Sixth)).is_subset(guarded)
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
            ("4k3/8/8/8/8/8/3QQ3/7K", "3k4/8/8/8/8/8/4QR2/7K"),
            ("k1K5/p7/P7/8/8/8/8/8", "k1K5/8/p7/P7/8/8/8/8"),
        ] {
            for (fen, is_possible) in [(impossible, false), (possible, true)] {
                let board = fen.parse().unwrap();
                assert_eq!(
                    super::seems_reachable(&board, shakmaty::Chess::new().turn(), false),
                    is_possible,
                    "{fen}"
                );
            }
        }
    }
}
