//! One turn of either game.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::request::split_body;
use crate::error::Error;
use crate::player::GameRequest;
use crate::text;

/// The names by which requests ask for a turn.
pub const GAMES: &[&str] = &[
    "game",
    #[cfg(feature = "banqi")]
    "banqi",
];

/// Plays the turn that a body asks for in one of [`GAMES`], and describes the game as JSON.
pub fn play(game: &str, body: &[u8], stop: Arc<AtomicBool>) -> Result<String, Error> {
    match game {
        #[cfg(feature = "banqi")]
        "banqi" => {
            let (turn, _) = split_body::<crate::banqi::Turn>(body)?;
            Ok(text::to_json(&turn.play(stop)?))
        }
        _ => {
            let (turn, _) = split_body::<GameRequest>(body)?;
            Ok(text::to_json(&turn.answer(stop)?))
        }
    }
}
