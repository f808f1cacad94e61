//! Several threads on one question. All run the same search from the same position, and the first
//! to finish has the answer.
//!
//! They share the transposition table, and count how many of them are below each position. A thread
//! puts off the moves that others are busy with, so they part wherever there is work for several,
//! at any depth. When it comes back to such a move, the table most often has the result. This is
//! the ABDADA algorithm.

use std::sync::Mutex;

use super::budget::STACK_SIZE;
use super::state::Search;
use super::team::Team;
use crate::error::Limit;

/// What is settled within so many nodes is settled by one thread, and always in the same way.
const NODES_ALONE: u64 = 100_000;

impl Search<'_> {
    /// Runs `work` on this thread. Once it has turned out hard, it also runs on each core that is
    /// spare or becomes so.
    pub fn in_parallel<T: Send>(
        &self,
        work: &(dyn Fn(&mut Search) -> Result<T, Limit> + Sync),
    ) -> Result<T, Limit> {
        let Search {
            table,
            budget,
            rules,
            moves,
            watcher,
            ..
        } = *self;
        let team = Team::new();
        let results = Mutex::new(Vec::new());
        let take_part = |on_check: &dyn Fn(u64)| {
            let mut search = Search::new(table, budget, rules, moves);
            search.watcher = watcher;
            search.team = Some(&team);
            search.on_check = Some(on_check);
            let result = work(&mut search);
            team.finish();
            results
                .lock()
                .expect("a search does not panic")
                .push(result);
        };
        let help = || {
            take_part(&|_| {});
            budget.cores.give_back(1);
        };
        std::thread::scope(|scope| {
            take_part(&|nodes| {
                while nodes >= NODES_ALONE && budget.cores.take() {
                    team.add_helper();
                    let builder = std::thread::Builder::new().stack_size(STACK_SIZE);
                    builder.spawn_scoped(scope, help).ok();
                }
            });
        });
        // An answer is better than a limit, and a real limit says more than a cancellation.
        let badness = |result: &Result<T, Limit>| match result {
            Ok(_) => 0,
            Err(Limit::Stopped) => 2,
            Err(_) => 1,
        };
        let results = results.into_inner().expect("a search does not panic");
        let best = results.into_iter().min_by_key(badness);
        best.expect("this thread has a result")
    }
}
