//! The moves of an ending, forwards and backwards, as retrograde analysis needs them.
//!
//! From the lowest bits up, a position's index has five bits for each man but the first, one for the
//! side to move, and three for the first man, who is mirrored into one quarter of the board.

use super::shape::{MAX_MEN, Permutation, Shape, SlotSet, Squares};
use crate::banqi::board::{Bitboard, jumps, neighbours, squares};
use crate::retro::library::{Material, Table};
use crate::retro::solve::{Game, Survey, Value};

const SQUARE_BITS: usize = 5;
// XORed with a square, these mirror the board.
const MIRROR_FILES: u8 = 7;
const MIRROR_RANKS: u8 = 24;

/// The index of a position with `count` men, of whom `square_of` gives the square in each slot.
#[inline(always)]
fn index_of(count: usize, square_of: impl Fn(usize) -> u8, turn: usize) -> usize {
    let first = square_of(0);
    let mirror = u8::from(first % 8 >= 4) * MIRROR_FILES + u8::from(first / 8 >= 2) * MIRROR_RANKS;
    let first = usize::from(first ^ mirror);
    let mut index = (first / 8 * 4 + first % 4) << 1 | turn;
    for slot in (1..count).rev() {
        index = index << SQUARE_BITS | usize::from(square_of(slot) ^ mirror);
    }
    index
}

/// Gives the values of the positions of one shape.
#[derive(Clone)]
pub enum Tablebase {
    /// The table of its canonical arrangement.
    Table {
        table: Table,
        permutation: Permutation,
        swaps_sides: bool,
    },
    /// One side has no men, so the value depends only on whose turn it is.
    Trivial([Value; 2]),
}

impl Tablebase {
    /// The values for a shape, or for what is left of it `without` the man in one slot. `fetch` is
    /// asked for the table, if it needs one.
    pub fn new<E>(
        shape: &Shape,
        without: Option<usize>,
        fetch: impl FnOnce(Shape) -> Result<Table, E>,
    ) -> Result<Tablebase, E> {
        let canonical = shape.canonical(without);
        if canonical.shape.needs_no_table() {
            let value_for = |side: usize| match canonical
                .shape
                .side(side ^ usize::from(canonical.swaps_sides))
            {
                0 => Value::LOST,
                _ => Value::LOST.before(),
            };
            return Ok(Tablebase::Trivial([0, 1].map(value_for)));
        }
        Ok(Tablebase::Table {
            table: fetch(canonical.shape)?,
            permutation: canonical.permutation,
            swaps_sides: canonical.swaps_sides,
        })
    }

    /// The value of a position for `turn`, the side to move.
    #[inline]
    pub fn probe(&self, squares: &Squares, turn: usize) -> Value {
        match self {
            Tablebase::Table {
                table,
                permutation,
                swaps_sides,
            } => {
                let square_of = |slot: usize| squares[permutation[slot]];
                let turn = turn ^ usize::from(*swaps_sides);
                Value(table[index_of(permutation.len(), square_of, turn)])
            }
            Tablebase::Trivial(values) => values[turn],
        }
    }
}

/// A table, by its shape and by what it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Distance {
    /// The plies to the end of the game.
    ToEnd(Shape),
    /// The plies to a capture or a flip that keeps the result, which is what the draw rule counts.
    ToProgress(Shape),
}

/// The ending after a capture or a flip: a shape, perhaps without the man in one slot.
struct Conversion {
    shape: Shape,
    without: Option<usize>,
}

impl Distance {
    pub fn shape(&self) -> &Shape {
        let (Distance::ToEnd(shape) | Distance::ToProgress(shape)) = self;
        shape
    }

    /// For each man, the ending after he is captured, or flipped if he is face down. A man whom
    /// nobody can capture has none.
    fn conversions(&self) -> impl Iterator<Item = Option<Conversion>> {
        let shape = *self.shape();
        (0..shape.count).map(move |slot| {
            if contains(shape.hidden, slot) {
                let shape = Shape { hidden: 0, ..shape };
                return Some(Conversion {
                    shape,
                    without: None,
                });
            }
            let can_be_captured = shape.prey.iter().any(|&prey| contains(prey, slot));
            can_be_captured.then_some(Conversion {
                shape,
                without: Some(slot),
            })
        })
    }
}

impl Material for Distance {
    fn name(&self) -> String {
        let Shape {
            count,
            hidden,
            second_side,
            cannons,
            prey,
        } = *self.shape();
        let mut code = 0u64;
        for &set in [hidden, second_side, cannons].iter().chain(&prey[..count]) {
            code = code << count | u64::from(set);
        }
        match self {
            Distance::ToEnd(_) => format!("banqi-{count}-{code:x}"),
            Distance::ToProgress(_) => format!("banqi-{count}-{code:x}-progress"),
        }
    }

