//! The solver's own position, its moves, and the tests for a last move.

pub mod king_zone;
mod last_move;
pub mod mate_in_one;
pub mod movegen;
mod packed_move;
pub mod position;
#[cfg(test)]
pub mod scatter;

pub use packed_move::{MoveKind, PackedMove, oriented};
pub use position::Board;

pub use super::bitboards::{ATTACKER, DEFENDER};
