//! Puts spare cores to work on one proof-number search.
//!
//! All threads start from the same position and share the table. Each shuns the moves below
//! which another is at work, so that they part where there is work for several.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use super::budget::STACK_SIZE;
use super::depth_first::Search;
use crate::error::Limit;
use crate::solver::board::Board;

/// What is settled within so many nodes is settled by one thread, and always in the same way.
const NODES_ALONE: u64 = 200_000;

impl Search<'_> {
    /// Like [`Search::prove`], with help once the question has shown itself to be hard.
    pub fn prove_together<const SIDE: usize>(
        &mut self,
        board: &Board,
        moves: u8,
    ) -> Result<Option<u8>, Limit> {
        let (cores, mut nodes) = (&self.budget.cores, NODES_ALONE);
        loop {
            let pause_at = self.nodes.saturating_add(nodes);
            self.pause_at = pause_at;
            let result = self.prove::<SIDE>(board, moves);
            (self.pause_at, nodes) = (u64::MAX, nodes.saturating_mul(4));
            if result != Err(Limit::Stopped) || self.nodes < pause_at {
                return result;
            }
            self.budget.check()?;
            let helpers = cores.take_all();
            if helpers > 0 {
                let result = self.prove_with::<SIDE>(helpers, board, moves);
                cores.give_back(helpers);
                return result;
            }
        }
    }

    fn prove_with<const SIDE: usize>(
        &mut self,
        helpers: usize,
        board: &Board,
        moves: u8,
    ) -> Result<Option<u8>, Limit> {
        let crowds: Arc<[AtomicU8]> = (0..=u16::MAX).map(|_| AtomicU8::new(0)).collect();
        let (table, budget, rules, is_over) = (
            self.table,
            self.budget,
            self.rules,
            Arc::new(AtomicBool::new(false)),
        );
        let work = |search: &mut Search| {
            (search.crowds, search.moot) = (Some(crowds.clone()), Some(is_over.clone()));
            let result = search.prove::<SIDE>(board, moves);
            (search.crowds, search.moot) = (None, None);
            is_over.store(true, Relaxed);
            result
        };
        let results: Vec<_> = std::thread::scope(|scope| {
            let help = || work(&mut Search::new(table, budget, rules, moves));
            let start = |_| {
                std::thread::Builder::new()
                    .stack_size(STACK_SIZE)
                    .spawn_scoped(scope, help)
                    .ok()
            };
            let threads: Vec<_> = (0..helpers).filter_map(start).collect();
            [work(self)]
                .into_iter()
                .chain(
                    threads
                        .into_iter()
                        .map(|thread| thread.join().expect("no panic")),
                )
                .collect()
        });
        let telling = results
            .into_iter()
            .min_by_key(|result| (result.is_err(), *result == Err(Limit::Stopped)));
        telling.expect("this thread has a result")
    }
}
