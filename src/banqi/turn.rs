//! A game against the engine for a front end that keeps no state, such as a web page.
//!
//! Each request holds the seed of the deal and all the moves so far. The game is replayed from
//! them, the engine moves if it is asked to, and the answer describes the resulting position.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::board::Move;
use super::endings::verdict::Verdict;
use super::engine::{Engine, SearchParams};
use super::game::{Deal, End, Game};
use super::men::Man;
use super::position::{Cell, Position};
use super::values::Values;
use crate::error::Error;
use crate::retro::library::TableBuilder;

/// The most moves that a request may hold. The draw rule ends every game sooner.
const MAX_PLIES: usize = 3000;
/// The search depth in plies of each level of strength, from level 1 up.
const DEPTH_BY_LEVEL: [u32; 5] = [1, 2, 4, 7, 80];
/// The strongest level, and the only one that plays with endgame tables.
const MAX_LEVEL: usize = DEPTH_BY_LEVEL.len();
const TIME_PER_MOVE: Duration = Duration::from_secs(1);

/// One turn of a game against the engine: the game so far, and what the engine is to do.
///
/// ```
/// use krasa::banqi::Turn;
///
/// let mut turn = Turn::default();
/// turn.seed = 7;
/// turn.moves = vec!["a0a0".into()];
/// turn.level = Some(1);
/// let state = turn.play(Default::default())?;
/// assert_eq!(state.moves.len(), 2);
/// assert_eq!(state.positions[2], state.position);
/// # Ok::<(), krasa::Error>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Turn {
    /// The position in which the game began, or an empty string for the usual start.
    #[serde(default)]
    pub start: String,
    /// The seed of the [`Deal`].
    pub seed: u64,
    /// The moves so far, such as `a0a0` and `a0b0`.
    pub moves: Vec<String>,
    /// The strength, from 1 to 5, at which the engine makes the next move. With `None` the engine
    /// does not move.
    pub level: Option<usize>,
    /// Whether to look the final position up in the endgame tables, which may have to be built.
    #[serde(default)]
    pub probe: bool,
}

impl Turn {
    /// Replays the game, lets the engine move if a level is given and the game is not over, and
    /// describes the result. Setting `stop` cuts short the search and the building of tables.
    pub fn play(self, stop: Arc<AtomicBool>) -> Result<GameState, Error> {
        if self.moves.len() > MAX_PLIES {
            return Err(Error::Input(format!(
                "a game has at most {MAX_PLIES} plies"
            )));
        }
        let start = if self.start.trim().is_empty() {
            Position::default()
        } else {
            self.start.parse()?
        };
        let deal = Deal::new(&start, self.seed);
        let mut game = Game::new(start);
        let mut moves = self.moves;
        let mut positions = vec![game.position().to_string()];
        for word in &moves {
            deal.play(&mut game, word.parse()?)?;
            positions.push(game.position().to_string());
        }

        if let Some(level) = self.level
            && game.end().is_none()
        {
            let reply = engine_move(&game, level, stop.clone())?;
            deal.play(&mut game, reply)?;
            moves.push(reply.to_string());
            positions.push(game.position().to_string());
        }

        let verdict = if self.probe && game.end().is_none() {
            Verdict::of(game.position(), &TableBuilder::new(&stop)).ok()
        } else {
            None
        };
        Ok(GameState::new(&game, moves, positions, verdict))
    }
}

/// The move that the engine chooses at a level of strength, in a game that is not over.
fn engine_move(game: &Game, level: usize, stop: Arc<AtomicBool>) -> Result<Move, Error> {
    if !(1..=MAX_LEVEL).contains(&level) {
        return Err(Error::Settings(format!(
            "the level is from 1 to {MAX_LEVEL}"
        )));
    }
    let params = SearchParams {
        time: Some(TIME_PER_MOVE),
        nodes: None,
        depth: Some(DEPTH_BY_LEVEL[level - 1]),
        stop,
        shuns_tables: level < MAX_LEVEL,
    };
    let choice = Engine::new(Values::default())
        .choose(game, &params, &mut |_| {})
        .expect("the game is not over");
    Ok(choice.line[0])
}

