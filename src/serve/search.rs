//! Runs a request on a thread of its own, for as long as someone waits for it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use krasa::Remedy;
use krasa::command::{Find, Notice, Observer, SearchProgress, StopFlags, Tally, TwinName};
use krasa::input::Input;
use krasa::player::Player;
use serde_json::{Value, json};
use tokio::sync::{Semaphore, oneshot};

pub const MAX_SEARCHES: usize = 4;
/// A search that was just cancelled needs a moment to end.
const WAIT_FOR_A_SLOT: Duration = Duration::from_secs(2);
const MAX_NOTICES: usize = 200;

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

/// The notices and the progress of a run that have not yet been sent to the page.
#[derive(Default)]
pub struct EventQueue(Mutex<Pending>);

#[derive(Default)]
struct Pending {
    records: usize,
    /// How much of a long search is done, until its record is.
    searched: Option<f64>,
    notices: usize,
    events: Vec<Value>,
}

impl Observer for EventQueue {
    fn progress(&self, tally: &Tally) {
        if let Ok(mut pending) = self.0.lock() {
            pending.records = tally.records;
            pending.searched = None;
        }
    }

    fn searching(&self, progress: &SearchProgress) {
        if let Ok(mut pending) = self.0.lock() {
            pending.searched = Some(progress.share_done);
            let solved = |find: &Find| json!({ "solved": find.to_string() });
            pending.events.extend(progress.finds.iter().map(solved));
        }
    }

    fn notice(&self, notice: &Notice) {
        let Ok(mut pending) = self.0.lock() else {
            return;
        };
        match notice {
            Notice::BestSoFar {
                fen,
                twins,
                solutions,
                ..
            } => {
                let found = composed_json(fen, twins, *solutions);
                pending.events.push(json!({ "found": found }));
            }
            Notice::NearestSetting {
                fen,
                twins,
                solutions,
                faults,
                ..
            } => {
                let nearest = composed_json(fen, twins, *solutions);
                pending
                    .events
                    .push(json!({ "nearest": nearest, "faults": faults }));
            }
            _ if pending.notices < MAX_NOTICES => {
                pending.notices += 1;
                pending
                    .events
                    .push(json!({ "notice": notice_json(notice) }));
            }
            _ => {}
        }
    }
}

/// What the page needs, besides the stipulation, to open a composed setting in the editor.
fn composed_json(fen: &str, twins: &[TwinName], solutions: usize) -> Value {
    let lettered = twins.iter().filter(|twin| !twin.is_duplex);
    json!({
        "fen": fen,
        "twins": lettered.map(|twin| &twin.change).collect::<Vec<_>>(),
        "duplex": twins.iter().any(|twin| twin.is_duplex),
        "solutions": solutions,
    })
}

/// A notice with its heading and place, and as its bare cause. The page words the remedy itself.
fn notice_json(notice: &Notice) -> Value {
    let (kind, cause) = match notice {
        Notice::Unanswered { error, .. } => ("unanswered", error.to_string()),
        Notice::Input { warning, .. } => ("warning", warning.to_string()),
        Notice::Printed { text, .. } => ("printed", text.clone()),
        _ => ("warning", notice.to_string()),
    };
    json!({
        "text": format!("{}: {notice}", notice.heading()),
        "kind": kind,
        "cause": cause,
        "needsEncoding": notice.remedy() == Some(Remedy::NameEncoding),
    })
}

impl EventQueue {
    /// The new events and the progress, as lines of JSON.
    pub fn take(&self, id: u64, input: &Input) -> String {
        let Ok(mut pending) = self.0.lock() else {
            return String::new();
        };
        let progress = json!({ "id": id, "records": pending.records, "share": input.share_read(), "searched": pending.searched });
        pending
            .events
            .drain(..)
            .chain([progress])
            .map(|event| format!("{event}\n"))
            .collect()
    }
}
