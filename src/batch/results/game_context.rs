//! Where in a played game a mate arose.

use std::sync::Arc;

use shakmaty::{Chess, Move};

use crate::status::GameOutcome;

/// The place of a forced mate or a combination in a played game, and what the player made of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameContext {
    /// The game's number in its file, from 1.
    pub game: u64,
    /// The plies played before the position.
    pub ply: usize,
    /// Whether the game then reached mate in time, or the combination was played.
    pub played: bool,
    /// What the player made of it. Files of the first release do not say.
    pub outcome: Option<GameOutcome>,
    /// The game's moves just before the position, in SAN.
    pub(crate) lead_up: String,
    /// The game's moves from the position on, in SAN.
    pub(crate) continuation: String,
    /// Whether it is a whole combination, which is scored along the game's own line alone.
    pub(crate) is_whole: bool,
    /// The whole game. An answer that was read from a file lacks it.
    pub(crate) moves: Option<Arc<GameMoves>>,
}

#[derive(Debug)]
pub struct GameMoves {
    pub start: Chess,
    pub line: Vec<Move>,
}

impl GameContext {
    pub(crate) fn set_outcome(&mut self, outcome: GameOutcome) {
        self.played = matches!(outcome, GameOutcome::Mated | GameOutcome::Played);
        self.outcome = Some(outcome);
    }

    /// The word for what happened in the game.
    pub(crate) fn outcome_name(&self) -> &'static str {
        match self.outcome {
            Some(outcome) => outcome.name(),
            None if self.played => "mated",
            None => "not mated",
        }
    }
}
