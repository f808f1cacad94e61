//! The solver as its users see it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use shakmaty::{Chess, Color, Move, Position};
use web_time::Instant;

use super::board::{Board, PackedMove};
use super::endings::prober;
use super::results::explorer::Explorer;
use super::results::oracle::Oracle;
use super::results::proof::{self, Proof};
use super::results::solution::Solution;
use super::search::budget::{Budget, SpareCores};
use super::search::context::SearchContext;
use super::search::help::{self, Play};
use super::search::keys::find_keys;
use super::search::rules::Rules;
use super::search::state::Search;
use super::search::table::Table;
use super::search::watcher::Watcher;
use crate::error::Error;
use crate::retro::solve::Value;
use crate::task::{Limits, Stipulation, Task};

/// The forced last move of a helpselfmate may be any of so many, in what is still one solution.
const MAX_LINES_OF_ONE_HELPSELFMATE: u32 = 256;

/// Proves mates for the side to move.
///
/// Clones share one hash table, so make one solver and clone it for each thread or limit.
/// No setting changes an answer: a limit that is reached gives [`Error::Limit`].
#[derive(Clone, Debug)]
pub struct Solver(pub(crate) SearchContext);

/// How many solutions a task has, as far as a test of soundness needs to know.
#[derive(Debug)]
#[non_exhaustive]
pub enum Uniqueness {
    /// None.
    Unsolvable,
    /// One key, or one line of help play. It may be shorter than stipulated.
    Unique(Box<Explorer>),
    /// More than one.
    Several,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl Solver {
    /// The size of a hash table, in MiB, unless another is asked for.
    pub const DEFAULT_HASH: usize = 64;

    /// A solver with a 64 MiB table, one thread and no deadline.
    pub fn new() -> Solver {
        Solver::with_hash(Solver::DEFAULT_HASH).expect("the default table is small")
    }

    /// Like [`Solver::new`], with a table of this many MiB.
    pub fn with_hash(mebibytes: usize) -> Result<Solver, Error> {
        Ok(Solver(SearchContext {
            table: Arc::new(Table::new(mebibytes.max(1)).ok_or(Error::Memory(mebibytes))?),
            budget: Budget::default(),
            max_lines: Limits::default().max_lines,
        }))
    }

    /// Lets a hard position use this many threads.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Solver {
        self.0.budget.cores = SpareCores::new(threads.saturating_sub(1));
        self
    }

    /// Ends all work at this time, the scoring of this solver's solutions included.
    #[must_use]
    pub fn deadline(mut self, deadline: Instant) -> Solver {
        self.0.budget.deadline = Some(deadline);
        self
    }

    /// Ends all work soon after this flag is raised.
    #[must_use]
    pub fn stop_flag(mut self, flag: Arc<AtomicBool>) -> Solver {
        self.0.budget.stop = flag;
        self
    }

    /// Refuses to build a solution tree of more lines than this. By default only the room
    /// that it takes is limited.
    #[must_use]
    pub fn max_lines(mut self, lines: u32) -> Solver {
        self.0.max_lines = lines;
        self
    }

    /// Whether long searches may build endgame tables, keep them in the user's cache, and read them.
    #[must_use]
    pub fn tables(mut self, are_used: bool) -> Solver {
        self.0.budget.no_tables = !are_used;
        self
    }

    /// The positions searched by this solver and its clones.
    pub fn nodes(&self) -> u64 {
        self.0.budget.nodes.load(Relaxed)
    }

    /// A clone that may search this many more positions, or fewer if it was limited already.
    pub(crate) fn for_nodes(&self, nodes: u64) -> Solver {
        Solver(SearchContext {
            budget: self.0.budget.clone().for_nodes(nodes),
            ..self.0.clone()
        })
    }

    /// A clone whose time for one task starts now.
    pub(crate) fn within(&self, limits: Limits) -> Solver {
        let mut solver = self.clone().max_lines(limits.max_lines);
        let deadline = limits
            .time
            .and_then(|time| Instant::now().checked_add(time));
        solver.0.budget.deadline = deadline.into_iter().chain(self.0.budget.deadline).min();
        solver
    }

    /// A clone with an empty table and a count of nodes of its own. Which proof it finds, and how
    /// soon, does not depend on other work.
    pub(crate) fn with_own_table(&self, mebibytes: usize) -> Result<Solver, Error> {
        let budget = Budget {
            nodes: Arc::default(),
            max_nodes: None,
            ..self.0.budget.clone()
        };
        let fresh = Solver::with_hash(mebibytes)?.max_lines(self.0.max_lines);
        Ok(Solver(SearchContext { budget, ..fresh.0 }))
    }

    /// A clone that may overrun every limit a little, to read a line off a finished proof.
    pub(crate) fn with_grace(&self) -> Solver {
        Solver(self.0.with_grace())
    }

    /// Ignores the stop flag until this time.
    pub(crate) fn stoppable_from(mut self, time: Instant) -> Solver {
        self.0.budget.stoppable_from = Some(time);
        self
    }

