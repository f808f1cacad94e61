//! The squares round the defender's king: which the attacker guards, and from where he could.

use shakmaty::attacks::{bishop_attacks, king_attacks, knight_attacks, rook_attacks};
use shakmaty::{Bitboard, Square};

use crate::solver::bitboards::{
    ATTACKER, DEFENDER, bit, highest, lowest, only_if, pawn_attacks, square_at,
};

// The kinds of men. They are numbers so that a function can be compiled once for each.
pub const KNIGHT: usize = 0;
pub const BISHOP: usize = 1;
pub const ROOK: usize = 2;
pub const QUEEN: usize = 3;
pub const PAWN: usize = 4;
pub const KING: usize = 5;

/// A set of squares each for a knight, a bishop, a rook and a queen.
pub type ByPiece = [Bitboard; 4];

/// A set of squares for each kind of man.
pub type ByKind = [Bitboard; 6];

/// What an attacker's man of this kind attacks.
#[inline(always)]
pub fn attacks_of(kind: usize, from: Square, occupied: Bitboard) -> Bitboard {
    match kind {
        KNIGHT => knight_attacks(from),
        BISHOP => bishop_attacks(from, occupied),
        ROOK => rook_attacks(from, occupied),
        QUEEN => bishop_attacks(from, occupied) | rook_attacks(from, occupied),
        PAWN => pawn_attacks(ATTACKER, bit(from)),
        _ => king_attacks(from),
    }
}

/// Added to a king's square, modulo 64, this gives the lower left corner of his field.
const TO_FIELD_CORNER: u32 = 64 - 9;

/// Indexed by the king's square, a row of his 3x3 field from below, and a subset of that row as
/// three bits. It has the squares from which each piece attacks the whole subset on an empty board.
static COVERING: [[[ByPiece; 8]; 3]; 64] = {
    let mut table = [[[[Bitboard::FULL; 4]; 8]; 3]; 64];
    // A constant cannot use `for`, so one counter stands for four nested loops.
    let mut counter = 0;
    while counter < 64 * 3 * 8 * 3 {
        let king = counter / (3 * 8 * 3);
        let row = counter / (8 * 3) % 3;
        let subset = counter / 3 % 8;
        let column = counter % 3;
        if subset >> column & 1 == 1 {
            let flight = square_at((king + 8 * row + column) as u32 + TO_FIELD_CORNER);
            let diagonals = bishop_attacks(flight, Bitboard::EMPTY).0;
            let straights = rook_attacks(flight, Bitboard::EMPTY).0;
            let entry = &mut table[king][row][subset];
            entry[KNIGHT].0 &= knight_attacks(flight).0;
            entry[BISHOP].0 &= diagonals;
            entry[ROOK].0 &= straights;
            entry[QUEEN].0 &= diagonals | straights;
        }
        counter += 1;
    }
    table
};

/// The squares from which each piece could attack all of `flights`, which are next to `king`.
#[inline(always)]
pub fn covering_squares(king: Square, flights: Bitboard) -> ByPiece {
    let field = flights.0.rotate_right(king as u32 + TO_FIELD_CORNER) as usize;
    let by_row = &COVERING[king as usize];
    let below = &by_row[0][field & 7];
    let beside = &by_row[1][field >> 8 & 7];
    let above = &by_row[2][field >> 16 & 7];
    [
        below[KNIGHT] & beside[KNIGHT] & above[KNIGHT],
        below[BISHOP] & beside[BISHOP] & above[BISHOP],
        below[ROOK] & beside[ROOK] & above[ROOK],
        below[QUEEN] & beside[QUEEN] & above[QUEEN],
    ]
}

/// From where each kind of man might guard all these flights.
#[inline(always)]
pub fn guarding_squares(king: Square, flights: Bitboard) -> ByKind {
    let [knight, bishop, rook, queen] = covering_squares(king, flights);
    // For a pawn and the king, only the two outermost flights are tested.
    let first = lowest(flights);
    let last = highest(flights);
    let if_no_flights = only_if(flights.is_empty(), Bitboard::FULL);
    let pawn = pawn_attacks(DEFENDER, bit(first)) & pawn_attacks(DEFENDER, bit(last));
    let own_king = king_attacks(first) & king_attacks(last);
    [
        knight,
        bishop,
        rook,
        queen,
        pawn | if_no_flights,
        own_king | if_no_flights,
    ]
}

/// The squares that some men attack at least once, and at least twice.
#[derive(Default)]
pub struct AttackCounts {
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl AttackCounts {
    #[inline(always)]
    pub fn add(&mut self, attacks: Bitboard) {
        self.twice |= self.once & attacks;
        self.once |= attacks;
    }

    /// What stays attacked without the man that has these attacks.
    #[inline(always)]
    pub fn without(&self, attacks: Bitboard) -> Bitboard {
        self.twice | (self.once & !attacks)
    }
}
