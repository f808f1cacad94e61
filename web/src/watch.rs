//! Keeps a running job in touch with the page. A worker gets no message while it computes, so the job
//! itself sends its events and asks whether it should stop.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use krasa::command::{Context, StopFlags};
use krasa::input::Input;
use krasa::workbench::EventQueue;
use web_time::Instant;

use crate::host;

/// Asking the host takes about a millisecond.
const TIME_BETWEEN_POLLS: Duration = Duration::from_millis(100);

thread_local! {
    static CURRENT: RefCell<Weak<Watch>> = const { RefCell::new(Weak::new()) };
}

pub struct Watch {
    pub events: EventQueue,
    pub flags: StopFlags,
    /// A turn of a game has none, and no events.
    input: Option<Input>,
    next_poll: Cell<Instant>,
}

impl Watch {
    /// Watches the worker's job for as long as the result is kept.
    pub fn start(input: Option<Input>) -> Rc<Watch> {
        let watch = Rc::new(Watch {
            events: EventQueue::default(),
            flags: StopFlags::default(),
            input,
            next_poll: Cell::new(Instant::now() + TIME_BETWEEN_POLLS),
        });
        CURRENT.set(Rc::downgrade(&watch));
        watch
    }

    pub fn context(&self) -> Context<'_> {
        let mut context = Context::new(&self.events);
        context.flags = self.flags.clone();
        context
    }

    /// Sends the new events and the progress.
    pub fn tell(&self) {
        if let Some(input) = &self.input {
            host::tell(&self.events.take(0, input));
        }
    }
}

/// Is called whenever the job is about to read its stop flag.
pub fn poll() {
    let Some(watch) = CURRENT.with_borrow(Weak::upgrade) else {
        return;
    };
    if Instant::now() < watch.next_poll.get() {
        return;
    }
    watch.tell();
    if !watch.flags.stop.load(Relaxed) && host::is_asked_to_stop() {
        watch.flags.stop.store(true, Relaxed);
    }
    watch.next_poll.set(Instant::now() + TIME_BETWEEN_POLLS);
}

pub fn records_done() -> usize {
    let watch = CURRENT.with_borrow(Weak::upgrade);
    watch.map_or(0, |watch| watch.events.records_done())
}