    /// Returns the limit that has been reached, if any.
    pub(crate) fn check_limits(&self) -> Result<(), crate::error::Limit> {
        self.0.budget.check()
    }

    /// The limits that another kind of search must keep to.
    pub(crate) fn deadline_and_stop_flag(&self) -> (Option<Instant>, &AtomicBool) {
        (self.0.budget.deadline, &self.0.budget.stop)
    }

    /// The value of a position for the side to move, if the endgame tables hold it.
    pub(crate) fn probe(&self, position: &Chess) -> Result<Option<Value>, Error> {
        let board = Board::new(position, position.turn());
        Ok(prober::probe_now(&board, &self.0.budget)?)
    }

    /// Whether no limit has been reached yet.
    pub(crate) fn is_within_limits(&self) -> bool {
        self.0.budget.check().is_ok()
    }

    /// Hands the calling thread's core to the positions that are still being solved.
    pub(crate) fn donate_core(&self) {
        // WebAssembly could not start a thread on it.
        if cfg!(not(target_family = "wasm")) {
            self.0.budget.cores.give_back(1);
        }
    }

    /// Lets new work push out what earlier positions left in the table.
    pub(crate) fn new_generation(&self) {
        self.0.table.new_generation();
    }

    /// The solver that a solution works with.
    pub(crate) fn of(solution: &Explorer) -> Solver {
        Solver(solution.context.clone())
    }

    /// Does any further work on a solution under this solver's limits.
    pub(crate) fn apply_limits_to(&self, solution: &mut Explorer) {
        solution.context = self.0.clone();
    }

    /// Makes a solution ready for further questions, under this solver's limits.
    pub fn explore(&self, solution: Solution) -> Explorer {
        Explorer::new(&self.0, solution)
    }

    /// Solves a task of any stipulation, within its limits. `None` is a proof that it has no solution.
    pub fn find_solution(&self, task: &Task) -> Result<Option<Solution>, Error> {
        Ok(self.answer(task)?.map(Explorer::into_solution))
    }

    /// Like [`Solver::find_solution`], and the rest of the task's time is left for exploring it.
    ///
    /// ```
    /// use krasa::solver::Solver;
    /// use krasa::task::{Task, parse_fen};
    ///
    /// let task = Task::new(parse_fen("k7/8/1K6/8/8/8/8/7R b")?, Some("h#1".parse()?));
    /// let solution = Solver::new().answer(&task)?.expect("Black can help");
    /// assert_eq!(solution.help_lines().len(), 1);
    /// # Ok::<(), krasa::Error>(())
    /// ```
    pub fn answer(&self, task: &Task) -> Result<Option<Explorer>, Error> {
        self.answer_watched(task, &())
    }

    /// Like [`Solver::answer`], and tells the watcher how it goes.
    pub(crate) fn answer_watched(
        &self,
        task: &Task,
        watcher: &dyn Watcher,
    ) -> Result<Option<Explorer>, Error> {
        let solver = self.within(task.limits);
        match task.stipulation {
            Some(stipulation) => solver.solve_watched(&task.position, stipulation, watcher),
            None => solver.solve_shortest_watched(&task.position, task.limits.max_mate, watcher),
        }
    }

    /// Finds every key that mates in at most `moves`. `None` is a proof that there is none.
    pub fn solve(&self, position: &Chess, moves: u32) -> Result<Option<Explorer>, Error> {
        self.solve_for(position, Stipulation::mate(moves)?)
    }

    /// Finds every key, or every line of help play. `None` is a proof that there is none.
    pub(crate) fn solve_for(
        &self,
        position: &Chess,
        stipulation: Stipulation,
    ) -> Result<Option<Explorer>, Error> {
        self.solve_watched(position, stipulation, &())
    }

    fn solve_watched(
        &self,
        position: &Chess,
        stipulation: Stipulation,
        watcher: &dyn Watcher,
    ) -> Result<Option<Explorer>, Error> {
        if stipulation.is_open() {
            return Err(stipulation.not_a_problem());
        }
        if stipulation.genre().is_help() {
            return self.solve_help(position, stipulation, self.0.listed_lines(), watcher);
        }
        let board = Board::new(position, position.turn());
        let moves = stipulation.moves() as u8;
        if stipulation.is_directmate() && proof::is_hopeless(position, position.turn()) {
            return Ok(None);
        }
        let mut search = self.0.search(Rules::of(stipulation), moves);
        search.watcher = watcher;
        watcher.start(stipulation, position.turn());
        let keys = find_keys(&mut search, &board, moves)?;
        let mut shortest = moves;
        for &key in &keys {
            shortest = search.length_after(&board, key, shortest)?;
        }
        if keys.is_empty() {
            return Ok(None);
        }
        let solution = Solution::from_keys(position, stipulation, shortest, &keys);
        Ok(Some(self.explore(solution)))
    }

