//! Depth-first proof-number search, bounded by the number of moves left.
//!
//! It always works where a proof looks cheapest, which is where the defender has few moves.
//! The depth bound rules out cycles. Estimates only choose the order of work: a position counts
//! as won only when one attack, or every defence, has been proved.

use std::sync::atomic::Ordering::Relaxed;

use super::depth_first::{Child, Search};
use super::table::{Bounds, Estimate, Key};
use crate::error::Limit;
use crate::solver::board::movegen::Steps;
use crate::solver::board::{ATTACKER, Board, DEFENDER, Step};

const UNLIMITED: u32 = u32::MAX;
/// This close to mate the full-width prover is quicker.
const FULL_WIDTH_MOVES: u8 = 3;

// First guesses at the work in a new position, tuned on long mates.
const WORK_PER_POSITION: u32 = 4;
const WORK_PER_DEFENCE: u32 = 4;
const WORK_PER_FLIGHT: u32 = 8;
/// A threat of mate in one answers most defences at once.
const THREAT_DISCOUNT: u32 = 4;

#[derive(Clone, Copy)]
pub enum Verdict {
    /// The attacker mates within this many moves.
    Won(u8),
    Refuted,
    Open(Estimate),
}

/// The same two numbers as the chooser sees them, or back.
fn for_side<const SIDE: usize>(first: u32, second: u32) -> (u32, u32) {
    if SIDE == ATTACKER {
        (first, second)
    } else {
        (second, first)
    }
}

