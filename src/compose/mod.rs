//! Edits of a position, and the search over them.

mod brief;
mod edit;
mod legality;
mod likeness;
mod mend;
pub(crate) mod neighbours;
pub(crate) mod play;
pub(crate) mod walk;

pub use brief::{ComposeSpec, Effort, Force};
pub use mend::Keep;

pub(crate) use likeness::{Distance, MAX_EDITS, Shape};
pub(crate) use mend::{Mender, Setting};
