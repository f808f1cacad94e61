//! Rated examples, and the pairs of them that a fit compares.

use indexmap::IndexMap;

/// Beyond this many, the pairs are sampled.
const MAX_PAIRS: usize = 200_000;
/// More pairs than this for each example add little to a training, and cost time.
const PAIRS_PER_EXAMPLE: usize = 4;
/// So many are quick enough in any case.
const FEW_PAIRS: usize = 4000;
/// The least [`spread`], in log odds, that the starting scores keep. Were it zero, examples that
/// contradict the starting weights would overturn them whatever the caution.
pub const MIN_SPREAD: f64 = 0.1;

/// A position with its rating and what the motifs find in it.
pub struct Example {
    /// The amount of each term of each enabled motif.
    pub(super) amounts: Vec<f64>,
    rating: f64,
    /// Only examples of the same group are compared.
    pub(super) group: Vec<String>,
    /// A hash of the position, so that equal positions fall into the same fold.
    checksum: u64,
    /// What sort of worse example it is. Each sort weighs the same in all, however rare it is.
    pub kind: usize,
}

impl Example {
    pub fn new(amounts: Vec<f64>, fen: &str, rating: f64, group: Vec<String>) -> Example {
        let checksum = fen.bytes().fold(0, |sum, byte| hash(sum ^ u64::from(byte)));
        Example {
            amounts,
            rating,
            group,
            checksum,
            kind: 0,
        }
    }

    /// The fold that it falls into, in one repeat of cross-validation.
    pub(super) fn fold(&self, repeat: u64, fold_count: u64) -> u64 {
        hash(hash(self.checksum ^ repeat)) % fold_count
    }
}

/// The indices of two examples, of which one is rated higher.
#[derive(Clone, Copy)]
pub struct Pair {
    pub better: usize,
    pub worse: usize,
}

/// Mixes the bits of a number. It stands in for randomness, so every run gives the same weights.
fn hash(number: u64) -> u64 {
    let mixed = (number ^ number >> 31)
        .wrapping_add(1)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ mixed >> 29
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The score of each example under these weights.
pub fn scores(examples: &[Example], weights: &[f64]) -> Vec<f64> {
    examples
        .iter()
        .map(|example| dot(&example.amounts, weights))
        .collect()
}

/// Every pair of different ratings within a group, or an even sample where there are too many.
pub fn comparable_pairs(examples: &[Example]) -> Vec<Pair> {
    let mut groups: IndexMap<&[String], Vec<usize>> = IndexMap::new();
    for (index, example) in examples.iter().enumerate() {
        groups.entry(&example.group).or_default().push(index);
    }
    for group in groups.values_mut() {
        group.sort_by(|&a, &b| examples[a].rating.total_cmp(&examples[b].rating));
    }

    // Each example, with those of its group that are rated lower.
    let mut comparisons: Vec<(usize, &[usize])> = Vec::new();
    for group in groups.values() {
        for &better in group {
            let rating = examples[better].rating;
            let worse_count = group.partition_point(|&other| examples[other].rating < rating);
            comparisons.push((better, &group[..worse_count]));
        }
    }

    let pair_count: usize = comparisons.iter().map(|(_, worse)| worse.len()).sum();
    let stride = pair_count.div_ceil(MAX_PAIRS).max(1);
    let mut pairs = Vec::new();
    for (better, rated_lower) in comparisons {
        let offset = (hash(better as u64) % stride as u64) as usize;
        for &worse in rated_lower.iter().skip(offset).step_by(stride) {
            pairs.push(Pair { better, worse });
        }
    }
    pairs
}

/// How many examples appear as the better of a pair, and how many as the worse.
pub fn side_counts(pairs: &[Pair], example_count: usize) -> [usize; 2] {
    let mut is_better = vec![false; example_count];
    let mut is_worse = vec![false; example_count];
    for pair in pairs {
        is_better[pair.better] = true;
        is_worse[pair.worse] = true;
    }
    [is_better, is_worse].map(|side| side.into_iter().filter(|&appears| appears).count())
}

/// A sample of the pairs that is enough to train on.
pub fn thinned(pairs: &[Pair], example_count: usize) -> Vec<Pair> {
    let wanted = FEW_PAIRS.max(PAIRS_PER_EXAMPLE * example_count) as u64;
    let is_drawn = |&(index, _): &(u64, &Pair)| hash(hash(index)) % (pairs.len() as u64) < wanted;
    (0..)
        .zip(pairs)
        .filter(is_drawn)
        .map(|(_, &pair)| pair)
        .collect()
}

/// The root mean square of the differences in score within pairs.
pub fn spread(pairs: &[Pair], scores: &[f64]) -> f64 {
    let squares: f64 = pairs
        .iter()
        .map(|pair| (scores[pair.better] - scores[pair.worse]).powi(2))
        .sum();
    (squares / pairs.len() as f64).sqrt()
}
