//! Reads the flags that stop a search.
//!
//! Another thread raises such a flag. WebAssembly has no other thread, so there the search itself must
//! let its host look for a request to stop, whenever it is about to read a flag.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[cfg(target_family = "wasm")]
static POLL: std::sync::OnceLock<fn()> = std::sync::OnceLock::new();

/// Has `poll` called before a flag is read. That happens very often, so it must be quick.
#[cfg(all(target_family = "wasm", feature = "workbench"))]
pub fn set_poll(poll: fn()) {
    POLL.get_or_init(|| poll);
}

/// Whether a flag that stops work is raised.
#[inline]
pub fn is_raised(flag: &AtomicBool) -> bool {
    #[cfg(target_family = "wasm")]
    if let Some(poll) = POLL.get() {
        poll();
    }
    flag.load(Relaxed)
}
