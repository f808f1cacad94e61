//! Finds the places of a solution tree by their keys. Unlike a `HashMap`, it can fetch a slot ahead.

use crate::solver::search::cpu;
use crate::solver::search::table::Key;

const LEAST_SLOTS: usize = 256;

/// With 96 bits of the key, two of twelve million places agree once in 10^15 such trees.
#[derive(Clone, Copy, Default)]
struct Slot {
    low: u64,
    high: u32,
    /// 0 in an empty slot.
    place: u32,
}

pub struct Index {
    slots: Vec<Slot>,
    filled: usize,
}

impl Index {
    pub fn new() -> Index {
        Index {
            slots: vec![Slot::default(); LEAST_SLOTS],
            filled: 0,
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        cpu::prefetch(&self.slots[key.shortened().0 as usize & (self.slots.len() - 1)]);
    }

    /// Where this key is, or else where it belongs.
    #[inline(always)]
    fn position(&self, (low, high): (u64, u32)) -> usize {
        let mut at = low as usize;
        loop {
            at &= self.slots.len() - 1;
            let slot = self.slots[at];
            if slot.place == 0 || (slot.low, slot.high) == (low, high) {
                return at;
            }
            at += 1;
        }
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<u32> {
        Some(self.slots[self.position(key.shortened())].place).filter(|&place| place != 0)
    }

    /// Place 0 is not kept.
    pub fn insert(&mut self, key: Key, place: u32) {
        if 4 * self.filled >= 3 * self.slots.len() {
            let larger = vec![Slot::default(); 2 * self.slots.len()];
            for slot in std::mem::replace(&mut self.slots, larger) {
                self.put(slot);
            }
        }
        let (low, high) = key.shortened();
        self.put(Slot { low, high, place });
        self.filled += usize::from(place != 0);
    }

    fn put(&mut self, slot: Slot) {
        if slot.place != 0 {
            let at = self.position((slot.low, slot.high));
            self.slots[at] = slot;
        }
    }
}
