//! Chinese dark chess: its rules, an engine and endgame tables.
//!
//! ```
//! use krasa::banqi::{Deal, Engine, Game, SearchParams, Values};
//!
//! let mut game = Game::default();
//! let deal = Deal::new(game.position(), 7);
//! let mut engine = Engine::new(Values::default());
//! let mut params = SearchParams::default();
//! params.nodes = Some(1000);
//! let choice = engine.choose(&game, &params, &mut |_| {}).expect("there is a move");
//! deal.play(&mut game, choice.line[0])?;
//! assert!(game.position().turn().is_some());
//! # Ok::<(), krasa::Error>(())
//! ```

mod board;
mod endings;
mod engine;
mod evaluation;
mod flips;
mod game;
mod men;
mod position;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod turn;
mod values;

pub use board::Move;
pub use endings::ending::Ending;
pub use endings::verdict::Verdict;
pub use engine::{Choice, Engine, SearchParams};
pub use game::{Deal, End, Game};
pub use men::{Colour, Man};
pub use position::{Cell, Position};
pub use turn::{EndReason, GameState, PieceLabel, ProbeResult, Turn};
pub use values::Values;

#[doc(hidden)]
pub use crate::deprecated::banqi::*;
