//! A game against the engine for a front end that keeps no state, such as a web page.
//!
//! Each [`GameRequest`] brings all the moves so far. They are replayed, the engine adds a move if
//! it is asked to, and a [`GameState`] describes where the game then stands.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};
use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Chess, Color, EnPassantMode, Move, Position};

use super::draws::FIFTY_MOVE_PLIES;
use super::game::Game;
use super::level::Level;
use crate::error::Error;
use crate::text;

/// The longest game that a request may bring.
const MAX_PLIES: usize = 2000;

/// A game from the usual starting position, and perhaps a request for the engine's next move.
///
/// ```
/// use krasa::player::{GameRequest, GameResult};
///
/// let mut request = GameRequest::default();
/// request.moves = ["f2f3", "e7e5", "g2g4"].map(String::from).to_vec();
/// request.level = Some(1);
/// let state = request.answer(Default::default())?;
/// assert_eq!(state.names[3], "Qh4#");
/// assert_eq!(state.boards.len(), 5);
/// assert_eq!(state.result, Some(GameResult::BlackWins));
/// # Ok::<(), krasa::Error>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GameRequest {
    /// The moves so far, in UCI notation. Moves after the end of the game are ignored.
    pub moves: Vec<String>,
    /// The strength, from 1 to 5, at which the engine makes the next move. With `None` the engine
    /// does not move.
    pub level: Option<usize>,
    /// Decides which move the engine plays among several that are about equally good.
    #[serde(default)]
    pub seed: usize,
}

/// Where a game stands after the moves of a [`GameRequest`] and the engine's move, if it made one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameState {
    /// The current position.
    pub fen: String,
    /// The moves that were played, in UCI notation.
    pub moves: Vec<String>,
    /// The moves that were played, in standard algebraic notation.
    pub names: Vec<String>,
    /// The board at the start and after each move, as the first field of a FEN.
    pub boards: Vec<String>,
    /// The moves that may be played next, in UCI notation. There are none once the game is over.
    pub legal: Vec<String>,
    /// The result, once the game is over.
    pub result: Option<GameResult>,
    /// The rule that ended the game, once it is over.
    pub reason: Option<Termination>,
}

/// The result of a finished game. It is serialised as PGN writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum GameResult {
    /// White has won.
    #[serde(rename = "1-0")]
    WhiteWins,
    /// Black has won.
    #[serde(rename = "0-1")]
    BlackWins,
    /// The game is drawn.
    #[serde(rename = "1/2-1/2")]
    Draw,
}

/// The rule that ends a game. Draws take effect at once, without a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Termination {
    /// The side to move is checkmated.
    #[serde(rename = "checkmate")]
    Checkmate,
    /// The side to move is stalemated.
    #[serde(rename = "stalemate")]
    Stalemate,
    /// Neither side has the material to mate.
    #[serde(rename = "too little material")]
    InsufficientMaterial,
    /// Each side has made fifty moves without a capture or a pawn move.
    #[serde(rename = "the fifty-move rule")]
    FiftyMoves,
    /// The position has occurred three times.
    #[serde(rename = "repetition")]
    Repetition,
}

impl GameRequest {
    /// Replays the moves, lets the engine move if a level is given and the game is not over, and
    /// describes the game.
    ///
    /// The engine thinks for at most about a second, and moves at once when `stop` is raised. The
    /// calling thread needs a stack of [`Player::STACK_SIZE`](crate::player::Player::STACK_SIZE).
    pub fn answer(self, stop: Arc<AtomicBool>) -> Result<GameState, Error> {
        if self.moves.len() > MAX_PLIES {
            return Err(Error::Input(format!(
                "a game has at most {MAX_PLIES} plies"
            )));
        }
        let mut replay = Replay::new();
        for uci in self.moves {
            if replay.termination().is_some() {
                break;
            }
            replay.play(uci)?;
        }
        if let Some(level) = self.level
            && replay.termination().is_none()
        {
            let level = Level::from_number(level)?;
            if let Some(reply) = level.choose_move(&replay.game, self.seed, stop)? {
                replay.play(to_uci(reply))?;
            }
        }
        Ok(replay.into_state())
    }
}

/// A game that is being replayed, with the history that a [`GameState`] needs.
struct Replay {
    game: Game,
    /// Every position so far, the current one last.
    positions: Vec<Chess>,
    uci_moves: Vec<String>,
    san_moves: Vec<String>,
}

impl Replay {
    fn new() -> Replay {
        Replay {
            game: Game::default(),
            positions: vec![Chess::new()],
            uci_moves: Vec::new(),
            san_moves: Vec::new(),
        }
    }

    /// Plays a move, which must be written exactly as [`GameState::legal`] lists it.
    fn play(&mut self, uci: String) -> Result<(), Error> {
        let before = self.game.position().clone();
        let legal_moves = before.legal_moves();
        let Some(&played) = legal_moves.iter().find(|&&legal| to_uci(legal) == uci) else {
            let excerpt = text::excerpt(&uci);
            return Err(Error::Line(format!("illegal move `{excerpt}`")));
        };
        self.game.play(&uci)?;
        self.positions.push(self.game.position().clone());
        self.uci_moves.push(uci);
        self.san_moves
            .push(SanPlus::from_move(before, played).to_string());
        Ok(())
    }

    /// The rule that ends the game in the current position, or `None` if play goes on.
    fn termination(&self) -> Option<Termination> {
        let position = self.game.position();
        if position.is_checkmate() {
            Some(Termination::Checkmate)
        } else if position.is_stalemate() {
            Some(Termination::Stalemate)
        } else if position.is_insufficient_material() {
            Some(Termination::InsufficientMaterial)
        } else if position.halfmoves() >= FIFTY_MOVE_PLIES {
            Some(Termination::FiftyMoves)
        } else if self.is_threefold_repetition() {
            Some(Termination::Repetition)
        } else {
            None
        }
    }

    fn is_threefold_repetition(&self) -> bool {
        let current = self.game.position();
        // No position from before the last capture or pawn move can recur.
        let reversible = current.halfmoves() as usize + 1;
        let recent = self.positions.iter().rev().take(reversible);
        recent.filter(|&earlier| earlier == current).count() >= 3
    }

    /// The position after the replayed moves, with the result if the game is over, or else the
    /// legal moves.
    fn into_state(self) -> GameState {
        let position = self.game.position();
        let reason = self.termination();
        let result = reason.map(|reason| match (reason, position.turn()) {
            (Termination::Checkmate, Color::White) => GameResult::BlackWins,
            (Termination::Checkmate, Color::Black) => GameResult::WhiteWins,
            _ => GameResult::Draw,
        });
        let legal = match reason {
            Some(_) => Vec::new(),
            None => position.legal_moves().into_iter().map(to_uci).collect(),
        };
        GameState {
            fen: Fen::from_position(position, EnPassantMode::Legal).to_string(),
            moves: self.uci_moves,
            names: self.san_moves,
            boards: self
                .positions
                .iter()
                .map(|earlier| earlier.board().to_string())
                .collect(),
            legal,
            result,
            reason,
        }
    }
}

fn to_uci(played: Move) -> String {
    played.to_uci(CastlingMode::Standard).to_string()
}
