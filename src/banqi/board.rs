//! The rules, on sets of 32 squares. `a0` is the lowest bit, and `h0` the eighth.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;

use super::men::{CANNON, GENERAL, KINDS, SOLDIER};
use crate::error::Error;
use crate::hash::mix64;
use crate::text;

const FILE_A: u32 = 0x0101_0101;
const FILE_H: u32 = FILE_A << 7;
/// In place of a man's number, in a key.
const FACE_DOWN: usize = 2 * KINDS;

/// Sixteen men with four steps each, two cannons' jumps, and the flips.
pub type Moves = ArrayVec<Move, 104>;

/// A step, a jump or a flip, written `a0b0` or `a0a0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    pub(super) from: u8,
    pub(super) to: u8,
}

impl Move {
    /// Whether it turns a man over.
    pub fn is_flip(self) -> bool {
        self.from == self.to
    }

    /// Where it starts and ends, each as eight times the rank plus the file.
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
                a @ b'a'..=b'h',
                b @ b'0'..=b'3',
                c @ b'a'..=b'h',
                d @ b'0'..=b'3',
            ] => Ok(Move {
                from: square(a, b),
                to: square(c, d),
            }),
            _ => Err(Error::Line(format!(
                "`{}` is not a move: write a0b0, or a0a0 for a flip, with squares from a0 to h3",
                text::excerpt(word)
            ))),
        }
    }
}

#[inline(always)]
pub fn squares(mut set: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        first
    })
}

#[inline(always)]
pub fn neighbours(set: u32) -> u32 {
    (set << 1 & !FILE_A) | (set >> 1 & !FILE_H) | set << 8 | set >> 8
}

/// The men that a cannon on this square hits over one screen.
#[inline(always)]
pub fn jumps(from: u8, occupied: u32) -> u32 {
    let (below, above) = ((1 << from) - 1, !1 << from);
    let second_up = |line: u32| {
        let rest = line & line.wrapping_sub(1);
        rest & rest.wrapping_neg()
    };
    let highest = |line: u32| (1u64 << 31 >> line.leading_zeros()) as u32;
    let along =
        |line: u32| second_up(line & above) | highest((line & below) ^ highest(line & below));
    along(occupied & 0xff << (from & 24)) | along(occupied & FILE_A << (from & 7))
}

static KEYS: [[u64; 32]; FACE_DOWN + 1] = {
    let (mut keys, mut index) = ([[0; 32]; FACE_DOWN + 1], 0);
    while index < 32 * keys.len() {
        keys[index / 32][index % 32] = mix64(index as u64 + 1);
        index += 1;
    }
    keys
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// The face-up men, by side and kind.
    pub men: [[u32; KINDS]; 2],
    pub sides: [u32; 2],
    pub hidden: u32,
    /// How many of each man are face down.
    pub pool: [u8; 2 * KINDS],
    /// The number of each face-up man, and anything elsewhere.
    cells: [u8; 32],
    pub turn: usize,
    /// Plies since the last capture or flip.
    pub clock: u32,
    /// A hash of where the men are, and one of which they are.
    placing: u64,
    pub force: u64,
}

