//! The playing search's transposition table.

use shakmaty::Move;

const SLOTS: usize = 1 << 19;

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub hash: u64,
    pub best: Option<Move>,
    pub depth: i8,
    /// The score lies between these.
    pub lower: i16,
    pub upper: i16,
}

/// 12 MiB, allocated when the first entry is stored.
#[derive(Debug, Default)]
pub struct Table(Vec<Option<Entry>>);

impl Table {
    pub fn get(&self, hash: u64) -> Option<Entry> {
        self.0
            .get(hash as usize % SLOTS)?
            .filter(|entry| entry.hash == hash)
    }

    pub fn put(&mut self, entry: Entry) {
        self.0.resize(SLOTS, None);
        self.0[entry.hash as usize % SLOTS] = Some(entry);
    }
}
