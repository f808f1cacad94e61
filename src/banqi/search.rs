//! Negamax with alpha-beta. A score is the expected result, so scores can be averaged.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use arrayvec::ArrayVec;

use super::board::{Board, Move, Moves, neighbours};
use super::endings::prober::Prober;
use super::evaluation::{Evaluator, SURE};
use super::men::KINDS;
use super::table::{Entry, Table};
use crate::hash::mix64;

/// The score of a game that is won now. Each ply to the end takes one off.
pub const WON: i32 = 24_000;
pub const SURELY_WON: i32 = WON - 500;
pub const MAX_PLY: i32 = 100;
const NODES_BETWEEN_CHECKS: u64 = 256;
/// With more men face down, a pass stands in for the flips below the root.
pub const FEW_HIDDEN: u32 = 2;
/// What a quiet ply is taken to change at the most.
const SWING: i32 = SURE / 12;

/// The time or the nodes are used up.
#[derive(Debug)]
pub struct Halt;

/// The scores that matter lie between these two.
pub type Window = (i32, i32);

/// What lasts from one move to the next.
pub struct Memory {
    pub evaluator: Evaluator,
    pub table: Table,
    pub endings: Prober,
    /// By man and target, how often a step has been the best.
    pub history: [[i32; 32]; 2 * KINDS],
}

pub struct Search<'a> {
    pub memory: &'a mut Memory,
    pub quiet_plies: u32,
    /// The positions that it would be a draw to meet again: from the game, and then from the path.
    pub path: Vec<u64>,
    /// Without it, the value is just that of plain expectimax.
    pub is_selective: bool,
    pub nodes: u64,
    pub max_nodes: u64,
    pub deadline: Option<Instant>,
    pub stop: &'a AtomicBool,
}

/// A win is stored by its distance from the position, not from the root.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() >= SURELY_WON {
        score + score.signum() * plies
    } else {
        score
    }
}

