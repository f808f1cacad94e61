//! Works back from the ends of a game to the exact value of every position.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};

use crate::error::Limit;

const CHUNK: usize = 1 << 14;
const MAX_PLIES: usize = 254;

/// For the side to move: 0 is a draw, and else one more than the plies to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value(pub u8);

impl Value {
    pub const DRAW: Value = Value(0);
    pub const LOST: Value = Value(1);

    /// Odd for a win, and even for a loss.
    pub fn plies(self) -> Option<u8> {
        self.0.checked_sub(1)
    }

    pub fn is_win(self) -> bool {
        self.plies().is_some_and(|plies| plies % 2 == 1)
    }

    /// The value of the move that led here.
    pub fn before(self) -> Value {
        if self == Value::DRAW {
            self
        } else {
            Value(self.0.checked_add(1).expect("no ending is so long"))
        }
    }

    /// Higher is better.
    pub fn merit(self) -> i32 {
        self.plies().map_or(0, |plies| {
            if self.is_win() {
                1000 - i32::from(plies)
            } else {
                i32::from(plies) - 1000
            }
        })
    }
}

/// The moves of a position.
#[derive(Default)]
pub struct Survey {
    /// How many stay in the table.
    pub moves: u8,
    /// The best of those that leave it; or, with no move at all, how the game has ended.
    pub exit: Option<Value>,
}

impl Survey {
    #[inline]
    pub fn add_exit(&mut self, after: Value) {
        self.exit = self
            .exit
            .into_iter()
            .chain([after.before()])
            .max_by_key(|value| value.merit());
    }
}

/// Positions by number. Each move within the table must be counted once by `survey`, and be
/// taken back once by `predecessors`.
pub trait Game: Sync {
    /// `None` for a number that is no legal position.
    fn survey(&self, index: usize) -> Option<Survey>;

    /// It may also give numbers that are no legal positions.
    fn predecessors(&self, index: usize, visit: impl FnMut(usize));
}

/// The means for building tables.
pub struct Works<'a> {
    pub threads: usize,
    pub check: &'a (dyn Fn() -> Result<(), Limit> + Sync),
    /// Hears the name of the table that is being built, and the plies that are done.
    pub tell: &'a (dyn Fn(&str, usize) + Sync),
}

/// By their plies, the positions whose values are yet to be handed back.
type Agenda = Vec<Vec<u32>>;

impl Works<'_> {
    fn share(
        &self,
        count: usize,
        agenda: &mut Agenda,
        work: impl Fn(usize, &mut Agenda) + Sync,
    ) -> Result<(), Limit> {
        let (next, agenda) = (AtomicUsize::new(0), Mutex::new(agenda));
        let take_part = || {
            let mut own: Agenda = vec![Vec::new(); MAX_PLIES + 1];
            while let Some(start) =
                Some(next.fetch_add(CHUNK, Relaxed)).filter(|&start| start < count)
            {
                (self.check)()?;
                (start..count.min(start + CHUNK)).for_each(|item| work(item, &mut own));
            }
            agenda
                .lock()
                .expect("no panic")
                .iter_mut()
                .zip(own)
                .for_each(|(all, own)| all.extend(own));
            Ok(())
        };
        std::thread::scope(|scope| {
            let helpers: Vec<_> = (1..self.threads.min(count.div_ceil(CHUNK)))
                .map(|_| scope.spawn(take_part))
                .collect();
            let own = take_part();
            helpers
                .into_iter()
                .map(|helper| helper.join().expect("no panic"))
                .fold(own, Result::and)
        })
    }
}

/// The [`Value`] of each position. Illegal ones are draws.
pub fn solve(name: &str, size: usize, game: &impl Game, works: &Works) -> Result<Vec<u8>, Limit> {
    // `open` counts the moves that are not known to lose. It is 0 once a value is final.
    let [values, open]: [Box<[AtomicU8]>; 2] = [(); 2].map(|()| bytemuck::zeroed_slice_box(size));
    let mut agenda: Agenda = vec![Vec::new(); MAX_PLIES + 1];
    (works.tell)(name, 0);
    works.share(size, &mut agenda, |index, agenda| {
        let Some(Survey { moves, exit }) = game.survey(index) else {
            return;
        };
        let exit = exit.unwrap_or(Value::LOST);
        let escapes = exit.merit() >= 0;
        values[index].store(exit.0, Relaxed);
        open[index].store(moves + u8::from(escapes), Relaxed);
        if let Some(plies) = exit.plies().filter(|_| escapes || moves == 0) {
            agenda[usize::from(plies)].push(index as u32);
        }
    })?;
    for plies in 0..=MAX_PLIES {
        let (mut due, next) = (std::mem::take(&mut agenda[plies]), plies + 1);
        if due.is_empty() {
            continue;
        }
        (works.tell)(name, plies);
        // In order, for the processor's cache.
        due.sort_unstable();
        due.dedup();
        works.share(due.len(), &mut agenda, |item, agenda| {
            let (index, value) = (due[item] as usize, Value(plies as u8 + 1));
            if !value.is_win() {
                return game.predecessors(index, |earlier| {
                    if open[earlier].load(Relaxed) != 0 {
                        open[earlier].store(0, Relaxed);
                        values[earlier].store(value.before().0, Relaxed);
                        agenda[next].push(earlier as u32);
                    }
                });
            } else if values[index].load(Relaxed) != value.0 {
                // It was listed for its exit, and has won sooner within the table.
                return;
            }
            open[index].store(0, Relaxed);
            game.predecessors(index, |earlier| {
                let count_down = |count: u8| count.checked_sub(1);
                if open[earlier].fetch_update(Relaxed, Relaxed, count_down) == Ok(1) {
                    let loss = values[earlier].load(Relaxed).max(value.before().0);
                    values[earlier].store(loss, Relaxed);
                    agenda[usize::from(loss) - 1].push(earlier as u32);
                }
            });
        })?;
    }
    let is_final = open.into_iter().map(|count| count.into_inner() == 0);
    Ok(values
        .into_iter()
        .zip(is_final)
        .map(|(value, is_final)| if is_final { value.into_inner() } else { 0 })
        .collect())
}
