//! Exact tables for up to five men, of which at most one is face down.

pub(super) mod ending;
mod moves;
pub(super) mod prober;
mod shape;
pub(super) mod verdict;
