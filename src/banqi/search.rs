//! Negamax with alpha-beta, as a principal variation search with a transposition table, quiescence
//! search, null-move and futility pruning, and late move reductions.
//!
//! A score is the expected result, so the scores of a flip can be averaged. `flips.rs` does that.

use std::sync::atomic::AtomicBool;

use arrayvec::ArrayVec;
use web_time::Instant;

use super::board::{Board, MAX_MOVES, Move, Moves, neighbours};
use super::endings::prober::Prober;
use super::evaluation::{Evaluator, SURE};
use super::men::KINDS;
use super::table::{Entry, Table};
use crate::hash::mix64;
use crate::interrupt;

/// The score of a game that is won now. Each ply to the end takes one off.
pub const WON: i32 = 24_000;
pub const SURELY_WON: i32 = WON - 500;
pub const MAX_PLY: i32 = 100;
const NODES_BETWEEN_CHECKS: u64 = 256;
/// With more men face down, a pass stands in for the flips below the root.
pub const FEW_HIDDEN: u32 = 2;
/// What a quiet ply is taken to change at the most.
const FUTILITY_MARGIN: i32 = SURE / 12;

/// It puts every capture before every step.
const CAPTURE_BONUS: i32 = 1 << 28;
/// History scores stay within this.
const MAX_HISTORY: i32 = 1 << 14;
/// A position cannot recur in fewer plies.
const SHORTEST_CYCLE: u32 = 4;

/// The time or the nodes are used up.
#[derive(Debug)]
pub struct Halt;

/// Alpha and beta: the scores that matter lie between these two.
pub type Window = (i32, i32);

/// What lasts from one move to the next.
pub struct Memory {
    pub evaluator: Evaluator,
    pub table: Table,
    pub endings: Prober,
    /// By man and target, how often a step has been the best.
    pub history: [[i32; 32]; 2 * KINDS],
}

/// The search for one move.
pub struct Search<'a> {
    pub memory: &'a mut Memory,
    /// So many plies with no capture or flip draw.
    pub quiet_plies: u32,
    /// The positions that it would be a draw to meet again: from the game, and then from the path.
    pub path: Vec<u64>,
    /// Whether it prunes and reduces. If not, the value is just that of plain expectimax.
    pub is_selective: bool,
    pub nodes: u64,
    pub max_nodes: u64,
    pub deadline: Option<Instant>,
    pub stop: &'a AtomicBool,
}

/// Makes a win or a loss so many plies nearer. The table stores its distance from the position, and
/// the search its distance from the root.
fn adjust_win_score(score: i32, plies: i32) -> i32 {
    if score.abs() >= SURELY_WON {
        score + score.signum() * plies
    } else {
        score
    }
}

