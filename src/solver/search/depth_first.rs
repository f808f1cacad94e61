//! The full-width prover: every attacker's move is tried, and a defence is sought to each.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::budget::Budget;
use super::candidate_filter::Doubts;
use super::ordering::{self, Defences, Hints, Ranked};
use super::rules::Rules;
use super::table::{Bounds, Key, Table};
use crate::error::Limit;
use crate::solver::board::mate_in_one::mate_in_one;
use crate::solver::board::movegen::{MAX_MOVES, Steps};
use crate::solver::board::{ATTACKER, Board, DEFENDER, Step};
use crate::solver::endings::prober::Prober;

const NODES_BETWEEN_CHECKS: u64 = 2048;
const FAR_FROM_MATE: u8 = 3;
/// The rank of a defence that is not worth a closer look.
const UNWEIGHED: i32 = -2000;

/// An open move of a proof-number search.
#[derive(Clone, Copy)]
pub struct Child {
    pub step: Step,
    /// The work for the side that chooses among these children to succeed with it, and to fail.
    pub gain: u32,
    pub loss: u32,
    /// Where threads note that they are at work on it.
    pub tag: u16,
}

/// One thread's search.
pub struct Search<'a> {
    pub table: &'a Table,
    pub budget: &'a Budget,
    pub rules: Rules,
    pub hints: Hints,
    pub doubts: Doubts,
    /// Positions visited by this search.
    pub nodes: u64,
    reported: u64,
    /// With this many moves left, the attacker's moves are tried worst first.
    pub reversed_at: u8,
    /// Raised when another thread has made the present question moot.
    pub moot: Option<Arc<AtomicBool>>,
    /// Mates in two are looked up only in searches long enough to transpose.
    pub caches_short_mates: bool,
    /// The open children of each position on the path of a proof-number search.
    pub children: Vec<Child>,
    /// By a position's tag, how many threads of the same proof are below it.
    pub crowds: Option<Arc<[AtomicU8]>>,
    /// At this count of nodes it stops, to look for help.
    pub pause_at: u64,
    pub endings: Prober,
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.report_nodes();
    }
}

