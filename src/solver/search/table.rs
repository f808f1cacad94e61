//! The transposition table: what has been proved about positions, shared by all threads.
//!
//! An entry states a fact about a position, not about a search, so the table is never cleared.
//! Losing an entry costs time and nothing else.
//!
//! A false proof would need two positions to agree in 106 bits of a 128-bit hash. If the hash
//! is as good as random, a probe of four slots does that with probability 2^-104 times the number
//! of buckets, since the bits that choose the bucket agree already. With 1 GiB, that is once in
//! about four billion years at ten million probes a second. A slot's two words are stored XORed, so a slot
//! torn by two writers matches no position. Proof numbers carry only 64 check bits, but they
//! steer the search and never count as proof.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::solver::board::Board;

const SLOTS: usize = 4;
const BUCKET_BYTES: usize = 64;
const HUGE_PAGE: usize = 2 << 20;
/// The table doubles after one eviction for this many buckets.
const BUCKETS_PER_EVICTION: usize = 32;
const UNPROVED: u8 = u8::MAX;

// The data word of a slot, from its lowest bit up. For a proof it has 8 bits of `none_within`, 8 of
// `mate_within` inverted, 6 of the generation that wrote it, and 42 more bits of the key. For proof
// numbers it has a mark, the depth, the generation, and the two numbers in 21 bits each.
const PROOF_NUMBERS_MARK: u8 = u8::MAX;
const GENERATION_SHIFT: u32 = 16;
const GENERATION_MASK: u64 = 63 << GENERATION_SHIFT;
const PAYLOAD_SHIFT: u32 = 22;
const NUMBER_BITS: u32 = 21;

/// The 128-bit hash of a position. Its first word chooses the bucket.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u64, u64);

/// Digits of pi and e.
const SALTS: [[u64; 8]; 2] = [
    [
        0x243f_6a88_85a3_08d3,
        0x1319_8a2e_0370_7344,
        0xa409_3822_299f_31d0,
        0x082e_fa98_ec4e_6c89,
        0x4528_21e6_38d0_1377,
        0xbe54_66cf_34e9_0c6c,
        0xc0ac_29b7_c97c_50dd,
        0x3f84_d5b5_b547_0917,
    ],
    [
        0xb7e1_5162_8aed_2a6a,
        0xbf71_5880_9cf4_f3c7,
        0x62e7_160f_38b4_da56,
        0xa784_d904_5190_cfef,
        0x324e_7738_926c_fbe5,
        0xf4bf_8d8d_8c31_d763,
        0xda06_c80a_bb11_85eb,
        0x4f7c_7b57_57f5_9584,
    ],
];

/// Mixes two words by a folded multiplication, as wyhash does.
#[inline(always)]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

impl Key {
    /// 96 of its bits.
    pub fn shortened(self) -> (u64, u32) {
        (self.0, self.1 as u32)
    }

    /// 16 of its bits, as an index into a small table.
    pub fn tag(self) -> u16 {
        self.1 as u16
    }

    /// Hashes from scratch, which is cheaper than an update on every move, since the last two
    /// moves of a line never reach the table.
    #[inline(always)]
    pub fn new(board: &Board, side_to_move: usize) -> Key {
        let small = [
            board.king[0] as u8,
            board.king[1] as u8,
            board.en_passant.map_or(0, |square| square as u8),
            side_to_move as u8,
        ];
        Key::of_words([
            board.men[0].0,
            board.knights.0,
            board.men[1].0,
            board.diagonal.0,
            board.pawns.0,
            board.straight.0,
            board.castling.0,
            u32::from_le_bytes(small).into(),
        ])
    }

    #[inline(always)]
    pub fn of_words(words: [u64; 8]) -> Key {
        let lane = |salt: &[u64; 8]| {
            let pair = |i: usize| fold(words[i] ^ salt[i], words[i + 1] ^ salt[i + 1]);
            fold(pair(0) ^ pair(4), pair(2) ^ pair(6))
        };
        Key(lane(&SALTS[0]), lane(&SALTS[1]))
    }
}

/// Joins the keys of two things into one for both.
impl std::ops::BitXor for Key {
    type Output = Key;

    #[inline]
    fn bitxor(self, other: Key) -> Key {
        Key(self.0 ^ other.0, self.1 ^ other.1)
    }
}

/// Proved limits on the number of attacker's moves to mate.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// There is no mate within this many moves.
    pub none_within: u8,
    /// There is a mate within this many moves.
    pub mate_within: u8,
}

impl Bounds {
    pub const UNKNOWN: Bounds = Bounds {
        none_within: 0,
        mate_within: UNPROVED,
    };

    /// Says only that there is a mate within so many moves.
    pub fn mate(moves: u8) -> Bounds {
        Bounds {
            mate_within: moves,
            ..Bounds::UNKNOWN
        }
    }