impl Search<'_> {
    /// Counts a node, and halts if a limit has been reached.
    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Halt> {
        self.nodes += 1;
        let is_late = || {
            interrupt::is_raised(self.stop)
                || self.deadline.is_some_and(|end| Instant::now() >= end)
        };
        if self.nodes > self.max_nodes
            || (self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) && is_late())
        {
            Err(Halt)
        } else {
            Ok(())
        }
    }

    /// The static score for the side to move. A lead fades as the draw by the clock comes near.
    #[inline]
    pub fn evaluate(&mut self, board: &Board) -> i32 {
        let lateness = (2.0 * board.clock as f32 / self.quiet_plies as f32 - 1.0).max(0.0);
        (self.memory.evaluator.result(board) * SURE as f32 * (1.0 - lateness / 2.0)) as i32
    }

    /// A number to order each move by: `first`, then captures by what they gain, then steps by
    /// their history.
    #[inline(always)]
    fn move_scores(
        &mut self,
        board: &Board,
        moves: &Moves,
        first: Move,
    ) -> ArrayVec<i32, MAX_MOVES> {
        let worth = &self.memory.evaluator.material(board).worth;
        let rank = |&played: &Move| match board.man(played.from) {
            _ if played == first => i32::MAX,
            man if board.is_capture(played) => {
                CAPTURE_BONUS
                    + (256.0 * worth[board.man(played.to)] - worth[man]).clamp(-1e8, 1e8) as i32
            }
            man => self.memory.history[man][usize::from(played.to)],
        };
        moves.iter().map(rank).collect()
    }

    /// Removes and returns the move with the highest number.
    #[inline(always)]
    fn take_best(moves: &mut Moves, move_scores: &mut ArrayVec<i32, MAX_MOVES>) -> Option<Move> {
        let best = (0..move_scores.len()).max_by_key(|&index| move_scores[index])?;
        move_scores.swap_remove(best);
        Some(moves.swap_remove(best))
    }

    /// Searches only captures, until the position is quiet.
    fn quiescence(
        &mut self,
        board: &Board,
        (mut alpha, beta): Window,
        ply: i32,
    ) -> Result<i32, Halt> {
        let mut moves = Moves::new();
        board.add_captures(&mut moves);
        if moves.is_empty()
            && board.hidden == 0
            && neighbours(board.sides[board.turn]) & !board.occupied() == 0
        {
            return Ok(ply - WON);
        }
        let mut best = self.evaluate(board);
        if best >= beta || moves.is_empty() {
            return Ok(best);
        }
        let mut move_scores = self.move_scores(board, &moves, Move::default());
        while let Some(capture) =
            Search::take_best(&mut moves, &mut move_scores).filter(|_| best < beta)
        {
            alpha = alpha.max(best);
            best = best.max(-self.negamax(&board.after(capture), 0, (-beta, -alpha), ply + 1)?);
        }
        Ok(best)
    }

    /// The score if the rules or the tables give it.
    #[inline(always)]
    fn score_without_search(&mut self, board: &Board, ply: i32) -> Option<i32> {
        if board.clock >= self.quiet_plies {
            return Some(if board.moves().is_empty() {
                ply - WON
            } else {
                0
            });
        }
        let mut since_last_progress = self.path.iter().rev().take(board.clock as usize);
        if board.clock >= SHORTEST_CYCLE && since_last_progress.any(|&key| key == board.key()) {
            return Some(0);
        }
        let value = self.memory.endings.value(board)?;
        // A draw keeps a trace of the lead, since the other player may yet go wrong.
        let Some(plies) = value.plies() else {
            return Some(self.evaluate(board) / 16);
        };
        let is_in_time = board.clock + u32::from(plies) <= self.quiet_plies;
        let score = if is_in_time {
            WON - ply - i32::from(plies)
        } else {
            SURE - SURE / 256 * i32::from(plies.min(128)) / 2
        };
        Some(if value.is_win() { score } else { -score })
    }

    /// The score for the side to move. Outside the window it is only a bound.
    pub fn negamax(
        &mut self,
        board: &Board,
        depth: i32,
        window: Window,
        ply: i32,
    ) -> Result<i32, Halt> {
        self.count_node()?;
        if let Some(score) = self.score_without_search(board, ply) {
            return Ok(score);
        } else if depth <= 0 || ply >= MAX_PLY {
            return self.quiescence(board, window, ply);
        }
        let key = self.table_key(board);
        let (alpha, beta) = window;
        let entry = self.memory.table.get(key).unwrap_or_default();
        if i32::from(entry.depth) == depth || (self.is_selective && i32::from(entry.depth) > depth)
        {
            let [lower, upper] =
                [entry.lower, entry.upper].map(|bound| adjust_win_score(bound.into(), -ply));
            if lower >= beta || upper <= alpha || lower == upper {
                return Ok(if lower >= beta { lower } else { upper });
            }
        }
        if self.is_selective && beta == alpha + 1 && beta.abs() < SURE {
            let static_score = self.evaluate(board);
            // Reverse futility pruning.
            if depth <= 2 && static_score - FUTILITY_MARGIN * depth >= beta {
                return Ok(static_score - FUTILITY_MARGIN * depth);
            }
            // Null-move pruning. A side that can flip is never in zugzwang.
            if depth >= 3 && static_score >= beta && board.hidden.count_ones() > FEW_HIDDEN {
                let score = self.search_null_move(board, depth - 3, window, ply)?;
                if score >= beta {
                    return Ok(score.min(SURE));
                }
            }
        }
        self.path.push(board.key());
        let found = self.search_moves(board, depth, window, ply, entry.best);
        self.path.pop();
        let (score, best) = found?;
        let stored = adjust_win_score(score, ply) as i16;
        let lower = if score > alpha { stored } else { i16::MIN };
        let upper = if score < beta { stored } else { i16::MAX };
        let table = &mut self.memory.table;
        table.put(Entry {
            key,
            lower,
            upper,
            best,
            depth: depth as u8,
            generation: table.generation,
        });
        Ok(score)
    }

    /// The hash under which a position is stored. The clock is part of it once it has begun to
    /// matter.
    #[inline(always)]
    pub fn table_key(&self, board: &Board) -> u64 {
        let stage = if !self.is_selective {
            board.clock
        } else if 2 * board.clock > self.quiet_plies {
            board.clock / 4
        } else {
            0
        };
        board.key() ^ mix64(stage.into())
    }

    /// The score after a pass, which stands for a flip that changes nothing.
    pub fn search_null_move(
        &mut self,
        board: &Board,
        depth: i32,
        (alpha, beta): Window,
        ply: i32,
    ) -> Result<i32, Halt> {
        let mut next = board.passed();
        next.clock = 0;
        Ok(-self.negamax(&next, depth, (-beta, -alpha), ply + 1)?)
    }

    /// The score of a move that is expected to be no better than `alpha`. It is first tested with a
    /// null window and less depth, and searched again if it proves better.
    #[inline]
    pub fn later_move(
        &mut self,
        next: &Board,
        depth: i32,
        reduction: i32,
        (alpha, beta): Window,
        ply: i32,
    ) -> Result<i32, Halt> {
        let mut score = -self.negamax(next, depth - reduction, (-alpha - 1, -alpha), ply + 1)?;
        if score > alpha && reduction > 0 {
            score = -self.negamax(next, depth, (-alpha - 1, -alpha), ply + 1)?;
        }
        Ok(if score > alpha && score < beta {
            -self.negamax(next, depth, (-beta, -alpha), ply + 1)?
        } else {
            score
        })
    }

    /// By how many plies a step is reduced when so many moves have been `tried` before it.
    #[inline(always)]
    pub fn reduction(&self, board: &Board, played: Move, depth: i32, tried: i32) -> i32 {
        if !self.is_selective || depth < 3 || tried < 2 || board.is_capture(played) {
            return 0;
        }
        let prey = board.prey(board.turn)[board.man(played.from) % KINDS];
        let threatens_nothing = neighbours(1 << played.to) & prey == 0;
        i32::from(threatens_nothing)
            + i32::from(tried >= 5 && depth >= 5)
            + i32::from(tried >= 3 && depth >= 9)
    }

    /// Searches the captures and steps, `first` before the others, and then the flips. It returns
    /// the best score with its move.
    fn search_moves(
        &mut self,
        board: &Board,
        depth: i32,
        (mut alpha, beta): Window,
        ply: i32,
        first: Move,
    ) -> Result<(i32, Move), Halt> {
        let mut moves = Moves::new();
        board.add_captures(&mut moves);
        board.add_steps(&mut moves);
        let mut move_scores = self.move_scores(board, &moves, first);
        let mut best_score = ply - WON;
        let mut best_move = first;
        let mut tried = Moves::new();
        while let Some(played) = Search::take_best(&mut moves, &mut move_scores) {
            let next = board.after(played);
            let score = if tried.is_empty() {
                -self.negamax(&next, depth - 1, (-beta, -alpha), ply + 1)?
            } else {
                let reduction = self.reduction(board, played, depth, tried.len() as i32);
                self.later_move(&next, depth - 1, reduction, (alpha, beta), ply)?
            };
            best_score = best_score.max(score);
            if score > alpha {
                best_move = played;
                alpha = score;
            }
            if alpha >= beta {
                if !board.is_capture(played) {
                    for &failed in &tried {
                        self.update_history(board, failed, -depth * depth);
                    }
                    self.update_history(board, played, depth * depth);
                }
                return Ok((best_score, best_move));
            }
            tried.push(played);
        }
        let hidden_count = board.hidden.count_ones();
        if hidden_count == 0 {
            return Ok((best_score, best_move));
        }
        let (flip_score, flip) = if self.is_selective && hidden_count > FEW_HIDDEN {
            let score = self.search_null_move(board, depth - 2, (alpha, beta), ply)?;
            (score.clamp(-SURE, SURE), Move::default())
        } else {
            let reduction = i32::from(self.is_selective && hidden_count > 1);
            self.best_flip(board, depth - 1 - reduction, (alpha, beta), ply)?
        };
        if flip_score > alpha {
            best_move = flip;
        }
        Ok((best_score.max(flip_score), best_move))
    }

    /// Adds a bonus to a step's history. The nearer that is to its limit, the less it moves.
    #[inline(always)]
    fn update_history(&mut self, board: &Board, played: Move, bonus: i32) {
        let history = &mut self.memory.history[board.man(played.from)][usize::from(played.to)];
        let bonus = 16 * bonus.clamp(-256, 256);
        *history += bonus - *history * bonus.abs() / MAX_HISTORY;
    }
}