    /// Finds every line of help play. More than `max_lines` is an error.
    fn solve_help(
        &self,
        position: &Chess,
        stipulation: Stipulation,
        max_lines: u32,
        watcher: &dyn Watcher,
    ) -> Result<Option<Explorer>, Error> {
        let play = Play::of(stipulation);
        let attacker = stipulation.finisher(position.turn());
        let mut search = self.0.search(play.rules, stipulation.moves() as u8);
        search.watcher = watcher;
        watcher.start(stipulation, attacker);
        let board = Board::new(position, attacker);
        let found = help::find_lines(&mut search, &board, play, max_lines)?;
        if found.is_empty() {
            return Ok(None);
        }
        // There may be so many lines that unpacking them must keep to the limits too.
        let mut lines = Vec::with_capacity(found.len());
        for line in found {
            search.count_node()?;
            lines.push(PackedMove::to_line(&line, position, attacker));
        }
        let solution = Solution::from_lines(position, stipulation, lines);
        Ok(Some(self.explore(solution)))
    }

    /// Like [`Solver::answer`], but it stops at the second solution.
    pub(crate) fn uniqueness(
        &self,
        position: &Chess,
        stipulation: Stipulation,
    ) -> Result<Uniqueness, Error> {
        if stipulation.is_open() {
            return Err(stipulation.not_a_problem());
        }
        let unique = |solution| Uniqueness::Unique(Box::new(solution));
        if stipulation.genre().is_help() {
            let max_lines = if stipulation.genre().ends_with_forced_move() {
                MAX_LINES_OF_ONE_HELPSELFMATE
            } else {
                1
            };
            return Ok(
                match self.solve_help(position, stipulation, max_lines, &()) {
                    Ok(Some(solution)) if solution.count() == 1 => unique(solution),
                    Ok(None) => Uniqueness::Unsolvable,
                    Ok(_) | Err(Error::Limit(crate::error::Limit::Lines(_))) => Uniqueness::Several,
                    Err(error) => return Err(error),
                },
            );
        }
        let board = Board::new(position, position.turn());
        let moves = stipulation.moves() as u8;
        let mut search = self.0.search(Rules::of(stipulation), moves);
        Ok(match search.first_winning_attacks(&board, moves, 2)?[..] {
            [] => Uniqueness::Unsolvable,
            [key] => {
                let shortest = search.length_after(&board, key, moves)?;
                unique(self.explore(Solution::from_keys(position, stipulation, shortest, &[key])))
            }
            _ => Uniqueness::Several,
        })
    }

    /// Solves for the shortest mate of at most `max_moves`.
    pub fn solve_shortest(
        &self,
        position: &Chess,
        max_moves: u32,
    ) -> Result<Option<Explorer>, Error> {
        self.solve_shortest_watched(position, max_moves, &())
    }

    fn solve_shortest_watched(
        &self,
        position: &Chess,
        max_moves: u32,
        watcher: &dyn Watcher,
    ) -> Result<Option<Explorer>, Error> {
        let max_moves = Stipulation::mate(max_moves)?.moves() as u8;
        if proof::is_hopeless(position, position.turn()) {
            return Ok(None);
        }
        let board = Board::new(position, position.turn());
        let mut search = self.0.search(Rules::DIRECTMATE, max_moves);
        search.watcher = watcher;
        for moves in 1..=max_moves {
            let stipulation = Stipulation::mate(moves.into())?;
            watcher.start(stipulation, position.turn());
            let keys = find_keys(&mut search, &board, moves)?;
            if !keys.is_empty() {
                let solution = Solution::from_keys(position, stipulation, moves, &keys);
                return Ok(Some(self.explore(solution)));
            }
        }
        Ok(None)
    }

    /// Finds one mate in at most `moves`, proved against every defence. This reaches much longer
    /// mates than [`Solver::solve`], but says nothing of other keys or of shorter mates, and which
    /// mate it finds depends on what the table holds. `None` is a proof that there is no such mate.
    pub fn first_mate(&self, position: &Chess, moves: u32) -> Result<Option<Proof>, Error> {
        self.new_generation();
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
        let moves = Stipulation::mate(moves)?.moves() as u8;
        Ok(proof::find(&self.0, position, attacker, moves)?)
    }

    /// One mating line as if it were a whole solution, so that it can be scored.
    pub(crate) fn along(&self, position: &Chess, line: Vec<Move>) -> Result<Explorer, Error> {
        let stipulation = Stipulation::mate(line.len().div_ceil(2) as u32)?;
        Ok(self.along_play(position, stipulation, line))
    }

    /// Any line as if it were a whole solution of this stipulation.
    pub(crate) fn along_play(
        &self,
        position: &Chess,
        stipulation: Stipulation,
        line: Vec<Move>,
    ) -> Explorer {
        self.explore(Solution::from_lines(position, stipulation, vec![line]))
    }

    /// A search under this stipulation's rules, for work on the solver's own board.
    pub(crate) fn search(&self, stipulation: Stipulation) -> Search<'_> {
        self.0
            .search(Rules::of(stipulation), stipulation.moves() as u8)
    }

    /// Answers questions about the play from a position, under a stipulation of forced play.
    pub(crate) fn oracle(&self, attacker: Color, stipulation: Stipulation) -> Oracle<'_> {
        Oracle::new(&self.0, attacker, stipulation)
    }
}
