//! The men of a position as individuals, each with a number that stays his through the play.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use shakmaty::Square;

use super::distance::Placement;
use crate::solver::board::king_zone::{BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK};
use crate::solver::board::{ATTACKER, Board, DEFENDER, MoveKind, PackedMove};

pub const MAX_MEN: usize = 32;
/// The men who guard most, and are hardest to keep from moving, get the lowest numbers.
const NUMBERING: [usize; 6] = [QUEEN, ROOK, BISHOP, KNIGHT, KING, PAWN];

/// A set of men, by their numbers. It iterates over them from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ManSet(u32);

impl ManSet {
    pub const EMPTY: ManSet = ManSet(0);

    #[inline]
    pub fn of(man: usize) -> ManSet {
        ManSet(1 << man)
    }

    #[inline]
    pub fn contains(self, man: usize) -> bool {
        self.0 >> man & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn size(self) -> i32 {
        self.0.count_ones() as i32
    }
}

impl Iterator for ManSet {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let man = self.0.trailing_zeros() as usize % MAX_MEN;
        self.0 &= self.0 - 1;
        Some(man)
    }
}

impl BitAnd for ManSet {
    type Output = ManSet;

    #[inline]
    fn bitand(self, other: ManSet) -> ManSet {
        ManSet(self.0 & other.0)
    }
}

impl BitOr for ManSet {
    type Output = ManSet;

    #[inline]
    fn bitor(self, other: ManSet) -> ManSet {
        ManSet(self.0 | other.0)
    }
}

impl BitOrAssign for ManSet {
    #[inline]
    fn bitor_assign(&mut self, other: ManSet) {
        self.0 |= other.0;
    }
}

impl Not for ManSet {
    type Output = ManSet;

    #[inline]
    fn not(self) -> ManSet {
        ManSet(!self.0)
    }
}

/// Where each man stands.
///
/// A king and a rook that are going to castle count as standing where castling puts them. It must
/// be the first move of both, so their distances are then those of any other men.
#[derive(Clone, Copy)]
pub struct Men {
    pub placements: [Placement; MAX_MEN],
    /// The men of each side that have not been captured.
    pub of_side: [ManSet; 2],
    pub kings: [usize; 2],
    /// The castling that each side has yet to play.
    pub castling: [Option<PackedMove>; 2],
    /// The man who really stands on each square. An empty square holds any number.
    by_square: [u8; 64],
}

impl Men {
    /// Numbers the men of a board that has at most [`MAX_MEN`].
    pub fn new(board: &Board, castling: [Option<PackedMove>; 2]) -> Men {
        let mut men = Men {
            placements: [Placement::CAPTURED; MAX_MEN],
            of_side: [ManSet::EMPTY; 2],
            kings: [0; 2],
            castling,
            by_square: [0; 64],
        };
        let mut man = 0;
        for side in [ATTACKER, DEFENDER] {
            for kind in NUMBERING {
                for square in board.men_of_kind(side, kind) {
                    men.of_side[side] |= ManSet::of(man);
                    men.put(man, Placement::new(side, kind, square));
                    man += 1;
                }
            }
            men.kings[side] = men.on(board.king[side]);
            if let Some(castle) = castling[side] {
                let (king_to, rook_to) = castle.castling_targets();
                men.placements[men.kings[side]] = Placement::new(side, KING, king_to);
                men.placements[men.on(castle.to())] = Placement::new(side, ROOK, rook_to);
            }
        }
        men
    }

    /// The man on an occupied square.
    #[inline]
    pub fn on(&self, square: Square) -> usize {
        usize::from(self.by_square[square as usize]) % MAX_MEN
    }

    #[inline]
    pub fn side_of(&self, man: usize) -> usize {
        usize::from(self.of_side[DEFENDER].contains(man))
    }

    /// The men of a side that the other side could capture.
    #[inline]
    pub fn but_the_king(&self, side: usize) -> ManSet {
        self.of_side[side] & !ManSet::of(self.kings[side])
    }

    /// What is left of so many moves for each side, after the castling that is yet to be played.
    #[inline]
    pub fn moves_besides_castling(&self, moves: [i32; 2]) -> [i32; 2] {
        [ATTACKER, DEFENDER].map(|side| moves[side] - i32::from(self.castling[side].is_some()))
    }

    #[inline]
    fn put(&mut self, man: usize, placement: Placement) {
        self.placements[man] = placement;
        self.by_square[placement.square() as usize] = man as u8;
    }

    /// Plays a legal move of `SIDE` from `board`. If it is castling, it must be the planned one.
    #[inline]
    pub fn play<const SIDE: usize>(&mut self, board: &Board, mv: PackedMove) {
        let man = self.on(mv.from());
        if mv.kind() == MoveKind::Castle {
            let rook = self.on(mv.to());
            self.put(man, self.placements[man]);
            self.put(rook, self.placements[rook]);
            self.castling[SIDE] = None;
            return;
        }
        let captured_square = mv.captured_square();
        if board.men[1 - SIDE].contains(captured_square) {
            let victim = self.on(captured_square);
            self.placements[victim] = Placement::CAPTURED;
            self.of_side[1 - SIDE] = self.of_side[1 - SIDE] & !ManSet::of(victim);
        }
        let kind = match mv.kind() {
            MoveKind::KnightPromotion => KNIGHT,
            MoveKind::BishopPromotion => BISHOP,
            MoveKind::RookPromotion => ROOK,
            MoveKind::QueenPromotion => QUEEN,
            _ => self.placements[man].kind(),
        };
        self.put(man, Placement::new(SIDE, kind, mv.to()));
    }
}
