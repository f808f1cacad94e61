//! Whether a position could plainly have come from a game. Deeper retro analysis is left to people.

use shakmaty::{Bitboard, Board, Color, File, Rank, Role, Square, attacks};

use super::edit;

pub fn is_plain(board: &Board, turn: Color, allows_promoted: bool) -> bool {
    let is_possible = |side: Color| {
        let (promoted, pawns) = (
            edit::promoted(board, side),
            board.by_piece(Role::Pawn.of(side)),
        );
        let missing = 16_usize.saturating_sub(board.by_color(!side).count());
        (promoted == 0 || (allows_promoted && promoted + pawns.count() <= 8))
            && pawn_captures(pawns, side).is_some_and(|captures| captures <= missing)
            && bishops_got_there(board, side)
            && king_got_there(board, side)
    };
    board.pawns().is_disjoint(Bitboard::BACKRANKS)
        && Color::ALL.into_iter().all(is_possible)
        && has_last_move(board, !turn)
}

/// The fewest captures that bring these pawns from different files to where they stand.
fn pawn_captures(pawns: Bitboard, side: Color) -> Option<usize> {
    // By the set of home files that are taken.
    let mut cheapest = vec![(0_u8, 0_usize)];
    for pawn in pawns {
        let steps = side.relative_rank(pawn.rank()) as u32 - 1;
        let homes = File::ALL
            .into_iter()
            .filter(|home| home.distance(pawn.file()) <= steps);
        let mut next: Vec<(u8, usize)> = homes
            .flat_map(|home| {
                let free = cheapest
                    .iter()
                    .filter(move |(taken, _)| taken & 1 << home as u8 == 0);
                free.map(move |(taken, cost)| {
                    (
                        taken | 1 << home as u8,
                        cost + home.distance(pawn.file()) as usize,
                    )
                })
            })
            .collect();
        next.sort_unstable();
        next.dedup_by_key(|(taken, _)| *taken);
        cheapest = next;
    }
    cheapest.into_iter().map(|(_, cost)| cost).min()
}

/// Pawns that have never moved are walls to bishops of both sides.
fn bishops_got_there(board: &Board, side: Color) -> bool {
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

/// A king behind the enemy's unmoved pawns needs a square on their third rank that they do not guard.
fn king_got_there(board: &Board, side: Color) -> bool {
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

/// Whether some man of this side can be taken back one move, without a check that nothing gave.
fn has_last_move(board: &Board, side: Color) -> bool {
    let (empty, enemy_king) = (!board.occupied(), board.kings() & board.by_color(!side));
    board
        .iter()
        .filter(|(_, piece)| piece.color == side)
        .any(|(square, piece)| {
            let origins = match piece.role {
                Role::Pawn => {
                    (Bitboard::from(square).shift(side.fold_wb(-8, 8))
                        | attacks::pawn_attacks(!side, square))
                        & !Bitboard::BACKRANKS
                }
                _ => attacks::attacks(square, piece, board.occupied()),
            };
            (origins & empty).into_iter().any(|origin| {
                let occupied = board.occupied().without(square).with(origin);
                let checks = board.attacks_to(origin, !side, occupied);
                attacks::attacks(origin, piece, occupied).is_disjoint(enemy_king)
                    && (piece.role != Role::King || !checks.more_than_one())
            })
        })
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
                    super::is_plain(&board, shakmaty::Chess::new().turn(), false),
                    is_possible,
                    "{fen}"
                );
            }
        }
    }
}
