//! What a player is asked for, and the events that it reports while it thinks.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use shakmaty::Move;
use web_time::Instant;

use crate::batch::results::answer::Answer;
use crate::engine::Score;
use crate::engine::builtin::evaluation::PieceSquares;
use crate::error::Error;
use crate::scoring::Profile;
use crate::solver::Solver;

/// The request for one move. Without a limit the search goes on until it is stopped.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchParams {
    /// The table and the threads for proofs.
    pub solver: Solver,
    /// It chooses among mates of the same length.
    pub profile: Arc<Profile>,
    /// The evaluation of the playing search.
    pub tables: Arc<PieceSquares>,
    /// How many lines are wanted.
    pub lines: usize,
    /// A mate of this length is looked for at any depth, and is the one that is coached.
    pub mate_length: u32,
    /// Whether a set-up position is taken for a problem to be coached.
    pub coaches: bool,
    /// Looks just for a mate of at most this length, by either side.
    pub mate: Option<u32>,
    /// The most plies to search.
    pub depth: Option<u64>,
    /// The most positions to search.
    pub nodes: Option<u64>,
    /// The most time for the move, counted from `started`.
    pub time: Option<Duration>,
    /// When the move was asked for.
    pub started: Instant,
    /// Whether clocks run. Then time is saved where it can be, and the rules for draws hold.
    pub has_clocks: bool,
    /// Whether only the stop flag ends the search.
    pub waits: bool,
    /// The moves to choose from. An empty list means all.
    pub moves: Vec<Move>,
    /// Raise it to get the best move so far.
    pub stop: Arc<AtomicBool>,
}

impl SearchParams {
    /// One line, with no limit and no coach.
    pub fn new(solver: Solver, profile: Arc<Profile>) -> SearchParams {
        SearchParams {
            solver,
            profile,
            tables: Arc::default(),
            lines: 1,
            mate_length: 3,
            coaches: false,
            mate: None,
            depth: None,
            nodes: None,
            time: None,
            started: Instant::now(),
            has_clocks: false,
            waits: false,
            moves: Vec::new(),
            stop: Arc::default(),
        }
    }
}

/// One of the best lines so far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// Its place among the lines, from 1.
    pub rank: usize,
    /// The plies searched.
    pub depth: usize,
    /// Its worth.
    pub score: Score,
    /// Its moves. There are none if the game is over.
    pub moves: Vec<Move>,
    /// The positions searched for this move.
    pub nodes: u64,
}

/// What a player tells while it thinks.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A line was found, or improved.
    Line(Line),
    /// There is no mate of the length asked for; or, with `false`, a limit ended the search for it.
    NoMate(u32, bool),
    /// The coach ran into a limit.
    NoAdvice(Error),
    /// The set-up position has no mate of this length.
    NoProblem(u32),
    /// The coach's report on the set-up position.
    Answer(&'a Answer),
    /// The same as [`Event::Answer`], which it follows.
    #[deprecated(note = "use `Event::Answer`")]
    #[allow(deprecated)]
    Report(&'a crate::deprecated::outcome::Outcome),
    /// The moves played have left the solution.
    Strayed,
    /// Lines from the set-up position that go on from here, and how many more there are, if known.
    Continuations(Vec<Vec<Move>>, Option<usize>),
    /// The moves played have solved it.
    Solved,
    /// A sentence of the coach's: the solution, a finding in it, or why a wrong move fails.
    Remark(String),
}
