//! Negamax with alpha-beta, as a principal variation search with a transposition table, late move
//! reductions and quiescence search.
//!
//! A function returns `None` when a limit has been reached.

use std::sync::atomic::AtomicBool;

use shakmaty::{Chess, Move, MoveList, Position};
use web_time::Instant;

use super::evaluation::PieceSquares;
use super::table::{Entry, Table};
use crate::engine::assessment::Score;
use crate::interrupt;
use crate::task::notation;
use crate::task::position::hash;

pub const MAX_DEPTH: i32 = 60;
const MAX_PLY: usize = 100;
const MATE: i32 = 30_000;
/// Scores beyond this are mates.
const DECIDED: i32 = MATE - 2 * MAX_PLY as i32;

pub struct Limits<'a> {
    pub deadline: Option<Instant>,
    pub nodes: u64,
    pub stop: &'a AtomicBool,
}

/// A score, with the line that leads to it.
pub struct Variation {
    pub score: i32,
    pub moves: Vec<Move>,
}

impl Variation {
    /// The moves to mate, negative where the side to move is the one mated.
    pub fn mate(&self) -> Option<i32> {
        (self.score.abs() > DECIDED)
            .then(|| self.score.signum() * (MATE - self.score.abs() + 1) / 2)
    }

    pub fn to_score(&self) -> Score {
        self.mate()
            .map_or(Score::Centipawns(self.score), Score::Mate)
    }
}

pub struct Search<'a> {
    tables: &'a PieceSquares,
    table: &'a mut Table,
    limits: Limits<'a>,
    /// The positions before the one being searched, those of the game included.
    path: Vec<u64>,
    /// How often each quiet move, by its squares, has refuted something.
    history: Vec<i32>,
    pub nodes: u64,
}

fn history_index(played: Move) -> usize {
    notation::origin(played) as usize * 64 + played.to() as usize
}

/// Makes a mate so many plies nearer. The table counts a mate from its own position, and the search
/// from the root.
fn adjust_mate_score(score: i32, plies: i32) -> i32 {
    if score.abs() > DECIDED {
        score + score.signum() * plies
    } else {
        score
    }
}

