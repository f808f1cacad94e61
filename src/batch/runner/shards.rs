//! Checks that the shards that a ranking merges are all there, whole, and there only once.

use std::collections::{BTreeMap, BTreeSet};

use super::notice::{MAX_SHARDS_NAMED, Notice, Shard};
use crate::input::stored::ShardMark;

/// The entries that a merge has met, by the run that was cut into shards and by part.
#[derive(Default)]
pub struct ShardLedger(BTreeMap<ShardedRun, BTreeMap<u64, SeenEntries>>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ShardedRun {
    /// The fingerprint of its input.
    input: String,
    shard_count: u64,
}

#[derive(Default)]
struct SeenEntries {
    numbers: BTreeSet<u64>,
    /// The number of the entry that is marked as the shard's last.
    last: Option<u64>,
    has_repeats: bool,
}

impl ShardLedger {
    /// Records an entry, and returns whether it is new.
    pub fn insert(&mut self, mark: ShardMark) -> bool {
        let run = ShardedRun {
            input: mark.run,
            shard_count: mark.of,
        };
        let parts = self.0.entry(run).or_default();
        let seen = parts.entry(mark.part).or_default();
        if mark.last && seen.last.is_none() {
            seen.last = Some(mark.entry);
        }
        let is_new = seen.numbers.insert(mark.entry);
        seen.has_repeats |= !is_new;
        is_new
    }

    /// A notice for whatever is missing or repeated.
    pub fn faults(&self) -> Vec<Notice> {
        let mut faults = Vec::new();
        for (run, parts) in &self.0 {
            let shard = |part| Shard {
                part,
                of: run.shard_count,
            };
            // One more than is named shows that there are more.
            let missing: Vec<Shard> = (1..=run.shard_count)
                .filter(|part| !parts.contains_key(part))
                .take(MAX_SHARDS_NAMED + 1)
                .map(shard)
                .collect();
            if !missing.is_empty() {
                faults.push(Notice::ShardsMissing(missing));
            }
            for (&part, seen) in parts {
                if seen.has_repeats {
                    faults.push(Notice::ShardRepeated(shard(part)));
                }
                if seen.last != Some(seen.numbers.len() as u64) {
                    faults.push(Notice::ShardCutShort(shard(part)));
                }
            }
        }
        faults
    }
}
