//! The operations on bitboards that shakmaty lacks. A side is an index here, and side 0 moves up.

use shakmaty::attacks::{bishop_attacks, rook_attacks};
use shakmaty::{Bitboard, Rank, Square};

// The two sides. They are numbers so that a function can be compiled once for each.
pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

/// The set with only this square.
#[inline(always)]
pub const fn bit(square: Square) -> Bitboard {
    Bitboard::from_square(square)
}

#[inline(always)]
pub const fn rank(rank: Rank) -> Bitboard {
    Bitboard::from_rank(rank)
}

/// The square with this number. Only the low six bits count, so no check is needed.
#[inline(always)]
pub const fn square_at(index: u32) -> Square {
    Square::new(index & 63)
}

/// The lowest square of a set that is not empty.
#[inline(always)]
pub const fn lowest(set: Bitboard) -> Square {
    square_at(set.0.trailing_zeros())
}

/// The highest square of a set that is not empty.
#[inline(always)]
pub const fn highest(set: Bitboard) -> Square {
    square_at(63u32.wrapping_sub(set.0.leading_zeros()))
}

/// `set` if the condition holds, and otherwise the empty set. Unlike an `if`, it never compiles to
/// a branch, which the processor would often mispredict in the search.
#[inline(always)]
pub const fn only_if(condition: bool, set: Bitboard) -> Bitboard {
    Bitboard(set.0 & (condition as u64).wrapping_neg())
}

#[inline(always)]
pub const fn at_most_two(set: Bitboard) -> bool {
    !Bitboard(set.0 & set.0.wrapping_sub(1)).more_than_one()
}

/// For each square, what a bishop and what a rook attack from it on an empty board.
static RAYS: [[Bitboard; 2]; 64] = {
    let mut rays = [[Bitboard::EMPTY; 2]; 64];
    let mut index = 0;
    while index < 64 {
        let from = Square::ALL[index];
        rays[index][0] = bishop_attacks(from, Bitboard::EMPTY);
        rays[index][1] = rook_attacks(from, Bitboard::EMPTY);
        index += 1;
    }
    rays
};

/// What a bishop attacks on an empty board.
#[inline(always)]
pub fn bishop_rays(from: Square) -> Bitboard {
    RAYS[from as usize][0]
}

/// What a rook attacks on an empty board.
#[inline(always)]
pub fn rook_rays(from: Square) -> Bitboard {
    RAYS[from as usize][1]
}

/// The squares one step ahead of the pawns of `side`.
#[inline(always)]
pub const fn pawn_pushes(side: usize, pawns: Bitboard) -> Bitboard {
    Bitboard(if side == 0 {
        pawns.0 << 8
    } else {
        pawns.0 >> 8
    })
}

/// What the pawns of `side` attack toward the a-file, and toward the h-file.
#[inline(always)]
pub const fn pawn_captures(side: usize, pawns: Bitboard) -> [Bitboard; 2] {
    const FILE_A: u64 = 0x0101_0101_0101_0101;
    const FILE_H: u64 = FILE_A << 7;
    let ahead = pawn_pushes(side, pawns).0;
    [
        Bitboard((ahead & !FILE_A) >> 1),
        Bitboard((ahead & !FILE_H) << 1),
    ]
}

/// All that the pawns of `side` attack.
#[inline(always)]
pub const fn pawn_attacks(side: usize, pawns: Bitboard) -> Bitboard {
    let [west, east] = pawn_captures(side, pawns);
    Bitboard(west.0 | east.0)
}
