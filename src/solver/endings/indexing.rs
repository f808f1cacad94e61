//! The index of each position in an ending's table.
//!
//! From the lowest bits up, an index has six bits for the second king, six for each other man, one
//! for the side to move, and then the first king. He is mirrored onto the queenside, and without
//! pawns onto the lower half too. A pawn that can be taken en passant is written on his own first
//! rank, where no pawn can really stand.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, File, Rank, Square};

use super::material::{self, BISHOP, KNIGHT, MAX_MEN, Man, PAWN, QUEEN, ROOK, Signature};
use crate::solver::bitboards::{bit, lowest, only_if, pawn_attacks, pawn_pushes, square_at};
use crate::solver::board::Board;

const SQUARE_BITS: usize = 6;
/// Multiplied by six bits, this repeats them for four men.
const EACH_SQUARE: usize = 0o01_01_01_01;
// XORed with the number of a square, these mirror the board.
const MIRROR_FILES: usize = 7;
const MIRROR_RANKS: usize = 56;

/// The square so many ranks nearer the middle than `square`, which is on a back rank. With 3 it also
/// maps the fourth rank of either side back to its first.
#[inline(always)]
pub fn ranks_inward(square: Square, ranks: u32) -> Square {
    square_at(square as u32 ^ (8 * ranks))
}

pub struct Indexer {
    /// Each man but the kings. A man's position in this list is his slot in an index.
    pub men: ArrayVec<Man, { MAX_MEN - 2 }>,
    has_pawns: bool,
    /// The position of the bit for the side to move.
    turn_shift: usize,
}

impl Indexer {
    pub fn new(signature: Signature) -> Indexer {
        let men = signature.men();
        Indexer {
            turn_shift: Indexer::shift(men.len()),
            men,
            has_pawns: signature.pawn_count() > 0,
        }
    }

    /// The number of indices.
    pub fn size(&self) -> usize {
        let king_squares = if self.has_pawns { 32 } else { 16 };
        king_squares << (self.turn_shift + 1)
    }

    /// The position of the lowest bit of a slot.
    #[inline(always)]
    fn shift(slot: usize) -> usize {
        SQUARE_BITS * (slot + 1)
    }

    /// The square that is written in a slot.
    #[inline(always)]
    pub fn square(index: usize, slot: usize) -> Square {
        square_at((index >> Indexer::shift(slot)) as u32)
    }

    /// The index with another square in a slot that now has `old`.
    #[inline(always)]
    pub fn with_square(index: usize, slot: usize, old: Square, new: Square) -> usize {
        index ^ (old as usize ^ new as usize) << Indexer::shift(slot)
    }

    #[inline(always)]
    pub fn with_other_turn(&self, index: usize) -> usize {
        index ^ 1 << self.turn_shift
    }

    /// The index with the first king on another square. All the men are mirrored as he needs.
    #[inline(always)]
    pub fn with_first_king(&self, index: usize, king: Square) -> usize {
        let mirrors_files = king.file() >= File::E;
        let mirrors_ranks = !self.has_pawns && king.rank() >= Rank::Fifth;
        let mirror =
            usize::from(mirrors_files) * MIRROR_FILES + usize::from(mirrors_ranks) * MIRROR_RANKS;
        let squares_mask = (1 << self.turn_shift) - 1;
        let squares_and_turn = index & ((2 << self.turn_shift) - 1);
        let mirrored = squares_and_turn ^ ((mirror * EACH_SQUARE) & squares_mask);
        let king = square_at((king as usize ^ mirror) as u32);
        let king_number = 4 * king.rank() as usize + king.file() as usize;
        mirrored | king_number << (self.turn_shift + 1)
    }

    /// The index of a position with `turn` to move.
    #[inline]
    pub fn index(&self, board: &Board, turn: usize) -> usize {
        let mut unplaced = material::squares_by_kind(board);
        let mut index = board.king[1] as usize | turn << self.turn_shift;
        let passed = board.en_passant.map_or(Bitboard::EMPTY, bit);
        let en_passant_pawn = pawn_pushes(1 - turn, passed);
        for (slot, man) in self.men.iter().enumerate() {
            let mut square = lowest(unplaced[man.kind] & board.men[man.side]);
            unplaced[man.kind] ^= bit(square);
            if en_passant_pawn.contains(square) {
                square = ranks_inward(square, 3);
            }
            index |= (square as usize) << Indexer::shift(slot);
        }
        self.with_first_king(index, board.king[0])
    }

    /// The board and the side to move of an index. It is `None` if men share a square, or a pawn
    /// cannot be where he is written.
    #[inline(always)]
    pub fn board(&self, index: usize) -> Option<(Board, usize)> {
        let king_number = (index >> (self.turn_shift + 1)) as u32;
        let turn = index >> self.turn_shift & 1;
        let first_king = square_at(king_number / 4 * 8 + king_number % 4);
        let king = [first_king, square_at(index as u32)];
        let mut board = Board {
            men: king.map(bit),
            pawns: Bitboard::EMPTY,
            knights: Bitboard::EMPTY,
            diagonal: Bitboard::EMPTY,
            straight: Bitboard::EMPTY,
            castling: Bitboard::EMPTY,
            king,
            en_passant: None,
        };
        let mut has_overlap = king[0] == king[1];
        // The two squares behind a pawn that has just made a double step.
        let mut must_be_empty = Bitboard::EMPTY;
        for (slot, &Man { side, kind }) in self.men.iter().enumerate() {
            let mut square = Indexer::square(index, slot);
            if kind == PAWN && Bitboard::BACKRANKS.contains(square) {
                let own_first_rank = if side == 0 { Rank::First } else { Rank::Eighth };
                if side == turn || square.rank() != own_first_rank || board.en_passant.is_some() {
                    return None;
                }
                board.en_passant = Some(ranks_inward(square, 2));
                must_be_empty = bit(ranks_inward(square, 1)) | bit(ranks_inward(square, 2));
                square = ranks_inward(square, 3);
            }
            let man = bit(square);
            has_overlap |= board.occupied().intersects(man);
            board.men[side] |= man;
            board.straight |= only_if(kind == QUEEN || kind == ROOK, man);
            board.diagonal |= only_if(kind == QUEEN || kind == BISHOP, man);
            board.knights |= only_if(kind == KNIGHT, man);
            board.pawns |= only_if(kind == PAWN, man);
        }
        let has_false_right = board.en_passant.is_some_and(|passed| {
            must_be_empty.intersects(board.occupied())
                || !pawn_attacks_any(&board, turn, bit(passed))
        });
        (!has_overlap && !has_false_right).then_some((board, turn))
    }
}

/// Whether a pawn of this side attacks one of these squares.
#[inline(always)]
pub fn pawn_attacks_any(board: &Board, side: usize, squares: Bitboard) -> bool {
    pawn_attacks(side, board.pawns & board.men[side]).intersects(squares)
}
