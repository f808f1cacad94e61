//! Plays chess: a forced mate where it has one, and otherwise the best move of a small search.

mod coach;
mod draws;
mod game;
mod game_request;
mod level;
mod mates;
mod move_choice;
mod params;
mod remarks;

pub use game::Game;
pub use game_request::{GameRequest, GameResult, GameState, Termination};
pub use move_choice::Player;
pub use params::{Event, Line, SearchParams};

pub use crate::engine::Score;
pub use crate::engine::builtin::evaluation::PieceSquares;

#[doc(hidden)]
pub use crate::deprecated::player::*;
