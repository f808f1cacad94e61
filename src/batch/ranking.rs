//! Keeps the best entries of a stream.

use std::cmp::Ordering;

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

pub struct Ranking {
    entries: Vec<Entry>,
    top: usize,
    pub offered: usize,
}

impl Ranking {
    pub fn new(top: Option<usize>) -> Ranking {
        Ranking { entries: Vec::new(), top: top.unwrap_or(usize::MAX), offered: 0 }
    }

    pub fn offer(&mut self, entry: Entry) {
        self.offered += 1;
        self.entries.push(entry);
        if self.entries.len() / 2 > self.top {
            self.trim();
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

/// Higher scores first, and equal scores in the order of the input.
fn order(a: &Entry, b: &Entry) -> Ordering {
    let score = |entry: &Entry| entry.score().unwrap_or(f64::NEG_INFINITY);
    score(b).total_cmp(&score(a)).then(a.index.cmp(&b.index))
}
