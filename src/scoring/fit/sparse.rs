//! Learns a taste: logistic regression on pairs, with an elastic-net penalty.
//!
//! A score is a multiple of the starting profile's score, plus a change for each term. The penalty
//! holds most changes at exactly 0, so that twenty examples can pick a few terms out of hundreds.
//! The solver is proximal gradient descent with Barzilai-Borwein steps.

use super::examples::{Example, MIN_SPREAD, Pair, scores, side_counts, spread};

/// The least share of its starting weight that a term keeps when it may not change sign.
const MIN_SHARE: f64 = 0.2;
/// The least unit of a term. Without it, a term seen in a few of one problem's lines would get a
/// huge weight.
const MIN_UNIT: f64 = 0.25;
/// The L1 and the L2 penalty for each unit of caution. The second shares a change evenly among
/// terms that say the same.
const LASSO: f64 = 0.1;
const RIDGE: f64 = 0.01;
const MAX_STEPS: usize = 200;
/// The descent ends when a step gains less than this share of the objective.
const TOLERANCE: f64 = 1e-4;
const MAX_HALVINGS: usize = 30;

/// The examples as sparse rows. The starting score is one more column, after those of the terms.
pub struct Design {
    /// The columns that are not 0 in each example, with their amounts in units.
    rows: Vec<Vec<(usize, f64)>>,
    /// The size of a typical difference in each column, where two examples differ in it. It is 0
    /// for a column in which they never do.
    units: Vec<f64>,
    /// The share of the pairs that differ in each column, which bounds its curvature.
    densities: Vec<f64>,
    starting_weights: Vec<f64>,
    keeps_signs: bool,
}

/// The coefficient of each column of a [`Design`].
#[derive(Clone)]
pub struct Coefficients(Vec<f64>);

impl Design {
    pub fn new(
        examples: &[Example],
        pairs: &[Pair],
        starting_weights: &[f64],
        keeps_signs: bool,
    ) -> Design {
        let mut squares = vec![0.0; starting_weights.len()];
        let mut counts = vec![0.0; starting_weights.len()];
        for pair in pairs {
            let amounts = examples[pair.better]
                .amounts
                .iter()
                .zip(&examples[pair.worse].amounts);
            for (term, (better, worse)) in amounts.enumerate() {
                squares[term] += (better - worse).powi(2);
                counts[term] += f64::from(better != worse);
            }
        }
        let unit = |(&squares, &count): (&f64, &f64)| {
            if count > 0.0 {
                (squares / count).sqrt().max(MIN_UNIT)
            } else {
                0.0
            }
        };
        let mut units: Vec<f64> = squares.iter().zip(&counts).map(unit).collect();
        let mut densities: Vec<f64> = counts
            .iter()
            .map(|count| count / pairs.len() as f64)
            .collect();
        let starting_scores = scores(examples, starting_weights);
        units.push(spread(pairs, &starting_scores));
        densities.push(1.0);

        let mut rows = Vec::new();
        for (example, starting_score) in examples.iter().zip(&starting_scores) {
            let amounts = example.amounts.iter().chain([starting_score]);
            let cells = amounts.zip(&units).enumerate();
            let present = cells.filter(|(_, (amount, unit))| **amount != 0.0 && **unit > 0.0);
            rows.push(
                present
                    .map(|(column, (amount, unit))| (column, amount / unit))
                    .collect(),
            );
        }
        Design {
            rows,
            units,
            densities,
            starting_weights: starting_weights.to_vec(),
            keeps_signs,
        }
    }

    /// The column of the starting score.
    fn last(&self) -> usize {
        self.starting_weights.len()
    }

    /// The coefficients that change no weight.
    pub fn unchanged(&self) -> Coefficients {
        let mut coefficients = vec![0.0; self.units.len()];
        coefficients[self.last()] = MIN_SPREAD;
        Coefficients(coefficients)
    }

    /// The score of each example, in log odds.
    pub fn scores(&self, Coefficients(coefficients): &Coefficients) -> Vec<f64> {
        let score = |row: &Vec<(usize, f64)>| {
            row.iter()
                .map(|&(column, amount)| amount * coefficients[column])
                .sum()
        };
        self.rows.iter().map(score).collect()
    }