    /// Says only that there is no mate within so many moves.
    pub fn no_mate(moves: u8) -> Bounds {
        Bounds {
            none_within: moves,
            ..Bounds::UNKNOWN
        }
    }

    /// Whether there is a mate within so many moves, if these bounds say.
    #[inline(always)]
    pub fn decide(self, moves: u8) -> Option<bool> {
        if self.mate_within <= moves {
            Some(true)
        } else if self.none_within >= moves {
            Some(false)
        } else {
            None
        }
    }

    fn unpack(data: u64) -> Bounds {
        Bounds {
            none_within: data as u8,
            mate_within: !(data >> 8) as u8,
        }
    }
}

/// Guesses at the work needed to prove a mate, and to disprove it.
#[derive(Clone, Copy)]
pub struct ProofNumbers {
    pub proof: u32,
    pub disproof: u32,
}

impl ProofNumbers {
    pub const MAX: u32 = (1 << NUMBER_BITS) - 1;

    fn unpack(data: u64) -> ProofNumbers {
        ProofNumbers {
            proof: (data >> PAYLOAD_SHIFT) as u32 & ProofNumbers::MAX,
            disproof: (data >> (PAYLOAD_SHIFT + NUMBER_BITS)) as u32,
        }
    }
}

/// The first word of the key XORed with the data word, and then the data word.
type Slot = [AtomicU64; 2];

/// Only as much of the table is used as the work has needed so far. Fresh memory is slow to
/// touch, and a small table stays in the processor's cache.
pub struct Table {
    /// Buckets of four two-word slots, from `start` on, where they line up with memory pages.
    words: Box<[AtomicU64]>,
    start: usize,
    /// Both are powers of two.
    buckets: usize,
    buckets_in_use: AtomicUsize,
    /// Counts the problems, so that the entries of earlier ones are replaced first.
    generation: AtomicU64,
    /// How many numbers [`Table::new_id`] has given out.
    ids: AtomicU64,
    /// Entries pushed out since the table last grew. Boxed to keep it off the cache line above.
    evictions: Box<AtomicUsize>,
}

impl Table {
    /// The size is rounded down to a power of two. The system zeroes the memory lazily.
    pub fn new(mebibytes: usize) -> Option<Table> {
        let buckets = 1 << (mebibytes.checked_mul(1 << 20)? / BUCKET_BYTES).ilog2();
        let words: Box<[AtomicU64]> =
            bytemuck::try_zeroed_slice_box((buckets * BUCKET_BYTES + HUGE_PAGE) / 8).ok()?;
        let start = words.as_ptr().addr().wrapping_neg() % HUGE_PAGE / 8;
        super::cpu::prefer_huge_pages(&words[start..][..buckets * 2 * SLOTS]);
        let buckets_in_use = buckets.min(HUGE_PAGE / BUCKET_BYTES).into();
        Some(Table {
            words,
            start,
            buckets,
            buckets_in_use,
            generation: 0.into(),
            ids: 0.into(),
            evictions: Box::default(),
        })
    }

    /// Doubles the part in use once it is crowded. Other threads may miss an entry meanwhile.
    fn note_eviction(&self) {
        let half = self.buckets_in_use.load(Relaxed);
        if half == self.buckets
            || self.evictions.fetch_add(1, Relaxed) != half / BUCKETS_PER_EVICTION
        {
            return;
        }
        for index in 0..half {
            for (old, new) in self
                .bucket_at(index)
                .iter()
                .zip(self.bucket_at(index + half))
            {
                let words = [old[0].load(Relaxed), old[1].load(Relaxed)];
                if (words[0] ^ words[1]) as usize & half != 0 {
                    for word in 0..2 {
                        new[word].store(words[word], Relaxed);
                        old[word].store(0, Relaxed);
                    }
                }
            }
        }
        self.buckets_in_use.fetch_max(2 * half, Relaxed);
        self.evictions.store(0, Relaxed);
    }

    /// A number for the keys of one part of a search, which nothing else has.
    pub fn new_id(&self) -> u64 {
        self.ids.fetch_add(1, Relaxed)
    }

