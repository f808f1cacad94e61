//! Squares as `u8` and sets of squares as `u64`, over shakmaty's attack tables.

use shakmaty::{Bitboard, Square, attacks};

pub const FILE_A: u64 = 0x0101_0101_0101_0101;
pub const FILE_H: u64 = FILE_A << 7;
pub const BACK_RANKS: u64 = rank(0) | rank(7);

#[inline(always)]
pub const fn rank(index: u8) -> u64 {
    0xff << (8 * index)
}

#[inline(always)]
pub const fn bit(square: u8) -> u64 {
    1 << (square & 63)
}

#[inline(always)]
pub const fn first(set: u64) -> u8 {
    set.trailing_zeros() as u8
}

#[inline(always)]
pub const fn several(set: u64) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// `set` if the condition holds, else nothing, without a branch.
#[inline(always)]
pub const fn when(condition: bool, set: u64) -> u64 {
    set & (condition as u64).wrapping_neg()
}

#[inline(always)]
pub fn squares(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        (set != 0).then(|| {
            let square = first(set);
            set &= set - 1;
            square
        })
    })
}

#[inline(always)]
pub const fn square(index: u8) -> Square {
    Square::new((index & 63) as u32)
}

#[inline(always)]
pub const fn king(from: u8) -> u64 {
    attacks::king_attacks(square(from)).0
}

#[inline(always)]
pub const fn knight(from: u8) -> u64 {
    attacks::knight_attacks(square(from)).0
}

#[inline(always)]
pub const fn bishop(from: u8, occupied: u64) -> u64 {
    attacks::bishop_attacks(square(from), Bitboard(occupied)).0
}

#[inline(always)]
pub const fn rook(from: u8, occupied: u64) -> u64 {
    attacks::rook_attacks(square(from), Bitboard(occupied)).0
}

static OPEN_LINES: [[u64; 2]; 64] = {
    let mut lines = [[0; 2]; 64];
    let mut from = 0;
    while from < 64 {
        lines[from as usize] = [bishop(from, 0), rook(from, 0)];
        from += 1;
    }
    lines
};

/// A bishop's reach on an empty board.
#[inline(always)]
pub fn diagonals(from: u8) -> u64 {
    OPEN_LINES[usize::from(from & 63)][0]
}

/// A rook's reach on an empty board.
#[inline(always)]
pub fn straights(from: u8) -> u64 {
    OPEN_LINES[usize::from(from & 63)][1]
}

#[inline(always)]
pub fn between(a: u8, b: u8) -> u64 {
    attacks::between(square(a), square(b)).0
}

/// The whole line through both squares, or nothing.
#[inline(always)]
pub fn line(a: u8, b: u8) -> u64 {
    attacks::ray(square(a), square(b)).0
}

/// One step ahead for the pawns of `side`; side 0 moves up the board.
#[inline(always)]
pub const fn ahead(side: usize, set: u64) -> u64 {
    if side == 0 { set << 8 } else { set >> 8 }
}

/// What the pawns of `side` attack toward the a-file and toward the h-file.
#[inline(always)]
pub const fn pawn_captures(side: usize, pawns: u64) -> [u64; 2] {
    let front = ahead(side, pawns);
    [(front & !FILE_A) >> 1, (front & !FILE_H) << 1]
}

#[inline(always)]
pub const fn pawn_attacks(side: usize, pawns: u64) -> u64 {
    let [west, east] = pawn_captures(side, pawns);
    west | east
}
