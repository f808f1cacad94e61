//! Depth-first proof-number search (df-pn), bounded by the number of moves left.
//!
//! It always works where a proof looks cheapest, which is where the defender has few moves.
//! The depth bound rules out cycles. Estimates only choose the order of work: a position counts
//! as won only when one move of the attacker, or every move of the defender, has been proved.
//!
//! As usual, phi is the work to show that the side to move succeeds, and delta that it fails. They
//! are the proof and disproof numbers for the attacker, and the reverse for the defender.

use arrayvec::ArrayVec;

use super::state::{Child, Search};
use super::table::{Bounds, Key, ProofNumbers};
use super::team::Team;
use crate::error::Limit;
use crate::solver::board::movegen::{MAX_MOVES, MoveList};
use crate::solver::board::{ATTACKER, Board, DEFENDER, PackedMove};

const INFINITY: u32 = u32::MAX;
/// This close to mate the depth-first search is quicker.
const MAX_DEPTH_FIRST_MOVES: u8 = 3;

// First guesses at the work in a new position, tuned on long mates.
const WORK_PER_POSITION: u32 = 4;
const WORK_PER_DEFENCE: u32 = 4;
const WORK_PER_FLIGHT: u32 = 8;
/// A threat of mate in one answers most defences at once, so it divides the work by this.
const THREAT_DISCOUNT: u32 = 4;
/// The most threads that count towards a move's penalty in [`Search::select_child`].
const MAX_BUSY_COUNTED: u8 = 8;

/// What is known of a position.
#[derive(Clone, Copy)]
enum NodeValue {
    /// The attacker mates within this many moves.
    Proved(u8),
    Disproved,
    Undecided(ProofNumbers),
}

/// The result of listing a position's moves.
enum Expansion {
    /// The table or a static test has decided it.
    Decided(NodeValue),
    /// Its undecided moves are on the stack. `longest` is the longest mate after the defences
    /// that are already known to lose.
    Pushed { longest: u8 },
}

/// Phi and delta from the proof and disproof numbers, for the side that chooses a move.
fn to_phi_delta<const SIDE: usize>(numbers: ProofNumbers) -> (u32, u32) {
    if SIDE == ATTACKER {
        (numbers.proof, numbers.disproof)
    } else {
        (numbers.disproof, numbers.proof)
    }
}

/// The inverse of [`to_phi_delta`].
fn from_phi_delta<const SIDE: usize>(phi: u32, delta: u32) -> ProofNumbers {
    ProofNumbers {
        proof: if SIDE == ATTACKER { phi } else { delta },
        disproof: if SIDE == ATTACKER { delta } else { phi },
    }
}

/// The value that proved bounds give a position with so many moves left, if they decide it.
fn value_from_bounds(bounds: Bounds, moves: u8) -> Option<NodeValue> {
    Some(match bounds.decide(moves)? {
        true => NodeValue::Proved(bounds.mate_within),
        false => NodeValue::Disproved,
    })
}

/// The value of a position in which the defender has no legal move, or the attacker has used
/// all his moves.
fn terminal_value(board: &Board) -> NodeValue {
    if board.is_mate() {
        NodeValue::Proved(0)
    } else {
        NodeValue::Disproved
    }
}

/// A number a third higher. Staying with a move a little past the runner-up saves many switches
/// between the two (the 1 + epsilon trick).
fn with_margin(phi: u32) -> u32 {
    phi.saturating_add(phi / 3 + 1)
}

