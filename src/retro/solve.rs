//! Retrograde analysis with move counters: it works back, ply by ply, from the ends of a game to
//! the exact value of every position.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};

use crate::error::Limit;

/// How many positions a thread takes at a time.
const CHUNK: usize = 1 << 14;
const MAX_PLIES: usize = 254;

/// The result for the side to move. 0 is a draw, and any other is one more than the plies to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value(pub u8);

impl Value {
    pub const DRAW: Value = Value(0);
    pub const LOST: Value = Value(1);

    /// The plies to the end, unless it is a draw. They are odd for a win, and even for a loss.
    pub fn plies(self) -> Option<u8> {
        self.0.checked_sub(1)
    }

    pub fn is_win(self) -> bool {
        self.plies().is_some_and(|plies| plies % 2 == 1)
    }

    /// The value of the move that led here, for the side that made it.
    pub fn before(self) -> Value {
        if self == Value::DRAW {
            self
        } else {
            Value(self.0.checked_add(1).expect("no ending is so long"))
        }
    }

    /// A number by which values can be compared. A quick win is highest, and a quick loss lowest.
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

/// What the forward moves of a position show.
#[derive(Default)]
pub struct Survey {
    /// How many stay in the table.
    pub moves: u8,
    /// The best of those that leave it; or, with no move at all, how the game has ended.
    pub exit: Option<Value>,
}

impl Survey {
    /// Adds a move that leaves the table, for a position with this value.
    #[inline]
    pub fn add_exit(&mut self, after: Value) {
        let value = after.before();
        if self.exit.is_none_or(|best| value.merit() >= best.merit()) {
            self.exit = Some(value);
        }
    }
}

/// The rules of one ending, with its positions by index. Each move within the table must be counted once by `survey`, and be
/// taken back once by `predecessors`.
pub trait Game: Sync {
    /// Looks at the moves of a position. It is `None` for an index that is no legal position.
    fn survey(&self, index: usize) -> Option<Survey>;

    /// Visits each position from which a move leads to this one. It may also give illegal ones.
    fn predecessors(&self, index: usize, visit: impl FnMut(usize));
}

/// What building a table runs with.
pub struct BuildContext<'a> {
    pub threads: usize,
    /// It is called often, and an error ends the work.
    pub check_limits: &'a (dyn Fn() -> Result<(), Limit> + Sync),
    /// Hears the name of the table that is being built, and the plies that are done.
    pub progress: &'a (dyn Fn(&str, usize) + Sync),
}

/// A bucket queue. For each number of plies, it has the positions that are decided in so many, and
/// whose predecessors are yet to be told.
type Queue = Vec<Vec<u32>>;

fn empty_queue() -> Queue {
    vec![Vec::new(); MAX_PLIES + 1]
}

impl BuildContext<'_> {
    /// Calls `work` on all threads with chunks of `0..count`. Each thread fills a queue of its own,
    /// and these are added to `queue` at the end.
    fn for_each_chunk(
        &self,
        count: usize,
        queue: &mut Queue,
        work: &(dyn Fn(Range<usize>, &mut Queue) + Sync),
    ) -> Result<(), Limit> {
        let next_start = AtomicUsize::new(0);
        let queue = Mutex::new(queue);
        let take_chunks = || {
            let mut own_queue = empty_queue();
            loop {
                let start = next_start.fetch_add(CHUNK, Relaxed);
                if start >= count {
                    break;
                }
                (self.check_limits)()?;
                work(start..count.min(start + CHUNK), &mut own_queue);
            }
            let mut queue = queue.lock().expect("no thread panics with it");
            for (bucket, own_bucket) in queue.iter_mut().zip(own_queue) {
                bucket.extend(own_bucket);
            }
            Ok(())
        };
        let threads = self.threads.min(count.div_ceil(CHUNK));
        std::thread::scope(|scope| {
            let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(take_chunks)).collect();
            let mut result = take_chunks();
            for helper in helpers {
                result = result.and(helper.join().expect("the work does not panic"));
            }
            result
        })
    }
}