impl Board {
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.placing ^ self.force ^ (self.turn as u64).wrapping_neg()
    }

    #[inline(always)]
    pub fn occupied(&self) -> u32 {
        self.sides[0] | self.sides[1] | self.hidden
    }

    #[inline(always)]
    pub fn man(&self, square: u8) -> usize {
        self.cells[usize::from(square & 31)].into()
    }

    #[inline(always)]
    fn toggle(&mut self, man: usize, square: u8) {
        let side = usize::from(man >= KINDS);
        self.men.as_flattened_mut()[man] ^= 1 << square;
        self.sides[side] ^= 1 << square;
        self.placing ^= KEYS[man][usize::from(square & 31)];
        self.cells[usize::from(square & 31)] = man as u8;
    }

    #[inline(always)]
    pub fn put(&mut self, man: usize, square: u8) {
        self.toggle(man, square);
        self.force = self.force.wrapping_add(KEYS[man][0].rotate_left(21));
    }

    #[inline(always)]
    pub fn toggle_hidden(&mut self, square: u8) {
        self.hidden ^= 1 << square;
        self.placing ^= KEYS[FACE_DOWN][usize::from(square & 31)];
    }

    #[inline(always)]
    pub fn change_pool(&mut self, man: usize, change: i8) {
        self.pool[man] = self.pool[man].wrapping_add_signed(change);
        self.force = self
            .force
            .wrapping_add(KEYS[man][1].rotate_left(21).wrapping_mul(change as u64));
    }

    /// By kind, the enemies that a man of this side can capture by a step.
    #[inline(always)]
    pub fn prey(&self, side: usize) -> [u32; KINDS] {
        let (foe, mut prey, mut lower) = (&self.men[1 - side], [0; KINDS], 0);
        for kind in (0..KINDS).rev() {
            lower |= foe[kind];
            prey[kind] = lower;
        }
        (prey[GENERAL], prey[CANNON], prey[SOLDIER]) =
            (lower ^ foe[SOLDIER], 0, foe[SOLDIER] | foe[GENERAL]);
        prey
    }

    /// By kind, the enemies that can capture a man of this side by a step.
    #[inline(always)]
    pub fn hunters(&self, side: usize) -> [u32; KINDS] {
        let (foe, mut hunters, mut higher) = (&self.men[1 - side], [0; KINDS], 0);
        for kind in 0..KINDS {
            higher |= if kind == CANNON { 0 } else { foe[kind] };
            hunters[kind] = higher;
        }
        hunters[GENERAL] |= foe[SOLDIER];
        hunters[SOLDIER] ^= foe[GENERAL];
        hunters
    }

    #[inline(always)]
    pub fn add_captures(&self, moves: &mut Moves) {
        let (own, foe, prey) = (
            &self.men[self.turn],
            self.sides[1 - self.turn],
            self.prey(self.turn),
        );
        for from in squares(self.sides[self.turn] & neighbours(foe)) {
            let targets = neighbours(1 << from) & prey[self.man(from) - KINDS * self.turn];
            squares(targets).for_each(|to| moves.push(Move { from, to }));
        }
        for from in squares(own[CANNON]) {
            squares(jumps(from, self.occupied()) & foe)
                .for_each(|to| moves.push(Move { from, to }));
        }
    }

    #[inline(always)]
    pub fn add_steps(&self, moves: &mut Moves) {
        let (own, empty) = (self.sides[self.turn], !self.occupied());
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

    pub fn moves(&self) -> Moves {
        let mut moves = Moves::new();
        self.add_captures(&mut moves);
        self.add_steps(&mut moves);
        moves.extend(squares(self.hidden).map(|square| Move {
            from: square,
            to: square,
        }));
        moves
    }

    #[inline(always)]
    pub fn is_capture(&self, played: Move) -> bool {
        self.sides[1 - self.turn] >> played.to & 1 != 0
    }

    /// After a step or a jump.
    #[inline(always)]
    pub fn after(&self, played: Move) -> Board {
        let (mut next, man) = (self.passed(), self.man(played.from));
        next.clock += 1;
        if self.is_capture(played) {
            let prey = self.man(played.to);
            next.toggle(prey, played.to);
            (next.force, next.clock) = (next.force.wrapping_sub(KEYS[prey][0].rotate_left(21)), 0);
        }
        next.toggle(man, played.from);
        next.toggle(man, played.to);
        next
    }

    #[inline(always)]
    pub fn after_flip(&self, square: u8, man: usize) -> Board {
        let mut next = self.passed();
        if self.hidden == u32::MAX {
            next.turn = 1 - man / KINDS;
        }
        next.toggle_hidden(square);
        next.change_pool(man, -1);
        next.put(man, square);
        next.clock = 0;
        next
    }

    /// After a move in which nothing is left to chance.
    pub fn after_known(&self, played: Move) -> Board {
        match self.outcomes().next().filter(|_| played.is_flip()) {
            Some((man, _)) => self.after_flip(played.to, man),
            None => self.after(played),
        }
    }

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
