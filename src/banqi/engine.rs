//! Chooses a move by iterative deepening.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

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
    /// For so much time, or with no limit of time.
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
    /// It takes 16 MiB.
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

    /// `None` if there is no legal move. `hear` is told of each depth that is finished.
    pub fn choose(
        &mut self,
        game: &Game,
        order: &SearchParams,
        hear: &mut dyn FnMut(&Choice),
    ) -> Option<Choice> {
        let (board, start) = (&game.position().board, Instant::now());
        let mut moves = board.moves().to_vec();
        self.0.table.era = self.0.table.era.wrapping_add(1);
        self.0.endings.begin(
            board,
            !order.shuns_tables,
            order.time.is_none().then_some(&order.stop),
        );
        let plies_left = game.quiet_plies.saturating_sub(board.clock);
        let verdict = self.0.endings.keep_best(board, plies_left, &mut moves);
        let mut search = self.search(game, order);
        // What is left over covers a busy machine.
        search.deadline = order
            .time
            .and_then(|time| start.checked_add(time - (time / 16).min(Duration::from_millis(30))));
        let mut choice = Choice {
            line: vec![*moves.first()?],
            result: 0.0,
            plies: None,
            depth: 0,
            nodes: 0,
        };
        for depth in 1..=order.depth.unwrap_or(u32::MAX).min(MAX_PLY as u32 - 20) {
            let mut best = None;
            let is_whole = search
                .root(board, &mut moves, depth as i32, &mut best)
                .is_ok();
            choice.nodes = search.nodes;
            let Some(score) = best else { break };
            (choice.line, choice.depth) = (search.line(board, moves[0]), depth);
            choice.result = (score as f32 / SURE as f32).clamp(-1.0, 1.0);
            choice.plies = (score.abs() >= SURELY_WON).then(|| (WON - score.abs()) as u32);
            if let Some(value) = verdict.filter(|value| {
                value
                    .plies()
                    .is_some_and(|plies| u32::from(plies) <= plies_left)
            }) {
                (choice.result, choice.plies) =
                    (value.merit().signum() as f32, value.plies().map(u32::from));
            }
            hear(&choice);
            if !is_whole
                || choice.plies.is_some_and(|plies| plies + 4 < depth)
                || (moves.len() == 1 && order.time.is_some())
            {
                break;
            }
        }
        Some(choice)
    }

    pub(super) fn search<'a>(&'a mut self, game: &Game, order: &'a SearchParams) -> Search<'a> {
        // To come back to a position gains nothing, even where it is not yet a draw.
        let path = game
            .past
            .iter()
            .copied()
            .chain([game.position().board.key()])
            .collect();
        let (max_nodes, quiet_plies) = (order.nodes.unwrap_or(u64::MAX), game.quiet_plies.max(1));
        Search {
            memory: &mut self.0,
            quiet_plies,
            path,
            is_selective: true,
            nodes: 0,
            max_nodes,
            deadline: None,
            stop: &order.stop,
        }
    }
}

impl Search<'_> {
    /// Puts the best move first, and its score in `best`, as far as the time allows.
    fn root(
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
        let mut unseen = None;
        for index in 0..moves.len() {
            let (played, alpha) = (moves[index], best.unwrap_or(-WON));
            let score = if played.is_flip() {
                let unseen = match unseen {
                    Some(known) => known,
                    None => *unseen.insert(self.beyond_flips(board, flip_depth, depth - 1)?),
                };
                let score = self.flip(
                    board,
                    played.to,
                    flip_depth,
                    ((alpha - unseen).clamp(-WON, WON - 1), WON),
                    0,
                )?;
                if score.abs() < SURELY_WON {
                    (score + unseen).max(-SURE)
                } else {
                    score
                }
            } else if index == 0 {
                -self.value(&board.after(played), depth - 1, (-WON, WON), 1)?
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

    /// Flips are too many to search deeply, and must not seem to escape a loss that they only put
    /// out of sight. So they are charged what a pass loses between their depth and the full one.
    fn beyond_flips(&mut self, board: &Board, flip_depth: i32, depth: i32) -> Result<i32, Halt> {
        if flip_depth >= depth {
            return Ok(0);
        }
        // The table would answer the short search with the long one's score, so that has keys of its own.
        let mut twin = *board;
        twin.force = twin.force.wrapping_add(flip_depth as u64 + 1);
        let near = self.pass(&twin, flip_depth, (-WON, WON), 0)?;
        Ok((self.pass(board, depth, (-WON, WON), 0)? - near).min(0))
    }

    fn line(&self, board: &Board, first: Move) -> Vec<Move> {
        let (mut line, mut board) = (vec![first], *board);
        while let Some(&last) = line
            .last()
            .filter(|last| !last.is_flip() && line.len() < 12)
        {
            board = board.after(last);
            let entry = self.memory.table.get(self.key(&board));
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
