//! Chooses a move by iterative deepening.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use web_time::Instant;

use super::board::{Board, Move};
use super::endings::prober::Prober;
use super::evaluation::{Evaluator, SURE};
use super::game::Game;
use super::position::Position;
use super::search::{FEW_HIDDEN, Halt, MAX_PLY, Memory, SURELY_WON, Search, WON};
use super::table::Table;
use super::values::Values;

/// The tenths of the full depth to which many flips are searched.
const FLIP_TENTHS: i32 = 4;

const MAX_LINE_PLIES: usize = 12;

/// When to stop thinking. By default only the flag stops it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SearchParams {
    /// The time for this move. With it, endgame tables are fetched by another thread, and not waited for.
    pub time: Option<Duration>,
    /// The most positions to search.
    pub nodes: Option<u64>,
    /// The most plies to search.
    pub depth: Option<u32>,
    /// Raise it to get the best move so far.
    pub stop: Arc<AtomicBool>,
    /// Whether to do without endgame tables.
    pub shuns_tables: bool,
}

impl SearchParams {
    /// Parameters for so much time, or with no limit of time.
    pub fn new(time: Option<Duration>) -> SearchParams {
        SearchParams {
            time,
            ..SearchParams::default()
        }
    }
}

/// The best move so far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// That move, and the expected play up to the next flip.
    pub line: Vec<Move>,
    /// The expected result for the side to move, from -1 to 1.
    pub result: f32,
    /// The plies to the end of the game, if that is foreseen.
    pub plies: Option<u32>,
    /// The plies searched.
    pub depth: u32,
    /// The positions searched.
    pub nodes: u64,
}

/// The player. It sees only a [`Game`], which does not hold the deal.
pub struct Engine(pub(super) Memory);

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}

impl Engine {
    /// An engine that evaluates with these values. It takes 16 MiB.
    pub fn new(values: Values) -> Engine {
        Engine(Memory {
            evaluator: Evaluator::new(values),
            table: Table::new(),
            endings: Prober::default(),
            history: Default::default(),
        })
    }

    /// The expected result for the side to move, from -1 to 1, without any search.
    pub fn glance(&mut self, position: &Position) -> f32 {
        self.0.evaluator.result(&position.board)
    }

    /// Searches for the best move. It is `None` if there is no legal move. `on_depth` is told of
    /// each depth that is finished.
    pub fn choose(
        &mut self,
        game: &Game,
        params: &SearchParams,
        on_depth: &mut dyn FnMut(&Choice),
    ) -> Option<Choice> {
        let board = &game.position().board;
        let start = Instant::now();
        let mut moves = board.moves().to_vec();
        self.0.table.generation = self.0.table.generation.wrapping_add(1);
        self.0.endings.begin(
            board,
            !params.shuns_tables,
            params.time.is_none().then_some(&params.stop),
        );
        let plies_left = game.quiet_plies.saturating_sub(board.clock);
        let table_value = self.0.endings.keep_best(board, plies_left, &mut moves);
        let mut search = self.search(game, params);
        // What is left over covers a busy machine.
        search.deadline = params
            .time
            .and_then(|time| start.checked_add(time - (time / 16).min(Duration::from_millis(30))));
        let mut choice = Choice {
            line: vec![*moves.first()?],
            result: 0.0,
            plies: None,
            depth: 0,
            nodes: 0,
        };
        for depth in 1..=params.depth.unwrap_or(u32::MAX).min(MAX_PLY as u32 - 20) {
            let mut best = None;
            let is_complete = search
                .search_root(board, &mut moves, depth as i32, &mut best)
                .is_ok();
            choice.nodes = search.nodes;
            let Some(score) = best else { break };
            choice.line = search.principal_variation(board, moves[0]);
            choice.depth = depth;
            choice.result = (score as f32 / SURE as f32).clamp(-1.0, 1.0);
            choice.plies = (score.abs() >= SURELY_WON).then(|| (WON - score.abs()) as u32);
            if let Some(value) = table_value
                && value
                    .plies()
                    .is_some_and(|plies| u32::from(plies) <= plies_left)
            {
                choice.result = value.merit().signum() as f32;
                choice.plies = value.plies().map(u32::from);
            }
            on_depth(&choice);
            let is_decided = choice.plies.is_some_and(|plies| plies + 4 < depth);
            let is_forced = moves.len() == 1 && params.time.is_some();
            if !is_complete || is_decided || is_forced {
                break;
            }
        }
        Some(choice)
    }

