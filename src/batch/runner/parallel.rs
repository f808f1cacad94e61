//! A parallel map over a stream that keeps its order, by means of a reorder buffer.
//!
//! Closures are passed as trait objects, so that little code is compiled for each caller.

use std::collections::BTreeMap;
use std::iter::{Enumerate, Fuse};
use std::sync::{Condvar, Mutex};

use crate::error::Error;
use crate::solver::STACK_SIZE;

/// How far, for each thread, the work may run ahead of the oldest unfinished item.
const WINDOW: usize = 128;

/// Hands `work(item)` to `sink` in the order of `items`, until the sink fails.
/// Each thread calls `on_idle` when there is nothing left for it.
pub fn map_in_order<'a, T, R: Send>(
    items: &'a mut (dyn Iterator<Item = T> + Send),
    threads: usize,
    work: &'a (dyn Fn(T) -> R + Sync),
    on_idle: &(dyn Fn() + Sync),
    sink: &'a mut (dyn FnMut(R) -> Result<(), Error> + Send),
) -> Result<(), Error> {
    let pool = Pool {
        items: Mutex::new(Iterator::fuse(items).enumerate()),
        work,
        buffer: Mutex::new(ReorderBuffer {
            waiting: BTreeMap::new(),
            next: 0,
            sink,
            error: None,
            is_closed: false,
        }),
        has_advanced: Condvar::new(),
        window: WINDOW * threads,
    };
    run_on_threads(threads, &|| {
        let _guard = CloseOnPanic(&pool);
        while pool.process_next().is_some() {}
        on_idle();
    });
    match pool
        .buffer
        .into_inner()
        .ok()
        .and_then(|buffer| buffer.error)
    {
        Some(error) => Err(error),
        None => Ok(()),
    }
}

/// Calls `worker` on each of so many new threads, and waits for them all. WebAssembly has no threads,
/// so there it is simply called.
fn run_on_threads(threads: usize, worker: &(dyn Fn() + Sync)) {
    if cfg!(target_family = "wasm") {
        return worker();
    }
    std::thread::scope(|scope| {
        for _ in 0..threads {
            // A search for a mate in 127 recurses deeply.
            std::thread::Builder::new()
                .stack_size(STACK_SIZE)
                .spawn_scoped(scope, worker)
                .expect("a thread can be started");
        }
    });
}

/// What the worker threads share.
struct Pool<'a, T, R> {
    items: Mutex<Enumerate<Fuse<&'a mut (dyn Iterator<Item = T> + Send)>>>,
    work: &'a (dyn Fn(T) -> R + Sync),
    buffer: Mutex<ReorderBuffer<'a, R>>,
    /// Wakes the threads that are too far ahead.
    has_advanced: Condvar,
    window: usize,
}

/// Holds each result until all those before it have gone to the sink.
struct ReorderBuffer<'a, R> {
    waiting: BTreeMap<usize, R>,
    /// The index of the result that the sink takes next.
    next: usize,
    sink: &'a mut (dyn FnMut(R) -> Result<(), Error> + Send),
    error: Option<Error>,
    /// Whether the sink has failed or a thread has panicked.
    is_closed: bool,
}

impl<T, R> Pool<'_, T, R> {
    /// Works on one item. Returns `None` if there is none left, or the buffer is closed.
    fn process_next(&self) -> Option<()> {
        let (index, item) = self.items.lock().ok()?.next()?;
        let result = (self.work)(item);
        let mut buffer = self.buffer.lock().ok()?;
        buffer.waiting.insert(index, result);
        let others_may_wait = buffer.waiting.len() > 1;
        buffer.drain();
        if others_may_wait || buffer.is_closed {
            self.has_advanced.notify_all();
        }
        let is_far_ahead =
            |buffer: &mut ReorderBuffer<R>| !buffer.is_closed && index >= buffer.next + self.window;
        let buffer = self.has_advanced.wait_while(buffer, is_far_ahead).ok()?;
        (!buffer.is_closed).then_some(())
    }
}

impl<R> ReorderBuffer<'_, R> {
    /// Gives the sink every result whose turn has come.
    fn drain(&mut self) {
        while !self.is_closed
            && let Some(result) = self.waiting.remove(&self.next)
        {
            self.error = (self.sink)(result).err();
            self.is_closed = self.error.is_some();
            self.next += 1;
        }
    }
}

/// A panic in someone's motif must not leave the other threads waiting for its result.
struct CloseOnPanic<'a, 'b, T, R>(&'a Pool<'b, T, R>);

impl<T, R> Drop for CloseOnPanic<'_, '_, T, R> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            if let Ok(mut buffer) = self.0.buffer.lock() {
                buffer.is_closed = true;
            }
            self.0.has_advanced.notify_all();
        }
    }
}
