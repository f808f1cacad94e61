//! The commands of Popeye's input language, and the ways in which one can fail.

use super::words::{Vocabulary, Words};
use crate::error::Error;
use crate::task::Stipulation;
use crate::text;

/// What a command does.
#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    BeginProblem,
    /// Ends the problem and the input.
    EndProblem,
    /// Ends the problem and starts another.
    NextProblem,
    Twin,
    /// Starts the first twin of a diagram that is not to be solved as it stands.
    ZeroPosition,
    Pieces,
    Forsyth,
    /// Sets up the position at the start of a game.
    GameArray,
    Stipulation,
    Option,
    /// Sets a condition or a stipulation of fairy chess.
    FairyRule,
    Latex,
    /// Puts the rest of the line into the record's field of this name.
    Field(&'static str),
}

pub const COMMANDS: &Vocabulary<Command> = &[
    (Command::EndProblem, ["EndProblem", "EndeProblem"]),
    (Command::NextProblem, ["NextProblem", "WeiteresProblem"]),
    (Command::BeginProblem, ["BeginProblem", "AnfangProblem"]),
    (Command::Twin, ["Twin", "Zwilling"]),
    (Command::ZeroPosition, ["ZeroPosition", "NullStellung"]),
    (Command::Pieces, ["Pieces", "Steine"]),
    (Command::Forsyth, ["Forsyth", "Forsyth"]),
    (
        Command::GameArray,
        ["InitialGameArray", "PartieAnfangsStellung"],
    ),
    (Command::Stipulation, ["Stipulation", "Forderung"]),
    (Command::Option, ["Option", "Option"]),
    (Command::FairyRule, ["Condition", "Bedingung"]),
    (Command::FairyRule, ["SStipulation", "SForderung"]),
    (Command::Field("authors"), ["Author", "Autor"]),
    (Command::Field("source"), ["Origin", "Quelle"]),
    (Command::Field("title"), ["Title", "Titel"]),
    (Command::Field("award"), ["Award", "Auszeichnung"]),
    (Command::Field("remark"), ["Remark", "Bemerkung"]),
    (Command::Field("protocol"), ["Protocol", "Protokoll"]),
    (Command::Latex, ["LaTeX", "LaTeX"]),
    (Command::Latex, ["LaTeXPieces", "LaTeXSteine"]),
];

impl Command {
    pub fn ends_problem(self) -> bool {
        matches!(self, Command::EndProblem | Command::NextProblem)
    }
}

/// Whether a text starts with `DebutProbleme`, which opens input in French.
pub fn is_french_opening(text: &str) -> bool {
    text.to_lowercase().starts_with("debutprob")
}

/// Why a command cannot be carried out.
pub enum CommandError {
    /// It sets a rule of fairy chess. Such a rule holds for all the later twins too.
    FairyRule(Error),
    /// Any other cause, which leaves the later twins alone.
    Other(Error),
}

impl CommandError {
    /// The error for a `command` that sets a fairy rule. The rule's name is taken from `words`.
    pub fn fairy_rule(command: &str, words: &mut Words) -> CommandError {
        let rule = text::excerpt(words.next().unwrap_or(""));
        let cause = format!("`{command} {rule}` is not orthodox chess");
        CommandError::FairyRule(Error::Unsupported(cause))
    }

    pub fn into_error(self) -> Error {
        match self {
            CommandError::FairyRule(error) | CommandError::Other(error) => error,
        }
    }
}

impl From<Error> for CommandError {
    fn from(error: Error) -> CommandError {
        CommandError::Other(error)
    }
}

/// Parses what follows the command `Stipulation`: `h#2`, or `h# 2`.
pub fn parse_stipulation(words: &mut Words) -> Result<Stipulation, Error> {
    let first = words.expect("a stipulation", Some)?;
    let length = words.next_if(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    format!("{first}{}", length.unwrap_or("")).parse()
}
