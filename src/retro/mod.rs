//! Endgame tables by retrograde analysis. The code here is independent of the game.

mod cache;
pub(crate) mod library;
pub(crate) mod solve;