    /// The factor on the starting weights, in log odds for a point.
    fn multiple(&self, coefficients: &[f64]) -> f64 {
        match self.units[self.last()] {
            0.0 => 0.0,
            unit => coefficients[self.last()] / unit,
        }
    }

    /// The weights in points, and the share of the starting weights that they keep. They are scaled
    /// so that scores spread as the starting ones do, since pairs give only an order.
    pub fn weights(&self, coefficients: &Coefficients, pairs: &[Pair]) -> (Vec<f64>, f64) {
        let scale = self.units[self.last()] / spread(pairs, &self.scores(coefficients));
        let scale = if scale.is_normal() { scale } else { 1.0 };
        let kept_share = if self.units[self.last()] > 0.0 {
            scale * self.multiple(&coefficients.0)
        } else {
            1.0
        };
        let mut weights = Vec::new();
        for (term, starting_weight) in self.starting_weights.iter().enumerate() {
            let change = match self.units[term] {
                0.0 => 0.0,
                unit => scale * coefficients.0[term] / unit,
            };
            weights.push(kept_share * starting_weight + change);
        }
        (weights, kept_share)
    }
}

/// One fit to some pairs, which can be repeated under one caution after another.
pub struct Trainer<'a> {
    design: &'a Design,
    pairs: Vec<Pair>,
    /// How much each pair counts.
    pair_weight: f64,
    pub coefficients: Coefficients,
}

impl<'a> Trainer<'a> {
    pub fn new(design: &'a Design, pairs: Vec<Pair>) -> Trainer<'a> {
        // Pairs share their examples, so together they count only as much as the better examples or
        // the worse ones, whichever are fewer.
        let [better_count, worse_count] = side_counts(&pairs, design.rows.len());
        Trainer {
            design,
            pair_weight: better_count.min(worse_count) as f64 / pairs.len().max(1) as f64,
            pairs,
            coefficients: design.unchanged(),
        }
    }

    /// The caution above which no weight would change.
    pub fn greatest_caution(&self) -> f64 {
        let (_, gradient) = self.loss_and_gradient(&self.design.unchanged());
        let slopes = gradient[..self.design.last()]
            .iter()
            .map(|slope| slope.abs());
        slopes.fold(0.0, f64::max) / LASSO
    }

    /// Descends from the present coefficients to the best ones under this caution.
    pub fn train(&mut self, caution: f64) {
        let (loss, mut gradient) = self.loss_and_gradient(&self.coefficients);
        let mut objective = loss + self.penalty(&self.coefficients, caution);
        let mut step_size = 1.0 / (self.pair_weight * self.pairs.len() as f64).max(1.0);
        let mut small_gains = 0;
        for _ in 0..MAX_STEPS {
            let mut better = None;
            for _ in 0..MAX_HALVINGS {
                let next = self.step(&gradient, step_size, caution);
                let (loss, next_gradient) = self.loss_and_gradient(&next);
                let next_objective = loss + self.penalty(&next, caution);
                if next_objective <= objective {
                    better = Some((next, next_gradient, next_objective));
                    break;
                }
                step_size /= 2.0;
            }
            let Some((next, next_gradient, next_objective)) = better else {
                return;
            };
            step_size = self
                .next_step_size(&next, &gradient, &next_gradient)
                .unwrap_or(step_size);
            let is_small_gain = objective - next_objective <= TOLERANCE * objective;
            small_gains = if is_small_gain { small_gains + 1 } else { 0 };
            self.coefficients = next;
            gradient = next_gradient;
            objective = next_objective;
            // The sizes of these steps swing widely, so one small gain does not mean the end.
            if small_gains == 3 {
                return;
            }
        }
    }

    /// The weighted negative log-likelihood of the pairs, with its gradient.
    fn loss_and_gradient(&self, coefficients: &Coefficients) -> (f64, Vec<f64>) {
        let scores = self.design.scores(coefficients);
        let mut loss = 0.0;
        let mut by_example = vec![0.0; scores.len()];
        for &Pair { better, worse } in &self.pairs {
            let (pair_loss, error) = log_loss(scores[better] - scores[worse]);
            loss += pair_loss;
            by_example[better] -= error;
            by_example[worse] += error;
        }
        let mut gradient = vec![0.0; coefficients.0.len()];
        for (row, error) in self.design.rows.iter().zip(by_example) {
            for &(column, amount) in row {
                gradient[column] += self.pair_weight * error * amount;
            }
        }
        (self.pair_weight * loss, gradient)
    }

    fn penalty(&self, coefficients: &Coefficients, caution: f64) -> f64 {
        // The starting score pays too, so that it is not used where one of its terms says it better.
        let changes = coefficients.0.iter();
        caution
            * changes
                .map(|change| LASSO * change.abs() + RIDGE / 2.0 * change * change)
                .sum::<f64>()
    }

    /// A step down the gradient, then toward 0 by the penalty, and then within the bounds. A rare
    /// term has little curvature, and so takes a longer step.
    fn step(&self, gradient: &[f64], step_size: f64, caution: f64) -> Coefficients {
        let design = self.design;
        let last = design.last();
        let mut next = self.coefficients.0.clone();
        for column in (0..=last).filter(|&column| design.units[column] > 0.0) {
            let size = step_size / design.densities[column];
            let moved = next[column] - size * gradient[column];
            let shrunk = (moved.abs() - size * caution * LASSO).max(0.0);
            next[column] = (shrunk / (1.0 + size * caution * RIDGE)).copysign(moved);
        }
        next[last] = next[last].max(MIN_SPREAD);
        let multiple = design.multiple(&next);
        for (term, change) in next[..last].iter_mut().enumerate() {
            let kept = multiple * design.starting_weights[term] * design.units[term];
            let bound = (MIN_SHARE - 1.0) * kept;
            if design.keeps_signs && (*change - bound) * kept < 0.0 {
                *change = bound;
            }
        }
        Coefficients(next)
    }

    /// The inverse of the curvature along the step to `next`, if that step has any.
    fn next_step_size(
        &self,
        next: &Coefficients,
        gradient: &[f64],
        next_gradient: &[f64],
    ) -> Option<f64> {
        let mut length = 0.0;
        let mut curvature = 0.0;
        for (column, density) in self.design.densities.iter().enumerate() {
            let step = next.0[column] - self.coefficients.0[column];
            length += density * step * step;
            curvature += step * (next_gradient[column] - gradient[column]);
        }
        Some(length / curvature).filter(|size| size.is_normal() && *size > 0.0)
    }
}

/// The logistic loss of a pair whose better example leads by `margin`, and the chance that the
/// model gives to the wrong order.
pub fn log_loss(margin: f64) -> (f64, f64) {
    let odds = (-margin.abs()).exp();
    let loss = (1.0 + odds).ln() + (-margin).max(0.0);
    let error = if margin > 0.0 { odds } else { 1.0 } / (1.0 + odds);
    (loss, error)
}

#[cfg(test)]
mod tests {
    use super::super::examples::comparable_pairs;
    use super::*;
    use crate::rng::Rng;