impl Search<'_> {
    /// The length of some mate within `moves`, with `SIDE` to move.
    pub fn prove<const SIDE: usize>(
        &mut self,
        board: &Board,
        moves: u8,
    ) -> Result<Option<u8>, Limit> {
        loop {
            match self.explore::<SIDE>(
                board,
                moves,
                Estimate {
                    proof: UNLIMITED,
                    disproof: UNLIMITED,
                },
            )? {
                Verdict::Won(length) => return Ok(Some(length)),
                Verdict::Refuted => return Ok(None),
                Verdict::Open(_) => {}
            }
        }
    }

    /// Works on a position until it is decided, or one of its numbers reaches its threshold.
    fn explore<const SIDE: usize>(
        &mut self,
        board: &Board,
        moves: u8,
        threshold: Estimate,
    ) -> Result<Verdict, Limit> {
        self.poll()?;
        let key = Key::new(board, SIDE);
        if SIDE == DEFENDER && moves == 0 {
            return Ok(if board.is_mate() {
                Verdict::Won(0)
            } else {
                Verdict::Refuted
            });
        } else if SIDE == ATTACKER && moves <= FULL_WIDTH_MOVES {
            return Ok(self
                .shortest(board, moves)?
                .map_or(Verdict::Refuted, Verdict::Won));
        }
        if let Some(length) = self.endings.length::<SIDE>(board, self.budget)? {
            return Ok(if length <= moves {
                Verdict::Won(length)
            } else {
                Verdict::Refuted
            });
        }
        let start = self.children.len();
        let verdict = match self.expand::<SIDE>(board, key, moves) {
            Ok(longest) => self.work_on_children::<SIDE>(board, moves, threshold, start, longest),
            Err(verdict) => Ok(verdict),
        };
        self.children.truncate(start);
        match verdict? {
            Verdict::Won(mate_within) => self.table.store(
                key,
                Bounds {
                    mate_within,
                    ..Bounds::UNKNOWN
                },
            ),
            Verdict::Refuted => self.table.store(
                key,
                Bounds {
                    none_within: moves,
                    ..Bounds::UNKNOWN
                },
            ),
            Verdict::Open(estimate) => self.table.store_estimate(key, moves, estimate),
        }
        verdict
    }

    /// Pushes the open children and returns the longest mate among the defences already beaten,
    /// unless the position is decided at a glance.
    #[inline(never)]
    fn expand<const SIDE: usize>(
        &mut self,
        board: &Board,
        key: Key,
        moves: u8,
    ) -> Result<u8, Verdict> {
        let known = self.table.bounds(key);
        if known.mate_within <= moves {
            return Err(Verdict::Won(known.mate_within));
        }
        let mut steps = Steps::new();
        board.generate::<SIDE>(&mut steps);
        if known.none_within >= moves
            || (steps.is_empty() && !(SIDE == DEFENDER && board.is_mate()))
        {
            return Err(Verdict::Refuted);
        }
        self.nodes += steps.len() as u64;
        let mut keys =
            arrayvec::ArrayVec::<Key, { crate::solver::board::movegen::MAX_MOVES }>::new();
        for &step in &steps {
            keys.push(Key::new(&board.play::<SIDE>(step), 1 - SIDE));
            self.table.prefetch(keys[keys.len() - 1]);
        }
        let (left, mut longest) = (moves - u8::from(SIDE == ATTACKER), 0);
        for (&step, &key) in steps.iter().zip(&keys) {
            let known = self.table.bounds(key);
            let verdict = if known.mate_within <= left {
                Verdict::Won(known.mate_within)
            } else if known.none_within >= left {
                Verdict::Refuted
            } else if let Some(estimate) = self.table.estimate(key, left) {
                Verdict::Open(estimate)
            } else if SIDE == ATTACKER {
                self.glance_at_attack(&board.play::<SIDE>(step), step, moves)
            } else {
                Self::glance_at_defence(&board.play::<SIDE>(step))
            };
            match (verdict, SIDE) {
                (Verdict::Open(Estimate { proof, disproof }), _) => {
                    let (gain, loss) = for_side::<SIDE>(proof, disproof);
                    self.children.push(Child {
                        step,
                        gain,
                        loss,
                        tag: key.tag(),
                    });
                }
                (Verdict::Won(length), ATTACKER) => return Err(Verdict::Won(length + 1)),
                (Verdict::Won(length), _) => longest = longest.max(length),
                (Verdict::Refuted, ATTACKER) => {}
                (Verdict::Refuted, _) => return Err(Verdict::Refuted),
            }
        }
        Ok(longest)
    }

    #[inline(always)]
    fn glance_at_attack(&self, board: &Board, attack: Step, moves: u8) -> Verdict {
        let replies = board.mobility::<DEFENDER>();
        if replies == 0 {
            return if board.is_mate() {
                Verdict::Won(0)
            } else {
                Verdict::Refuted
            };
        }
        let mut proof =
            WORK_PER_DEFENCE * replies + WORK_PER_FLIGHT * board.flights(DEFENDER).count_ones();
        if board.checkers::<DEFENDER>() == 0 && board.pass().has_mate_in_one() {
            proof = proof / THREAT_DISCOUNT + 1;
        }
        if attack == self.hints.attack(moves) {
            proof = proof / 2 + 1;
        }
        Verdict::Open(Estimate {
            proof,
            disproof: WORK_PER_POSITION,
        })
    }

    #[inline(always)]
    fn glance_at_defence(board: &Board) -> Verdict {
        if board.has_mate_in_one() {
            return Verdict::Won(1);
        }
        Verdict::Open(Estimate {
            proof: WORK_PER_POSITION + WORK_PER_FLIGHT * board.flights(DEFENDER).count_ones(),
            disproof: WORK_PER_POSITION + board.mobility::<ATTACKER>() / 2,
        })
    }

    fn work_on_children<const SIDE: usize>(
        &mut self,
        board: &Board,
        moves: u8,
        threshold: Estimate,
        start: usize,
        mut longest: u8,
    ) -> Result<Verdict, Limit> {
        let (max_gain, max_loss) = for_side::<SIDE>(threshold.proof, threshold.disproof);
        loop {
            if self.crowds.is_some() {
                let known = self.table.bounds(Key::new(board, SIDE));
                if known.mate_within <= moves || known.none_within >= moves {
                    return Ok(if known.mate_within <= moves {
                        Verdict::Won(known.mate_within)
                    } else {
                        Verdict::Refuted
                    });
                }
            }
            let children = &self.children[start..];
            let Some(least) = children.iter().map(|child| child.gain).min() else {
                return Ok(if SIDE == ATTACKER {
                    Verdict::Refuted
                } else {
                    Verdict::Won(longest)
                });
            };
            let loss = children
                .iter()
                .map(|child| child.loss)
                .sum::<u32>()
                .min(Estimate::MAX);
            if least >= max_gain || loss >= max_loss {
                let (proof, disproof) = for_side::<SIDE>(least, loss);
                return Ok(Verdict::Open(Estimate { proof, disproof }));
            }
            // Where all the moves will probably be needed, threads keep well apart.
            let shyness = if loss < least { 4 } else { 2 };
            let crowd = |child: &Child| {
                self.crowds.as_ref().map_or(0, |crowds| {
                    crowds[usize::from(child.tag)].load(Relaxed).min(8)
                })
            };
            let (mut index, mut lowest, mut second) = (0, UNLIMITED, UNLIMITED);
            for (other, child) in children.iter().enumerate() {
                let cost = child.gain + u32::from(crowd(child)) * (child.gain * shyness / 4 + 1);
                second = second.min(cost.max(lowest));
                (index, lowest) = if cost < lowest {
                    (other, cost)
                } else {
                    (index, lowest)
                };
            }
            let best = children[index];
            // Staying a little past the runner-up saves many switches between the two.
            let gain = max_gain.min(second.saturating_add(second / 3 + 1));
            let gain = if best.gain > least {
                gain.max(best.gain + best.gain / 3 + 1)
            } else {
                gain
            };
            let (proof, disproof) =
                for_side::<SIDE>(gain, (max_loss - loss).saturating_add(best.loss));
            let (next, threshold) = (board.play::<SIDE>(best.step), Estimate { proof, disproof });
            self.crowds
                .as_ref()
                .map(|crowds| crowds[usize::from(best.tag)].fetch_add(1, Relaxed));
            let verdict = match SIDE {
                ATTACKER => self.explore::<DEFENDER>(&next, moves - 1, threshold),
                _ => self.explore::<ATTACKER>(&next, moves, threshold),
            };
            self.crowds
                .as_ref()
                .map(|crowds| crowds[usize::from(best.tag)].fetch_sub(1, Relaxed));
            match (verdict?, SIDE) {
                (Verdict::Open(Estimate { proof, disproof }), _) => {
                    let (gain, loss) = for_side::<SIDE>(proof, disproof);
                    self.children[start + index] = Child { gain, loss, ..best };
                    continue;
                }
                (Verdict::Won(length), ATTACKER) => {
                    self.hints.remember_attack(moves, best.step);
                    return Ok(Verdict::Won(length + 1));
                }
                (Verdict::Refuted, DEFENDER) => return Ok(Verdict::Refuted),
                (Verdict::Won(length), _) => longest = longest.max(length),
                (Verdict::Refuted, _) => {}
            }
            self.children.swap_remove(start + index);
        }
    }
}
