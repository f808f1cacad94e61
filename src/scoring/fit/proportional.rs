//! Adjusts weights to published problems: logistic regression on pairs, by accelerated gradient
//! descent, in which each weight may move in proportion to its size.
//!
//! The weights are drawn toward a multiple of the starting weights (the prior), since the examples
//! give only the order of scores and not their scale. The descent works on scaled weights: each
//! weight times its term's unit (the feature scale). The caution is the strength of the L2
//! regularisation.

use super::examples::{Example, MIN_SPREAD, Pair, dot, scores, side_counts, spread};
use super::prior::Prior;

const STEP_COUNT: usize = 500;
/// The least share of its starting weight that a term keeps when it may not change sign. Slightly
/// changed copies of problems say little about the themes and kinds of key that they seldom change.
const MIN_SHARE: f64 = 0.5;
/// A weight may move by about its own size plus this many points.
const MIN_LEEWAY: f64 = 0.5;

/// The weights that order these pairs best under regularisation. They are scaled to spread the
/// scores as `prior` does, or to agree with its fixed weights if it has any. A term that never
/// differs within a pair keeps its starting weight.
pub fn train(
    examples: &[Example],
    pairs: &[Pair],
    prior: &Prior,
    caution: f64,
    keeps_signs: bool,
) -> Vec<f64> {
    let trainer = Trainer::new(examples, pairs, prior, caution);
    let (weights, multiple) = trainer.descend(keeps_signs);
    let scale = if prior.is_fixed.contains(&true) {
        1.0 / multiple
    } else {
        trainer.prior_spread / spread(pairs, &scores(examples, &weights))
    };
    let scale = if scale.is_normal() { scale } else { 1.0 };
    // The examples say nothing of a term in which they never differ.
    let mut result = prior.weights.clone();
    for (term, &unit) in trainer.units.iter().enumerate() {
        if unit > 0.0 && !prior.is_fixed[term] {
            result[term] = weights[term] * scale;
        }
    }
    prior.restore_order(&mut result);
    result
}

/// What stays fixed during one descent.
struct Trainer<'a> {
    examples: &'a [Example],
    pairs: &'a [Pair],
    prior: &'a Prior,
    caution: f64,
    /// For each term, the factor from its weight to its scaled weight. 0 if it never differs.
    units: Vec<f64>,
    /// How much a pair counts, by the kind of its worse example.
    pair_weights: Vec<f64>,
    prior_spread: f64,
    step_size: f64,
}

