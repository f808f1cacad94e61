//! Compares two profiles: the weights that differ, and the entries that rise and fall most.

use std::sync::Arc;

use indexmap::IndexSet;

use super::score::Score;
use crate::batch::options::common::CommonOptions;
use crate::batch::options::weights::WeightOptions;
use crate::batch::results::answer::Answer;
use crate::batch::results::brief::Brief;
use crate::batch::runner::context::Context;
use crate::batch::runner::record_log::RecordLog;
use crate::batch::runner::run::{RecordCommand, Runner};
use crate::batch::runner::tally::Tally;
use crate::error::Error;
use crate::input::{Input, RawRecord};
use crate::scoring::Profile;
use crate::scoring::profile_diff::Difference;

const DEFAULT_TOP: usize = 5;
/// The most terms that are named for one entry.
const MAX_CAUSES: usize = 3;
/// A term is named only if it does this share of what the first one does.
const MIN_SHARE_OF_LEADER: f64 = 0.1;
/// A smaller change of points would be printed as 0.0.
const MIN_CHANGE: f64 = 0.05;

/// Says what changes from one profile to another, and what that does to a ranking.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompareWeights {
    /// The weights before the change.
    pub old: WeightOptions,
    /// The weights after it.
    pub new: WeightOptions,
    /// How many of the entries that rise are listed, and how many that fall. The default is 5.
    pub top: Option<usize>,
    /// The stipulation, how the input is read, and the limits.
    pub common: CommonOptions,
}

/// The result of [`CompareWeights`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WeightsComparison {
    /// What became of the records.
    pub tally: Tally,
    pub(crate) profiles: [Arc<Profile>; 2],
    pub(crate) differences: Vec<Difference>,
    /// How many entries both profiles score.
    pub(crate) compared: usize,
    pub(crate) risers: Vec<Mover>,
    pub(crate) fallers: Vec<Mover>,
}

/// An entry whose rank changes. Each pair holds the old value and then the new one.
#[derive(Clone, Debug)]
pub struct Mover {
    pub brief: Brief,
    pub ranks: [usize; 2],
    pub scores: [f64; 2],
    pub causes: Vec<Cause>,
}

/// A term that moves an entry, because its points change otherwise there than in the rest.
#[derive(Clone, Debug)]
pub struct Cause {
    pub key: String,
    pub title: String,
    pub change: f64,
    /// The mean change over the collection.
    pub mean_change: f64,
}

/// An entry as both profiles score it.
struct Scored {
    brief: Brief,
    scores: [f64; 2],
    /// The change in the points of each term that has one, by the term's index.
    changes: Vec<(usize, f64)>,
}

/// The terms of both profiles.
struct Terms {
    keys: IndexSet<String>,
    titles: Vec<String>,
    /// For each profile, the index of each of its terms among `keys`.
    indices: [Vec<usize>; 2],
}

impl Terms {
    fn new(profiles: &[Arc<Profile>; 2]) -> Terms {
        let mut keys = IndexSet::new();
        let mut titles = Vec::new();
        let mut indices = [Vec::new(), Vec::new()];
        for (profile, indices) in profiles.iter().zip(&mut indices) {
            for term in profile.terms() {
                let (index, is_new) = keys.insert_full(term.name());
                titles.extend(is_new.then(|| term.title()));
                indices.push(index);
            }
        }
        Terms {
            keys,
            titles,
            indices,
        }
    }
}

impl CompareWeights {
    /// Compares the weights, and the rankings that they give to `input`, which may be empty.
    pub fn run(&self, input: &Input, context: &Context) -> Result<WeightsComparison, Error> {
        let runner = |weights| Runner::new(self.common.scoring_setup(weights)?, context.clone());
        let runners = [runner(&self.old)?, runner(&self.new)?];
        let profiles = runners
            .each_ref()
            .map(|runner| runner.setup.profile.clone());
        let terms = Terms::new(&profiles);
        let mut entries = Vec::new();
        let mut tally = Tally::default();
        let records = input.records(&runners[0].setup.reading);
        let work = |raw| score_twice(&runners, &terms, raw);
        runners[0].map_in_order(records, work, |(scored, log)| {
            entries.extend(scored);
            log.flush(&mut tally, context.observer);
            Ok(())
        })?;
        tally.was_stopped = context.is_stopped();

        let [risers, fallers] = movers(&entries, &terms, self.top.unwrap_or(DEFAULT_TOP));
        Ok(WeightsComparison {
            tally,
            differences: profiles[0].differences(&profiles[1]),
            profiles,
            compared: entries.len(),
            risers,
            fallers,
        })
    }
}

