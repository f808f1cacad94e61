//! How the listening thread ends or releases one search.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use super::command::Go;

pub struct Control {
    pub stop_flag: Arc<AtomicBool>,
    /// The time for this move, counted from `go`, or from `ponderhit`.
    pub time: Option<Duration>,
    is_infinite: bool,
    has_limit: bool,
    /// Whether `bestmove` must wait.
    held: Mutex<bool>,
    released: Condvar,
}

impl Control {
    pub fn new(go: &Go, time: Option<Duration>) -> Control {
        Control {
            stop_flag: Arc::default(),
            time,
            is_infinite: go.infinite,
            has_limit: time.is_some()
                || go.depth.is_some()
                || go.nodes.is_some()
                || go.mate.is_some(),
            held: Mutex::new(go.infinite || go.ponder),
            released: Condvar::new(),
        }
    }

    /// Whether `bestmove` must wait for `stop` or `ponderhit`.
    pub fn is_held(&self) -> bool {
        self.held.lock().is_ok_and(|held| *held)
    }

    /// Whether only `stop` can end it.
    pub fn is_open_ended(&self) -> bool {
        self.is_held() || !self.has_limit
    }

    /// Ends the search, and lets it answer.
    pub fn stop(&self) {
        self.stop_flag.store(true, Relaxed);
        self.release();
    }

    /// Turns pondering into an ordinary search, whose time starts now.
    pub fn ponder_hit(self: &Arc<Control>) {
        if self.is_infinite || !self.is_held() {
            return;
        }
        self.release();
        if let Some(time) = self.time.or((!self.has_limit).then_some(Duration::ZERO)) {
            let control = self.clone();
            // This timer ends with the search, which calls `stop` when it has answered.
            std::thread::spawn(move || {
                if let Ok(held) = control.held.lock() {
                    let is_searching = |_: &mut bool| !control.stop_flag.load(Relaxed);
                    drop(
                        control
                            .released
                            .wait_timeout_while(held, time, is_searching),
                    );
                }
                control.stop_flag.store(true, Relaxed);
            });
        }
    }

    /// Lets the search send `bestmove`.
    fn release(&self) {
        if let Ok(mut held) = self.held.lock() {
            *held = false;
        }
        self.released.notify_all();
    }

    /// Blocks until `bestmove` may be sent.
    pub fn wait_for_release(&self) {
        if let Ok(held) = self.held.lock() {
            drop(self.released.wait_while(held, |held| *held));
        }
    }
}
