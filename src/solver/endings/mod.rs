//! Endgame tablebases: exact distances to mate, for up to five men and no castling.

pub(crate) mod ending;
mod indexing;
mod material;
mod moves;
pub(super) mod prober;