    fn size(&self) -> usize {
        // The first man has eight squares, and either side may be to move.
        (8 * 2) << (SQUARE_BITS * (self.shape().count - 1))
    }

    fn successors(&self) -> Vec<Distance> {
        self.conversions()
            .flatten()
            .map(|next| next.shape.canonical(next.without).shape)
            .filter(|shape| !shape.needs_no_table())
            .map(Distance::ToEnd)
            .collect()
    }

    fn game(&self, successors: Vec<(Distance, Table)>) -> impl Game {
        let fetch = |shape: Shape| {
            let found = successors.iter().find(|(next, _)| *next.shape() == shape);
            found.map(|(_, table)| table.clone()).ok_or(())
        };
        let subtable = |next: Conversion| Tablebase::new(&next.shape, next.without, fetch).ok();
        BanqiEnding {
            shape: *self.shape(),
            subtables: self
                .conversions()
                .map(|next| next.and_then(subtable))
                .collect(),
            ends_at_conversion: matches!(self, Distance::ToProgress(_)),
        }
    }
}

/// An ending whose table is being built.
struct BanqiEnding {
    shape: Shape,
    /// For each man, the values after he is captured or flipped.
    subtables: Vec<Option<Tablebase>>,
    /// Whether the count of plies stops at a capture or a flip.
    ends_at_conversion: bool,
}

/// The position that an index stands for.
struct Placement {
    squares: Squares,
    occupied: Bitboard,
    turn: usize,
}

impl BanqiEnding {
    /// The position of an index, unless two men share a square.
    #[inline(always)]
    fn decode(&self, mut index: usize) -> Option<Placement> {
        let mut squares = [0; MAX_MEN];
        let mut occupied: Bitboard = 0;
        let mut overlap = 0;
        for square in &mut squares[1..self.shape.count] {
            *square = (index % 32) as u8;
            index >>= SQUARE_BITS;
            overlap |= occupied & 1 << *square;
            occupied |= 1 << *square;
        }
        let turn = index & 1;
        let first = index >> 1;
        squares[0] = (first / 4 * 8 + first % 4) as u8;
        overlap |= occupied & 1 << squares[0];
        occupied |= 1 << squares[0];
        (overlap == 0).then_some(Placement {
            squares,
            occupied,
            turn,
        })
    }

    /// The value of the position after `turn` has captured or flipped the man in this slot.
    fn value_after_conversion(&self, slot: usize, squares: &Squares, turn: usize) -> Value {
        let subtable = self.subtables[slot]
            .as_ref()
            .expect("each conversion has its table");
        let value = subtable.probe(squares, 1 - turn);
        if !self.ends_at_conversion || value == Value::DRAW {
            value
        } else if value.is_win() {
            Value::LOST.before()
        } else {
            Value::LOST
        }
    }
}

fn slots(set: SlotSet) -> impl Iterator<Item = usize> {
    squares(set.into()).map(usize::from)
}

fn contains(set: SlotSet, slot: usize) -> bool {
    set >> slot & 1 != 0
}

impl Game for BanqiEnding {
    fn survey(&self, index: usize) -> Option<Survey> {
        let Placement {
            squares,
            occupied,
            turn,
        } = self.decode(index)?;
        let shape = &self.shape;
        let mut survey = Survey::default();
        for mover in slots(shape.side(turn) & !shape.hidden) {
            let steps = neighbours(1 << squares[mover]);
            survey.moves += (steps & !occupied).count_ones() as u8;
            let attacks = if contains(shape.cannons, mover) {
                jumps(squares[mover], occupied)
            } else {
                steps
            };
            for prey in slots(shape.prey[mover] & !shape.hidden) {
                if attacks >> squares[prey] & 1 != 0 {
                    let mut next = squares;
                    next[mover] = squares[prey];
                    survey.add_exit(self.value_after_conversion(prey, &next, turn));
                }
            }
        }
        for flipped in slots(shape.hidden) {
            survey.add_exit(self.value_after_conversion(flipped, &squares, turn));
        }
        Some(survey)
    }

    fn predecessors(&self, index: usize, mut visit: impl FnMut(usize)) {
        let Some(position) = self.decode(index) else {
            return;
        };
        let count = self.shape.count;
        let last_mover = 1 - position.turn;
        let with_other_turn = index ^ 1 << (SQUARE_BITS * (count - 1));
        for slot in slots(self.shape.side(last_mover) & !self.shape.hidden) {
            let to = position.squares[slot];
            for from in squares(neighbours(1 << to) & !position.occupied) {
                if slot == 0 {
                    // The first man decides the mirror, so all of the index may change.
                    let square_of = |other| {
                        if other == 0 {
                            from
                        } else {
                            position.squares[other]
                        }
                    };
                    visit(index_of(count, square_of, last_mover));
                } else {
                    visit(with_other_turn ^ usize::from(from ^ to) << (SQUARE_BITS * (slot - 1)));
                }
            }
        }
    }
}
