//! Hashing with no random state, so that a hash is the same in every run.

use std::hash::{BuildHasherDefault, Hash, Hasher};

/// 2^64 divided by the golden ratio.
pub const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
/// Digits of pi, which keep a word of zeros from hashing to zero.
const PI: u64 = 0x243f_6a88_85a3_08d3;

/// The finalizer of SplitMix64: each bit of the input affects every bit of the result.
pub const fn mix64(mut number: u64) -> u64 {
    number = (number ^ (number >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    number = (number ^ (number >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ (number >> 31)
}

/// A quick folded-multiply hasher. It does not resist chosen keys, so it is for krasa's own.
#[derive(Clone, Default)]
pub struct StableHasher(u64);

pub type BuildStableHasher = BuildHasherDefault<StableHasher>;

pub fn stable_hash(value: impl Hash) -> u64 {
    let mut hasher = StableHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Hasher for StableHasher {
    fn finish(&self) -> u64 {
        mix64(self.0)
    }

    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word ^ PI) * u128::from(GOLDEN_RATIO);
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }
}
