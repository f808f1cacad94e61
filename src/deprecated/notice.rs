//! The notices that were text, and their observer.

use std::fmt;

use crate::command::{self, Tally};
use crate::error::Error;
use crate::status::Status;

/// Something that the user of a run should hear.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[deprecated(note = "use `krasa::command::Notice`")]
pub enum Notice {
    /// At this place, something was mended or left out.
    Warning(String, String),
    /// The record at this place has no answer, or no score.
    Unanswered(String, Status, Error),
    /// A ranking holds scores from different weights.
    MixedWeights,
    /// The format holds only so many of the outcomes that there are.
    PageFull(usize, usize),
    /// The FEN and the score of the best problem that has been composed so far.
    BestSoFar(String, f64),
    /// Something is amiss with the input as a whole.
    Doubt(String),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Notice::Warning(place, text) => write!(f, "warning: {place}: {text}"),
            Notice::Unanswered(place, Status::Solved, error) => {
                write!(f, "no score: {place}: {error}")
            }
            Notice::Unanswered(place, status, error) => {
                write!(f, "{}: {place}: {error}", status.name())
            }
            Notice::MixedWeights => write!(f, "warning: these were scored with different weights"),
            Notice::PageFull(shown, all) => {
                write!(
                    f,
                    "warning: this format holds the best {shown} of the {all}"
                )
            }
            Notice::BestSoFar(fen, score) => write!(f, "best so far: {score:.2}  {fen}"),
            Notice::Doubt(text) => write!(f, "warning: {text}"),
        }
    }
}

/// Hears how a run goes, in the order of the input. `()` hears nothing.
#[deprecated(note = "use `krasa::command::Observer`")]
pub trait Observer: Sync {
    /// Another record is done.
    fn progress(&self, _tally: &Tally) {}

    /// There is something to tell.
    fn notice(&self, _notice: &Notice) {}
}

impl Observer for () {}

/// Passes today's notices on to an old observer.
pub struct ObserverAdapter<'a>(pub &'a dyn Observer);

impl command::Observer for ObserverAdapter<'_> {
    fn progress(&self, tally: &Tally) {
        self.0.progress(tally);
    }

    fn notice(&self, notice: &command::Notice) {
        self.0.notice(&match notice.clone() {
            command::Notice::Input { place, warning } => {
                Notice::Warning(place, warning.command_line_message())
            }
            command::Notice::Unanswered {
                place,
                status,
                error,
            } => Notice::Unanswered(place, status, error),
            command::Notice::MixedWeights => Notice::MixedWeights,
            command::Notice::PageFull { shown, total } => Notice::PageFull(shown, total),
            command::Notice::BestSoFar { fen, score, .. } => Notice::BestSoFar(fen, score),
            other => Notice::Doubt(other.to_string()),
        });
    }
}

impl Tally {
    /// An earlier name.
    #[deprecated(note = "use `Tally::has_no_answers`")]
    #[doc(hidden)]
    pub fn is_in_vain(&self) -> bool {
        self.has_no_answers()
    }
}
