//! How many moves a man needs from one square to another, on an empty board.
//!
//! A pawn may capture at every step, and promotes. So no distance here is longer than in real play,
//! castling aside.

use std::sync::LazyLock;

use shakmaty::{Bitboard, Rank, Square};

use crate::solver::bitboards::{bit, pawn_attacks, pawn_pushes, rank, square_at};
use crate::solver::board::king_zone::{BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, attacks_of};
use crate::solver::board::{ATTACKER, DEFENDER};

/// The distance to where a man can never come. No stipulation has so many moves.
pub const NEVER: i32 = 255;
/// No man needs more: five moves to promote, and six for a knight from corner to corner.
pub const FARTHEST: usize = 11;
/// Only pawns move differently for the two sides, so the defender's count as a seventh kind.
const DEFENDERS_PAWN: usize = 6;
const PLACEMENTS: usize = 7 * 64;

/// A kind of man on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement(pub u16);

impl Placement {
    pub const CAPTURED: Placement = Placement(PLACEMENTS as u16);

    #[inline]
    pub fn new(side: usize, kind: usize, square: Square) -> Placement {
        let is_defenders_pawn = side == DEFENDER && kind == PAWN;
        let kind = if is_defenders_pawn {
            DEFENDERS_PAWN
        } else {
            kind
        };
        Placement(64 * kind as u16 + square as u16)
    }

    #[inline]
    pub fn kind(self) -> usize {
        match self.index() / 64 {
            DEFENDERS_PAWN => PAWN,
            kind => kind,
        }
    }

    #[inline]
    pub fn square(self) -> Square {
        square_at(self.0.into())
    }

    #[inline]
    fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of squares for each number of moves.
type ByMoves = [Bitboard; FARTHEST + 1];

/// Where one man can come within each number of moves.
#[derive(Clone, Default)]
struct Reach {
    by_kind: [ByMoves; 6],
    as_any_kind: ByMoves,
    by_capture: ByMoves,
}

pub struct Distances {
    /// Both are indexed by the placement that a man starts from.
    moves: Vec<[u8; PLACEMENTS]>,
    reach: Vec<Reach>,
}

impl Distances {
    /// The tables, which are worked out on first use.
    pub fn get() -> &'static Distances {
        static TABLES: LazyLock<Distances> = LazyLock::new(Distances::new);
        &TABLES
    }

    fn new() -> Distances {
        let mut distances = Distances {
            moves: vec![[NEVER as u8; PLACEMENTS]; PLACEMENTS + 1],
            reach: vec![Reach::default(); PLACEMENTS + 1],
        };
        for square in Square::ALL {
            for kind in KNIGHT..=KING {
                distances.add(ATTACKER, kind, square);
            }
            distances.add(DEFENDER, PAWN, square);
        }
        distances
    }

    /// Fills in the tables for one man by a breadth-first search.
    fn add(&mut self, side: usize, kind: usize, square: Square) {
        let from = Placement::new(side, kind, square).index();
        let reach = &mut self.reach[from];
        let mut seen = [Bitboard::EMPTY; 6];
        let mut frontier = [Bitboard::EMPTY; 6];
        let mut captures = Bitboard::EMPTY;
        frontier[kind] = bit(square);
        for moves in 0..=FARTHEST {
            for kind in KNIGHT..=KING {
                frontier[kind] &= !seen[kind];
                seen[kind] |= frontier[kind];
                reach.by_kind[kind][moves] = seen[kind];
                reach.as_any_kind[moves] |= seen[kind];
                for to in frontier[kind] {
                    self.moves[from][Placement::new(side, kind, to).index()] = moves as u8;
                }
            }
            reach.by_capture[moves] = captures;
            let pawns = frontier[PAWN];
            let pawn_targets = pawn_steps(side, pawns);
            captures |= pawn_attacks(side, pawns);
            for kind in [KNIGHT, BISHOP, ROOK, QUEEN, KING] {
                frontier[kind] = piece_steps(kind, frontier[kind]);
                captures |= frontier[kind];
            }
            frontier[PAWN] = pawn_targets & !Bitboard::BACKRANKS;
            for promoted in &mut frontier[KNIGHT..=QUEEN] {
                *promoted |= pawn_targets & Bitboard::BACKRANKS;
            }
        }
    }