    /// Makes all that is stored so far the first to be replaced.
    pub fn new_generation(&self) {
        self.generation.fetch_add(1 << GENERATION_SHIFT, Relaxed);
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &[Slot] {
        self.bucket_at(key.0 as usize & (self.buckets_in_use.load(Relaxed) - 1))
    }

    #[inline(always)]
    fn bucket_at(&self, index: usize) -> &[Slot] {
        self.words[self.start + index * 2 * SLOTS..][..2 * SLOTS]
            .as_chunks()
            .0
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        super::cpu::prefetch(&self.bucket(key)[0]);
    }

    /// The bounds in a slot, if it holds those of this position.
    #[inline(always)]
    fn read_bounds(slot: &Slot, key: Key) -> Option<Bounds> {
        let data = slot[1].load(Relaxed);
        let matches = slot[0].load(Relaxed) ^ data == key.0
            && (data ^ key.1) >> PAYLOAD_SHIFT == 0
            && data as u8 != PROOF_NUMBERS_MARK;
        matches.then(|| Bounds::unpack(data))
    }

    /// The proof numbers in a slot, if it holds those of this position at this depth.
    #[inline(always)]
    fn read_proof_numbers(slot: &Slot, key: Key, moves: u8) -> Option<ProofNumbers> {
        let data = slot[1].load(Relaxed);
        let matches = slot[0].load(Relaxed) ^ data == key.0
            && data as u16 == u16::from_le_bytes([PROOF_NUMBERS_MARK, moves]);
        matches.then(|| ProofNumbers::unpack(data))
    }

    /// What has been proved about a position.
    #[inline(always)]
    pub fn bounds(&self, key: Key) -> Bounds {
        self.bucket(key)
            .iter()
            .find_map(|slot| Table::read_bounds(slot, key))
            .unwrap_or(Bounds::UNKNOWN)
    }

    /// The proof numbers that were last stored for a position with so many moves left.
    #[inline(always)]
    pub fn proof_numbers(&self, key: Key, moves: u8) -> Option<ProofNumbers> {
        self.bucket(key)
            .iter()
            .find_map(|slot| Table::read_proof_numbers(slot, key, moves))
    }

    /// Adds to what has been proved about a position.
    pub fn store(&self, key: Key, mut bounds: Bounds) {
        let known = self
            .bucket(key)
            .iter()
            .find_map(|slot| Some((slot, Table::read_bounds(slot, key)?)));
        if let Some((_, old)) = known {
            bounds.none_within = bounds.none_within.max(old.none_within);
            bounds.mate_within = bounds.mate_within.min(old.mate_within);
        }
        let data = key.1 >> PAYLOAD_SHIFT << PAYLOAD_SHIFT
            | u64::from(!bounds.mate_within) << 8
            | u64::from(bounds.none_within);
        let slot = known.map_or_else(|| self.victim(key), |(slot, _)| slot);
        self.write(slot, key.0, data);
    }

    pub fn store_proof_numbers(&self, key: Key, moves: u8, estimate: ProofNumbers) {
        let known = self
            .bucket(key)
            .iter()
            .find(|slot| Table::read_proof_numbers(slot, key, moves).is_some());
        let numbers = u64::from(estimate.proof) | u64::from(estimate.disproof) << NUMBER_BITS;
        let data =
            numbers << PAYLOAD_SHIFT | u64::from(u16::from_le_bytes([PROOF_NUMBERS_MARK, moves]));
        self.write(known.unwrap_or_else(|| self.victim(key)), key.0, data);
    }

    fn write(&self, slot: &Slot, check: u64, data: u64) {
        let data = data | self.generation.load(Relaxed) & GENERATION_MASK;
        slot[0].store(check ^ data, Relaxed);
        slot[1].store(data, Relaxed);
    }

    /// The slot to replace: an empty one, else one of an earlier generation, else the one with the
    /// least search behind it.
    fn victim(&self, key: Key) -> &Slot {
        let generation = self.generation.load(Relaxed) & GENERATION_MASK;
        let worth = |slot: &&Slot| {
            let data = slot[1].load(Relaxed);
            let depth = if data as u8 == PROOF_NUMBERS_MARK {
                let ProofNumbers { proof, disproof } = ProofNumbers::unpack(data);
                ((proof + disproof) | 1).ilog2() as u8 / 2
            } else {
                let Bounds {
                    none_within,
                    mate_within,
                } = Bounds::unpack(data);
                none_within.max(mate_within.wrapping_add(1))
            };
            (data != 0, data & GENERATION_MASK == generation, depth)
        };
        let victim = self
            .bucket(key)
            .iter()
            .min_by_key(worth)
            .expect("a bucket has slots");
        let (is_filled, is_current, _) = worth(&victim);
        if is_filled && is_current {
            self.note_eviction();
        }
        victim
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_that_spells_the_rest_of_a_key_is_no_proof() {
        let table = Table::new(1).unwrap();
        let estimate = ProofNumbers {
            proof: 5,
            disproof: 9,
        };
        let key = Key(77, (5 | 9 << 21) << PAYLOAD_SHIFT);
        table.store_proof_numbers(key, 3, estimate);
        assert_eq!(
            table.proof_numbers(key, 3).map(|found| found.disproof),
            Some(9)
        );
        let Bounds {
            none_within,
            mate_within,
        } = table.bounds(key);
        assert_eq!((none_within, mate_within), (0, UNPROVED));
    }
}
