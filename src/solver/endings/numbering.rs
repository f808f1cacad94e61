//! Gives each position of an ending its number.
//!
//! From the lowest bits up: six for the second king, six for each other man, one for the side to
//! move, and the first king, who is mirrored onto the queenside, and without pawns onto the lower
//! half too. A pawn that can be taken en passant is written on his own first rank.

use arrayvec::ArrayVec;

use super::force::{self, Force, MAX_MEN, PAWN};
use crate::solver::bits::{self, BACK_RANKS, bit, when};
use crate::solver::board::Board;

pub struct Numbering {
    /// The side and the kind of each man but the kings.
    pub men: ArrayVec<(usize, usize), { MAX_MEN - 2 }>,
    has_pawns: bool,
    /// The bit of the side to move.
    turn_bit: usize,
}

impl Numbering {
    pub fn new(force: Force) -> Numbering {
        let men = force.men();
        Numbering {
            turn_bit: 6 * (men.len() + 1),
            men,
            has_pawns: force.pawns() > 0,
        }
    }

    pub fn size(&self) -> usize {
        (if self.has_pawns { 64 } else { 32 }) << self.turn_bit
    }

    /// The square that is written for the man with this place in `men`.
    #[inline(always)]
    pub fn square(index: usize, place: usize) -> u8 {
        (index >> (6 * place + 6) & 63) as u8
    }

    #[inline(always)]
    pub fn with_other_turn(&self, index: usize) -> usize {
        index ^ 1 << self.turn_bit
    }

    /// The same men, but for the first king.
    #[inline(always)]
    pub fn with_king(&self, index: usize, king: u8) -> usize {
        let mirror =
            usize::from(king & 4 != 0) * 7 + usize::from(!self.has_pawns && king >= 32) * 56;
        let (king, squares) = (usize::from(king) ^ mirror, (1 << self.turn_bit) - 1);
        let rest = (index & (2 * squares + 1)) ^ ((mirror * 0o01_01_01_01) & squares);
        rest | (king >> 3 << 2 | king & 3) << (self.turn_bit + 1)
    }

    #[inline]
    pub fn index(&self, board: &Board, turn: usize) -> usize {
        let (mut kinds, mut index) = (
            force::kinds(board),
            usize::from(board.king[1]) | turn << self.turn_bit,
        );
        let passer = when(
            board.en_passant != 0,
            bits::ahead(1 - turn, bit(board.en_passant)),
        );
        for (place, &(side, kind)) in self.men.iter().enumerate() {
            let square = bits::first(kinds[kind] & board.men[side]);
            kinds[kind] ^= bit(square);
            index |= usize::from(if passer == bit(square) {
                square ^ 24
            } else {
                square
            }) << (6 * place + 6);
        }
        self.with_king(index, board.king[0])
    }

    /// The board and the side to move, unless men share a square or a pawn cannot be where he is.
    #[inline(always)]
    pub fn board(&self, index: usize) -> Option<(Board, usize)> {
        let (folded, turn) = (
            (index >> (self.turn_bit + 1)) as u8,
            index >> self.turn_bit & 1,
        );
        let king = [folded >> 2 << 3 | folded & 3, index as u8 & 63];
        let mut board = Board {
            men: king.map(bit),
            pawns: 0,
            knights: 0,
            diagonal: 0,
            straight: 0,
            castling: 0,
            king,
            en_passant: 0,
        };
        let (mut is_crowded, mut passed) = (king[0] == king[1], 0);
        for (place, &(side, kind)) in self.men.iter().enumerate() {
            let mut square = Numbering::square(index, place);
            if kind == PAWN && bit(square) & BACK_RANKS != 0 {
                if side == turn || square >> 3 != 7 * side as u8 || passed != 0 {
                    return None;
                }
                (board.en_passant, passed) = (square ^ 16, bit(square ^ 16) | bit(square ^ 8));
                square ^= 24;
            }
            let man = bit(square);
            is_crowded |= board.occupied() & man != 0;
            board.men[side] |= man;
            board.straight |= when(kind < 2, man);
            board.diagonal |= when(kind == 0 || kind == 2, man);
            board.knights |= when(kind == 3, man);
            board.pawns |= when(kind == PAWN, man);
        }
        let is_odd = passed != 0
            && (passed & board.occupied() != 0 || !has_taker(&board, turn, board.en_passant));
        (!is_crowded && !is_odd).then_some((board, turn))
    }
}

/// Whether a pawn of this side attacks the square that another has passed.
#[inline(always)]
pub fn has_taker(board: &Board, side: usize, passed: u8) -> bool {
    bits::pawn_attacks(side, board.pawns & board.men[side]) & bit(passed) != 0
}
