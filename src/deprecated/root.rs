//! What stood at the crate's root.

pub use super::job::{Goal, Job};
pub use super::notice::{Notice, Observer};
pub use super::outcome::{Occasion, Outcome, Suggestion};
#[cfg(feature = "cli")]
pub use super::request::Request;
pub use super::settings::{Lessons, Selection};

// These have only moved. A re-export cannot be marked as deprecated, but unlike a type alias it
// allows `use Format::*`.
pub use crate::command::{Forerunner, Tally, Verdict};
pub use crate::compose::{Effort, Force, Keep};
pub use crate::input::{Charset, Fields, Input, InputFormat, Provenance, Record, Records, Source};
pub use crate::report::{Format, Writer};
pub use crate::scoring::{
    Catalogue, Evaluation, Finding, FitMethod as Method, MotifScore, Profile, Worker,
};
pub use crate::solver::{Analysis, Attack, Defence, Ending, Node, Proof, Solver, Tree, Uniqueness};
pub use crate::status::GameOutcome as Fate;
pub use crate::task::{Aim, Genre, Letters, Limits, Stipulation, Task, parse_fen, parse_line};

/// An earlier name.
#[deprecated(note = "use `krasa::compose::ComposeSpec`")]
pub type Brief = crate::compose::ComposeSpec;

/// An earlier name.
#[deprecated(note = "use `krasa::solver::TableBuilder`")]
pub type Building<'a> = crate::solver::TableBuilder<'a>;

/// An earlier name.
#[deprecated(note = "use `krasa::solver::TableInfo`")]
pub type Built = crate::solver::TableInfo;

/// An earlier name.
#[deprecated(note = "use `krasa::scoring::FitResult`")]
pub type Fitted = crate::scoring::FitResult;

/// An earlier name.
#[deprecated(note = "use `krasa::input::ReadOptions`")]
pub type Reading = crate::input::ReadOptions;

/// An earlier name.
#[deprecated(note = "use `krasa::report::AtomicFile`")]
pub type Replacement = crate::report::AtomicFile;

/// An earlier name.
#[deprecated(note = "use `krasa::solver::Explorer`")]
pub type Solution = crate::solver::Explorer;

/// An earlier name.
#[deprecated(note = "use `krasa::input::RawRecord`")]
pub type Unparsed = crate::input::RawRecord;