/// A table while it is being built.
struct Analysis<'a, G> {
    game: &'a G,
    values: Box<[AtomicU8]>,
    /// For each position, its moves that are not known to lose. It is 0 once its value is final.
    open_moves: Box<[AtomicU8]>,
}

impl<G: Game> Analysis<'_, G> {
    /// Counts a position's moves, and queues it if the moves that leave the table may decide it.
    fn initialise(&self, index: usize, queue: &mut Queue) {
        let Some(Survey { moves, exit }) = self.game.survey(index) else {
            return;
        };
        let exit = exit.unwrap_or(Value::LOST);
        // An exit that does not lose counts as one move that stays open for ever.
        let can_escape = exit.merit() >= 0;
        self.values[index].store(exit.0, Relaxed);
        self.open_moves[index].store(moves + u8::from(can_escape), Relaxed);
        if let Some(plies) = exit.plies()
            && (can_escape || moves == 0)
        {
            queue[usize::from(plies)].push(index as u32);
        }
    }

    /// Every undecided position that can move to a lost one is won.
    fn propagate_loss(&self, index: usize, loss: Value, queue: &mut Queue) {
        self.game.predecessors(index, |earlier| {
            if self.open_moves[earlier].load(Relaxed) != 0 {
                let win = loss.before();
                self.open_moves[earlier].store(0, Relaxed);
                self.values[earlier].store(win.0, Relaxed);
                queue[usize::from(win.0) - 1].push(earlier as u32);
            }
        });
    }

    /// Every move to a won position loses, and a position whose last open move that was is lost.
    fn propagate_win(&self, index: usize, win: Value, queue: &mut Queue) {
        if self.values[index].load(Relaxed) != win.0 {
            // It was queued for its exit, and has won sooner within the table.
            return;
        }
        self.open_moves[index].store(0, Relaxed);
        self.game.predecessors(index, |earlier| {
            let count_down = |count: u8| count.checked_sub(1);
            if self.open_moves[earlier].fetch_update(Relaxed, Relaxed, count_down) == Ok(1) {
                // A losing exit may hold out longer.
                let loss = self.values[earlier].load(Relaxed).max(win.before().0);
                self.values[earlier].store(loss, Relaxed);
                queue[usize::from(loss) - 1].push(earlier as u32);
            }
        });
    }

    /// The finished table. What is still undecided is a draw.
    fn into_values(self) -> Vec<u8> {
        let final_value = |(value, open_moves): (AtomicU8, AtomicU8)| match open_moves.into_inner()
        {
            0 => value.into_inner(),
            _ => Value::DRAW.0,
        };
        self.values
            .into_iter()
            .zip(self.open_moves)
            .map(final_value)
            .collect()
    }
}

/// The [`Value`] of each of the `size` positions of an ending. Illegal ones are draws.
pub fn solve(
    name: &str,
    size: usize,
    game: &impl Game,
    context: &BuildContext,
) -> Result<Vec<u8>, Limit> {
    let analysis = Analysis {
        game,
        values: bytemuck::zeroed_slice_box(size),
        open_moves: bytemuck::zeroed_slice_box(size),
    };
    let mut queue = empty_queue();
    (context.progress)(name, 0);
    context.for_each_chunk(size, &mut queue, &|indices, queue| {
        for index in indices {
            analysis.initialise(index, queue);
        }
    })?;
    for plies in 0..=MAX_PLIES {
        let mut due = std::mem::take(&mut queue[plies]);
        if due.is_empty() {
            continue;
        }
        (context.progress)(name, plies);
        // They are taken in order, for the processor's cache.
        due.sort_unstable();
        due.dedup();
        let value = Value(plies as u8 + 1);
        context.for_each_chunk(due.len(), &mut queue, &|chunk, queue| {
            for &index in &due[chunk] {
                if value.is_win() {
                    analysis.propagate_win(index as usize, value, queue);
                } else {
                    analysis.propagate_loss(index as usize, value, queue);
                }
            }
        })?;
    }
    Ok(analysis.into_values())
}
