//! What the threads that work on one question know of each other.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

pub struct Team {
    /// By a position's tag, how many threads are working below it. Positions that share a tag only
    /// change the order of the work.
    busy_counts: Box<[AtomicU8]>,
    has_helpers: AtomicBool,
    is_finished: AtomicBool,
}

/// Marks a position as being searched, until it is dropped.
pub struct BusyMark<'a>(&'a AtomicU8);

impl Drop for BusyMark<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

impl Team {
    pub fn new() -> Team {
        Team {
            busy_counts: bytemuck::zeroed_slice_box(1 << u16::BITS),
            has_helpers: AtomicBool::new(false),
            is_finished: AtomicBool::new(false),
        }
    }

    pub fn add_helper(&self) {
        self.has_helpers.store(true, Relaxed);
    }

    #[inline]
    pub fn has_helpers(&self) -> bool {
        self.has_helpers.load(Relaxed)
    }

    /// Tells the other threads to stop.
    pub fn finish(&self) {
        self.is_finished.store(true, Relaxed);
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished.load(Relaxed)
    }

    /// How many threads are working below the position with this tag. Without helpers it is 0.
    #[inline]
    pub fn threads_below(&self, tag: u16) -> u8 {
        if !self.has_helpers() {
            return 0;
        }
        self.busy_counts[usize::from(tag)].load(Relaxed)
    }

    #[inline]
    pub fn mark_busy(&self, tag: u16) -> BusyMark<'_> {
        let count = &self.busy_counts[usize::from(tag)];
        count.fetch_add(1, Relaxed);
        BusyMark(count)
    }
}
