//! The solver's own position, its moves, and the test for a mate in one.

pub mod king_zone;
pub mod mate_in_one;
pub mod movegen;
mod packed_move;
pub mod position;

pub use packed_move::{MoveKind, PackedMove};
pub use position::{ATTACKER, Board, DEFENDER};
