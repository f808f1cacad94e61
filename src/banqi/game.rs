//! A game with its draw rules, and the deal that only its referee knows.

use super::board::{Move, squares};
use super::men::{Colour, Man};
use super::position::Position;
use crate::error::Error;
use crate::rng::Rng;

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// The other side has no legal turn.
    Won(Colour),
    /// Drawn by repetition.
    Repetition,
    /// Drawn, since nothing has been captured or flipped for too long.
    Quiet,
}

/// A position with its past and its draw rules.
#[derive(Clone, Debug)]
pub struct Game {
    /// So many plies with no capture or flip draw. The default is 40.
    pub quiet_plies: u32,
    /// A position that stands so often draws. The default is 3.
    pub repetitions: u32,
    position: Position,
    /// The keys of the earlier positions since the last capture or flip.
    pub(super) past: Vec<u64>,
}

impl Default for Game {
    fn default() -> Game {
        Game::new(Position::default())
    }
}

impl Game {
    /// A game that starts here.
    pub fn new(position: Position) -> Game {
        Game {
            quiet_plies: 40,
            repetitions: 3,
            position,
            past: Vec::new(),
        }
    }

    /// Where it stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Plays a move, as [`Position::after`] does.
    pub fn play(&mut self, played: Move, shows: Option<Man>) -> Result<(), Error> {
        let next = self.position.after(played, shows)?;
        self.past.push(self.position.board.key());
        self.position = next;
        if next.clock() == 0 {
            self.past.clear();
        }
        Ok(())
    }

    /// How it has ended, if it has.
    pub fn end(&self) -> Option<End> {
        let board = &self.position.board;
        let times = 1 + self.past.iter().filter(|&&key| key == board.key()).count();
        if board.moves().is_empty() {
            Some(End::Won(Colour::of(1 - board.turn)))
        } else if times >= self.repetitions as usize {
            Some(End::Repetition)
        } else {
            (board.clock >= self.quiet_plies).then_some(End::Quiet)
        }
    }
}

/// Which man lies face down on which square.
#[derive(Clone, Debug)]
pub struct Deal([Option<Man>; 32]);

impl Deal {
    /// Shuffles the position's pool. A seed gives the same deal on every machine.
    pub fn new(position: &Position, seed: u64) -> Deal {
        let mut pool = position.pool();
        let mut deal = [None; 32];
        Rng::new(seed).shuffle(&mut pool);
        for square in squares(position.board.hidden) {
            deal[usize::from(square)] = pool.pop();
        }
        Deal(deal)
    }

    /// Plays a move, and shows the game the man that it flips.
    pub fn play(&self, game: &mut Game, played: Move) -> Result<(), Error> {
        game.play(played, self.0[usize::from(played.to)])
    }
}
