//! A small playing search, so that the UCI engine has a move where it has no mate.

mod evaluation;
mod memory;
mod search;

pub use evaluation::PieceSquares;
pub use memory::Memory;
pub use search::{Limits, MAX_DEPTH, Search, Variation};
