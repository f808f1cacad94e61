//! Chess as a script sees it. Squares, colours and roles are strings, and the empty string stands
//! for "none". Moves, positions and phases are objects, whose fields are worked out when they are
//! read.

mod board;
pub mod fields;
pub mod moves;
pub mod names;
pub mod object;
mod phases;
mod positions;
mod problems;
