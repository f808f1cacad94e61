//! The transposition table, with two-tier replacement.

use super::board::Move;

const ENTRIES: usize = 1 << 20;

#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub key: u64,
    /// The score lies between these.
    pub lower: i16,
    pub upper: i16,
    pub best: Move,
    pub depth: u8,
    /// The search that stored it.
    pub generation: u8,
}

pub struct Table {
    /// In pairs: one for the deepest search, and one for the latest.
    entries: Box<[[Entry; 2]]>,
    /// Counts the searches, so that the entries of earlier ones are replaced first.
    pub generation: u8,
}

impl Table {
    pub fn new() -> Table {
        Table {
            entries: vec![Default::default(); ENTRIES / 2].into(),
            generation: 0,
        }
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Entry> {
        self.entries[key as usize % (ENTRIES / 2)]
            .into_iter()
            .find(|entry| entry.key == key)
    }

    #[inline(always)]
    pub fn put(&mut self, entry: Entry) {
        let [deepest, latest] = &mut self.entries[entry.key as usize % (ENTRIES / 2)];
        let replaces_deepest = deepest.key == entry.key
            || deepest.generation != entry.generation
            || deepest.depth <= entry.depth;
        if replaces_deepest {
            *deepest = entry;
        } else {
            *latest = entry;
        }
    }
}
