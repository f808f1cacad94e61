//! Runs a request on a thread of its own, for as long as someone waits for it.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use krasa::Error;
use krasa::command::{
    Command, Context, EngineOptions, Find, Notice, Observer, SearchProgress, StopFlags, Tally,
};
use krasa::input::Input;
use krasa::player::Player;
use serde_json::{Value, json};
use tokio::sync::{Semaphore, oneshot};

use super::request::CommandRequest;

pub const MAX_SEARCHES: usize = 4;
/// A search that was just cancelled needs a moment to end.
const WAIT_FOR_A_SLOT: Duration = Duration::from_secs(2);
const MAX_OUTPUT: usize = 256 << 20;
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
        if let Notice::BestSoFar { fen, score } = notice {
            pending
                .events
                .push(json!({ "found": { "fen": fen, "score": score } }));
        } else if pending.notices < MAX_NOTICES {
            pending.notices += 1;
            let (kind, cause) = match notice {
                Notice::Unanswered { error, .. } => ("unanswered", error.to_string()),
                Notice::Input { warning, .. } => ("warning", warning.to_string()),
                _ => ("warning", notice.to_string()),
            };
            pending.events.push(json!({
                "notice": format!("{}: {notice}", notice.heading()),
                "kind": kind,
                "cause": cause,
            }));
        }
    }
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

/// A buffer that refuses to grow beyond [`MAX_OUTPUT`].
struct CappedBuffer(Vec<u8>);

impl Write for CappedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.len() + bytes.len() > MAX_OUTPUT {
            true => Err(io::Error::other("it is over 256 MiB; use the command line")),
            false => self.0.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What a command has written.
pub struct Finished {
    pub output: String,
    /// The closing counts in words.
    pub summary: String,
}

/// Runs a command to its end, or until it is stopped.
pub fn execute(
    request: &CommandRequest,
    engine: EngineOptions,
    flags: StopFlags,
    events: &EventQueue,
) -> Result<Finished, Error> {
    let CommandRequest {
        command,
        inputs,
        writer,
    } = request;
    let mut context = Context::new(events);
    context.flags = flags;
    context.resources.analysis = engine;
    let mut output = CappedBuffer(Vec::new());
    let tally = command.write(inputs, writer, &mut output, &context)?;
    let mut summary = match command {
        Command::Compose(_) => krasa::text::counted(tally.selected, "problem"),
        _ => tally.summary(command.listing().is_of_games()),
    };
    if tally.was_stopped {
        summary = format!("Stopped after {summary}");
    }
    Ok(Finished {
        output: String::from_utf8_lossy(&output.0).into_owned(),
        summary,
    })
}
