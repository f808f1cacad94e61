//! Edits of a position, and the search over them.

pub(crate) mod brief;
pub(crate) mod edit;
mod legality;
pub(crate) mod likeness;
pub(crate) mod mend;
pub(crate) mod neighbours;
pub(crate) mod play;
pub(crate) mod walk;
