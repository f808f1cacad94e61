//! The question that every source of assessments answers.

use shakmaty::{Chess, Move};

use super::assessment::Assessment;
use crate::error::Error;
use crate::solver::Solver;

/// One search.
pub struct Request<'a> {
    pub position: &'a Chess,
    /// The moves to choose from. There is at least one.
    pub moves: &'a [Move],
    /// The effort, for those that are not exact.
    pub nodes: u64,
    /// Whether the search may use what the one before it learned. If not, the answer depends on
    /// this request alone.
    pub keeps_table: bool,
    /// It holds the deadline and the stop flag.
    pub solver: &'a Solver,
}

/// Something that can assess positions: the tables, the solver, the playing search or a UCI engine.
pub trait Engine: Send {
    /// The best of the request's moves, or `None` if this engine cannot tell.
    fn search(&mut self, request: &Request) -> Result<Option<Assessment>, Error>;
}