    /// The moves from one placement to another, or [`NEVER`].
    #[inline]
    pub fn between(&self, from: Placement, to: Placement) -> i32 {
        self.moves[from.index()][to.index()].into()
    }

    /// Like [`Distances::between`], for a pawn of `side` that captures nothing until it promotes.
    #[inline]
    pub fn without_captures(&self, side: usize, pawn: Placement, to: Placement) -> i32 {
        let file = pawn.square().file();
        if to.kind() == PAWN {
            let is_ahead = to.square().file() == file;
            return if is_ahead {
                self.between(pawn, to)
            } else {
                NEVER
            };
        }
        let last_rank = if side == ATTACKER {
            Rank::Eighth
        } else {
            Rank::First
        };
        let promoted = Placement::new(side, to.kind(), Square::from_coords(file, last_rank));
        self.between(pawn, promoted) + self.between(promoted, to)
    }

    /// Where a man can stand as this kind within so many moves.
    #[inline]
    pub fn reach(&self, from: Placement, kind: usize, moves: i32) -> Bitboard {
        within(&self.reach[from.index()].by_kind[kind], moves)
    }

    /// Where a pawn of `side` could stand, however many moves it has.
    #[inline]
    pub fn pawn_cone(&self, side: usize, square: Square) -> Bitboard {
        self.reach(Placement::new(side, PAWN, square), PAWN, NEVER)
    }

    /// Where a man can land by a capture within so many moves.
    #[inline]
    pub fn captures(&self, from: Placement, moves: i32) -> Bitboard {
        within(&self.reach[from.index()].by_capture, moves)
    }

    /// Where a piece can land on its way to `goal`, if it has so many moves in all. For a pawn,
    /// these are the squares from its promotion on.
    #[inline]
    pub fn waypoints(&self, from: Placement, goal: Placement, moves: i32) -> Bitboard {
        let kind = goal.kind();
        let mut squares = Bitboard::EMPTY;
        for first_part in 1..=moves.min(FARTHEST as i32) {
            squares |=
                self.reach(from, kind, first_part) & self.reach(goal, kind, moves - first_part);
        }
        squares
    }

    /// The moves that a man needs to the nearest of these squares, or [`NEVER`].
    #[inline]
    pub fn to_nearest(&self, from: Placement, squares: Bitboard) -> i32 {
        let mut by_moves = self.reach[from.index()].as_any_kind.iter();
        let moves = by_moves.position(|reached| reached.intersects(squares));
        moves.map_or(NEVER, |moves| moves as i32)
    }
}

#[inline]
fn within(by_moves: &ByMoves, moves: i32) -> Bitboard {
    match usize::try_from(moves) {
        Ok(moves) => by_moves[moves.min(FARTHEST)],
        Err(_) => Bitboard::EMPTY,
    }
}

/// Where these pawns of `side` can go in one move, if they may always capture.
fn pawn_steps(side: usize, pawns: Bitboard) -> Bitboard {
    let home_rank = if side == ATTACKER {
        Rank::Second
    } else {
        Rank::Seventh
    };
    let double_steps = pawn_pushes(side, pawn_pushes(side, pawns & rank(home_rank)));
    pawn_pushes(side, pawns) | double_steps | pawn_attacks(side, pawns)
}

/// Where a piece or a king on any of these squares can go in one move.
fn piece_steps(kind: usize, squares: Bitboard) -> Bitboard {
    let mut targets = Bitboard::EMPTY;
    for from in squares {
        targets |= attacks_of(kind, from, Bitboard::EMPTY);
    }
    targets
}
