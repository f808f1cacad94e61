//! The flaws of a record that do not keep it from being read.

use std::fmt;

use shakmaty::{Chess, Color, Role, Square};

use crate::error::{Error, Remedy};
use crate::task::{Diagram, PositionWarning};
use crate::text;

/// Something in a record that was mended or left out. Its `Display` is the message for the user.
///
/// Text that a variant quotes from the input is already shortened and free of control characters.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Warning {
    /// The position cannot have arisen as it was written.
    Position(PositionWarning),
    /// This text above the first record was taken for the title of the file, and not for a record.
    TakenForTitle(String),
    /// Some bytes are not valid in the encoding used. Only a file's first such record says so.
    UndecodableText,
    /// The twin with this label has neither a change nor a stipulation of its own.
    TwinWithoutChange(String),
    /// The record's own solution is kept only up to the move that this error names.
    SolutionCutShort(Error),
    /// The key of the record's own solution cannot be played, for this reason.
    UnplayableKey(Error),
    /// The record's own key captures en passant, so the position was given the right to do that.
    EnPassantKey,
    /// The moves of a problem in PGN are kept only up to the one that this error names.
    MovesCutShort(Error),
    /// The moves of a problem in PGN end inside a comment or a variation.
    UnclosedComment,
    /// Text that starts with this word follows the result of a game.
    TextAfterResult(String),
    /// A line of EPD has a `moves` operation, whose moves were not played.
    MovesNotPlayed,
    /// This option of Popeye's would pass over solutions, and was not applied.
    OptionNotUsed(String),
    /// Popeye's input puts two pieces on this square, and the later one was kept.
    PieceReplaced(Square),
    /// The line that was given cannot be scored as the main line, for this reason.
    MainLineIgnored(String),
    /// A variation of the record's own solution is kept only up to the move that this error names.
    VariationCutShort(Error),
    /// The solution starts with the defender's move, so the position is the one after this move.
    DefenderStarts(String),
    /// Stored play was scored again on the engine's stored verdicts, without the engine.
    EngineNotAskedAgain,
    /// A list of men has this square without a letter, and this piece was put there.
    SquareWithoutLetter(Square, Role),
    /// Popeye's input has a command in a wrong place, or twice. The text says what became of it.
    Misplaced(String),
    /// Popeye's input was read as it seems meant. The text says how Popeye would differ.
    UnlikePopeye(String),
    /// Help play has this many solutions, and its record does not say how many are intended.
    CountNotStated(usize),
    /// A problem was written in several parts, and not all of them stand together in the input.
    PartsMissing {
        /// How many were read as this record.
        found: usize,
        /// How many were written.
        written: usize,
    },
    /// The record is stored with its twins, so none were added to it.
    TwinsNotAdded,
    /// In a row of krasa's own table, the cell with the record's fields and options is damaged.
    StoredFieldsLost,
    /// The position cannot arise in a game, for this reason.
    Illegal(String),
    /// This side has more men of some kind than a game starts with, as promotions can explain.
    PromotedForce(Color),
}

impl Warning {
    /// What the user could state about the input to cure this, if anything.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Warning::UndecodableText => Some(Remedy::NameEncoding),
            Warning::SolutionCutShort(cause)
            | Warning::UnplayableKey(cause)
            | Warning::VariationCutShort(cause)
            | Warning::MovesCutShort(cause) => cause.remedy(),
            _ => None,
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Warning::Position(warning) => warning.fmt(f),
            Warning::TakenForTitle(text) => write!(f, "`{text}` was taken for a title"),
            Warning::UndecodableText => f.write_str("some letters cannot be decoded"),
            Warning::TwinWithoutChange(label) => write!(f, "twin {label} names no change"),
            Warning::SolutionCutShort(cause) => write!(f, "its own solution is cut short: {cause}"),
            Warning::UnplayableKey(cause) => write!(f, "its own key, {cause}"),
            Warning::EnPassantKey => {
                f.write_str("its key takes en passant, which rests on a retro argument")
            }
            Warning::MovesCutShort(cause) => write!(f, "its moves are cut short: {cause}"),
            Warning::UnclosedComment => {
                f.write_str("its moves are cut short: it is cut off in a comment or variation")
            }
            Warning::TextAfterResult(word) => {
                write!(f, "text after the result is ignored: `{word}`")
            }
            Warning::MovesNotPlayed => {
                f.write_str("`moves` is not played; this is the position before them")
            }
            Warning::OptionNotUsed(name) => {
                write!(f, "the option `{name}` is not used: the search is complete")
            }
            Warning::PieceReplaced(square) => {
                write!(f, "a second man on {square} replaces the first")
            }
            Warning::MainLineIgnored(cause) => write!(f, "{cause}, so the main line is best play"),
            Warning::VariationCutShort(cause) => write!(f, "a variation is cut short: {cause}"),
            Warning::DefenderStarts(played) => {
                write!(f, "the defender starts, so this is the position after {played}")
            }
            Warning::EngineNotAskedAgain => f.write_str(
                "no engine is named, so the stored verdicts stand and later moves are not checked again",
            ),
            Warning::SquareWithoutLetter(square, role) => {
                write!(f, "{square} has no letter, and is taken for a {}", text::role(*role))
            }
            Warning::Misplaced(text) | Warning::UnlikePopeye(text) => f.write_str(text),
            Warning::CountNotStated(count) => write!(
                f,
                "it has {count} solutions and states no number, so none counts as a cook; \
                 in Popeye's language, a line such as `Remark 2 solutions` states one"
            ),
            Warning::PartsMissing { found, written } => {
                write!(f, "this is only {found} of the {written} parts of a problem")
            }
            Warning::TwinsNotAdded => f.write_str("it is stored with twins, so no more are added"),
            Warning::StoredFieldsLost => f.write_str(
                "its `meta` cell is not as krasa wrote it, so its fields, twins and options are lost",
            ),
            Warning::Illegal(cause) => write!(f, "the position cannot arise in a game: {cause}"),
            Warning::PromotedForce(side) => write!(f, "{} has promoted force", text::side(*side)),
        }
    }
}

/// The diagram's position with `turn` to move. What had to be mended is added to `warnings`.
pub fn position_with_warnings(
    diagram: &Diagram,
    turn: Color,
    warnings: &mut Vec<Warning>,
) -> Result<Chess, Error> {
    let mut mended = Vec::new();
    let position = diagram.position(turn, &mut mended);
    warnings.extend(mended.into_iter().map(Warning::Position));
    position
}
