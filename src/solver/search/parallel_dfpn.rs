//! Parallel df-pn with a shared table and virtual proof numbers.
//!
//! All threads start from the same position. Each avoids the moves below which another is at work,
//! so they part where there is work for several.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use super::budget::STACK_SIZE;
use super::state::Search;
use crate::error::Limit;
use crate::solver::board::Board;

/// What is settled within so many nodes is settled by one thread, and always in the same way.
const NODES_ALONE: u64 = 200_000;
/// While no core is spare, each wait for the next look is this many times as long.
const PAUSE_GROWTH: u64 = 4;

impl Search<'_> {
    /// Like [`Search::prove`], but it takes any spare cores once the proof has turned out hard.
    pub fn prove_in_parallel<const SIDE: usize>(
        &mut self,
        board: &Board,
        moves: u8,
    ) -> Result<Option<u8>, Limit> {
        let mut nodes_until_pause = NODES_ALONE;
        loop {
            let pause_at = self.nodes.saturating_add(nodes_until_pause);
            self.pause_at = pause_at;
            let result = self.prove::<SIDE>(board, moves);
            self.pause_at = u64::MAX;
            let has_paused = result == Err(Limit::Stopped) && self.nodes >= pause_at;
            if !has_paused {
                return result;
            }
            self.budget.check()?;
            let helper_count = self.budget.cores.take_all();
            if helper_count > 0 {
                let prove = |search: &mut Search| search.prove::<SIDE>(board, moves);
                let result = self.race(helper_count, moves, &prove);
                self.budget.cores.give_back(helper_count);
                return result;
            }
            nodes_until_pause = nodes_until_pause.saturating_mul(PAUSE_GROWTH);
        }
    }

    /// Runs `prove` on this thread and on so many more. The first to finish cancels the others.
    fn race(
        &mut self,
        helper_count: usize,
        moves: u8,
        prove: &(dyn Fn(&mut Search) -> Result<Option<u8>, Limit> + Sync),
    ) -> Result<Option<u8>, Limit> {
        let busy_counts: Arc<[AtomicU8]> = (0..=u16::MAX).map(|_| AtomicU8::new(0)).collect();
        let is_over = Arc::new(AtomicBool::new(false));
        let take_part = |search: &mut Search| {
            search.dfpn.busy_counts = Some(busy_counts.clone());
            search.cancelled = Some(is_over.clone());
            let result = prove(search);
            search.dfpn.busy_counts = None;
            search.cancelled = None;
            is_over.store(true, Relaxed);
            result
        };
        let Search {
            table,
            budget,
            rules,
            ..
        } = *self;
        let help = || take_part(&mut Search::new(table, budget, rules, moves));
        let mut results = Vec::new();
        std::thread::scope(|scope| {
            let mut helpers = Vec::new();
            for _ in 0..helper_count {
                let builder = std::thread::Builder::new().stack_size(STACK_SIZE);
                helpers.extend(builder.spawn_scoped(scope, help));
            }
            results.push(take_part(self));
            for helper in helpers {
                results.push(helper.join().expect("a search does not panic"));
            }
        });
        // An answer is better than a limit, and a real limit says more than a cancellation.
        let badness = |result: &Result<_, _>| (result.is_err(), *result == Err(Limit::Stopped));
        results
            .into_iter()
            .min_by_key(badness)
            .expect("this thread has a result")
    }
}
