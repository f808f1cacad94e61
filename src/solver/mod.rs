//! Position and stipulation in, proof out. Nothing here knows of beauty.

mod analysis;
mod bits;
mod board;
mod budget;
mod cpu;
mod keys;
mod mate_in_one;
mod moves;
mod ordering;
mod proof;
mod proof_number;
mod search;
mod solution;
mod table;
mod tree;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use shakmaty::{Chess, Color, Position};

pub use analysis::{Analysis, Attack, Defence};
use board::{Board, Step};
use budget::Budget;
pub use budget::Limit;
use keys::SpareCores;
pub use proof::Proof;
use search::Search;
pub(crate) use solution::Lines;
pub use solution::Solution;
use table::Table;
pub use tree::{Node, Tree};

use crate::Error;

/// The longest mate that can be asked for, in the attacker's moves.
pub const MAX_MATE: u32 = 127;
/// Room for the deepest search.
pub(crate) const STACK_SIZE: usize = 16 << 20;
const NODES_OF_GRACE: u64 = 2_000_000;
pub(crate) const DEFAULT_HASH: usize = 64;
pub(crate) const DEFAULT_MAX_LINES: u32 = 1_000_000;

/// Proves mates for the side to move.
///
/// Clones share one hash table, so make one solver and clone it for each thread or limit.
/// No setting changes an answer: a limit that is reached gives [`Error::Limit`].
#[derive(Clone)]
pub struct Solver {
    table: Arc<Table>,
    budget: Budget,
    spare_cores: SpareCores,
    max_lines: u32,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl Solver {
    /// A solver with a 64 MiB table, one thread and no deadline.
    pub fn new() -> Solver {
        Solver::with_hash(DEFAULT_HASH).expect("the default table is small")
    }

    /// Like [`Solver::new`], with a table of this many MiB.
    pub fn with_hash(mebibytes: usize) -> Result<Solver, Error> {
        Ok(Solver {
            table: Arc::new(Table::new(mebibytes.max(1)).ok_or(Error::Memory(mebibytes))?),
            budget: Budget::default(),
            spare_cores: SpareCores::default(),
            max_lines: DEFAULT_MAX_LINES,
        })
    }

    /// Lets a hard position use this many threads.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Solver {
        self.spare_cores = SpareCores::new(threads.saturating_sub(1));
        self
    }

    /// Ends all work at this time, the scoring of this solver's solutions included.
    #[must_use]
    pub fn deadline(mut self, deadline: Instant) -> Solver {
        self.budget.deadline = Some(deadline);
        self
    }

    /// Ends all work soon after this flag is raised.
    #[must_use]
    pub fn stop_flag(mut self, flag: Arc<AtomicBool>) -> Solver {
        self.budget.stop = flag;
        self
    }

    /// Refuses to build a solution tree of more lines than this (by default, a million).
    #[must_use]
    pub fn max_lines(mut self, lines: u32) -> Solver {
        self.max_lines = lines;
        self
    }

    /// A clone that may search this many more positions, or fewer if it was limited already.
    pub(crate) fn for_nodes(&self, nodes: u64) -> Solver {
        let mut solver = self.clone();
        let max = self.nodes().saturating_add(nodes);
        solver.budget.max_nodes =
            Some(self.budget.max_nodes.map_or(max, |earlier| earlier.min(max)));
        solver
    }

    /// A clone that may overrun every limit a little, to read a line off a finished proof.
    pub(crate) fn with_grace(&self) -> Solver {
        let budget = Budget { nodes: self.budget.nodes.clone(), ..Budget::default() };
        Solver { budget, ..self.clone() }.for_nodes(NODES_OF_GRACE)
    }

    pub(crate) fn stoppable_from(mut self, time: Instant) -> Solver {
        self.budget.stoppable_from = Some(time);
        self
    }

    /// Whether no limit has been reached yet.
    pub(crate) fn may_go_on(&self) -> bool {
        self.budget.check().is_ok()
    }

    /// The positions searched by this solver and its clones.
    pub(crate) fn nodes(&self) -> u64 {
        self.budget.nodes.load(Relaxed)
    }

    /// Hands the calling thread's core to the positions that are still being solved.
    pub(crate) fn donate_core(&self) {
        self.spare_cores.give_back();
    }

    /// Finds every key that mates in at most `moves`. `None` is a proof that there is none.
    pub fn solve(&self, position: &Chess, moves: u32) -> Result<Option<Solution>, Error> {
        let moves = checked_length(moves)?;
        let board = Board::new(position, position.turn());
        let mut search = self.search(moves);
        let keys = keys::find(&mut search, &self.spare_cores, &board, moves)?;
        if keys.is_empty() {
            return Ok(None);
        }
        let mut shortest = moves;
        for &key in &keys {
            shortest = search.length_after(&board, key, shortest)?;
        }
        Ok(Some(Solution::new(self, position, moves, shortest, &keys)))
    }

    /// Solves for the shortest mate of at most `max_moves`.
    pub fn solve_shortest(
        &self,
        position: &Chess,
        max_moves: u32,
    ) -> Result<Option<Solution>, Error> {
        let max_moves = checked_length(max_moves)?;
        let board = Board::new(position, position.turn());
        let mut search = self.search(max_moves);
        for moves in 1..=max_moves {
            let keys: Vec<Step> = keys::find(&mut search, &self.spare_cores, &board, moves)?;
            if !keys.is_empty() {
                return Ok(Some(Solution::new(self, position, moves, moves, &keys)));
            }
        }
        Ok(None)
    }

    /// Finds one mate in at most `moves`, proved against every defence. This reaches much longer
    /// mates than [`Solver::solve`], but says nothing of other keys or of shorter mates.
    /// `None` is a proof that there is no such mate.
    pub fn first_mate(&self, position: &Chess, moves: u32) -> Result<Option<Proof>, Error> {
        self.begin_era();
        self.prove(position, position.turn(), moves)
    }

    /// Like [`Solver::first_mate`] for either side. A call that reached a limit can be repeated,
    /// and goes on from what the table remembers.
    pub(crate) fn prove(
        &self,
        position: &Chess,
        attacker: Color,
        moves: u32,
    ) -> Result<Option<Proof>, Error> {
        Ok(proof::find(self, position, attacker, checked_length(moves)?)?)
    }

    /// Lets new work push out what earlier positions left in the table.
    pub(crate) fn begin_era(&self) {
        self.table.begin_era();
    }

    fn search(&self, moves: u8) -> Search<'_> {
        Search::new(&self.table, &self.budget, moves)
    }
}

fn checked_length(moves: u32) -> Result<u8, Error> {
    match moves {
        1..=MAX_MATE => Ok(moves as u8),
        _ => Err(Error::MateLength(moves)),
    }
}
