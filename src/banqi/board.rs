//! The rules, on bitboards of 32 squares. `a0` is the lowest bit, and `h0` the eighth.
//!
//! A man is a number here: his kind, plus seven if he is black.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;

use super::men::{CANNON, GENERAL, KINDS, SOLDIER};
use crate::error::Error;
use crate::hash::mix64;
use crate::text;

/// A set of the 32 squares, with one bit for each.
pub type Bitboard = u32;

const FILE_A: Bitboard = 0x0101_0101;
const FILE_H: Bitboard = FILE_A << 7;
/// Stands for a face-down man where the Zobrist keys are indexed by man.
const FACE_DOWN: usize = 2 * KINDS;

/// Sixteen men with four steps each, two cannons' jumps, and the flips.
pub const MAX_MOVES: usize = 104;
pub type Moves = ArrayVec<Move, MAX_MOVES>;

/// A step, a jump or a flip, written `a0b0` or `a0a0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    pub(super) from: u8,
    pub(super) to: u8,
}

impl Move {
    pub(super) fn flip(square: u8) -> Move {
        Move {
            from: square,
            to: square,
        }
    }

    /// Whether it turns a man over.
    pub fn is_flip(self) -> bool {
        self.from == self.to
    }

    /// The squares of a set, lowest first.
    pub fn squares(self) -> [usize; 2] {
        [self.from.into(), self.to.into()]
    }
}

pub fn square_name(square: u8) -> String {
    format!("{}{}", char::from(b'a' + square % 8), square / 8)
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", square_name(self.from), square_name(self.to))
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(word: &str) -> Result<Move, Error> {
        let square = |file: u8, rank: u8| (rank - b'0') * 8 + (file - b'a');
        match *word.as_bytes() {
            [
                from_file @ b'a'..=b'h',
                from_rank @ b'0'..=b'3',
                to_file @ b'a'..=b'h',
                to_rank @ b'0'..=b'3',
            ] => Ok(Move {
                from: square(from_file, from_rank),
                to: square(to_file, to_rank),
            }),
            _ => Err(Error::Line(format!(
                "`{}` is not a move: write a0b0, or a0a0 for a flip, with squares from a0 to h3",
                text::excerpt(word)
            ))),
        }
    }
}

#[inline(always)]
pub fn squares(mut set: Bitboard) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        first
    })
}

/// The squares one step from any of these.
#[inline(always)]
pub fn neighbours(set: Bitboard) -> Bitboard {
    (set << 1 & !FILE_A) | (set >> 1 & !FILE_H) | set << 8 | set >> 8
}

/// The men that a cannon on this square hits over one screen.
#[inline(always)]
pub fn jumps(from: u8, occupied: Bitboard) -> Bitboard {
    let below = (1 << from) - 1;
    let above = !1 << from;
    let second_lowest = |set: Bitboard| {
        let rest = set & set.wrapping_sub(1);
        rest & rest.wrapping_neg()
    };
    let highest = |set: Bitboard| (1u64 << 31 >> set.leading_zeros()) as Bitboard;
    let second_highest = |set: Bitboard| highest(set ^ highest(set));
    let hits_along = |line: Bitboard| second_lowest(line & above) | second_highest(line & below);
    let rank = 0xff << (from & 24);
    let file = FILE_A << (from & 7);
    hits_along(occupied & rank) | hits_along(occupied & file)
}

/// The Zobrist key of each man on each square.
static KEYS: [[u64; 32]; FACE_DOWN + 1] = {
    let mut keys = [[0; 32]; FACE_DOWN + 1];
    let mut index = 0;
    while index < 32 * keys.len() {
        keys[index / 32][index % 32] = mix64(index as u64 + 1);
        index += 1;
    }
    keys
};

/// What a face-up man adds to the material key.
#[inline(always)]
fn face_up_key(man: usize) -> u64 {
    KEYS[man][0].rotate_left(21)
}

/// What a face-down man adds to the material key.
#[inline(always)]
fn face_down_key(man: usize) -> u64 {
    KEYS[man][1].rotate_left(21)
}

/// A position as the search copies it on each move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// The face-up men, by side and kind.
    pub men: [[Bitboard; KINDS]; 2],
    /// All the face-up men of each side.
    pub sides: [Bitboard; 2],
    /// The face-down men.
    pub hidden: Bitboard,
    /// How many of each man are face down.
    pub pool: [u8; 2 * KINDS],
    /// The number of each face-up man, and anything elsewhere.
    cells: [u8; 32],
    pub turn: usize,
    /// Plies since the last capture or flip.
    pub clock: u32,
    /// A Zobrist hash of where the men stand.
    placement_key: u64,
    /// A hash of which men are left, face up and face down.
    pub material_key: u64,
}

