//! A game so far.

use shakmaty::{Chess, Move, Position};

use crate::error::Error;
use crate::task::Diagram;
use crate::task::MoveReader;
use crate::task::{notation, position};
use crate::text;

/// A position with the moves that led to it. By default, the start of a game.
#[derive(Clone, Debug, Default)]
pub struct Game {
    pub(super) start: Chess,
    pub(super) moves: Vec<Move>,
    pub(super) current: Chess,
    /// Whether it began from a position, as a problem does.
    pub(super) is_set_up: bool,
}

impl Game {
    /// A game from a FEN. `warnings` hears which impossible rights were dropped.
    pub fn set_up(fen: &str, chess960: bool, warnings: &mut Vec<String>) -> Result<Game, Error> {
        let mut diagram = Diagram::parse(fen)?;
        diagram.chess960 |= chess960;
        let mut mended = Vec::new();
        let start = diagram.position(diagram.first_to_move(None), &mut mended);
        warnings.extend(mended.iter().map(ToString::to_string));
        let start = start?;
        Ok(Game {
            current: start.clone(),
            start,
            moves: Vec::new(),
            is_set_up: true,
        })
    }

    /// Plays a move in any notation. `0000` passes, and what came before it no longer counts.
    pub fn play(&mut self, word: &str) -> Result<(), Error> {
        let illegal = || Error::Line(format!("illegal move `{}`", text::excerpt(word)));
        if word == "0000" {
            let start = position::after_pass(&self.current).ok_or_else(illegal)?;
            *self = Game {
                current: start.clone(),
                start,
                ..Game::default()
            };
        } else {
            let played = MoveReader::default()
                .read(&self.current, word)
                .map_err(|_| illegal())?;
            self.moves.push(played);
            self.current.play_unchecked(played);
        }
        Ok(())
    }

    /// The position now.
    pub fn position(&self) -> &Chess {
        &self.current
    }

    /// The positions before each move, from the start.
    pub(super) fn earlier(&self) -> impl Iterator<Item = Chess> {
        notation::replay(&self.start, &self.moves).map(|(position, _)| position)
    }
}
