//! Exact tables for up to five men, of which at most one is face down.

pub(super) mod ending;
pub(super) mod prober;
mod rules;
mod shape;
pub(super) mod verdict;
