//! The net round the defender's king: what the attacker's men guard, and from where they could.

use super::position::ATTACKER;
use crate::solver::bits::{self, bit};

// The kinds of men. They are numbers so that a function can be compiled once for each.
pub const KNIGHT: usize = 0;
pub const BISHOP: usize = 1;
pub const ROOK: usize = 2;
pub const QUEEN: usize = 3;
pub const PAWN: usize = 4;
pub const KING: usize = 5;

/// For a knight, a bishop, a rook and a queen: a set of squares each.
pub type ByPiece = [u64; 4];

/// What a man of the attacker's attacks.
#[inline(always)]
pub fn attacks_of(kind: usize, from: u8, occupied: u64) -> u64 {
    match kind {
        KNIGHT => bits::knight(from),
        BISHOP => bits::bishop(from, occupied),
        ROOK => bits::rook(from, occupied),
        QUEEN => bits::bishop(from, occupied) | bits::rook(from, occupied),
        PAWN => bits::pawn_attacks(ATTACKER, bit(from)),
        _ => bits::king(from),
    }
}

/// By king's square, row of its field (below, beside, above) and subset of that row:
/// the squares from which each piece reaches the whole subset on an empty board.
static COVERING: [[[ByPiece; 8]; 3]; 64] = {
    let mut table = [[[[!0; 4]; 8]; 3]; 64];
    let mut index = 0;
    while index < 64 * 3 * 8 * 3 {
        let (king, row, subset, column) = (index / 72, index / 24 % 3, index / 3 % 8, index % 3);
        if subset >> column & 1 == 1 {
            let flight = ((king + 55 + 8 * row + column) % 64) as u8;
            let (bishop, rook) = (bits::bishop(flight, 0), bits::rook(flight, 0));
            let entry = &mut table[king][row][subset];
            entry[0] &= bits::knight(flight);
            entry[1] &= bishop;
            entry[2] &= rook;
            entry[3] &= bishop | rook;
        }
        index += 1;
    }
    table
};

/// The squares from which each piece could cover all of `field`, a part of the king's field.
#[inline(always)]
pub fn covering(king: u8, field: u64) -> ByPiece {
    let rows = field.rotate_right(u32::from(king) + 55) as usize;
    let table = &COVERING[usize::from(king & 63)];
    let (a, b, c) = (
        &table[0][rows & 7],
        &table[1][rows >> 8 & 7],
        &table[2][rows >> 16 & 7],
    );
    [
        a[0] & b[0] & c[0],
        a[1] & b[1] & c[1],
        a[2] & b[2] & c[2],
        a[3] & b[3] & c[3],
    ]
}

/// The squares that the attacker guards at least once, and at least twice.
#[derive(Default)]
pub struct Guards {
    pub once: u64,
    pub twice: u64,
}

impl Guards {
    #[inline(always)]
    pub fn add(&mut self, attacks: u64) {
        self.twice |= self.once & attacks;
        self.once |= attacks;
    }

    /// What stays guarded without a man that has these attacks.
    #[inline(always)]
    pub fn without(&self, attacks: u64) -> u64 {
        self.twice | (self.once & !attacks)
    }
}