impl<'a> Search<'a> {
    /// A search for mates of up to `moves` moves.
    pub fn new(table: &'a Table, budget: &'a Budget, rules: Rules, moves: u8) -> Search<'a> {
        let hints = Hints::default();
        Search {
            table,
            budget,
            rules,
            hints,
            doubts: Doubts::default(),
            nodes: 0,
            reported: 0,
            reversed_at: 0,
            moot: None,
            caches_short_mates: moves > 3,
            children: Vec::new(),
            crowds: None,
            pause_at: u64::MAX,
            endings: Prober::new(moves),
        }
    }

    fn report_nodes(&mut self) {
        self.budget
            .nodes
            .fetch_add(self.nodes - self.reported, Relaxed);
        self.reported = self.nodes;
    }

    #[inline(always)]
    pub fn poll(&mut self) -> Result<(), Limit> {
        self.nodes += 1;
        if self.nodes - self.reported < NODES_BETWEEN_CHECKS {
            return Ok(());
        }
        self.report_nodes();
        if self.nodes >= self.pause_at || self.moot.as_ref().is_some_and(|moot| moot.load(Relaxed))
        {
            return Err(Limit::Stopped);
        }
        self.budget.check()
    }

    /// Whether the attacker, to move, mates within `moves`.
    pub fn attacker_wins(&mut self, board: &Board, moves: u8) -> Result<bool, Limit> {
        self.poll()?;
        if self.rules != Rules::DIRECTMATE {
            return self.forces_aim(board, moves);
        } else if moves <= 1 {
            return Ok(moves == 1 && mate_in_one(board));
        }
        if moves == 2 && !self.caches_short_mates {
            return Ok(self.mates_in_two(board));
        }
        let key = Key::new(board, ATTACKER);
        let known = self.table.bounds(key);
        if known.mate_within <= moves || known.none_within >= moves {
            return Ok(known.mate_within <= moves);
        } else if moves > 2
            && let Some(length) = self.endings.length::<ATTACKER>(board, self.budget)?
        {
            return Ok(length <= moves);
        }
        // Deepening finds the quick mates that answer most defences.
        for depth in (known.none_within + 1).max(2)..=moves {
            let wins = if depth == 2 {
                self.mates_in_two(board)
            } else {
                self.some_attack_wins(board, depth)?
            };
            if wins {
                self.table.store(
                    key,
                    Bounds {
                        mate_within: depth,
                        ..Bounds::UNKNOWN
                    },
                );
                return Ok(true);
            } else if depth > 2 || depth == moves {
                // At once, so that a line that comes back here ends here.
                self.table.store(
                    key,
                    Bounds {
                        none_within: depth,
                        ..Bounds::UNKNOWN
                    },
                );
            }
        }
        Ok(false)
    }

    /// The length of the attacker's quickest mate, if it is at most `moves`.
    pub fn shortest(&mut self, board: &Board, moves: u8) -> Result<Option<u8>, Limit> {
        for depth in u8::from(!self.rules.is_reversed())..=moves {
            if self.attacker_wins(board, depth)? {
                return Ok(Some(depth));
            }
        }
        Ok(None)
    }

    fn some_attack_wins(&mut self, board: &Board, moves: u8) -> Result<bool, Limit> {
        for step in self.hints.attacks(board, moves, moves == self.reversed_at) {
            if self.attack_wins(board, step, moves)? {
                self.hints.remember_attack(moves, step);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// How soon an attack mates, given that it does within `moves`.
    pub fn length_after(
        &mut self,
        board: &Board,
        attack: Step,
        mut moves: u8,
    ) -> Result<u8, Limit> {
        while moves > 1 && self.attack_wins(board, attack, moves - 1)? {
            moves -= 1;
        }
        Ok(moves)
    }

    /// Every move that forces mate within `moves`.
    pub fn winning_attacks(&mut self, board: &Board, moves: u8) -> Result<Vec<Step>, Limit> {
        self.first_winning_attacks(board, moves, usize::MAX)
    }

    pub fn first_winning_attacks(
        &mut self,
        board: &Board,
        moves: u8,
        most: usize,
    ) -> Result<Vec<Step>, Limit> {
        let mut winners = Vec::new();
        if moves == 1 && self.rules == Rules::DIRECTMATE {
            self.poll()?;
            let mates = board.mates_in_one();
            // Solutions are printed in the generator's order.
            match mates.len() {
                0 | 1 => winners.extend(mates),
                _ => winners.extend(
                    board
                        .steps::<ATTACKER>()
                        .into_iter()
                        .filter(|step| mates.contains(step))
                        .take(most),
                ),
            }
            return Ok(winners);
        }
        let mut attacks = Steps::new();
        if moves == 2 && self.rules == Rules::DIRECTMATE {
            self.list_unrefuted(board, &mut attacks);
        } else {
            board.generate::<ATTACKER>(&mut attacks);
        }
        for &attack in &attacks {
            if winners.len() < most && self.attack_wins(board, attack, moves)? {
                winners.push(attack);
            }
        }
        Ok(winners)
    }

    /// The defender's moves, the likeliest refutation of `attack` first.
    #[inline(always)]
    pub fn defences<'b>(&self, board: &'b Board, attack: Step, moves: u8) -> Defences<'b> {
        Defences::new(board, self.hints.guesses(moves, attack))
    }

    /// Whether `attack` forces mate within `moves`, itself included.
    pub fn attack_wins(&mut self, board: &Board, attack: Step, moves: u8) -> Result<bool, Limit> {
        Ok(!self.rules.binds_attacker(board)
            && self.defender_loses(&board.play::<ATTACKER>(attack), attack, moves - 1)?)
    }

    /// Whether the defender, to move after `attack`, is mated within `moves` more.
    pub fn defender_loses(
        &mut self,
        board: &Board,
        attack: Step,
        moves: u8,
    ) -> Result<bool, Limit> {
        self.poll()?;
        match moves {
            _ if self.rules != Rules::DIRECTMATE => {
                return self.cannot_avoid_aim(board, attack, moves);
            }
            0 => return Ok(board.is_mate()),
            1 => return Ok(self.mated_next_move(board, attack)),
            _ => {}
        }
        // A check that refuted this attack before leaves so little to search that nothing can beat it.
        if moves >= FAR_FROM_MATE
            && let Some(next) = board.try_play::<DEFENDER>(self.hints.guesses(moves, attack)[0])
            && next.checkers::<ATTACKER>() != 0
            && !self.attacker_wins(&next, moves)?
        {
            return Ok(false);
        }
        let mut defences = self.defences(board, attack, moves);
        if defences.is_spent() {
            return Ok(board.checkers::<DEFENDER>() != 0);
        } else if moves >= FAR_FROM_MATE {
            return self.beats_each(board, attack, &mut defences, moves);
        }
        for defence in &mut defences {
            if !self.attacker_wins(&board.play::<DEFENDER>(defence), moves)? {
                self.hints.remember_defence(moves, attack, defence);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Far from the mate it pays to look at every defence first. The table may know one that
    /// refutes, and else the best is one that has held out long and leaves the attacker little.
    #[inline(never)]
    fn beats_each(
        &mut self,
        board: &Board,
        attack: Step,
        defences: &mut Defences,
        moves: u8,
    ) -> Result<bool, Limit> {
        let mut all = ArrayVec::<(Step, i32, Key), MAX_MOVES>::new();
        for (defence, rank) in defences.with_ranks() {
            let key = Key::new(&board.play::<DEFENDER>(defence), ATTACKER);
            self.table.prefetch(key);
            all.push((defence, rank, key));
        }
        let mut open = Ranked::new();
        for &(defence, rank, key) in &all {
            let known = self.table.bounds(key);
            if known.none_within >= moves {
                return Ok(false);
            } else if known.mate_within > moves && rank == 0 && moves == FAR_FROM_MATE {
                open.push(defence, UNWEIGHED);
            } else if known.mate_within > moves {
                let next = board.play::<DEFENDER>(defence);
                open.push(
                    defence,
                    rank + ordering::prospects(&next, known.none_within, moves),
                );
            }
        }
        for defence in &mut open {
            if !self.attacker_wins(&board.play::<DEFENDER>(defence), moves)? {
                self.hints.remember_defence(moves, attack, defence);
                return Ok(false);
            }
        }
        Ok(true)
    }
}
