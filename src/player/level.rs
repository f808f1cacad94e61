//! Playing strengths for games against people.
//!
//! A weaker level searches less deeply, and picks any of the few moves that score nearly as well
//! as the best one.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use shakmaty::Move;

use super::game::Game;
use super::move_choice::Player;
use super::params::{Event, Line, SearchParams};
use crate::engine::Score;
use crate::error::Error;
use crate::scoring::Profile;
use crate::solver::Solver;

/// The longest that any level thinks about a move.
const TIME_PER_MOVE: Duration = Duration::from_secs(1);
/// How many of the best moves a level with a margin chooses from.
const CANDIDATE_MOVES: usize = 4;
/// The levels, weakest first.
const LEVELS: [Level; 5] = [
    Level {
        mate_length: 1,
        depth: 1,
        margin: 200,
    },
    Level {
        mate_length: 2,
        depth: 2,
        margin: 80,
    },
    Level {
        mate_length: 3,
        depth: 3,
        margin: 30,
    },
    Level {
        mate_length: 3,
        depth: 5,
        margin: 10,
    },
    Level {
        mate_length: 3,
        depth: 60,
        margin: 0,
    },
];

/// One playing strength.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// A mate in this many moves is looked for even if it lies beyond `depth`.
    mate_length: u32,
    /// The most plies to search.
    depth: u64,
    /// How far below the best move's score the chosen move may be, in centipawns.
    margin: i32,
}

impl Level {
    /// The level with this number, counted from 1 for the weakest.
    pub fn from_number(number: usize) -> Result<Level, Error> {
        let level = number.checked_sub(1).and_then(|index| LEVELS.get(index));
        level
            .copied()
            .ok_or_else(|| Error::Settings(format!("the level is from 1 to {}", LEVELS.len())))
    }

    /// The move to play at this level, or `None` if there is no legal move. `seed` picks one of
    /// the moves that are within the level's margin.
    pub fn choose_move(
        self,
        game: &Game,
        seed: usize,
        stop: Arc<AtomicBool>,
    ) -> Result<Option<Move>, Error> {
        let params = self.search_params(stop)?;
        let mut lines: Vec<Line> = Vec::new();
        let best_line = Player::default().choose(game, &params, &mut |event| {
            if let Event::Line(line) = event {
                // A new line outdates the lines of its own rank and below.
                lines.truncate(line.rank - 1);
                lines.push(line);
            }
        });
        let candidates = self.lines_within_margin(&lines);
        let chosen_line = if candidates.is_empty() {
            &best_line
        } else {
            &candidates[seed % candidates.len()].moves
        };
        Ok(chosen_line.first().copied())
    }

    fn search_params(self, stop: Arc<AtomicBool>) -> Result<SearchParams, Error> {
        let mut params = SearchParams::new(Solver::new(), Arc::new(Profile::load("tactics")?));
        params.depth = Some(self.depth);
        params.time = Some(TIME_PER_MOVE);
        params.stop = stop;
        params.lines = if self.margin > 0 { CANDIDATE_MOVES } else { 1 };
        params.has_clocks = true;
        params.mate_length = self.mate_length;
        Ok(params)
    }

    /// The lines that score within the margin of the first line, mates aside. There are none if
    /// the first line is a mate, since no other move is then nearly as good.
    fn lines_within_margin(self, lines: &[Line]) -> Vec<&Line> {
        let Some(Score::Centipawns(best)) = lines.first().map(|line| line.score) else {
            return Vec::new();
        };
        let is_close = |line: &&Line| match line.score {
            Score::Centipawns(score) => score >= best - self.margin,
            Score::Mate(_) => false,
        };
        lines.iter().filter(is_close).collect()
    }
}
