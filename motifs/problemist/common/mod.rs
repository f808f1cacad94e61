//! Notions that several problem themes share.

mod geometry;
mod mate;
mod play;

pub use geometry::{crossings, flights, guards, line_to, pins};
pub use mate::{Mate, mates};
pub use play::{all_attacks, distinct, key_ply, origin, pawn_moves, phases, route};
