//! The full-width prover: every attacker's move is tried, and a defence is sought to each.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::board::{ATTACKER, Board, DEFENDER, Step};
use super::budget::Budget;
use super::ordering::{self, Hints};
use super::rules::Rules;
use super::table::{Bounds, Key, Table};
use crate::error::Limit;

const NODES_BETWEEN_CHECKS: u64 = 2048;

/// An open move of a proof-number search.
#[derive(Clone, Copy)]
pub struct Child {
    pub step: Step,
    /// The work for the side that chooses among these children to succeed with it, and to fail.
    pub gain: u32,
    pub loss: u32,
}

/// One thread's search.
pub struct Search<'a> {
    pub table: &'a Table,
    pub budget: &'a Budget,
    pub rules: Rules,
    pub hints: Hints,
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
            nodes: 0,
            reported: 0,
            reversed_at: 0,
            moot: None,
            caches_short_mates: moves > 3,
            children: Vec::new(),
        }
    }

    fn report_nodes(&mut self) {
        self.budget.nodes.fetch_add(self.nodes - self.reported, Relaxed);
        self.reported = self.nodes;
    }

    #[inline(always)]
    pub fn poll(&mut self) -> Result<(), Limit> {
        self.nodes += 1;
        if self.nodes - self.reported < NODES_BETWEEN_CHECKS {
            return Ok(());
        }
        self.report_nodes();
        if self.moot.as_ref().is_some_and(|moot| moot.load(Relaxed)) {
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
        }
        // Deepening finds the quick mates that answer most defences.
        for depth in (known.none_within + 1).max(2)..=moves {
            let wins = if depth == 2 {
                self.mates_in_two(board)
            } else {
                self.some_attack_wins(board, depth)?
            };
            if wins {
                let none_within = if depth > 2 { depth - 1 } else { 0 };
                self.table.store(key, Bounds { none_within, mate_within: depth });
                return Ok(true);
            }
        }
        self.table.store(key, Bounds { none_within: moves, ..Bounds::UNKNOWN });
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
            if mate_in_one(board) {
                winners.extend(board.mates_in_one().take(most));
            }
            return Ok(winners);
        }
        for attack in board.steps::<ATTACKER>() {
            if winners.len() < most && self.attack_wins(board, attack, moves)? {
                winners.push(attack);
            }
        }
        Ok(winners)
    }

    /// The defender's moves, the likeliest refutation of `attack` first.
    #[inline(never)]
    pub fn defences(&self, board: &Board, attack: Step, moves: u8) -> ordering::Ranked {
        self.hints.defences(board, attack, moves)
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
            1 => return Ok(self.mated_next_move_outlined(board, attack)),
            _ => {}
        }
        let defences = self.defences(board, attack, moves);
        if defences.is_empty() {
            return Ok(board.checkers::<DEFENDER>() != 0);
        }
        for defence in defences {
            if !self.attacker_wins(&board.play::<DEFENDER>(defence), moves)? {
                self.hints.remember_defence(moves, attack, defence);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the attacker mates in one or two.
    #[inline(never)]
    pub fn mates_in_two(&mut self, board: &Board) -> bool {
        if board.has_mate_in_one() {
            return true;
        }
        let recent = self.hints.attack(2);
        if let Some(next) = board.try_play::<ATTACKER>(recent)
            && self.mated_next_move_outlined(&next, recent)
        {
            return true;
        }
        let mut steps = super::moves::Steps::new();
        board.generate::<ATTACKER>(&mut steps);
        for &step in &steps {
            self.nodes += 1;
            if self.mated_next_move(&board.play::<ATTACKER>(step), step) {
                self.hints.remember_attack(2, step);
                return true;
            }
        }
        false
    }

    #[inline(never)]
    fn mated_next_move_outlined(&mut self, board: &Board, attack: Step) -> bool {
        self.mated_next_move(board, attack)
    }

    #[inline(always)]
    fn mated_next_move(&mut self, board: &Board, attack: Step) -> bool {
        let guesses = self.hints.guesses(1, attack);
        for (index, &guess) in guesses.iter().enumerate() {
            if (index == 0 || guess != guesses[0])
                && let Some(next) = board.try_play::<DEFENDER>(guess)
            {
                self.nodes += 1;
                if !mate_in_one(&next) {
                    self.hints.remember_defence(1, attack, guess);
                    return false;
                }
            }
        }
        self.every_defence_allows_mate(board, attack)
    }

    /// A guess nearly always refutes, so this stays out of the hot loop.
    #[inline(never)]
    fn every_defence_allows_mate(&mut self, board: &Board, attack: Step) -> bool {
        let defences = self.hints.defences(board, attack, 1);
        if defences.is_empty() {
            return board.checkers::<DEFENDER>() != 0;
        }
        for defence in defences {
            self.nodes += 1;
            if !mate_in_one(&board.play::<DEFENDER>(defence)) {
                self.hints.remember_defence(1, attack, defence);
                return false;
            }
        }
        true
    }
}

/// The test is large, so its many callers share one copy.
#[inline(never)]
fn mate_in_one(board: &Board) -> bool {
    board.has_mate_in_one()
}
