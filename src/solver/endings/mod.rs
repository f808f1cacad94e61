//! Exact distances to mate, for up to five men and no castling.

pub(crate) mod ending;
mod force;
mod numbering;
pub(super) mod prober;
mod rules;
