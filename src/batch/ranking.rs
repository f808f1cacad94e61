//! Keeps the best entries of a stream.

use std::cmp::Ordering;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::entry::Entry;

/// Which scored entries are wanted.
#[derive(Default)]
pub struct Filter {
    pub min_score: Option<f64>,
    pub motifs: Vec<String>,
    pub played: bool,
}

impl Filter {
    pub fn admits(&self, entry: &Entry) -> bool {
        let Some(beauty) = &entry.beauty else { return false };
        self.min_score.is_none_or(|least| beauty.score >= least)
            && self.motifs.iter().all(|id| beauty.motifs.contains_key(id))
            && (!self.played || entry.origin.is_some_and(|origin| origin.played))
    }
}

/// The score below which an entry can no longer be among the best. Workers read it, so that they
/// neither copy such an entry nor hand it to another thread, which would contend for the allocator.
#[derive(Clone)]
pub struct Cutoff(Arc<AtomicU64>);

impl Cutoff {
    pub fn spares(&self, entry: &Entry) -> bool {
        score(entry) >= f64::from_bits(self.0.load(Relaxed))
    }
}

pub struct Ranking {
    entries: Vec<Entry>,
    top: usize,
    pub offered: usize,
    pub cutoff: Cutoff,
}

impl Ranking {
    pub fn new(top: Option<usize>) -> Ranking {
        let cutoff = Cutoff(Arc::new(f64::NEG_INFINITY.to_bits().into()));
        Ranking { entries: Vec::new(), top: top.unwrap_or(usize::MAX), offered: 0, cutoff }
    }

    /// `None` stands for an entry that missed the cutoff.
    pub fn offer(&mut self, entry: Option<Entry>) {
        self.offered += 1;
        self.entries.extend(entry);
        if self.entries.len() / 2 > self.top {
            self.trim();
            if let Some(worst) = self.entries.last() {
                self.cutoff.0.store(score(worst).to_bits(), Relaxed);
            }
        }
    }

    pub fn best_first(mut self) -> Vec<Entry> {
        self.trim();
        self.entries
    }

    fn trim(&mut self) {
        self.entries.sort_by(order);
        self.entries.truncate(self.top);
    }
}

fn score(entry: &Entry) -> f64 {
    entry.score().unwrap_or(f64::NEG_INFINITY)
}

/// Higher scores first, and equal scores in the order of the input.
fn order(a: &Entry, b: &Entry) -> Ordering {
    score(b).total_cmp(&score(a)).then(a.index.cmp(&b.index))
}
