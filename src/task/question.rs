//! A task for the solver: a position, its stipulation, and the limits of the search.

use std::time::Duration;

use shakmaty::Chess;

use super::stipulation::Stipulation;

/// What may be spent on one position. A limit that is reached gives no answer, never a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The longest mate, in moves, to look for where there is no stipulation. The default is 5.
    pub max_mate: u32,
    /// The time allowed for solving and scoring. The default is a minute.
    pub time: Option<Duration>,
    /// The most lines that a solution may have.
    ///
    /// The default, `u32::MAX`, sets no limit on lines that are only counted. Lines that must be
    /// listed one by one are then still limited to a million, since each takes memory.
    pub max_lines: u32,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            max_mate: 5,
            time: Some(Duration::from_secs(60)),
            max_lines: u32::MAX,
        }
    }
}

/// A position with what is to be done in it. The side to move starts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Task {
    /// The position.
    pub position: Chess,
    /// `None` asks for the shortest directmate.
    pub stipulation: Option<Stipulation>,
    /// What may be spent on it.
    pub limits: Limits,
}

impl Task {
    /// A task with the default limits.
    pub fn new(position: Chess, stipulation: Option<Stipulation>) -> Task {
        Task {
            position,
            stipulation,
            limits: Limits::default(),
        }
    }
}
