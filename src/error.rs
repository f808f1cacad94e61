//! What can go wrong, as types.

use std::fmt::Display;
use std::ops::RangeInclusive;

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

impl Remedy {
    /// The advice as the command line words it. The `message` and `warnings` of JSON have it too.
    pub fn command_line_advice(self) -> &'static str {
        match self {
            Remedy::NameFormat => "see --input-format and --encoding",
            Remedy::NameEncoding => "name the file's encoding, as in --encoding latin1",
            Remedy::NameLetters => "name it, as in --input-letters french",
        }
    }
}

/// What is wrong with the options of a command.
///
/// An option is named as its field is, such as `max_mate`. Each front end spells it in its own way.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message(str::to_owned))]
#[non_exhaustive]
pub enum OptionError {
    /// The command has no option of this name.
    Unknown(String),
    /// An option has a value that it cannot take.
    Invalid {
        /// The option's name.
        option: String,
        /// What is wrong with its value.
        cause: String,
    },
    /// The first option cannot be used together with the second.
    Conflict(&'static str, &'static str),
    /// The first option needs the second.
    Requires(&'static str, &'static str),
}

impl OptionError {
    /// The name of the option that is at fault.
    pub fn option(&self) -> &str {
        match self {
            OptionError::Unknown(option) | OptionError::Invalid { option, .. } => option,
            OptionError::Conflict(option, _) | OptionError::Requires(option, _) => option,
        }
    }

    /// The message, with each option's name as `spell` writes it.
    pub fn message(&self, spell: fn(&str) -> String) -> String {
        let option = spell(self.option());
        match self {
            OptionError::Unknown(_) => format!("{option}: there is no such option"),
            OptionError::Invalid { cause, .. } => format!("{option}: {cause}"),
            OptionError::Conflict(_, other) => {
                format!("{option} cannot be used with {}", spell(other))
            }
            OptionError::Requires(_, other) => {
                format!("{option} cannot be used without {}", spell(other))
            }
        }
    }

    pub(crate) fn invalid(option: &str, cause: impl Display) -> OptionError {
        OptionError::Invalid {
            option: option.into(),
            cause: cause.to_string(),
        }
    }

    /// Refuses a value outside `range`. An option that was not given passes.
    pub(crate) fn check_range<T: PartialOrd + Display>(
        option: &str,
        value: Option<T>,
        range: RangeInclusive<T>,
    ) -> Result<(), OptionError> {
        match value {
            Some(value) if !range.contains(&value) => {
                let cause = format!("{value} is not in {}..={}", range.start(), range.end());
                Err(OptionError::invalid(option, cause))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a count of 0.
    pub(crate) fn check_not_zero(option: &str, count: Option<usize>) -> Result<(), OptionError> {
        match count {
            Some(0) => Err(OptionError::invalid(
                option,
                "it must be 1 or more, not zero",
            )),
            _ => Ok(()),
        }
    }

    /// Refuses anything but a finite number above 0.
    pub(crate) fn check_positive(option: &str, number: Option<f64>) -> Result<(), OptionError> {
        if number.is_none_or(|number| number.is_finite() && number > 0.0) {
            return Ok(());
        }
        Err(OptionError::invalid(option, "it must be a number above 0"))
    }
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
    /// It is not a kind of problem that is handled here, such as fairy chess.
    #[error("{0}")]
    Unsupported(String),
    /// The settings are out of range, or contradict each other.
    #[error("{0}")]
    Settings(String),
    /// An option of a command is unknown, out of range, or at odds with another.
    #[error(transparent)]
    Option(#[from] OptionError),
    /// A filter asks for a motif that the profile does not score.
    #[error("the {profile} weights do not score `{motif}`")]
    UnscoredMotif {
        /// The profile's name.
        profile: String,
        /// The motif's id.
        motif: String,
    },
    /// Stored scores came from other weights than the command's, and the output needs those.
    #[error("this output needs the weights that the input was scored with")]
    OtherWeights,
    /// An outside engine is missing, has crashed or hung, or talks nonsense.
    #[error("{0}")]
    Engine(String),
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

/// `None` in place of the error that a solution has too many lines, for a search that passes it over.
pub(crate) fn unless_too_large<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::Limit(Limit::Lines(_))) => Ok(None),
        result => result.map(Some),
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Error {
        Error::Output(error.kind(), error.to_string())
    }
}