impl Board {
    /// The hash of the position, without its clock.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.placement_key ^ self.material_key ^ (self.turn as u64).wrapping_neg()
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.sides[0] | self.sides[1] | self.hidden
    }

    /// The face-up man on a square.
    #[inline(always)]
    pub fn man(&self, square: u8) -> usize {
        self.cells[usize::from(square & 31)].into()
    }

    /// Puts a man on a square or takes him off it, and leaves the material key as it is.
    #[inline(always)]
    fn toggle(&mut self, man: usize, square: u8) {
        let side = usize::from(man >= KINDS);
        self.men.as_flattened_mut()[man] ^= 1 << square;
        self.sides[side] ^= 1 << square;
        self.placement_key ^= KEYS[man][usize::from(square & 31)];
        self.cells[usize::from(square & 31)] = man as u8;
    }

    /// Adds a face-up man.
    #[inline(always)]
    pub fn put(&mut self, man: usize, square: u8) {
        self.toggle(man, square);
        self.material_key = self.material_key.wrapping_add(face_up_key(man));
    }

    /// Puts a face-down man on a square, or takes him off it.
    #[inline(always)]
    pub fn toggle_hidden(&mut self, square: u8) {
        self.hidden ^= 1 << square;
        self.placement_key ^= KEYS[FACE_DOWN][usize::from(square & 31)];
    }

    /// Changes how many of this man are face down.
    #[inline(always)]
    pub fn change_pool(&mut self, man: usize, change: i8) {
        self.pool[man] = self.pool[man].wrapping_add_signed(change);
        self.material_key = self
            .material_key
            .wrapping_add(face_down_key(man).wrapping_mul(change as u64));
    }

    /// For each kind of this side, the enemies that it can capture by a step.
    #[inline(always)]
    pub fn prey(&self, side: usize) -> [Bitboard; KINDS] {
        let enemies = &self.men[1 - side];
        let mut prey = [0; KINDS];
        let mut lower = 0;
        for kind in (0..KINDS).rev() {
            lower |= enemies[kind];
            prey[kind] = lower;
        }
        prey[GENERAL] = lower ^ enemies[SOLDIER];
        prey[CANNON] = 0;
        prey[SOLDIER] = enemies[SOLDIER] | enemies[GENERAL];
        prey
    }

    /// For each kind of this side, the enemies that can capture it by a step.
    #[inline(always)]
    pub fn hunters(&self, side: usize) -> [Bitboard; KINDS] {
        let enemies = &self.men[1 - side];
        let mut hunters = [0; KINDS];
        let mut higher = 0;
        for kind in 0..KINDS {
            higher |= if kind == CANNON { 0 } else { enemies[kind] };
            hunters[kind] = higher;
        }
        hunters[GENERAL] |= enemies[SOLDIER];
        hunters[SOLDIER] ^= enemies[GENERAL];
        hunters
    }

    /// Appends the captures of the side to move.
    #[inline(always)]
    pub fn add_captures(&self, moves: &mut Moves) {
        let own = &self.men[self.turn];
        let enemies = self.sides[1 - self.turn];
        let prey = self.prey(self.turn);
        for from in squares(self.sides[self.turn] & neighbours(enemies)) {
            let targets = neighbours(1 << from) & prey[self.man(from) - KINDS * self.turn];
            squares(targets).for_each(|to| moves.push(Move { from, to }));
        }
        for from in squares(own[CANNON]) {
            squares(jumps(from, self.occupied()) & enemies)
                .for_each(|to| moves.push(Move { from, to }));
        }
    }

    /// Appends its steps to empty squares.
    #[inline(always)]
    pub fn add_steps(&self, moves: &mut Moves) {
        let own = self.sides[self.turn];
        let empty = !self.occupied();
        for (targets, back) in [
            (own << 1 & !FILE_A, -1),
            (own >> 1 & !FILE_H, 1),
            (own << 8, -8),
            (own >> 8, 8),
        ] {
            squares(targets & empty).for_each(|to| {
                moves.push(Move {
                    from: to.wrapping_add_signed(back),
                    to,
                })
            });
        }
    }

    /// The legal moves: captures, then steps, then flips.
    pub fn moves(&self) -> Moves {
        let mut moves = Moves::new();
        self.add_captures(&mut moves);
        self.add_steps(&mut moves);
        moves.extend(squares(self.hidden).map(Move::flip));
        moves
    }

    #[inline(always)]
    pub fn is_capture(&self, played: Move) -> bool {
        self.sides[1 - self.turn] >> played.to & 1 != 0
    }

    /// The position after a step or a jump.
    #[inline(always)]
    pub fn after(&self, played: Move) -> Board {
        let mut next = self.passed();
        let man = self.man(played.from);
        next.clock += 1;
        if self.is_capture(played) {
            let prey = self.man(played.to);
            next.toggle(prey, played.to);
            next.material_key = next.material_key.wrapping_sub(face_up_key(prey));
            next.clock = 0;
        }
        next.toggle(man, played.from);
        next.toggle(man, played.to);
        next
    }

    /// The position after a flip that shows this man.
    #[inline(always)]
    pub fn after_flip(&self, square: u8, man: usize) -> Board {
        let mut next = self.passed();
        if self.hidden == Bitboard::MAX {
            // The first flip decides who plays which colour.
            next.turn = 1 - man / KINDS;
        }
        next.toggle_hidden(square);
        next.change_pool(man, -1);
        next.put(man, square);
        next.clock = 0;
        next
    }

    /// The position after any move, where at most one kind of man is face down.
    pub fn after_known(&self, played: Move) -> Board {
        match self.outcomes().next() {
            Some((man, _)) if played.is_flip() => self.after_flip(played.to, man),
            _ => self.after(played),
        }
    }

    /// The position after a null move.
    #[inline(always)]
    pub fn passed(&self) -> Board {
        Board {
            turn: 1 - self.turn,
            ..*self
        }
    }

    /// The men that a flip can show, each with his count.
    pub fn outcomes(&self) -> impl Iterator<Item = (usize, u8)> {
        self.pool
            .into_iter()
            .enumerate()
            .filter(|&(_, count)| count > 0)
    }

    /// How many of this man are left, face up or down.
    #[inline(always)]
    pub fn alive(&self, man: usize) -> u8 {
        self.men.as_flattened()[man].count_ones() as u8 + self.pool[man]
    }
}
