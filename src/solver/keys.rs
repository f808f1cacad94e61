//! Finds every key, on several threads when the position is hard and cores are spare.
//!
//! Each thread takes a first move of its own and works through the defences to it. When no
//! first move is left, it helps with the remaining defences to the others: a key, to which
//! every defence must be tried, is often most of the work.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::board::{ATTACKER, Board, DEFENDER, Step};
use super::budget::Limit;
use super::search::Search;

/// Less work than this is over before a thread has started.
const NODES_WORTH_A_THREAD: u64 = 10_000;

/// How many more threads may be started, counted across a whole batch.
#[derive(Clone, Default)]
pub struct SpareCores(Arc<AtomicUsize>);

impl SpareCores {
    pub fn new(cores: usize) -> SpareCores {
        SpareCores(Arc::new(cores.into()))
    }

    pub fn take(&self) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |cores| cores.checked_sub(1)).is_ok()
    }

    pub fn give_back(&self) {
        self.0.fetch_add(1, Relaxed);
    }
}

struct Candidate {
    attack: Step,
    board: Board,
    defences: OnceLock<Vec<Step>>,
    next_defence: AtomicUsize,
    refuted: Arc<AtomicBool>,
}

struct Work {
    candidates: Vec<Candidate>,
    next_candidate: AtomicUsize,
    moves_left: u8,
}

pub fn find(
    search: &mut Search,
    cores: &SpareCores,
    board: &Board,
    moves: u8,
) -> Result<Vec<Step>, Limit> {
    let attacks = board.steps::<ATTACKER>();
    if moves <= 2 {
        return search.winning_attacks(board, moves);
    }
    let candidates = attacks.iter().map(|&attack| Candidate {
        attack,
        board: board.play::<ATTACKER>(attack),
        defences: OnceLock::new(),
        next_defence: 0.into(),
        refuted: Arc::default(),
    });
    let work =
        Work { candidates: candidates.collect(), next_candidate: 0.into(), moves_left: moves - 1 };
    let (table, budget) = (search.table, search.budget);
    std::thread::scope(|scope| {
        let (work, mut helpers) = (&work, Vec::new());
        let own = work.share(search, &mut |nodes| {
            while nodes > NODES_WORTH_A_THREAD * (helpers.len() as u64 + 1) && cores.take() {
                helpers.push(scope.spawn(move || {
                    let result = work.share(&mut Search::new(table, budget, moves), &mut |_| {});
                    cores.give_back();
                    result
                }));
            }
        });
        helpers.into_iter().map(|helper| helper.join().expect("no panic")).fold(own, Result::and)
    })?;
    let keys = work.candidates.iter().filter(|candidate| !candidate.refuted.load(Relaxed));
    Ok(keys.map(|key| key.attack).collect())
}

impl Work {
    /// One thread's part. `recruit` is told the work done so far, before each defence.
    fn share(&self, search: &mut Search, recruit: &mut dyn FnMut(u64)) -> Result<(), Limit> {
        while let Some(candidate) = self.candidates.get(self.next_candidate.fetch_add(1, Relaxed)) {
            self.test(candidate, search, recruit)?;
        }
        // The more defences a move has beaten, the likelier it is that all must be tried.
        let mut unfinished: Vec<&Candidate> = self.candidates.iter().collect();
        unfinished.sort_by_cached_key(|candidate| {
            std::cmp::Reverse(candidate.next_defence.load(Relaxed))
        });
        unfinished.into_iter().try_for_each(|candidate| self.test(candidate, search, recruit))
    }

    fn test(
        &self,
        candidate: &Candidate,
        search: &mut Search,
        recruit: &mut dyn FnMut(u64),
    ) -> Result<(), Limit> {
        let Candidate { attack, board, refuted, .. } = candidate;
        let defences = candidate
            .defences
            .get_or_init(|| search.defences(board, *attack, self.moves_left).collect());
        if defences.is_empty() && !board.is_mate() {
            refuted.store(true, Relaxed);
        }
        while !refuted.load(Relaxed)
            && let Some(&defence) = defences.get(candidate.next_defence.fetch_add(1, Relaxed))
        {
            recruit(search.nodes);
            search.moot = Some(refuted.clone());
            let wins = search.attacker_wins(&board.play::<DEFENDER>(defence), self.moves_left);
            search.moot = None;
            if !refuted.load(Relaxed) && !wins? {
                search.memory.remember_defence(self.moves_left, *attack, defence);
                refuted.store(true, Relaxed);
            }
        }
        Ok(())
    }
}
