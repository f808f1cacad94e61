//! Endgame tables by retrograde analysis. This folder knows the rules of no game.

mod cache;
pub(crate) mod library;
pub(crate) mod solve;
