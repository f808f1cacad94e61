//! Edits of a position, and the searches over them: one that composes, and one that improves.

mod edit;
mod improver;
mod legality;
mod mutation;
pub(crate) mod neighbours;
mod pattern;
pub(crate) mod play;
mod similarity;
mod spec;
pub(crate) mod walk;

pub use improver::Keep;
pub use spec::{ComposeSpec, Effort, Force};

pub(crate) use improver::{Improver, IntendedKey, Setting};
pub(crate) use pattern::{Pattern, Placement};
pub(crate) use similarity::{Distance, MAX_EDITS, Shape, transformation_text};