impl<'a> Search<'a> {
    /// A search from a position that came after the `earlier` ones.
    pub fn new(
        tables: &'a PieceSquares,
        table: &'a mut Table,
        limits: Limits<'a>,
        earlier: impl Iterator<Item = Chess>,
    ) -> Search<'a> {
        let path = earlier.map(|position| hash(&position)).collect();
        Search {
            tables,
            table,
            limits,
            path,
            history: vec![0; 64 * 64],
            nodes: 0,
        }
    }

    /// The best of these moves, the first of them tried first. `None` if a limit was reached.
    pub fn best_of(&mut self, position: &Chess, moves: &[Move], depth: i32) -> Option<Variation> {
        let best = self.search_moves(position, moves, depth, 0, -MATE, MATE)?;
        Some(best).filter(|best| !best.moves.is_empty())
    }

    /// The best of these moves in their order, with a cutoff at `beta`.
    fn search_moves(
        &mut self,
        position: &Chess,
        moves: &[Move],
        depth: i32,
        ply: usize,
        mut alpha: i32,
        beta: i32,
    ) -> Option<Variation> {
        let mut best = Variation {
            score: -MATE,
            moves: Vec::new(),
        };
        self.path.push(hash(position));
        for (index, &played) in moves.iter().enumerate() {
            let next = notation::after(position, played);
            let is_quiet = !played.is_capture() && !played.is_promotion();
            let mut reply = None;
            // A later move is first tested with a null window, and a late quiet one at less depth.
            if index > 0 {
                let is_reduced =
                    index > 3 && depth > 2 && is_quiet && !next.is_check() && !position.is_check();
                let test = self.negamax(
                    &next,
                    depth - 1 - i32::from(is_reduced),
                    ply + 1,
                    -alpha - 1,
                    -alpha,
                )?;
                reply = Some(test)
                    .filter(|test| -test.score <= alpha || (!is_reduced && beta == alpha + 1));
            }
            let mut reply =
                reply.or_else(|| self.negamax(&next, depth - 1, ply + 1, -beta, -alpha))?;
            if -reply.score > best.score {
                reply.moves.insert(0, played);
                best = Variation {
                    score: -reply.score,
                    ..reply
                };
                alpha = alpha.max(best.score);
            }
            if alpha >= beta {
                let count = &mut self.history[history_index(played)];
                *count = count.saturating_add(i32::from(is_quiet) * depth * depth);
                break;
            }
        }
        self.path.pop();
        Some(best)
    }

    /// The score of a position and its best line. Outside the window the score is only a bound.
    fn negamax(
        &mut self,
        position: &Chess,
        depth: i32,
        ply: usize,
        alpha: i32,
        beta: i32,
    ) -> Option<Variation> {
        let leaf = |score| {
            Some(Variation {
                score,
                moves: Vec::new(),
            })
        };
        let hash = hash(position);
        let repeats = self
            .path
            .iter()
            .rev()
            .take(position.halfmoves() as usize)
            .any(|&earlier| earlier == hash);
        let is_fifty_move_draw = position.halfmoves() >= 100 && !position.is_checkmate();
        if repeats || is_fifty_move_draw || position.is_insufficient_material() {
            return leaf(0);
        }
        let depth = depth + i32::from(position.is_check());
        if depth <= 0 || ply >= MAX_PLY {
            return leaf(self.quiesce(position, ply, alpha, beta)?);
        }
        self.count_node()?;
        let known = self.table.get(hash);
        if let Some(known) =
            known.filter(|known| i32::from(known.depth) >= depth && beta == alpha + 1)
        {
            let [lower, upper] = [known.lower, known.upper]
                .map(|score| adjust_mate_score(score.into(), -(ply as i32)));
            if lower >= beta || upper <= alpha {
                return leaf(if lower >= beta { lower } else { upper });
            }
        }
        let mut moves = position.legal_moves();
        if moves.is_empty() {
            return leaf(if position.is_check() {
                ply as i32 - MATE
            } else {
                0
            });
        }
        self.sort_moves(&mut moves, known.and_then(|known| known.best));
        let best = self.search_moves(position, &moves, depth, ply, alpha, beta)?;
        let score = adjust_mate_score(best.score, ply as i32) as i16;
        self.table.put(Entry {
            hash,
            best: best.moves.first().copied(),
            depth: depth as i8,
            lower: if best.score > alpha { score } else { i16::MIN },
            upper: if best.score < beta { score } else { i16::MAX },
        });
        Some(best)
    }

    /// Follows captures and promotions until the position is quiet.
    fn quiesce(&mut self, position: &Chess, ply: usize, alpha: i32, beta: i32) -> Option<i32> {
        self.count_node()?;
        let static_score = self.tables.evaluate(position).clamp(-DECIDED, DECIDED);
        let may_stand_pat = !position.is_check();
        if (may_stand_pat && static_score >= beta) || ply >= MAX_PLY {
            return Some(static_score);
        }
        let mut best = if may_stand_pat {
            static_score
        } else {
            ply as i32 - MATE
        };
        let mut moves = position.legal_moves();
        moves.retain(|played| !may_stand_pat || played.is_capture() || played.is_promotion());
        self.sort_moves(&mut moves, None);
        for played in moves {
            let next = notation::after(position, played);
            let score = -self.quiesce(&next, ply + 1, -beta, -alpha.max(best))?;
            best = best.max(score);
            if best >= beta {
                break;
            }
        }
        Some(best)
    }

    /// The best move that an earlier search found here.
    pub fn hash_move(&self, position: &Chess) -> Option<Move> {
        self.table.get(hash(position))?.best
    }

    /// Orders moves: `first`, then captures and promotions by MVV-LVA, then the others by history.
    pub fn sort_moves(&self, moves: &mut MoveList, first: Option<Move>) {
        moves.sort_unstable_by_key(|&played| {
            let gain: i32 = [played.capture(), played.promotion()]
                .into_iter()
                .flatten()
                .map(|role| self.tables.value(role))
                .sum();
            let merit = if gain > 0 {
                -(played.role() as i32)
            } else {
                self.history[history_index(played)]
            };
            std::cmp::Reverse((Some(played) == first, gain, merit))
        });
    }

    /// Counts a node, unless a limit has been reached.
    fn count_node(&mut self) -> Option<()> {
        let is_late = || {
            self.limits
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
        };
        let must_end = self.nodes >= self.limits.nodes
            || (self.nodes % 256 == 255 && (interrupt::is_raised(self.limits.stop) || is_late()));
        if must_end {
            return None;
        }
        self.nodes += 1;
        Some(())
    }
}