    /// The descent must end where no small change of one coefficient does better.
    #[test]
    fn no_neighbour_of_the_result_has_a_lower_objective() {
        for seed in 0..20 {
            let mut rng = Rng::new(seed);
            let mut examples = Vec::new();
            for index in 0..80 {
                let amounts: Vec<f64> = (0..12)
                    .map(|term| (rng.below(term + 2) == 0) as u8 as f64 * (1 + rng.below(3)) as f64)
                    .collect();
                let rating = f64::from(amounts[1] - amounts[4] + rng.below(3) as f64 > 1.5);
                examples.push(Example::new(
                    amounts,
                    &index.to_string(),
                    rating,
                    Vec::new(),
                ));
            }
            let pairs = comparable_pairs(&examples);
            let design = Design::new(&examples, &pairs, &[1.0; 12], false);
            let mut trainer = Trainer::new(&design, pairs);
            let caution = [1.0, 5.0, 20.0][seed as usize % 3];
            trainer.train(caution);
            let objective =
                |at: &Coefficients| trainer.loss_and_gradient(at).0 + trainer.penalty(at, caution);
            let reached = objective(&trainer.coefficients);
            assert!(reached < objective(&design.unchanged()));
            for column in 0..design.last() {
                for change in [-0.3, -0.05, 0.05, 0.3] {
                    let mut neighbour = trainer.coefficients.clone();
                    neighbour.0[column] += change;
                    assert!(
                        objective(&neighbour) > reached * 0.998,
                        "seed {seed}, column {column}"
                    );
                }
            }
        }
    }
}
