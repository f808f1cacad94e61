//! The state of one thread's search. Each algorithm adds its methods in a module of its own.

use std::sync::atomic::Ordering::Relaxed;

use super::budget::Budget;
use super::candidate_filter::CandidateFilter;
use super::killers::Killers;
use super::ordering::{self, DefencePicker, ScoredMoves};
use super::rules::Rules;
use super::table::Table;
use super::team::Team;
use super::watcher::Watcher;
use crate::error::Limit;
use crate::solver::board::{Board, PackedMove};
use crate::solver::endings::prober::Prober;

const NODES_BETWEEN_CHECKS: u64 = 2048;
const MIN_MOVES_TO_SHARE: u8 = 4;
/// A shorter search meets too few transpositions for it to pay to store mates in two.
const MIN_MOVES_TO_CACHE_SHORT_MATES: u8 = 4;

/// One thread's search.
pub struct Search<'a> {
    pub table: &'a Table,
    pub budget: &'a Budget,
    pub rules: Rules,
    /// The length of the longest mate that it is for.
    pub moves: u8,
    pub watcher: &'a dyn Watcher,
    /// The threads that work on the same question, if others may join.
    pub team: Option<&'a Team>,
    /// Called with the count of nodes whenever the limits are checked.
    pub on_check: Option<&'a dyn Fn(u64)>,
    pub killers: Killers,
    /// The defence that led to the current position, if it was chosen with care.
    pub last_defence: PackedMove,
    pub filter: CandidateFilter,
    pub endings: Prober,
    pub dfpn: DfpnState,
    /// Positions visited by this search.
    pub nodes: u64,
    /// How many of them have been added to the budget's count.
    reported_nodes: u64,
    /// At this count of nodes it stops, so that its caller can turn to other work.
    pub pause_at: u64,
    /// Whether mates in two are looked up and stored in the table.
    pub caches_short_mates: bool,
}

/// What only the proof-number search uses.
#[derive(Default)]
pub struct DfpnState {
    /// A stack with the undecided moves of each position on the current path.
    pub children: Vec<Child>,
}

/// An undecided move of a proof-number search. Its numbers are seen from the side that plays it,
/// so they are the reverse of those of the position that it leads to.
#[derive(Clone, Copy)]
pub struct Child {
    pub mv: PackedMove,
    /// The estimated work to show that the side that plays it succeeds.
    pub phi: u32,
    /// The estimated work to show that it fails.
    pub delta: u32,
    /// The tag of its position, by which a [`Team`] knows it.
    pub tag: u16,
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.report_nodes();
    }
}

impl<'a> Search<'a> {
    /// A search for mates of up to `moves` moves.
    pub fn new(table: &'a Table, budget: &'a Budget, rules: Rules, moves: u8) -> Search<'a> {
        Search {
            table,
            budget,
            rules,
            moves,
            watcher: &(),
            team: None,
            on_check: None,
            killers: Killers::default(),
            last_defence: PackedMove::NONE,
            filter: CandidateFilter::default(),
            endings: Prober::new(moves),
            dfpn: DfpnState::default(),
            nodes: 0,
            reported_nodes: 0,
            pause_at: u64::MAX,
            caches_short_mates: moves >= MIN_MOVES_TO_CACHE_SHORT_MATES,
        }
    }

    /// Counts a node, and now and then checks whether the search must stop.
    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Limit> {
        self.nodes += 1;
        if self.nodes - self.reported_nodes < NODES_BETWEEN_CHECKS {
            return Ok(());
        }
        self.check_limits()
    }

    #[cold]
    pub fn check_limits(&mut self) -> Result<(), Limit> {
        self.report_nodes();
        self.watcher.tick();
        if let Some(on_check) = self.on_check {
            on_check(self.nodes);
        }
        if self.team.is_some_and(Team::is_finished) || self.nodes >= self.pause_at {
            return Err(Limit::Stopped);
        }
        self.budget.check()
    }

    fn report_nodes(&mut self) {
        let new_nodes = self.nodes - self.reported_nodes;
        self.budget.nodes.fetch_add(new_nodes, Relaxed);
        self.reported_nodes = self.nodes;
    }

    /// The team, unless a position with so many moves left is too little work to be shared.
    #[inline]
    pub fn team_for(&self, moves: u8) -> Option<&'a Team> {
        self.team.filter(|_| moves >= MIN_MOVES_TO_SHARE)
    }

    /// The attacker's moves, in the order in which they are tried with so many moves left.
    #[inline(always)]
    pub fn attacks(&self, board: &Board, moves: u8) -> ScoredMoves {
        ordering::ordered_attacks(board, self.killers.attack(moves))
    }

    /// The defender's moves, the likeliest refutation of `attack` first.
    #[inline(always)]
    pub fn defences<'b>(
        &self,
        board: &'b Board,
        attack: PackedMove,
        moves: u8,
    ) -> DefencePicker<'b> {
        DefencePicker::new(board, self.killers.defences(moves, attack))
    }
}
