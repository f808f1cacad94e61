//! What can go wrong, as types.

/// The longest stipulation that can be asked for, in moves.
pub const MAX_MATE: u32 = 127;

/// The limit that ended a search before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The time ran out.
    #[error("the time limit was reached")]
    Time,
    /// The allowed number of positions has been searched.
    #[error("the node limit was reached")]
    Nodes,
    /// The solution has more lines than this.
    #[error("the solution has more than {0} lines")]
    Lines(u32),
    /// The stop flag was raised.
    #[error("the search was stopped")]
    Stopped,
    /// The solution has more different positions than this.
    #[error("the solution has more than {0} positions")]
    Positions(u32),
}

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
    /// A record, or a whole input, is faulty.
    #[error("{0}")]
    Input(String),
    /// It is not a kind of problem that krasa solves: a study, fairy chess or the like.
    #[error("{0}")]
    Unsupported(String),
    /// The settings of a job are out of range, or contradict each other.
    #[error("{0}")]
    Settings(String),
    /// Stored scores came from other weights than the job's, and the output needs those.
    #[error("this output needs the weights that the input was scored with")]
    OtherWeights,
    /// The output cannot be written.
    #[error("cannot write the output: {1}")]
    Output(std::io::ErrorKind, String),
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Error {
        Error::Output(error.kind(), error.to_string())
    }
}
