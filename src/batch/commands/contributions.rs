//! What each motif contributes to the scores of a collection, and which pay for the same thing.

use std::sync::Arc;

use super::score::Score;
use crate::batch::options::common::CommonOptions;
use crate::batch::options::weights::WeightOptions;
use crate::batch::results::entry::Entry;
use crate::batch::runner::context::Context;
use crate::batch::runner::run::Runner;
use crate::batch::runner::tally::Tally;
use crate::error::Error;
use crate::input::Input;
use crate::scoring::{About, Profile};

const DEFAULT_TOP: usize = 5;
/// Two motifs overlap if their points correlate at least this much.
const MIN_CORRELATION: f64 = 0.4;
/// A motif that is found less often than this may correlate by chance.
const MIN_FOUND: usize = 5;

/// Adds up the points of each motif over a collection.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Contributions {
    /// How many pairs of motifs that overlap are listed. The default is 5.
    pub top: Option<usize>,
    /// The stipulation, how the input is read, and the limits.
    pub common: CommonOptions,
    /// The weights.
    pub profile: WeightOptions,
}

/// The result of [`Contributions`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ContributionReport {
    /// What became of the records.
    pub tally: Tally,
    pub(crate) profile: Arc<Profile>,
    /// How many entries have a score.
    pub(crate) scored: usize,
    /// Every motif that is scored, with the largest share of the spread first.
    pub(crate) motifs: Vec<Contribution>,
    /// The pairs whose points correlate most.
    pub(crate) overlaps: Vec<Overlap>,
}

#[derive(Clone, Debug)]
pub struct Contribution {
    pub about: Arc<About>,
    /// In how many entries it is found.
    pub found: usize,
    /// Its mean points over all entries.
    pub mean: f64,
    /// Its covariance with the sum of all points, as a share of that sum's variance. The shares add
    /// up to 1.
    pub spread_share: f64,
}

#[derive(Clone, Debug)]
pub struct Overlap {
    pub motifs: [Arc<About>; 2],
    pub correlation: f64,
    /// In how many entries both are found.
    pub found_together: usize,
}

/// Running sums over the entries, by the indices of the motifs.
struct Moments {
    count: usize,
    sums: Vec<f64>,
    products: Vec<Vec<f64>>,
    /// In how many entries both of two motifs are found. The diagonal counts single motifs.
    found: Vec<Vec<usize>>,
}

impl Moments {
    fn new(motif_count: usize) -> Moments {
        Moments {
            count: 0,
            sums: vec![0.0; motif_count],
            products: vec![vec![0.0; motif_count]; motif_count],
            found: vec![vec![0; motif_count]; motif_count],
        }
    }

    /// Adds an entry, as the index and the points of each motif that is found in it.
    fn add(&mut self, points: &[(usize, f64)]) {
        self.count += 1;
        for &(one, own) in points {
            self.sums[one] += own;
            for &(other, others) in points {
                self.products[one][other] += own * others;
                self.found[one][other] += 1;
            }
        }
    }

    fn mean(&self, motif: usize) -> f64 {
        self.sums[motif] / self.count.max(1) as f64
    }

    fn covariance(&self, one: usize, other: usize) -> f64 {
        self.products[one][other] / self.count.max(1) as f64 - self.mean(one) * self.mean(other)
    }

    /// The correlation of two motifs' points, unless one of them is too rare or never varies.
    fn correlation(&self, one: usize, other: usize) -> Option<f64> {
        let deviation = |motif: usize| {
            let variance = self.covariance(motif, motif);
            // Rounding leaves a trace of variance in points that are always the same.
            let varies = variance > self.mean(motif).powi(2) * 1e-9;
            (varies && self.found[motif][motif] >= MIN_FOUND).then(|| variance.sqrt())
        };
        Some(self.covariance(one, other) / (deviation(one)? * deviation(other)?))
    }
}

impl Contributions {
    /// A report on these weights, with the default options.
    pub fn new(profile: WeightOptions) -> Contributions {
        Contributions {
            profile,
            ..Contributions::default()
        }
    }

    /// Scores the diagram of each record.
    pub fn run(&self, input: &Input, context: &Context) -> Result<ContributionReport, Error> {
        let runner = Runner::new(self.common.scoring_setup(&self.profile)?, context.clone())?;
        let profile = runner.setup.profile.clone();
        let abouts: Vec<Arc<About>> = profile
            .enabled()
            .map(|weighted| weighted.about.clone())
            .collect();
        let points_of = |entry: Entry| {
            let index = |id: &str| abouts.iter().position(|about| about.id == id);
            let motifs = entry.answer.evaluation?.motifs.into_iter();
            let points = motifs.filter_map(|motif| Some((index(&motif.id)?, motif.points)));
            Some(points.collect::<Vec<_>>())
        };
        let mut moments = Moments::new(abouts.len());
        let mut records = input.records(&runner.setup.reading);
        let tally = runner.stream(&Score::default(), &mut records, &points_of, &mut |points| {
            if let Some(points) = points {
                moments.add(&points);
            }
            Ok(())
        })?;
        let mut overlaps = overlaps(&abouts, &moments);
        overlaps.truncate(self.top.unwrap_or(DEFAULT_TOP));
        Ok(ContributionReport {
            tally,
            profile,
            scored: moments.count,
            motifs: contributions(&abouts, &moments),
            overlaps,
        })
    }
}

fn contributions(abouts: &[Arc<About>], moments: &Moments) -> Vec<Contribution> {
    let indices = 0..abouts.len();
    let with_total = |motif| {
        indices
            .clone()
            .map(|other| moments.covariance(motif, other))
            .sum::<f64>()
    };
    let variance: f64 = indices.clone().map(with_total).sum();
    let to_contribution = |motif: usize| Contribution {
        about: abouts[motif].clone(),
        found: moments.found[motif][motif],
        mean: moments.mean(motif),
        spread_share: if variance > 1e-9 {
            with_total(motif) / variance
        } else {
            0.0
        },
    };
    let mut contributions: Vec<Contribution> = indices.clone().map(to_contribution).collect();
    contributions.sort_by(|a, b| b.spread_share.total_cmp(&a.spread_share));
    contributions
}

fn overlaps(abouts: &[Arc<About>], moments: &Moments) -> Vec<Overlap> {
    let mut overlaps = Vec::new();
    for one in 0..abouts.len() {
        for other in one + 1..abouts.len() {
            if let Some(correlation @ MIN_CORRELATION..) = moments.correlation(one, other) {
                overlaps.push(Overlap {
                    motifs: [abouts[one].clone(), abouts[other].clone()],
                    correlation,
                    found_together: moments.found[one][other],
                });
            }
        }
    }
    overlaps.sort_by(|a, b| b.correlation.total_cmp(&a.correlation));
    overlaps
}
