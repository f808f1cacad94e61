//! The command line's wording of each remedy.
//!
//! The string fields `Provenance::warnings` and `Outcome::message` include this wording, whereas
//! the `Display` of an [`Error`] or a [`Warning`] gives only the cause.

use super::warning::Warning;
use crate::error::{Error, Remedy};

/// Appends the advice for `remedy`, if there is one, to `cause`.
fn append_advice(cause: String, remedy: Option<Remedy>) -> String {
    let advice = match remedy {
        None => return cause,
        Some(Remedy::NameFormat) => "see --input-format and --encoding",
        Some(Remedy::NameEncoding) => "name the file's encoding, as in --encoding latin1",
        Some(Remedy::NameLetters) => "name it, as in --input-letters french",
    };
    format!("{cause}; {advice}")
}

impl Error {
    /// The message as the command line prints it: the cause, then any flag that may cure it.
    pub(crate) fn command_line_message(&self) -> String {
        append_advice(self.to_string(), self.remedy())
    }
}

impl Warning {
    /// The message as the command line prints it: the cause, then any flag that may cure it.
    pub(crate) fn command_line_message(&self) -> String {
        append_advice(self.to_string(), self.remedy())
    }
}
