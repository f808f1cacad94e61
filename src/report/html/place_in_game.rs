//! Where in its game an entry arose, and what became of it there.

use serde::Serialize;
use shakmaty::Position;

use crate::batch::results::answer::Answer;
use crate::batch::results::game_context::GameContext;
use crate::status::GameOutcome;
use crate::text;

#[derive(Serialize)]
pub struct PlaceInGame {
    /// The game's index on the page, if it is there.
    pub index: Option<usize>,
    /// The plies before the position. It is also the position's step in the game's entry.
    ply: usize,
    #[serde(rename = "move")]
    move_number: u32,
    /// What the player made of it, such as "White missed it".
    outcome: String,
    /// The game's moves from there on.
    continuation: String,
}

impl PlaceInGame {
    pub fn of(answer: &Answer) -> Option<PlaceInGame> {
        let game = answer.origin.game.as_ref()?;
        let start = answer.position()?;
        Some(PlaceInGame {
            index: None,
            ply: game.ply,
            move_number: start.fullmoves().get(),
            outcome: outcome_in_words(game, text::side(start.turn())),
            continuation: game.continuation.clone(),
        })
    }
}

/// What the player of `side` made of it. A bare "resigned" would read as if he had lost.
pub fn outcome_in_words(game: &GameContext, side: &str) -> String {
    match game.outcome {
        Some(GameOutcome::Mated) => format!("{side} gave mate"),
        Some(GameOutcome::Resigned) => format!("{side} won before the mate came"),
        Some(GameOutcome::Slower) => format!("{side} gave mate, but later"),
        Some(GameOutcome::Unplayed) => "The game ended first".into(),
        Some(GameOutcome::Spoiled) => format!("{side} began it, but went wrong"),
        Some(GameOutcome::Missed) => format!("{side} missed it"),
        Some(GameOutcome::Played) => format!("{side} played it"),
        None if game.played => format!("{side} gave mate"),
        None => format!("{side} did not give this mate"),
    }
}
