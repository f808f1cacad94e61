//! Plays chess: a forced mate where it has one, and otherwise the best move of a small search.

mod coach;
mod draws;
mod evaluation;
mod game;
mod game_request;
mod level;
mod mates;
mod order;
mod search;
mod table;
mod turn;

pub use evaluation::PieceSquares;
pub use game::Game;
pub use game_request::{GameRequest, GameResult, GameState, Termination};
pub use order::{Event, Line, Score, SearchParams};
pub use turn::Player;

#[doc(hidden)]
pub use crate::deprecated::player::*;