    /// A new search of this game, with no deadline yet.
    pub(super) fn search<'a>(&'a mut self, game: &Game, params: &'a SearchParams) -> Search<'a> {
        // To come back to a position gains nothing, even where it is not yet a draw.
        let path = game
            .past
            .iter()
            .copied()
            .chain([game.position().board.key()])
            .collect();
        let max_nodes = params.nodes.unwrap_or(u64::MAX);
        let quiet_plies = game.quiet_plies.max(1);
        Search {
            memory: &mut self.0,
            quiet_plies,
            path,
            is_selective: true,
            nodes: 0,
            max_nodes,
            deadline: None,
            stop: &params.stop,
        }
    }
}

impl Search<'_> {
    /// Puts the best move first, and its score in `best`, as far as the time allows.
    fn search_root(
        &mut self,
        board: &Board,
        moves: &mut [Move],
        depth: i32,
        best: &mut Option<i32>,
    ) -> Result<(), Halt> {
        let flip_depth = if board.hidden.count_ones() > FEW_HIDDEN {
            depth * FLIP_TENTHS / 10
        } else {
            depth - 1
        };
        let mut horizon_penalty = None;
        for index in 0..moves.len() {
            let played = moves[index];
            let alpha = best.unwrap_or(-WON);
            let score = if played.is_flip() {
                let horizon_penalty = match horizon_penalty {
                    Some(known) => known,
                    None => *horizon_penalty.insert(self.flip_horizon_penalty(
                        board,
                        flip_depth,
                        depth - 1,
                    )?),
                };
                let flip_alpha = (alpha - horizon_penalty).clamp(-WON, WON - 1);
                let score = self.search_flip(board, played.to, flip_depth, (flip_alpha, WON), 0)?;
                if score.abs() < SURELY_WON {
                    (score + horizon_penalty).max(-SURE)
                } else {
                    score
                }
            } else if index == 0 {
                -self.negamax(&board.after(played), depth - 1, (-WON, WON), 1)?
            } else {
                self.later_move(&board.after(played), depth - 1, 0, (alpha, WON), 0)?
            };
            if best.is_none() || score > alpha {
                *best = Some(score);
                moves[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// What a flip is charged, as 0 or less. Flips are too many to search deeply, and must not seem
    /// to escape a loss that they only put out of sight. So they are charged what a pass loses
    /// between their depth and the full one.
    fn flip_horizon_penalty(
        &mut self,
        board: &Board,
        flip_depth: i32,
        depth: i32,
    ) -> Result<i32, Halt> {
        if flip_depth >= depth {
            return Ok(0);
        }
        // The table would answer the short search with the long one's score, so that has keys of its own.
        let mut rekeyed = *board;
        rekeyed.material_key = rekeyed.material_key.wrapping_add(flip_depth as u64 + 1);
        let shallow_score = self.search_null_move(&rekeyed, flip_depth, (-WON, WON), 0)?;
        Ok((self.search_null_move(board, depth, (-WON, WON), 0)? - shallow_score).min(0))
    }

    /// The expected play after `first`, as far as the table has it, up to the next flip.
    fn principal_variation(&self, board: &Board, first: Move) -> Vec<Move> {
        let mut line = vec![first];
        let mut board = *board;
        while let Some(&last) = line
            .last()
            .filter(|last| !last.is_flip() && line.len() < MAX_LINE_PLIES)
        {
            board = board.after(last);
            let entry = self.memory.table.get(self.table_key(&board));
            let Some(next) = entry
                .map(|entry| entry.best)
                .filter(|next| !next.is_flip() && board.moves().contains(next))
            else {
                break;
            };
            line.push(next);
        }
        line
    }
}
