//! Runs a request on a thread of its own, for as long as someone waits for it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use krasa::command::StopFlags;
use krasa::player::Player;
use tokio::sync::{Semaphore, oneshot};

pub const MAX_SEARCHES: usize = 4;
/// A search that was just cancelled needs a moment to end.
const WAIT_FOR_A_SLOT: Duration = Duration::from_secs(2);

/// The searches under way.
pub struct Searches {
    slots: Arc<Semaphore>,
    next_id: AtomicU64,
    stops: Mutex<HashMap<u64, Arc<AtomicBool>>>,
}

/// A search that is given up when this is dropped, as it is when its client goes away.
pub struct Running<T> {
    pub id: u64,
    pub result: oneshot::Receiver<T>,
    flags: StopFlags,
    searches: Arc<Searches>,
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.flags.cancel();
        if let Ok(mut stops) = self.searches.stops.lock() {
            stops.remove(&self.id);
        }
    }
}

impl Searches {
    pub fn new() -> Arc<Searches> {
        Arc::new(Searches {
            slots: Arc::new(Semaphore::new(MAX_SEARCHES)),
            next_id: AtomicU64::new(0),
            stops: Mutex::default(),
        })
    }

    /// Starts `work`, which must obey `flags`, on a new thread. It is `None` if too many searches
    /// are under way.
    pub async fn start<T: Send + 'static>(
        self: &Arc<Self>,
        flags: StopFlags,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<Running<T>> {
        let slot = tokio::time::timeout(WAIT_FOR_A_SLOT, self.slots.clone().acquire_owned())
            .await
            .ok()?;
        let (sender, result) = oneshot::channel();
        let id = self.next_id.fetch_add(1, Relaxed);
        let work = move || {
            let result = work();
            drop(slot);
            sender.send(result).ok();
        };
        std::thread::Builder::new()
            .stack_size(Player::STACK_SIZE)
            .spawn(work)
            .ok()?;
        self.stops.lock().ok()?.insert(id, flags.stop.clone());
        Some(Running {
            id,
            result,
            flags,
            searches: self.clone(),
        })
    }

    /// Ends a search, which still gives what it has found.
    pub fn stop(&self, id: u64) {
        if let Ok(stops) = self.stops.lock()
            && let Some(stop) = stops.get(&id)
        {
            stop.store(true, Relaxed);
        }
    }
}
