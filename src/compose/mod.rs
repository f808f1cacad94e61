//! Edits of a position, and the search over them.

pub(crate) mod edit;
pub(crate) mod neighbours;
