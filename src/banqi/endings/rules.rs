//! The moves of an ending, forwards and backwards.
//!
//! A position's number has, from the lowest bits up: five for each man but the first, one for the
//! side to move, and three for the first man, who is mirrored into one quarter of the board.

use super::shape::{MAX_MEN, Places, Shape, Squares};
use crate::banqi::board::{jumps, neighbours, squares};
use crate::retro::library::{Material, Table};
use crate::retro::solve::{Game, Survey, Value};

#[inline(always)]
fn number(count: usize, square: impl Fn(usize) -> u8, turn: usize) -> usize {
    let mirror = (square(0) >> 2 & 1) * 7 + (square(0) >> 4) * 24;
    let first = usize::from(square(0) ^ mirror);
    (1..count).rev().fold(
        (first >> 3 << 2 | first & 3) << 1 | turn,
        |number, place| number << 5 | usize::from(square(place) ^ mirror),
    )
}

/// The table for some men, or else the value for each side to move.
#[derive(Clone)]
pub enum Lookup {
    Table {
        table: Table,
        places: Places,
        swaps_sides: bool,
    },
    Over([Value; 2]),
}

impl Lookup {
    /// For a shape `without` a man. `fetch` is asked for the table that it shares, if it needs one.
    pub fn new<E>(
        shape: &Shape,
        without: Option<usize>,
        fetch: impl FnOnce(Shape) -> Result<Table, E>,
    ) -> Result<Lookup, E> {
        let (shared, places, swaps_sides) = shape.canonical(without);
        if shared.needs_no_table() {
            let has_men = |side: usize| shared.side(side ^ usize::from(swaps_sides)) != 0;
            return Ok(Lookup::Over([0, 1].map(|side| {
                if has_men(side) {
                    Value::LOST.before()
                } else {
                    Value::LOST
                }
            })));
        }
        Ok(Lookup::Table {
            table: fetch(shared)?,
            places,
            swaps_sides,
        })
    }

    #[inline]
    pub fn value(&self, squares: &Squares, turn: usize) -> Value {
        match self {
            Lookup::Table {
                table,
                places,
                swaps_sides,
            } => Value(
                table[number(
                    places.len(),
                    |place| squares[places[place]],
                    turn ^ usize::from(*swaps_sides),
                )],
            ),
            Lookup::Over(values) => values[turn],
        }
    }
}

/// What a table counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Distance {
    ToEnd(Shape),
    /// The plies to a capture or a flip that keeps the result, which is what the draw rule counts.
    ToProgress(Shape),
}

impl Distance {
    pub fn shape(&self) -> &Shape {
        let (Distance::ToEnd(shape) | Distance::ToProgress(shape)) = self;
        shape
    }

    /// For each man, the way out of the table: he is captured, or flipped if he is face down.
    fn exits(&self) -> impl Iterator<Item = Option<(Shape, Option<usize>)>> {
        let shape = *self.shape();
        (0..shape.count).map(move |place| match shape.hidden >> place & 1 {
            1 => Some((Shape { hidden: 0, ..shape }, None)),
            _ => shape
                .prey
                .iter()
                .any(|prey| prey >> place & 1 != 0)
                .then_some((shape, Some(place))),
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
        let code = [hidden, second_side, cannons]
            .iter()
            .chain(&prey[..count])
            .fold(0u64, |code, &set| code << count | u64::from(set));
        format!(
            "banqi-{count}-{code:x}{}",
            if matches!(self, Distance::ToEnd(_)) {
                ""
            } else {
                "-progress"
            }
        )
    }

    fn size(&self) -> usize {
        16 << (5 * (self.shape().count - 1))
    }

    fn successors(&self) -> Vec<Distance> {
        let shapes = self
            .exits()
            .flatten()
            .map(|(shape, without)| shape.canonical(without).0);
        shapes
            .filter(|shape| !shape.needs_no_table())
            .map(Distance::ToEnd)
            .collect()
    }

    fn game(&self, successors: Vec<(Distance, Table)>) -> impl Game {
        let fetch = |shape: Shape| {
            successors
                .iter()
                .find(|(next, _)| *next.shape() == shape)
                .map(|(_, table)| table.clone())
                .ok_or(())
        };
        let exits = self
            .exits()
            .map(|exit| exit.and_then(|(shape, without)| Lookup::new(&shape, without, fetch).ok()));
        Rules {
            shape: *self.shape(),
            exits: exits.collect(),
            ends_at_exit: matches!(self, Distance::ToProgress(_)),
        }
    }
}

struct Rules {
    shape: Shape,
    exits: Vec<Option<Lookup>>,
    ends_at_exit: bool,
}

impl Rules {
    /// The squares, their set, and the side to move.
    #[inline(always)]
    fn read(&self, mut index: usize) -> Option<(Squares, u32, usize)> {
        let (mut at, mut occupied, mut shared) = ([0; MAX_MEN], 0, 0);
        for square in &mut at[1..self.shape.count] {
            (*square, index) = (index as u8 & 31, index >> 5);
            shared |= occupied & 1 << *square;
            occupied |= 1 << *square;
        }
        at[0] = (index >> 3 << 3 | index >> 1 & 3) as u8;
        (shared | occupied & 1 << at[0] == 0).then_some((at, occupied | 1 << at[0], index & 1))
    }

    fn leave(&self, place: usize, at: &Squares, turn: usize, survey: &mut Survey) {
        let value = self.exits[place]
            .as_ref()
            .expect("each way out has its table")
            .value(at, 1 - turn);
        survey.add_exit(match value {
            _ if !self.ends_at_exit || value == Value::DRAW => value,
            _ if value.is_win() => Value::LOST.before(),
            _ => Value::LOST,
        });
    }
}

fn places(set: u8) -> impl Iterator<Item = usize> {
    squares(set.into()).map(usize::from)
}

impl Game for Rules {
    fn survey(&self, index: usize) -> Option<Survey> {
        let ((at, occupied, turn), shape, mut survey) =
            (self.read(index)?, &self.shape, Survey::default());
        for mover in places(shape.side(turn) & !shape.hidden) {
            let steps = neighbours(1 << at[mover]);
            survey.moves += (steps & !occupied).count_ones() as u8;
            let hits = if shape.cannons >> mover & 1 != 0 {
                jumps(at[mover], occupied)
            } else {
                steps
            };
            for prey in
                places(shape.prey[mover] & !shape.hidden).filter(|&prey| hits >> at[prey] & 1 != 0)
            {
                let mut next = at;
                next[mover] = at[prey];
                self.leave(prey, &next, turn, &mut survey);
            }
        }
        places(shape.hidden).for_each(|place| self.leave(place, &at, turn, &mut survey));
        Some(survey)
    }

    fn predecessors(&self, index: usize, mut visit: impl FnMut(usize)) {
        let Some((at, occupied, turn)) = self.read(index) else {
            return;
        };
        for mover in places(self.shape.side(1 - turn) & !self.shape.hidden) {
            for from in squares(neighbours(1 << at[mover]) & !occupied) {
                visit(match mover {
                    0 => number(
                        self.shape.count,
                        |place| if place == 0 { from } else { at[place] },
                        1 - turn,
                    ),
                    _ => {
                        index
                            ^ 1 << (5 * (self.shape.count - 1))
                            ^ usize::from(from ^ at[mover]) << (5 * (mover - 1))
                    }
                });
            }
        }
    }
}
