//! What a fit has learned, term by term.

use super::examples::{Example, Pair};
use crate::scoring::profile::Profile;

const MAX_LESSONS: usize = 6;
/// A term is named only if its change does this share of what the first one does.
const MIN_SHARE_OF_LEADER: f64 = 0.1;

/// A term whose weight the examples have changed. Each pair of values is that of the better
/// examples and that of the worse ones.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// Such as `quiet-key.points`.
    pub key: String,
    pub title: String,
    /// Its new weight.
    pub weight: f64,
    /// Whether it is worth more than the starting profile alone would make it.
    pub is_liked: bool,
    /// The share of the examples that have it.
    pub shares: [f64; 2],
    /// Its mean amount.
    pub means: [f64; 2],
}

/// The changes that do most to put the pairs in order, the largest first. `fitted` has the terms of
/// `start`, and keeps `kept_share` of its weights.
pub fn of(
    start: &Profile,
    fitted: &Profile,
    kept_share: f64,
    examples: &[Example],
    pairs: &[Pair],
) -> Vec<Lesson> {
    // Each example counts by the share of the pairs in which it is the better one, or the worse.
    let mut roles = vec![[0.0; 2]; examples.len()];
    for pair in pairs {
        roles[pair.better][0] += 1.0 / pairs.len() as f64;
        roles[pair.worse][1] += 1.0 / pairs.len() as f64;
    }
    let mut lessons = Vec::new();
    for (index, (old, new)) in start.terms().zip(fitted.terms()).enumerate() {
        let mean_of = |measure: fn(f64) -> f64| {
            [0, 1].map(|side| {
                let weighted = examples.iter().zip(&roles);
                weighted
                    .map(|(example, role)| role[side] * measure(example.amounts[index]))
                    .sum::<f64>()
            })
        };
        let means = mean_of(|amount| amount);
        let change = new.weight() - kept_share * old.weight();
        let lesson = Lesson {
            key: new.name(),
            title: new.title(),
            weight: new.weight(),
            is_liked: change > 0.0,
            shares: mean_of(|amount| f64::from(amount != 0.0)),
            means,
        };
        // Weights are rounded to thousandths.
        if change.abs() > 0.001 {
            lessons.push((change * (means[0] - means[1]), lesson));
        }
    }
    lessons.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let leading_effect = lessons.first().map_or(0.0, |&(effect, _)| effect);
    lessons.retain(|&(effect, _)| effect > 0.0 && effect >= leading_effect * MIN_SHARE_OF_LEADER);
    lessons
        .into_iter()
        .take(MAX_LESSONS)
        .map(|(_, lesson)| lesson)
        .collect()
}