/// The answer to a [`Turn`]: all that a front end needs to show the game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameState {
    /// The current position, in the notation of [`Position`].
    pub position: String,
    /// The 32 squares, in the order of [`Position::cells`]. An empty square is `None`.
    pub cells: Vec<Option<PieceLabel>>,
    /// The pieces that are still face down.
    pub pool: Vec<PieceLabel>,
    /// The side to move, `red` or `black`, or `None` before the first flip.
    pub turn: Option<String>,
    /// The plies until the game is drawn, unless a piece is captured or flipped.
    pub plies_left: u32,
    /// All the moves of the game, including the engine's new move.
    pub moves: Vec<String>,
    /// The position at the start and after each of those moves.
    pub positions: Vec<String>,
    /// The legal moves, of which a finished game has none.
    pub legal: Vec<String>,
    /// Why the game is over, if it is.
    pub end: Option<EndReason>,
    /// The exact value of the position, if [`Turn::probe`] asked for it and the tables have it.
    pub verdict: Option<ProbeResult>,
}

impl GameState {
    /// Describes a game that `moves` have led to.
    fn new(
        game: &Game,
        moves: Vec<String>,
        positions: Vec<String>,
        verdict: Option<Verdict>,
    ) -> GameState {
        let position = game.position();
        let end = game.end();
        let legal = if end.is_some() {
            Vec::new()
        } else {
            move_strings(&position.moves())
        };
        GameState {
            position: position.to_string(),
            cells: position.cells().map(PieceLabel::of_cell).into(),
            pool: position.pool().into_iter().map(PieceLabel::new).collect(),
            turn: position.turn().map(|side| side.to_string()),
            plies_left: game.quiet_plies.saturating_sub(position.clock()),
            moves,
            positions,
            legal,
            end: end.map(EndReason::new),
            verdict: verdict.map(ProbeResult::new),
        }
    }
}

/// The ways to write a piece.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PieceLabel {
    /// The Latin letter, or an empty string for a face-down piece.
    pub letter: String,
    /// The Chinese character, or an empty string for a face-down piece.
    pub character: String,
    /// A name such as `red cannon`, or `face down`.
    pub name: String,
    /// `red` or `black`. A face-down piece has none.
    pub colour: Option<String>,
}

impl PieceLabel {
    fn new(piece: Man) -> PieceLabel {
        PieceLabel {
            letter: piece.letter().into(),
            character: piece.character().into(),
            name: piece.to_string(),
            colour: Some(piece.colour().to_string()),
        }
    }

    /// The label of the piece on a square, or `None` if the square is empty.
    fn of_cell(cell: Cell) -> Option<PieceLabel> {
        match cell {
            Cell::Empty => None,
            Cell::FaceDown => Some(PieceLabel {
                letter: String::new(),
                character: String::new(),
                name: "face down".into(),
                colour: None,
            }),
            Cell::FaceUp(piece) => Some(PieceLabel::new(piece)),
        }
    }
}

/// An [`End`] as the side to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EndReason {
    /// The side to move has no legal move, and has lost.
    Lost,
    /// The game is drawn by repetition.
    Repetition,
    /// The game is drawn because nothing has been captured or flipped for too long.
    Quiet,
}

impl EndReason {
    fn new(end: End) -> EndReason {
        match end {
            End::Won(_) => EndReason::Lost,
            End::Repetition => EndReason::Repetition,
            End::Quiet => EndReason::Quiet,
        }
    }
}

/// A [`Verdict`] of the endgame tables, as numbers and strings.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ProbeResult {
    /// 1 if the side to move wins, 0 for a draw, and -1 if the side to move loses.
    pub result: i8,
    /// The plies to the end of the game, or `None` for a draw.
    pub plies: Option<u32>,
    /// The best play to the end of the game, or one move that holds the draw.
    pub line: Vec<String>,
}

impl ProbeResult {
    fn new(verdict: Verdict) -> ProbeResult {
        ProbeResult {
            result: verdict.result as i8,
            plies: verdict.plies,
            line: move_strings(&verdict.line),
        }
    }
}

/// Writes each move in the notation `a0b0`.
fn move_strings(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
