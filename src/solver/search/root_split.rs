//! Root splitting: finds every key, on several threads if the position is hard and cores are spare.
//!
//! Each thread takes a first move of its own and works through the defences to it. When no
//! first move is left, it helps with the remaining defences to the others, because a key, to which
//! every defence must be tried, is often most of the work. Last of all it joins a defence that is
//! under way, from the other end of the attacker's moves. The table tells each what the other did.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::budget::STACK_SIZE;
use super::state::Search;
use crate::error::Limit;
use crate::solver::board::{ATTACKER, Board, DEFENDER, PackedMove};

/// A mate this short is solved before a thread has started.
const MAX_MOVES_ON_ONE_THREAD: u8 = 3;

/// A first move, which is a key unless some thread refutes it.
struct RootMove {
    attack: PackedMove,
    /// The position after it.
    board: Board,
    /// The first thread that takes this move lists them.
    defences: OnceLock<Vec<SharedDefence>>,
    /// The index of the first defence that no thread has taken.
    next_defence: AtomicUsize,
    is_refuted: AtomicBool,
}

struct SharedDefence {
    mv: PackedMove,
    /// Raised when it has been beaten or its first move refuted. That cancels any work on it.
    is_settled: Arc<AtomicBool>,
}

/// The work that the threads share.
struct Root {
    moves: Vec<RootMove>,
    /// The index of the first move that no thread has taken.
    next_move: AtomicUsize,
    /// The attacker's moves after the first.
    moves_left: u8,
}

/// Every first move that wins within `moves`.
pub fn find_keys(search: &mut Search, board: &Board, moves: u8) -> Result<Vec<PackedMove>, Limit> {
    if moves <= MAX_MOVES_ON_ONE_THREAD || search.rules.attacker_must_end(board) {
        return search.winning_attacks(board, moves);
    }
    let root_move = |attack| RootMove {
        attack,
        board: board.play::<ATTACKER>(attack),
        defences: OnceLock::new(),
        next_defence: AtomicUsize::new(0),
        is_refuted: AtomicBool::new(false),
    };
    let root = Root {
        moves: board
            .legal_moves::<ATTACKER>()
            .into_iter()
            .map(root_move)
            .collect(),
        next_move: AtomicUsize::new(0),
        moves_left: moves - 1,
    };
    let Search {
        table,
        budget,
        rules,
        ..
    } = *search;
    let help = || {
        let result = root.work(&mut Search::new(table, budget, rules, moves), &mut || {});
        budget.cores.give_back(1);
        result
    };
    std::thread::scope(|scope| {
        let mut helpers = Vec::new();
        let mut start_helpers = || {
            while helpers.len() < root.moves.len() && budget.cores.take() {
                let builder = std::thread::Builder::new().stack_size(STACK_SIZE);
                helpers.extend(builder.spawn_scoped(scope, help));
            }
        };
        let mut result = root.work(search, &mut start_helpers);
        for helper in helpers {
            result = result.and(helper.join().expect("a search does not panic"));
        }
        result
    })?;
    let keys = root.moves.iter().filter(|mv| !mv.is_refuted.load(Relaxed));
    Ok(keys.map(|key| key.attack).collect())
}

impl RootMove {
    /// Its defences, or none if they have not been listed yet.
    fn listed_defences(&self) -> &[SharedDefence] {
        self.defences.get().map_or(&[], Vec::as_slice)
    }
}

impl Root {
    /// One thread's part of the work. It calls `start_helpers` before each defence.
    fn work(&self, search: &mut Search, start_helpers: &mut dyn FnMut()) -> Result<(), Limit> {
        while let Some(root_move) = self.moves.get(self.next_move.fetch_add(1, Relaxed)) {
            self.search_untaken_defences(root_move, search, start_helpers)?;
        }
        // The more defences a move has beaten, the likelier it is that all must be tried.
        let mut by_progress: Vec<&RootMove> = self.moves.iter().collect();
        by_progress.sort_by_cached_key(|root_move| Reverse(root_move.next_defence.load(Relaxed)));
        for root_move in &by_progress {
            self.search_untaken_defences(root_move, search, start_helpers)?;
        }
        search.reversed_at = self.moves_left;
        let result = self.join_unsettled_defences(&by_progress, search);
        search.reversed_at = 0;
        result
    }

    /// Takes the defences to a first move one by one, until it is refuted or all have been taken.
    fn search_untaken_defences(
        &self,
        root_move: &RootMove,
        search: &mut Search,
        start_helpers: &mut dyn FnMut(),
    ) -> Result<(), Limit> {
        let RootMove {
            attack,
            board,
            is_refuted,
            ..
        } = root_move;
        let defences = root_move.defences.get_or_init(|| {
            if search.rules.defender_must_end(board) {
                return Vec::new();
            }
            let share = |mv| SharedDefence {
                mv,
                is_settled: Arc::default(),
            };
            search
                .defences(board, *attack, self.moves_left)
                .map(share)
                .collect()
        });
        if defences.is_empty() && !search.ends_at_once(board, *attack) {
            is_refuted.store(true, Relaxed);
        }
        while !is_refuted.load(Relaxed)
            && let Some(defence) = defences.get(root_move.next_defence.fetch_add(1, Relaxed))
        {
            start_helpers();
            self.search_defence(root_move, defence, search)?;
        }
        Ok(())
    }

    /// Searches the defences that other threads are still working on.
    fn join_unsettled_defences(
        &self,
        moves: &[&RootMove],
        search: &mut Search,
    ) -> Result<(), Limit> {
        for root_move in moves {
            for defence in root_move.listed_defences() {
                self.search_defence(root_move, defence, search)?;
            }
        }
        Ok(())
    }

    /// Searches a defence until it is settled, by this thread or another.
    fn search_defence(
        &self,
        root_move: &RootMove,
        defence: &SharedDefence,
        search: &mut Search,
    ) -> Result<(), Limit> {
        if defence.is_settled.load(Relaxed) {
            return Ok(());
        }
        search.cancelled = Some(defence.is_settled.clone());
        let next = root_move.board.play::<DEFENDER>(defence.mv);
        let result = search.attacker_wins(&next, self.moves_left);
        search.cancelled = None;
        // If another thread has settled it, an error here is only the cancellation.
        if !defence.is_settled.load(Relaxed) && !result? {
            search
                .killers
                .remember_defence(self.moves_left, root_move.attack, defence.mv);
            root_move.is_refuted.store(true, Relaxed);
            for other in root_move.listed_defences() {
                other.is_settled.store(true, Relaxed);
            }
        }
        defence.is_settled.store(true, Relaxed);
        Ok(())
    }
}
