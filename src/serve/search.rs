//! Runs a request on a thread of its own, for as long as someone waits for it.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use krasa::input::Input;
use krasa::player::Player;
use krasa::{Error, Notice, Observer, Request, Tally};
use serde_json::{Value, json};
use tokio::sync::{Semaphore, oneshot};

pub const MAX_SEARCHES: usize = 4;
/// A search that was just cancelled needs a moment to end.
const WAIT_FOR_A_TURN: Duration = Duration::from_secs(2);
const MAX_OUTPUT: usize = 256 << 20;
const MAX_NOTICES: usize = 200;

/// The searches under way.
pub struct Searches {
    turns: Arc<Semaphore>,
    count: AtomicU64,
    stops: Mutex<HashMap<u64, Arc<AtomicBool>>>,
}

/// A search that is given up when this is dropped, as it is when its client goes away.
pub struct Running<T> {
    pub id: u64,
    pub result: oneshot::Receiver<T>,
    flags: [Arc<AtomicBool>; 2],
    searches: Arc<Searches>,
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.flags.iter().for_each(|flag| flag.store(true, Relaxed));
        self.searches
            .stops
            .lock()
            .map(|mut stops| stops.remove(&self.id))
            .ok();
    }
}

impl Searches {
    pub fn new() -> Arc<Searches> {
        Arc::new(Searches {
            turns: Arc::new(Semaphore::new(MAX_SEARCHES)),
            count: AtomicU64::new(0),
            stops: Mutex::default(),
        })
    }

    /// `None` if too many are under way. The first flag stops the work, and both abandon it.
    pub async fn start<T: Send + 'static>(
        self: &Arc<Self>,
        flags: [Arc<AtomicBool>; 2],
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<Running<T>> {
        let turn = tokio::time::timeout(WAIT_FOR_A_TURN, self.turns.clone().acquire_owned())
            .await
            .ok()?;
        let ((sender, result), id) = (oneshot::channel(), self.count.fetch_add(1, Relaxed));
        let work = move || {
            let result = work();
            drop(turn);
            sender.send(result).ok();
        };
        std::thread::Builder::new()
            .stack_size(Player::STACK_SIZE)
            .spawn(work)
            .ok()?;
        self.stops.lock().ok()?.insert(id, flags[0].clone());
        Some(Running {
            id,
            result,
            flags,
            searches: self.clone(),
        })
    }

    /// Ends a search, which still gives what it has found.
    pub fn stop(&self, id: u64) {
        self.stops
            .lock()
            .map(|stops| stops.get(&id).map(|stop| stop.store(true, Relaxed)))
            .ok();
    }
}

/// What a run has told, and the page has not yet heard.
#[derive(Default)]
pub struct News(Mutex<Heard>);

#[derive(Default)]
struct Heard {
    records: usize,
    notices: usize,
    events: Vec<Value>,
}

impl Observer for News {
    fn progress(&self, tally: &Tally) {
        self.0
            .lock()
            .map(|mut heard| heard.records = tally.records)
            .ok();
    }

    fn notice(&self, notice: &Notice) {
        let Ok(mut heard) = self.0.lock() else { return };
        if let Notice::BestSoFar(fen, score) = notice {
            heard
                .events
                .push(json!({ "found": { "fen": fen, "score": score } }));
        } else if heard.notices < MAX_NOTICES {
            heard.notices += 1;
            heard.events.push(json!({ "notice": notice.to_string() }));
        }
    }
}

impl News {
    /// The new events and the progress, as lines of JSON.
    pub fn take(&self, id: u64, input: &Input) -> String {
        let Ok(mut heard) = self.0.lock() else {
            return String::new();
        };
        let progress = json!({ "id": id, "records": heard.records, "share": input.share_read() });
        heard
            .events
            .drain(..)
            .chain([progress])
            .map(|event| format!("{event}\n"))
            .collect()
    }
}

struct Capped(Vec<u8>);

impl Write for Capped {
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

/// The output, and the closing count in words.
pub fn carry_out(request: &Request, input: &Input, news: &News) -> Result<(String, String), Error> {
    let mut output = Capped(Vec::new());
    if let Some(id) = request.job.unscored_motifs()?.first() {
        return Err(Error::Settings(format!(
            "the {} weights do not score `{id}`",
            request.job.profile.name()
        )));
    }
    let tally = request.write(input, &mut output, news)?;
    let summary = match request.brief {
        Some(_) => krasa::text::counted(tally.selected, "problem"),
        None => tally.summary(request.job.goal.reads_games()),
    };
    let summary = if tally.was_stopped {
        format!("Stopped after {summary}")
    } else {
        summary
    };
    Ok((String::from_utf8_lossy(&output.0).into_owned(), summary))
}
