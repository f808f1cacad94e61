//! The weights that a fit starts from, and what it must keep of them.

use std::iter::repeat_n;

use indexmap::IndexMap;

use super::super::profile::Profile;

/// The starting weights of the enabled motifs, in the profile's order.
pub struct Prior {
    pub weights: Vec<f64>,
    /// For each weight, whether the fit must leave it as it is.
    pub is_fixed: Vec<bool>,
    /// Chains of indices whose weights must stay in order, each from the lowest weight up.
    pub chains: Vec<Vec<usize>>,
}

impl Prior {
    /// Weights for a fit to the neighbours of problems. Those say nothing of what an idea is worth,
    /// so themes are fixed too. They also favour whichever man happens to be sound, so the weights
    /// of a group, such as those for each kind of man, keep their order.
    pub fn for_neighbours(profile: &Profile) -> Prior {
        let weights: Vec<f64> = profile.terms().map(|term| term.weight()).collect();
        let mut prior = Prior {
            is_fixed: vec![false; weights.len()],
            chains: Vec::new(),
            weights,
        };
        let mut start = 0;
        for weighted in profile.enabled() {
            let indices = start..start + weighted.weights.len();
            start = indices.end;
            if weighted.is_theme || weighted.is_fixed {
                prior.is_fixed[indices].fill(true);
                continue;
            }
            let mut groups: IndexMap<&str, Vec<usize>> = IndexMap::new();
            for (index, term) in indices.zip(&weighted.about.terms) {
                if let Some((group, _)) = term.key.split_once('.') {
                    groups.entry(group).or_default().push(index);
                }
            }
            for mut chain in groups.into_values() {
                chain.retain(|&index| prior.weights[index] != 0.0);
                // Of equal weights, the later term is taken for the lower.
                chain.reverse();
                chain.sort_by(|&a, &b| prior.weights[a].total_cmp(&prior.weights[b]));
                prior.chains.push(chain);
            }
        }
        prior
    }

    /// Moves weights that have left their order to the mean of those they have passed. This is
    /// isotonic regression by pooling adjacent violators.
    pub fn restore_order(&self, weights: &mut [f64]) {
        for chain in &self.chains {
            // Each pool has the sum of its weights and their number.
            let mut pools: Vec<(f64, usize)> = Vec::new();
            for &index in chain {
                let mut pool = (weights[index], 1);
                while let Some((sum, count)) = pools.pop_if(|last| mean(*last) > mean(pool)) {
                    pool = (pool.0 + sum, pool.1 + count);
                }
                pools.push(pool);
            }
            let means = pools
                .into_iter()
                .flat_map(|pool| repeat_n(mean(pool), pool.1));
            for (&index, weight) in chain.iter().zip(means) {
                weights[index] = weight;
            }
        }
    }
}

fn mean((sum, count): (f64, usize)) -> f64 {
    sum / count as f64
}
