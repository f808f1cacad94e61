use crate::solver::{Limit, MAX_MATE};

/// Why a position could not be read, solved or scored.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a playable position.
    #[error("{0}")]
    Position(String),
    /// The number of moves is zero or too large.
    #[error("a mate in {0} is out of range: the length must be 1 to {MAX_MATE}")]
    MateLength(u32),
    /// The work ended before it had an answer.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// A profile cannot be loaded. The text names the file, the line and the cause.
    #[error("{0}")]
    Weights(String),
    /// A motif failed.
    #[error("{0}")]
    Motif(String),
    /// A line of play is unreadable, illegal or not part of the solution.
    #[error("{0}")]
    Line(String),
    /// A hash table of this many MiB cannot be had.
    #[error("cannot allocate a hash table of {0} MiB")]
    Memory(usize),
}