impl<'a> Trainer<'a> {
    /// Works out each term's unit, how much each pair counts, and a step size that cannot
    /// overshoot.
    fn new(
        examples: &'a [Example],
        pairs: &'a [Pair],
        prior: &'a Prior,
        caution: f64,
    ) -> Trainer<'a> {
        let scales = term_scales(examples, pairs, &prior.weights);
        // Pairs share their examples, so together they count only as much as the better
        // examples or the worse ones, whichever are fewer.
        let [better_count, worse_count] = side_counts(pairs, examples.len());
        let evidence = better_count.min(worse_count) as f64 / pairs.len().max(1) as f64;
        // The curvature of the logistic loss is at most a quarter, so this step cannot overshoot.
        let scaled_squares: f64 = scales.iter().map(|scale| scale.scaled_squares).sum();
        let step_size = 1.0 / (evidence * scaled_squares / 4.0 + caution);
        Trainer {
            examples,
            pairs,
            prior,
            caution,
            units: scales.iter().map(|scale| scale.unit).collect(),
            pair_weights: kind_balance(examples, pairs)
                .iter()
                .map(|balance| evidence * balance)
                .collect(),
            prior_spread: spread(pairs, &scores(examples, &prior.weights)),
            step_size,
        }
    }

    /// Runs Nesterov's accelerated descent from zero, and returns the unscaled weights with the
    /// multiple of the prior that they are drawn to. Each step applies the L2 penalty, and the
    /// constraints on signs, zeros and fixed weights.
    fn descend(&self, keeps_signs: bool) -> (Vec<f64>, f64) {
        let scaled_prior: Vec<f64> = self
            .prior
            .weights
            .iter()
            .zip(&self.units)
            .map(|(weight, unit)| weight * unit)
            .collect();
        let mut free_prior = scaled_prior.clone();
        for (weight, &is_fixed) in free_prior.iter_mut().zip(&self.prior.is_fixed) {
            if is_fixed {
                *weight = 0.0;
            }
        }
        let min_multiple = if self.prior_spread > 0.0 {
            MIN_SPREAD / self.prior_spread
        } else {
            0.0
        };

        let mut current = vec![0.0; self.units.len()];
        let mut lookahead = current.clone();
        let mut multiple = min_multiple;
        for step in 0..STEP_COUNT {
            let gradient = self.gradient(&lookahead);
            // Caution draws the weights toward the nearest multiple of the prior.
            let projection = dot(&lookahead, &free_prior) / dot(&free_prior, &free_prior);
            multiple = projection.max(min_multiple);
            for (term, slope) in gradient.into_iter().enumerate() {
                let target = multiple * scaled_prior[term];
                let penalty = self.caution * (lookahead[term] - target);
                let mut next = lookahead[term] + self.step_size * (slope - penalty);
                let bound = MIN_SHARE * target;
                if keeps_signs && (next - bound) * scaled_prior[term] < 0.0 {
                    next = bound;
                }
                if self.prior.weights[term] == 0.0 {
                    next = 0.0;
                }
                if self.prior.is_fixed[term] {
                    next = target;
                }
                let momentum = (next - current[term]) * step as f64 / (step as f64 + 3.0);
                lookahead[term] = next + momentum;
                current[term] = next;
            }
        }
        (self.divide_by_units(&current), multiple)
    }

    /// The gradient of the pairs' weighted log-likelihood with respect to the scaled weights,
    /// without the penalty.
    fn gradient(&self, scaled_weights: &[f64]) -> Vec<f64> {
        let scores = scores(self.examples, &self.divide_by_units(scaled_weights));
        let mut by_example = vec![0.0; self.examples.len()];
        for &Pair { better, worse } in self.pairs {
            let pair_weight = self.pair_weights[self.examples[worse].kind];
            let residual = pair_weight / (1.0 + (scores[better] - scores[worse]).exp());
            by_example[better] += residual;
            by_example[worse] -= residual;
        }
        let mut by_term = vec![0.0; self.units.len()];
        for (example, residual) in self.examples.iter().zip(by_example) {
            for (slope, amount) in by_term.iter_mut().zip(&example.amounts) {
                *slope += residual * amount;
            }
        }
        self.divide_by_units(&by_term)
    }

    /// Divides each term's value by its unit. A term without a unit gets 0.
    fn divide_by_units(&self, values: &[f64]) -> Vec<f64> {
        values
            .iter()
            .zip(&self.units)
            .map(|(value, &unit)| if unit > 0.0 { value / unit } else { 0.0 })
            .collect()
    }
}

/// How one term's amounts are scaled for the descent.
#[derive(Default)]
struct TermScale {
    unit: f64,
    /// An upper bound on the sum of the squared differences within pairs, measured in that unit.
    scaled_squares: f64,
}

/// A term's unit is `1 / (|starting weight| + MIN_LEEWAY)`, so larger weights may move further.
fn term_scales(examples: &[Example], pairs: &[Pair], prior: &[f64]) -> Vec<TermScale> {
    let mut squares = vec![0.0; prior.len()];
    for pair in pairs {
        let better = &examples[pair.better].amounts;
        let worse = &examples[pair.worse].amounts;
        for (term, (x, y)) in better.iter().zip(worse).enumerate() {
            squares[term] += (x - y).powi(2);
        }
    }
    let scale = |(&squares, weight): (&f64, &f64)| {
        if squares == 0.0 {
            return TermScale::default();
        }
        let unit = 1.0 / (weight.abs() + MIN_LEEWAY);
        TermScale {
            unit,
            scaled_squares: squares / unit.powi(2),
        }
    };
    squares.iter().zip(prior).map(scale).collect()
}

/// For each kind of worse example, the factor that gives its pairs an equal share of the total.
fn kind_balance(examples: &[Example], pairs: &[Pair]) -> Vec<f64> {
    let last_kind = examples.iter().map(|example| example.kind).max();
    let mut counts = vec![0.0; last_kind.unwrap_or(0) + 1];
    for pair in pairs {
        counts[examples[pair.worse].kind] += 1.0;
    }
    counts
        .iter()
        .map(|count| pairs.len() as f64 / count / counts.len() as f64)
        .collect()
}