impl Search<'_> {
    /// The length of some mate within `moves`, with `SIDE` to move.
    pub fn prove<const SIDE: usize>(
        &mut self,
        board: &Board,
        moves: u8,
    ) -> Result<Option<u8>, Limit> {
        let no_threshold = ProofNumbers {
            proof: INFINITY,
            disproof: INFINITY,
        };
        loop {
            match self.search_node::<SIDE>(board, moves, no_threshold)? {
                NodeValue::Proved(length) => return Ok(Some(length)),
                NodeValue::Disproved => return Ok(None),
                NodeValue::Undecided(_) => {}
            }
        }
    }

    /// Works on a position until it is decided, or one of its numbers reaches its threshold.
    /// Close to mate the depth-first search decides it, and with few men an endgame table does.
    /// Otherwise it is searched by df-pn, and the result goes into the transposition table.
    fn search_node<const SIDE: usize>(
        &mut self,
        board: &Board,
        moves: u8,
        threshold: ProofNumbers,
    ) -> Result<NodeValue, Limit> {
        self.count_node()?;
        if SIDE == DEFENDER && moves == 0 {
            return Ok(terminal_value(board));
        }
        if SIDE == ATTACKER && moves <= MAX_DEPTH_FIRST_MOVES {
            let length = self.shortest_win(board, moves)?;
            return Ok(length.map_or(NodeValue::Disproved, NodeValue::Proved));
        }
        match self.endings.length::<SIDE>(board, self.budget)? {
            Some(length) if length <= moves => return Ok(NodeValue::Proved(length)),
            Some(_) => return Ok(NodeValue::Disproved),
            None => {}
        }
        let key = Key::new(board, SIDE);
        let first_child = self.dfpn.children.len();
        let result = match self.expand::<SIDE>(board, key, moves) {
            Expansion::Decided(value) => Ok(value),
            Expansion::Pushed { longest } => {
                self.search_children::<SIDE>(board, moves, threshold, first_child, longest)
            }
        };
        self.dfpn.children.truncate(first_child);
        let value = result?;
        match value {
            NodeValue::Proved(length) => self.table.store(key, Bounds::mate(length)),
            NodeValue::Disproved => self.table.store(key, Bounds::no_mate(moves)),
            NodeValue::Undecided(numbers) => self.table.store_proof_numbers(key, moves, numbers),
        }
        Ok(value)
    }

    /// Pushes the undecided moves of a position, with numbers from the table or a first guess.
    #[inline(never)]
    fn expand<const SIDE: usize>(&mut self, board: &Board, key: Key, moves: u8) -> Expansion {
        if let Some(value) = value_from_bounds(self.table.bounds(key), moves) {
            return Expansion::Decided(value);
        }
        let mut legal_moves = MoveList::new();
        board.list_moves::<SIDE>(&mut legal_moves);
        if legal_moves.is_empty() && !(SIDE == DEFENDER && board.is_mate()) {
            return Expansion::Decided(NodeValue::Disproved);
        }
        self.nodes += legal_moves.len() as u64;
        let mut keys = ArrayVec::<Key, MAX_MOVES>::new();
        for &mv in &legal_moves {
            let child_key = Key::new(&board.play::<SIDE>(mv), 1 - SIDE);
            self.table.prefetch(child_key);
            keys.push(child_key);
        }
        let moves_left = if SIDE == ATTACKER { moves - 1 } else { moves };
        let mut longest = 0;
        for (&mv, &key) in legal_moves.iter().zip(&keys) {
            let value = if let Some(value) = value_from_bounds(self.table.bounds(key), moves_left) {
                value
            } else if let Some(numbers) = self.table.proof_numbers(key, moves_left) {
                NodeValue::Undecided(numbers)
            } else if SIDE == ATTACKER {
                self.initial_value_after_attack(&board.play::<SIDE>(mv), mv, moves)
            } else {
                initial_value_after_defence(&board.play::<SIDE>(mv))
            };
            match value {
                NodeValue::Undecided(numbers) => {
                    let (phi, delta) = to_phi_delta::<SIDE>(numbers);
                    let tag = key.tag();
                    self.dfpn.children.push(Child {
                        mv,
                        phi,
                        delta,
                        tag,
                    });
                }
                NodeValue::Proved(length) if SIDE == ATTACKER => {
                    return Expansion::Decided(NodeValue::Proved(length + 1));
                }
                NodeValue::Proved(length) => longest = longest.max(length),
                NodeValue::Disproved if SIDE == DEFENDER => return Expansion::Decided(value),
                NodeValue::Disproved => {}
            }
        }
        Expansion::Pushed { longest }
    }

    /// The value of the position that the attacker's move has led to. It is exact for mate and
    /// stalemate, and otherwise an estimate of the proof numbers.
    #[inline(always)]
    fn initial_value_after_attack(
        &self,
        board: &Board,
        attack: PackedMove,
        moves: u8,
    ) -> NodeValue {
        let replies = board.mobility::<DEFENDER>();
        if replies == 0 {
            return terminal_value(board);
        }
        let flights = board.flights(DEFENDER).count() as u32;
        let mut proof = WORK_PER_DEFENCE * replies + WORK_PER_FLIGHT * flights;
        if !board.is_in_check::<DEFENDER>() && board.pass().has_mate_in_one() {
            proof = proof / THREAT_DISCOUNT + 1;
        }
        if attack == self.killers.attack(moves) {
            proof = proof / 2 + 1;
        }
        NodeValue::Undecided(ProofNumbers {
            proof,
            disproof: WORK_PER_POSITION,
        })
    }

    /// Searches the most promising move again and again, until the position is decided or reaches
    /// a threshold. Its moves are on the stack from `first_child` on.
    fn search_children<const SIDE: usize>(
        &mut self,
        board: &Board,
        moves: u8,
        threshold: ProofNumbers,
        first_child: usize,
        mut longest: u8,
    ) -> Result<NodeValue, Limit> {
        let (max_phi, max_delta) = to_phi_delta::<SIDE>(threshold);
        loop {
            // Another thread may have decided this position meanwhile.
            if self.team.is_some_and(Team::has_helpers)
                && let bounds = self.table.bounds(Key::new(board, SIDE))
                && let Some(value) = value_from_bounds(bounds, moves)
            {
                return Ok(value);
            }
            let children = &self.dfpn.children[first_child..];
            let Some(phi) = children.iter().map(|child| child.phi).min() else {
                // Every move has failed.
                return Ok(match SIDE {
                    ATTACKER => NodeValue::Disproved,
                    _ => NodeValue::Proved(longest),
                });
            };
            let delta: u32 = children.iter().map(|child| child.delta).sum();
            let delta = delta.min(ProofNumbers::MAX);
            if phi >= max_phi || delta >= max_delta {
                return Ok(NodeValue::Undecided(from_phi_delta::<SIDE>(phi, delta)));
            }

            let is_likely_to_fail = delta < phi;
            let (index, runner_up_phi) = self.select_child(children, is_likely_to_fail);
            let best = children[index];
            let mut child_max_phi = max_phi.min(with_margin(runner_up_phi));
            if best.phi > phi {
                // It was chosen to avoid other threads, and must have room to get anywhere.
                child_max_phi = child_max_phi.max(with_margin(best.phi));
            }
            let child_max_delta = (max_delta - delta).saturating_add(best.delta);
            let child_threshold = from_phi_delta::<SIDE>(child_max_phi, child_max_delta);

            match self.search_child::<SIDE>(board, best, moves, child_threshold)? {
                NodeValue::Undecided(numbers) => {
                    let (phi, delta) = to_phi_delta::<SIDE>(numbers);
                    self.dfpn.children[first_child + index] = Child { phi, delta, ..best };
                    continue;
                }
                NodeValue::Proved(length) if SIDE == ATTACKER => {
                    self.killers.remember_attack(moves, best.mv);
                    return Ok(NodeValue::Proved(length + 1));
                }
                NodeValue::Proved(length) => longest = longest.max(length),
                NodeValue::Disproved if SIDE == DEFENDER => return Ok(NodeValue::Disproved),
                NodeValue::Disproved => {}
            }
            self.dfpn.children.swap_remove(first_child + index);
        }
    }

    /// The index of the move with the least phi, and the second least phi. Each phi includes a
    /// penalty for every thread that is searching the move (virtual proof numbers). The penalty is
    /// higher where the side to move is likely to fail, since all its moves must then be searched.
    #[inline(always)]
    fn select_child(&self, children: &[Child], is_likely_to_fail: bool) -> (usize, u32) {
        let penalty_in_quarters = if is_likely_to_fail { 4 } else { 2 };
        let mut best_index = 0;
        let mut least = INFINITY;
        let mut second_least = INFINITY;
        for (index, child) in children.iter().enumerate() {
            let threads_below = self.team.map_or(0, |team| team.threads_below(child.tag));
            let threads_below = threads_below.min(MAX_BUSY_COUNTED);
            let penalty = child.phi * penalty_in_quarters / 4 + 1;
            let phi = child.phi + u32::from(threads_below) * penalty;
            second_least = second_least.min(phi.max(least));
            if phi < least {
                best_index = index;
                least = phi;
            }
        }
        (best_index, second_least)
    }

    /// Searches the position after a move of `SIDE`, which is marked as busy meanwhile.
    #[inline(always)]
    fn search_child<const SIDE: usize>(
        &mut self,
        board: &Board,
        child: Child,
        moves: u8,
        threshold: ProofNumbers,
    ) -> Result<NodeValue, Limit> {
        let next = board.play::<SIDE>(child.mv);
        let _mark = self.team.map(|team| team.mark_busy(child.tag));
        match SIDE {
            ATTACKER => self.search_node::<DEFENDER>(&next, moves - 1, threshold),
            _ => self.search_node::<ATTACKER>(&next, moves, threshold),
        }
    }
}

/// The value of the position that the defender's move has led to. It is exact for a mate in one,
/// and otherwise an estimate of the proof numbers.
#[inline(always)]
fn initial_value_after_defence(board: &Board) -> NodeValue {
    if board.has_mate_in_one() {
        return NodeValue::Proved(1);
    }
    let flights = board.flights(DEFENDER).count() as u32;
    NodeValue::Undecided(ProofNumbers {
        proof: WORK_PER_POSITION + WORK_PER_FLIGHT * flights,
        disproof: WORK_PER_POSITION + board.mobility::<ATTACKER>() / 2,
    })
}
