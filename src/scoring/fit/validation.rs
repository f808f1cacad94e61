//! Cross-validation: it measures a fit on pairs that it has not seen, and chooses its caution.

use std::cmp::Ordering;

use super::examples::{Example, Pair, thinned};
use super::sparse::{Design, Trainer, log_loss};

const FOLD_COUNT: u64 = 5;
/// Few examples are split into folds this often, to steady the estimate.
const REPEAT_COUNT: u64 = 5;
/// Each caution that is tried is this share of the one before.
const CAUTION_RATIO: f64 = 0.5;
const MAX_CAUTIONS: usize = 9;
/// Less caution is worth it only if it lowers the held-out loss of a pair by this much. A coin toss
/// loses 0.69.
const MIN_GAIN: f64 = 0.004;
/// After such a rise of that loss, still less caution would only learn more noise.
const CLEAR_RISE: f64 = 0.02;

/// The pairs outside one fold of the examples, and those inside it.
pub struct Split {
    pub training: Vec<Pair>,
    pub test: Vec<Pair>,
}

/// Holds out each fold in turn, several times over if there are fewer than `many` examples.
pub fn splits(examples: &[Example], pairs: &[Pair], many: usize) -> Vec<Split> {
    let repeat_count = if examples.len() < many {
        REPEAT_COUNT
    } else {
        1
    };
    let mut splits = Vec::new();
    for repeat in 0..repeat_count {
        let folds: Vec<u64> = examples
            .iter()
            .map(|example| example.fold(repeat, FOLD_COUNT))
            .collect();
        for fold in 0..FOLD_COUNT {
            let mut split = Split {
                training: Vec::new(),
                test: Vec::new(),
            };
            for &pair in pairs {
                match (folds[pair.better] == fold, folds[pair.worse] == fold) {
                    (true, true) => split.test.push(pair),
                    (false, false) => split.training.push(pair),
                    _ => {}
                }
            }
            splits.push(split);
        }
    }
    splits
}

/// The mean of a measure of the better example's lead, over the held-out pairs of all splits.
/// `scores` has those of all examples for each split.
fn held_out_mean(splits: &[Split], scores: &[Vec<f64>], measure: fn(f64) -> f64) -> f64 {
    let mut sum = 0.0;
    let mut count = 0;
    for (split, scores) in splits.iter().zip(scores) {
        let leads = split
            .test
            .iter()
            .map(|pair| scores[pair.better] - scores[pair.worse]);
        sum += leads.map(measure).sum::<f64>();
        count += split.test.len();
    }
    sum / count as f64
}

/// The share of held-out pairs in which the better example scores higher. A tie counts half.
pub fn auc(splits: &[Split], scores: &[Vec<f64>]) -> f64 {
    held_out_mean(splits, scores, |lead| match lead.partial_cmp(&0.0) {
        Some(Ordering::Greater) => 1.0,
        Some(Ordering::Equal) => 0.5,
        _ => 0.0,
    })
}

/// The cautions to try, from the greatest at which anything is learned downward, to two digits.
pub fn cautions(greatest: f64) -> Vec<f64> {
    let halved = std::iter::successors(Some(greatest.max(1.0)), |caution| {
        Some(caution * CAUTION_RATIO)
    });
    let rounded = |caution: f64| format!("{caution:.1e}").parse().expect("it is a number");
    halved.map(rounded).take(MAX_CAUTIONS).collect()
}

/// Tries the cautions in order, until the held-out loss has clearly risen. It returns the one with
/// the least loss, and its AUC.
pub fn best_caution(
    design: &Design,
    splits: &[Split],
    cautions: &[f64],
    example_count: usize,
) -> (f64, f64) {
    let new_trainer = |split: &Split| Trainer::new(design, thinned(&split.training, example_count));
    let mut trainers: Vec<Trainer> = splits.iter().map(new_trainer).collect();
    let mut best = (cautions[0], 0.5);
    let mut best_loss = f64::INFINITY;
    for &caution in cautions {
        let mut scores = Vec::new();
        for trainer in &mut trainers {
            trainer.train(caution);
            scores.push(design.scores(&trainer.coefficients));
        }
        let loss = held_out_mean(splits, &scores, |lead| log_loss(lead).0);
        if loss < best_loss - MIN_GAIN {
            best = (caution, auc(splits, &scores));
            best_loss = loss;
        } else if loss > best_loss + CLEAR_RISE {
            break;
        }
    }
    best
}