impl Search<'_> {
    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Halt> {
        self.nodes += 1;
        let is_late =
            || self.stop.load(Relaxed) || self.deadline.is_some_and(|end| Instant::now() >= end);
        if self.nodes > self.max_nodes
            || (self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) && is_late())
        {
            Err(Halt)
        } else {
            Ok(())
        }
    }

    /// A lead fades as the draw comes near.
    #[inline]
    pub fn guess(&mut self, board: &Board) -> i32 {
        let late = (2.0 * board.clock as f32 / self.quiet_plies as f32 - 1.0).max(0.0);
        (self.memory.evaluator.result(board) * SURE as f32 * (1.0 - late / 2.0)) as i32
    }

    /// Captures by what they gain, and then steps by their history.
    #[inline(always)]
    fn ranks(&mut self, board: &Board, moves: &Moves, first: Move) -> ArrayVec<i32, 104> {
        let worth = &self.memory.evaluator.force(board).worth;
        let rank = |&played: &Move| match board.man(played.from) {
            _ if played == first => i32::MAX,
            man if board.is_capture(played) => {
                (1 << 28)
                    + (256.0 * worth[board.man(played.to)] - worth[man]).clamp(-1e8, 1e8) as i32
            }
            man => self.memory.history[man][usize::from(played.to)],
        };
        moves.iter().map(rank).collect()
    }

    #[inline(always)]
    fn take_best(moves: &mut Moves, ranks: &mut ArrayVec<i32, 104>) -> Option<Move> {
        let best = (0..ranks.len()).max_by_key(|&index| ranks[index])?;
        ranks.swap_remove(best);
        Some(moves.swap_remove(best))
    }

    /// Plays out the captures.
    fn settle(&mut self, board: &Board, (mut alpha, beta): Window, ply: i32) -> Result<i32, Halt> {
        let mut moves = Moves::new();
        board.add_captures(&mut moves);
        if moves.is_empty()
            && board.hidden == 0
            && neighbours(board.sides[board.turn]) & !board.occupied() == 0
        {
            return Ok(ply - WON);
        }
        let mut best = self.guess(board);
        if best >= beta || moves.is_empty() {
            return Ok(best);
        }
        let mut ranks = self.ranks(board, &moves, Move::default());
        while let Some(capture) = Search::take_best(&mut moves, &mut ranks).filter(|_| best < beta)
        {
            alpha = alpha.max(best);
            best = best.max(-self.value(&board.after(capture), 0, (-beta, -alpha), ply + 1)?);
        }
        Ok(best)
    }

    /// The score if the rules or the tables give it.
    #[inline(always)]
    fn known(&mut self, board: &Board, ply: i32) -> Option<i32> {
        if board.clock >= self.quiet_plies {
            return Some(if board.moves().is_empty() {
                ply - WON
            } else {
                0
            });
        } else if board.clock >= 4
            && self
                .path
                .iter()
                .rev()
                .take(board.clock as usize)
                .any(|&key| key == board.key())
        {
            return Some(0);
        }
        let value = self.memory.endings.value(board)?;
        // A draw keeps a trace of the lead, since the other player may yet go wrong.
        let Some(plies) = value.plies() else {
            return Some(self.guess(board) / 16);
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
    pub fn value(
        &mut self,
        board: &Board,
        depth: i32,
        window: Window,
        ply: i32,
    ) -> Result<i32, Halt> {
        self.count_node()?;
        if let Some(score) = self.known(board, ply) {
            return Ok(score);
        } else if depth <= 0 || ply >= MAX_PLY {
            return self.settle(board, window, ply);
        }
        let (key, (alpha, beta)) = (self.key(board), window);
        let entry = self.memory.table.get(key).unwrap_or_default();
        if i32::from(entry.depth) == depth || (self.is_selective && i32::from(entry.depth) > depth)
        {
            let [lower, upper] =
                [entry.lower, entry.upper].map(|bound| shifted(bound.into(), -ply));
            if lower >= beta || upper <= alpha || lower == upper {
                return Ok(if lower >= beta { lower } else { upper });
            }
        }
        if self.is_selective && beta == alpha + 1 && beta.abs() < SURE {
            let guess = self.guess(board);
            if depth <= 2 && guess - SWING * depth >= beta {
                return Ok(guess - SWING * depth);
            }
            // Who can flip is never in zugzwang, so a short search after a pass will do.
            if depth >= 3 && guess >= beta && board.hidden.count_ones() > FEW_HIDDEN {
                let score = self.pass(board, depth - 3, window, ply)?;
                if score >= beta {
                    return Ok(score.min(SURE));
                }
            }
        }
        self.path.push(board.key());
        let found = self.best_move(board, depth, window, ply, entry.best);
        self.path.pop();
        let (score, best) = found?;
        let stored = shifted(score, ply) as i16;
        let (lower, upper) = (
            if score > alpha { stored } else { i16::MIN },
            if score < beta { stored } else { i16::MAX },
        );
        let table = &mut self.memory.table;
        table.put(Entry {
            key,
            lower,
            upper,
            best,
            depth: depth as u8,
            era: table.era,
        });
        Ok(score)
    }

    /// The clock is part of a position once it has begun to matter.
    #[inline(always)]
    pub fn key(&self, board: &Board) -> u64 {
        let stage = if !self.is_selective {
            board.clock
        } else if 2 * board.clock > self.quiet_plies {
            board.clock / 4
        } else {
            0
        };
        board.key() ^ mix64(stage.into())
    }

    /// The score after a flip that changes nothing.
    pub fn pass(
        &mut self,
        board: &Board,
        depth: i32,
        (alpha, beta): Window,
        ply: i32,
    ) -> Result<i32, Halt> {
        let mut next = board.passed();
        next.clock = 0;
        Ok(-self.value(&next, depth, (-beta, -alpha), ply + 1)?)
    }

    /// The score of a step or a jump that is expected to be no better than `alpha`.
    #[inline]
    pub fn later_move(
        &mut self,
        next: &Board,
        depth: i32,
        reduction: i32,
        (alpha, beta): Window,
        ply: i32,
    ) -> Result<i32, Halt> {
        let mut score = -self.value(next, depth - reduction, (-alpha - 1, -alpha), ply + 1)?;
        if score > alpha && reduction > 0 {
            score = -self.value(next, depth, (-alpha - 1, -alpha), ply + 1)?;
        }
        Ok(if score > alpha && score < beta {
            -self.value(next, depth, (-beta, -alpha), ply + 1)?
        } else {
            score
        })
    }

    /// A late step that meets no enemy is searched less deeply at first.
    #[inline(always)]
    pub fn reduction(&self, board: &Board, played: Move, depth: i32, tried: i32) -> i32 {
        if !self.is_selective || depth < 3 || tried < 2 || board.is_capture(played) {
            return 0;
        }
        let prey = board.prey(board.turn)[board.man(played.from) % KINDS];
        i32::from(neighbours(1 << played.to) & prey == 0)
            + i32::from(tried >= 5 && depth >= 5)
            + i32::from(tried >= 3 && depth >= 9)
    }

    fn best_move(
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
        let (mut ranks, mut best, mut tried) = (
            self.ranks(board, &moves, first),
            (ply - WON, first),
            Moves::new(),
        );
        while let Some(played) = Search::take_best(&mut moves, &mut ranks) {
            let next = board.after(played);
            let score = match tried.len() as i32 {
                0 => -self.value(&next, depth - 1, (-beta, -alpha), ply + 1)?,
                count => self.later_move(
                    &next,
                    depth - 1,
                    self.reduction(board, played, depth, count),
                    (alpha, beta),
                    ply,
                )?,
            };
            best = (
                best.0.max(score),
                if score > alpha { played } else { best.1 },
            );
            alpha = alpha.max(score);
            if alpha >= beta {
                if !board.is_capture(played) {
                    tried
                        .iter()
                        .for_each(|&failed| self.credit(board, failed, -depth * depth));
                    self.credit(board, played, depth * depth);
                }
                return Ok(best);
            }
            tried.push(played);
        }
        if board.hidden == 0 {
            return Ok(best);
        }
        let flip = match self.is_selective && board.hidden.count_ones() > FEW_HIDDEN {
            true => (
                self.pass(board, depth - 2, (alpha, beta), ply)?
                    .clamp(-SURE, SURE),
                Move::default(),
            ),
            false => self.best_flip(
                board,
                depth - 1 - i32::from(self.is_selective && board.hidden.count_ones() > 1),
                (alpha, beta),
                ply,
            )?,
        };
        Ok((
            best.0.max(flip.0),
            if flip.0 > alpha { flip.1 } else { best.1 },
        ))
    }

    #[inline(always)]
    fn credit(&mut self, board: &Board, played: Move, amount: i32) {
        let (count, amount) = (
            &mut self.memory.history[board.man(played.from)][usize::from(played.to)],
            16 * amount.clamp(-256, 256),
        );
        *count += amount - *count * amount.abs() / (1 << 14);
    }
}
