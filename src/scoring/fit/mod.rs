//! Learns weights from examples, by logistic regression on pairs of which one is liked better.
//!
//! `sparse` learns a taste from a few rated examples. `proportional` adjusts every weight a little,
//! from published problems and their many neighbours.

mod examples;
mod lessons;
pub mod norms;
mod prior;
mod proportional;
mod sparse;
mod validation;

pub use examples::Example;
use examples::{Pair, comparable_pairs, scores, side_counts, thinned};
pub use lessons::Lesson;
use prior::Prior;
use sparse::{Design, Trainer};
use validation::Split;

use super::profile::Profile;

/// A fit needs this many better examples, and this many worse ones.
const MIN_EXAMPLES: usize = 10;
/// With so many examples, one split into folds is steady enough. The neighbours of one problem are
/// much alike, so it takes more of those.
const MANY_EXAMPLES: usize = 500;
const MANY_NEIGHBOURS: usize = 5000;

/// How far a fit may go from the weights that it starts with.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FitMethod {
    /// How strongly the weights are held to the starting profile. The default is 10.
    pub caution: f64,
    /// Whether every weight must keep its sign.
    pub keep_signs: bool,
    /// Whether cross-validation chooses the caution instead.
    pub(crate) chooses_caution: bool,
    /// Whether each weight may stray only in proportion to its size, so that a 0 stays 0.
    pub(crate) is_proportional: bool,
}

impl Default for FitMethod {
    fn default() -> FitMethod {
        FitMethod {
            caution: 10.0,
            keep_signs: false,
            chooses_caution: false,
            is_proportional: false,
        }
    }
}

/// Weights that were learned, and how well they do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FitResult {
    /// The starting profile with the new weights.
    pub profile: Profile,
    /// How many examples there were.
    pub examples: usize,
    /// How many pairs of them were compared.
    pub pairs: usize,
    /// The share of held-out pairs that are put in the right order.
    pub auc: f64,
    /// The same share for the starting weights.
    pub starting_auc: f64,
    /// The caution that was given or chosen.
    pub caution: f64,
    /// The share of its starting weight that a term has if the examples say nothing of it.
    pub(crate) kept_share: f64,
    pub(crate) lessons: Vec<Lesson>,
    /// The new score of each example.
    pub(crate) scores: Vec<f64>,
}

/// What one of the methods has learned.
struct Learned {
    weights: Vec<f64>,
    kept_share: f64,
    caution: f64,
    auc: f64,
}

/// Learns new weights for the enabled motifs of `start`, and measures them by cross-validation.
/// Fails if there are too few examples.
pub fn fit(start: &Profile, examples: &[Example], method: &FitMethod) -> Result<FitResult, String> {
    let pairs = comparable_pairs(examples);
    check_enough_examples(examples, &pairs)?;
    let many = if method.is_proportional {
        MANY_NEIGHBOURS
    } else {
        MANY_EXAMPLES
    };
    let splits = validation::splits(examples, &pairs, many);
    if splits.iter().all(|split| split.test.is_empty()) {
        return Err(
            "too little data: there are too few different positions to hold a pair out for a test"
                .into(),
        );
    }
    let starting_weights: Vec<f64> = start.terms().map(|term| term.weight()).collect();
    let learned = if method.is_proportional {
        learn_proportions(start, examples, &pairs, &splits, method)
    } else {
        learn_taste(&starting_weights, examples, &pairs, &splits, method)
    };

    let mut profile = with_rounded_weights(start, &learned.weights);
    let new_weights: Vec<f64> = profile.terms().map(|term| term.weight()).collect();
    let new_scores = scores(examples, &new_weights);
    // A floor that the examples reach would tie them, so it is moved far below the lowest.
    let lowest = new_scores.iter().copied().fold(f64::INFINITY, f64::min);
    if lowest < profile.floor {
        profile.floor = (lowest - lowest.abs() * 10.0).floor();
    }
    let starting_scores = scores(examples, &starting_weights).into_iter();
    let starting_scores: Vec<f64> = starting_scores
        .map(|score| score.max(start.floor))
        .collect();
    Ok(FitResult {
        lessons: lessons::of(start, &profile, learned.kept_share, examples, &pairs),
        profile,
        examples: examples.len(),
        pairs: pairs.len(),
        auc: learned.auc,
        starting_auc: validation::auc(&splits, &vec![starting_scores; splits.len()]),
        caution: learned.caution,
        kept_share: learned.kept_share,
        scores: new_scores,
    })
}

fn learn_taste(
    starting_weights: &[f64],
    examples: &[Example],
    pairs: &[Pair],
    splits: &[Split],
    method: &FitMethod,
) -> Learned {
    let sample = thinned(pairs, examples.len());
    let design = Design::new(examples, &sample, starting_weights, method.keep_signs);
    let mut trainer = Trainer::new(&design, sample);
    // With very few different positions, no split has pairs both to learn from and to test.
    let can_choose = splits
        .iter()
        .any(|split| !split.training.is_empty() && !split.test.is_empty());
    let cautions = if method.chooses_caution && can_choose {
        validation::cautions(trainer.greatest_caution())
    } else {
        vec![method.caution]
    };
    let (caution, auc) = validation::best_caution(&design, splits, &cautions, examples.len());
    // Each result is a good start for the next caution.
    for &step in cautions.iter().filter(|&&step| step >= caution) {
        trainer.train(step);
    }
    let (weights, kept_share) = design.weights(&trainer.coefficients, pairs);
    Learned {
        weights,
        kept_share,
        caution,
        auc,
    }
}

fn learn_proportions(
    start: &Profile,
    examples: &[Example],
    pairs: &[Pair],
    splits: &[Split],
    method: &FitMethod,
) -> Learned {
    let prior = Prior::for_neighbours(start);
    let train = |pairs: &[Pair]| {
        proportional::train(examples, pairs, &prior, method.caution, method.keep_signs)
    };
    let held_out = splits
        .iter()
        .map(|split| scores(examples, &train(&split.training)));
    Learned {
        auc: validation::auc(splits, &held_out.collect::<Vec<_>>()),
        weights: train(pairs),
        kept_share: 1.0,
        caution: method.caution,
    }
}

/// Fails unless the pairs hold at least `MIN_EXAMPLES` better examples and as many worse ones.
fn check_enough_examples(examples: &[Example], pairs: &[Pair]) -> Result<(), String> {
    let [better, worse] = side_counts(pairs, examples.len());
    if better.min(worse) >= MIN_EXAMPLES {
        return Ok(());
    }
    let is_grouped = examples.iter().any(|example| !example.group.is_empty());
    let within = if is_grouped {
        " within their groups"
    } else {
        ""
    };
    Err(format!(
        "too little data: fitting needs {MIN_EXAMPLES} liked and {MIN_EXAMPLES} less liked \
         examples that can be compared{within}, and of the {} here those are {better} and {worse}",
        examples.len()
    ))
}

/// A copy of the profile whose enabled motifs have these weights, to three decimals.
fn with_rounded_weights(start: &Profile, weights: &[f64]) -> Profile {
    let mut profile = start.clone();
    let slots = profile
        .motifs
        .iter_mut()
        .filter(|weighted| weighted.enabled)
        .flat_map(|weighted| &mut weighted.weights);
    for (slot, weight) in slots.zip(weights) {
        // Adding 0 turns -0 into 0.
        *slot = (weight * 1000.0).round() / 1000.0 + 0.0;
    }
    profile
}
