//! Endgame tables by retrograde analysis. It knows the rules of no game.

mod cache;
pub(crate) mod library;
pub(crate) mod solve;
