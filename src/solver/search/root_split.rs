//! Finds every key, on several threads when the position is hard and cores are spare.
//!
//! Each thread takes a first move of its own and works through the defences to it. When no
//! first move is left, it helps with the remaining defences to the others: a key, to which
//! every defence must be tried, is often most of the work. Last of all it joins a defence that is
//! under way, from the other end of the attacker's moves; the table tells each what the other did.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::budget::STACK_SIZE;
use super::depth_first::Search;
use crate::error::Limit;
use crate::solver::board::{ATTACKER, Board, DEFENDER, Step};

/// A mate this short is solved before a thread has started.
const MOVES_FOR_ONE_THREAD: u8 = 3;

struct Candidate {
    attack: Step,
    board: Board,
    /// Each with a flag that is raised once nobody need work on it.
    defences: OnceLock<Vec<(Step, Arc<AtomicBool>)>>,
    next_defence: AtomicUsize,
    refuted: AtomicBool,
}

struct Work {
    candidates: Vec<Candidate>,
    next_candidate: AtomicUsize,
    moves_left: u8,
}

pub fn find(search: &mut Search, board: &Board, moves: u8) -> Result<Vec<Step>, Limit> {
    if moves <= MOVES_FOR_ONE_THREAD || search.rules.binds_attacker(board) {
        return search.winning_attacks(board, moves);
    }
    let attacks = board.steps::<ATTACKER>();
    let candidates = attacks.iter().map(|&attack| Candidate {
        attack,
        board: board.play::<ATTACKER>(attack),
        defences: OnceLock::new(),
        next_defence: 0.into(),
        refuted: false.into(),
    });
    let work = Work {
        candidates: candidates.collect(),
        next_candidate: 0.into(),
        moves_left: moves - 1,
    };
    let (table, budget, rules) = (search.table, search.budget, search.rules);
    std::thread::scope(|scope| {
        let (work, mut helpers, cores) = (&work, Vec::new(), &budget.cores);
        let own = work.share(search, &mut || {
            while helpers.len() < work.candidates.len() && cores.take() {
                let help = move || {
                    let result =
                        work.share(&mut Search::new(table, budget, rules, moves), &mut || {});
                    cores.give_back(1);
                    result
                };
                let thread = std::thread::Builder::new().stack_size(STACK_SIZE);
                helpers.extend(thread.spawn_scoped(scope, help));
            }
        });
        helpers
            .into_iter()
            .map(|helper| helper.join().expect("no panic"))
            .fold(own, Result::and)
    })?;
    let keys = work
        .candidates
        .iter()
        .filter(|candidate| !candidate.refuted.load(Relaxed));
    Ok(keys.map(|key| key.attack).collect())
}

impl Work {
    /// One thread's part. `recruit` is called before each defence.
    fn share(&self, search: &mut Search, recruit: &mut dyn FnMut()) -> Result<(), Limit> {
        while let Some(candidate) = self
            .candidates
            .get(self.next_candidate.fetch_add(1, Relaxed))
        {
            self.take_defences(candidate, search, recruit)?;
        }
        // The more defences a move has beaten, the likelier it is that all must be tried.
        let mut unfinished: Vec<&Candidate> = self.candidates.iter().collect();
        unfinished.sort_by_cached_key(|candidate| {
            std::cmp::Reverse(candidate.next_defence.load(Relaxed))
        });
        for candidate in &unfinished {
            self.take_defences(candidate, search, recruit)?;
        }
        search.reversed_at = self.moves_left;
        let joined = unfinished.iter().try_for_each(|candidate| {
            candidate
                .defences
                .get()
                .into_iter()
                .flatten()
                .try_for_each(|defence| self.settle(candidate, defence, search))
        });
        search.reversed_at = 0;
        joined
    }

    fn take_defences(
        &self,
        candidate: &Candidate,
        search: &mut Search,
        recruit: &mut dyn FnMut(),
    ) -> Result<(), Limit> {
        let Candidate {
            attack,
            board,
            refuted,
            ..
        } = candidate;
        let defences = candidate.defences.get_or_init(|| {
            search
                .defences(board, *attack, self.moves_left)
                .filter(|_| !search.rules.binds_defender(board))
                .map(|defence| (defence, Arc::default()))
                .collect()
        });
        if defences.is_empty() && !search.ends_at_once(board, *attack) {
            refuted.store(true, Relaxed);
        }
        while !refuted.load(Relaxed)
            && let Some(defence) = defences.get(candidate.next_defence.fetch_add(1, Relaxed))
        {
            recruit();
            self.settle(candidate, defence, search)?;
        }
        Ok(())
    }

    /// A defence is settled when it has been beaten, or when the candidate has been refuted.
    fn settle(
        &self,
        candidate: &Candidate,
        (defence, settled): &(Step, Arc<AtomicBool>),
        search: &mut Search,
    ) -> Result<(), Limit> {
        if settled.load(Relaxed) {
            return Ok(());
        }
        search.moot = Some(settled.clone());
        let wins =
            search.attacker_wins(&candidate.board.play::<DEFENDER>(*defence), self.moves_left);
        search.moot = None;
        if !settled.load(Relaxed) && !wins? {
            search
                .hints
                .remember_defence(self.moves_left, candidate.attack, *defence);
            candidate.refuted.store(true, Relaxed);
            candidate
                .defences
                .get()
                .into_iter()
                .flatten()
                .for_each(|(_, other)| other.store(true, Relaxed));
        }
        settled.store(true, Relaxed);
        Ok(())
    }
}