/// Scores a record under both profiles. The log is that of the first one that gives no score.
fn score_twice(
    runners: &[Runner; 2],
    terms: &Terms,
    raw: RawRecord,
) -> (Option<Scored>, RecordLog) {
    let mut log = RecordLog::default();
    let mut answer = Answer::default();
    let mut scores = [0.0; 2];
    let mut changes = vec![0.0; terms.keys.len()];
    for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
        let Runner { setup, judge, .. } = &runners[side];
        log = RecordLog::default();
        log.breaks_off = raw.breaks_off;
        let record = raw.clone().parse(&setup.reading);
        answer = Score::default()
            .entries(judge, record, &mut log)
            .remove(0)
            .answer;
        log.add_answer(&answer);
        let Some(evaluation) = &answer.evaluation else {
            return (None, log);
        };
        scores[side] = evaluation.score;
        for (term, &index) in setup.profile.terms().zip(&terms.indices[side]) {
            changes[index] += sign * term.weight() * term.amount_in(evaluation);
        }
    }
    let changes = changes.into_iter().enumerate();
    let scored = Scored {
        brief: Brief::of(&answer),
        scores,
        changes: changes.filter(|&(_, change)| change != 0.0).collect(),
    };
    (Some(scored), log)
}

/// The rank of each entry under one profile, from 1. Entries that tie share their middle rank.
fn ranks(entries: &[Scored], side: usize) -> Vec<usize> {
    let mut sorted: Vec<f64> = entries.iter().map(|entry| entry.scores[side]).collect();
    sorted.sort_by(|a, b| b.total_cmp(a));
    let rank = |entry: &Scored| {
        let above = sorted.partition_point(|&other| other > entry.scores[side]);
        let not_below = sorted.partition_point(|&other| other >= entry.scores[side]);
        (above + 1).midpoint(not_below)
    };
    entries.iter().map(rank).collect()
}

/// The `top` entries that rise most, and those that fall most.
fn movers(entries: &[Scored], terms: &Terms, top: usize) -> [Vec<Mover>; 2] {
    let [old_ranks, new_ranks] = [0, 1].map(|side| ranks(entries, side));
    let mut mean_changes = vec![0.0; terms.keys.len()];
    for &(term, change) in entries.iter().flat_map(|entry| &entry.changes) {
        mean_changes[term] += change / entries.len() as f64;
    }
    [1.0, -1.0].map(|direction| {
        let distance =
            |&index: &usize| direction * (old_ranks[index] as f64 - new_ranks[index] as f64);
        let mut indices: Vec<usize> = (0..entries.len())
            .filter(|index| distance(index) > 0.0)
            .collect();
        indices.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        let to_mover = |index: usize| Mover {
            brief: entries[index].brief.clone(),
            ranks: [old_ranks[index], new_ranks[index]],
            scores: entries[index].scores,
            causes: causes(&entries[index], terms, &mean_changes, direction),
        };
        indices.into_iter().take(top).map(to_mover).collect()
    })
}

/// The terms that do most to move an entry up (`direction` 1) or down (-1) among the others.
fn causes(entry: &Scored, terms: &Terms, mean_changes: &[f64], direction: f64) -> Vec<Cause> {
    let mut changes = vec![0.0; mean_changes.len()];
    for &(term, change) in &entry.changes {
        changes[term] = change;
    }
    let effect = |&term: &usize| direction * (changes[term] - mean_changes[term]);
    let mut moving: Vec<usize> = (0..changes.len())
        .filter(|term| effect(term) >= MIN_CHANGE)
        .collect();
    moving.sort_by(|a, b| effect(b).total_cmp(&effect(a)));
    let leading_effect = moving.first().map_or(0.0, effect);
    moving.retain(|term| effect(term) >= leading_effect * MIN_SHARE_OF_LEADER);
    let to_cause = |term: usize| Cause {
        key: terms.keys[term].clone(),
        title: terms.titles[term].clone(),
        change: changes[term],
        mean_change: mean_changes[term],
    };
    moving.into_iter().take(MAX_CAUSES).map(to_cause).collect()
}
