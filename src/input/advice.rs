//! Errors and warnings with the command line's advice.
//!
//! The string fields `Provenance::warnings` and `Answer::message` include this wording, whereas
//! the `Display` of an [`Error`] or a [`Warning`] gives only the cause.

use super::warning::Warning;
use crate::error::{Error, Remedy};

/// Appends the advice for `remedy`, if there is one, to `cause`.
fn append_advice(cause: String, remedy: Option<Remedy>) -> String {
    match remedy {
        Some(remedy) => format!("{cause}; {}", remedy.command_line_advice()),
        None => cause,
    }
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
