//! Plays chess: a forced mate where it has one, and otherwise the best move of a small search.

mod coach;
mod draws;
mod evaluation;
mod game;
mod game_request;
mod level;
mod mates;
mod move_choice;
mod params;
mod search;
mod table;

pub use evaluation::PieceSquares;
pub use game::Game;
pub use game_request::{GameRequest, GameResult, GameState, Termination};
pub use move_choice::Player;
pub use params::{Event, Line, Score, SearchParams};

#[doc(hidden)]
pub use crate::deprecated::player::*;
