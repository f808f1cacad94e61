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

/// What a user could state about an input to have it read. Each front end names its own option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// The format, or else the encoding.
    NameFormat,
    /// The encoding.
    NameEncoding,
    /// The language of the letters in moves.
    NameLetters,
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
    /// A record, or a whole input, cannot be read as it is, but a reading option may cure that.
    #[error("{cause}")]
    Unreadable {
        /// The place and the cause.
        cause: String,
        /// What the user could say about the input.
        remedy: Remedy,
    },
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

impl Error {
    /// What the user could state about the input to cure this, if anything.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Error::Unreadable { remedy, .. } => Some(*remedy),
            _ => None,
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Error {
        Error::Output(error.kind(), error.to_string())
    }
}
