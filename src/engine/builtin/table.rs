//! The playing search's transposition table.

use shakmaty::Move;

/// So many take 12 MiB.
const MAX_SLOTS: usize = 1 << 19;

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub hash: u64,
    pub best: Option<Move>,
    pub depth: i8,
    /// The score lies between these.
    pub lower: i16,
    pub upper: i16,
}

/// Its memory is allocated when the first entry is stored.
#[derive(Debug)]
pub struct Table {
    entries: Vec<Option<Entry>>,
    /// A power of two.
    slots: usize,
}

impl Default for Table {
    fn default() -> Table {
        Table::with_slots(MAX_SLOTS)
    }
}

impl Table {
    /// A table with room for about so many entries.
    pub fn with_slots(slots: usize) -> Table {
        Table {
            entries: Vec::new(),
            slots: slots.min(MAX_SLOTS).next_power_of_two(),
        }
    }

    fn index(&self, hash: u64) -> usize {
        hash as usize & (self.slots - 1)
    }

    pub fn get(&self, hash: u64) -> Option<Entry> {
        self.entries
            .get(self.index(hash))?
            .filter(|entry| entry.hash == hash)
    }

    pub fn put(&mut self, entry: Entry) {
        self.entries.resize(self.slots, None);
        let index = self.index(entry.hash);
        self.entries[index] = Some(entry);
    }
}
