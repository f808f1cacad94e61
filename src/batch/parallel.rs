//! A parallel map over a stream that keeps its order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex};

/// How far, for each thread, the work may run ahead of the oldest unfinished item.
const WINDOW: usize = 128;

struct Output<R, S, E> {
    waiting: BTreeMap<usize, R>,
    next: usize,
    sink: S,
    failure: Option<E>,
    abandoned: bool,
}

/// Hands `work(item)` to `sink` in the order of `items`, until the sink fails.
/// Each thread calls `on_idle` when there is nothing left for it.
pub fn map_in_order<T, R: Send, E: Send>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    on_idle: impl Fn() + Sync,
    sink: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let items = Mutex::new(items.fuse().enumerate());
    let output = Mutex::new(Output {
        waiting: BTreeMap::new(),
        next: 0,
        sink,
        failure: None,
        abandoned: false,
    });
    let progress = Condvar::new();
    let serve = || -> Option<()> {
        // A panic in someone's motif must not leave the other threads waiting for its result.
        let _release = OnDrop(|| {
            if std::thread::panicking() {
                output.lock().map(|mut output| output.abandoned = true).ok();
                progress.notify_all();
            }
        });
        loop {
            let (index, item) = items.lock().ok()?.next()?;
            let result = work(item);
            let mut guard = output.lock().ok()?;
            let output = &mut *guard;
            output.waiting.insert(index, result);
            let others_may_wait = output.waiting.len() > 1;
            while !output.abandoned
                && let Some(result) = output.waiting.remove(&output.next)
            {
                output.failure = (output.sink)(result).err();
                output.abandoned = output.failure.is_some();
                output.next += 1;
            }
            if others_may_wait || output.abandoned {
                progress.notify_all();
            }
            let is_far_ahead = |output: &mut Output<R, _, E>| {
                !output.abandoned && index >= output.next + WINDOW * threads
            };
            if progress.wait_while(guard, is_far_ahead).ok()?.abandoned {
                return None;
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..threads {
            // A search for a mate in 127 recurses deeply.
            let worker = std::thread::Builder::new().stack_size(crate::solver::STACK_SIZE);
            worker
                .spawn_scoped(scope, || serve().unwrap_or_else(&on_idle))
                .expect("a thread can be started");
        }
    });
    output
        .into_inner()
        .ok()
        .and_then(|output| output.failure)
        .map_or(Ok(()), Err)
}

struct OnDrop<F: Fn()>(F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
