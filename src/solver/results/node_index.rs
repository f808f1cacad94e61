//! A hash table with linear probing, from a position's key to its vertex in a solution tree.
//!
//! Unlike a `HashMap`, it can prefetch a slot.

use crate::solver::search::cpu;
use crate::solver::search::table::Key;

const INITIAL_SLOTS: usize = 256;

/// With 96 bits of the key, two of twelve million vertices agree once in 10^15 such trees.
#[derive(Clone, Copy, Default)]
struct Slot {
    low: u64,
    high: u32,
    /// 0 in an empty slot.
    vertex: u32,
}

pub struct VertexIndex {
    slots: Vec<Slot>,
    filled: usize,
}

impl VertexIndex {
    pub fn new() -> VertexIndex {
        VertexIndex {
            slots: vec![Slot::default(); INITIAL_SLOTS],
            filled: 0,
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        cpu::prefetch(&self.slots[key.shortened().0 as usize & (self.slots.len() - 1)]);
    }

    /// The index of the slot that has this key, or else of the empty one where it belongs.
    #[inline(always)]
    fn find_slot(&self, (low, high): (u64, u32)) -> usize {
        let mut at = low as usize;
        loop {
            at &= self.slots.len() - 1;
            let slot = self.slots[at];
            if slot.vertex == 0 || (slot.low, slot.high) == (low, high) {
                return at;
            }
            at += 1;
        }
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<u32> {
        Some(self.slots[self.find_slot(key.shortened())].vertex).filter(|&vertex| vertex != 0)
    }

    /// Adds a key that is not in the table. Vertex 0, the end of all lines, is not stored.
    pub fn insert(&mut self, key: Key, vertex: u32) {
        if 4 * self.filled >= 3 * self.slots.len() {
            let larger = vec![Slot::default(); 2 * self.slots.len()];
            for slot in std::mem::replace(&mut self.slots, larger) {
                self.put(slot);
            }
        }
        let (low, high) = key.shortened();
        self.put(Slot { low, high, vertex });
        self.filled += usize::from(vertex != 0);
    }

    /// Stores an entry where it belongs, unless it is empty.
    fn put(&mut self, slot: Slot) {
        if slot.vertex != 0 {
            let at = self.find_slot((slot.low, slot.high));
            self.slots[at] = slot;
        }
    }
}
