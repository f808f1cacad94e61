//! Holds back the notices of a shard, so that those of all shards can be told in the order of the input.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde_json::Value;

use crate::command::{Notice, Observer, SearchProgress, Tally};
use crate::workbench::events::{MAX_NOTICES, notice_json};

/// A notice as JSON, after the number of its shard's records that were done before it.
pub type HeldNotice = (usize, Value);

/// An observer that keeps the notices, and passes the progress on.
pub struct HeldNotices<'a> {
    observer: &'a dyn Observer,
    records_done: AtomicUsize,
    notices: Mutex<Vec<HeldNotice>>,
}

impl<'a> HeldNotices<'a> {
    pub fn new(observer: &'a dyn Observer, records_done: usize) -> HeldNotices<'a> {
        HeldNotices {
            observer,
            records_done: records_done.into(),
            notices: Mutex::default(),
        }
    }

    pub fn take(&self) -> Vec<HeldNotice> {
        std::mem::take(&mut self.notices.lock().expect("no thread panics with it"))
    }
}

impl Observer for HeldNotices<'_> {
    fn progress(&self, tally: &Tally) {
        self.records_done.store(tally.records, Relaxed);
        self.observer.progress(tally);
    }

    fn searching(&self, progress: &SearchProgress) {
        self.observer.searching(progress);
    }

    fn notice(&self, notice: &Notice) {
        let mut notices = self.notices.lock().expect("no thread panics with it");
        if notices.len() < MAX_NOTICES {
            notices.push((self.records_done.load(Relaxed), notice_json(notice)));
        }
    }
}
