//! Keeps the best entries of a run, in memory that follows how many are wanted.
//!
//! A ranking has two passes. The first scores every record and keeps only main lines. The second
//! solves the winners again, if the output shows more than that.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::context::Context;
use super::notice::Notice;
use super::record_log::RecordLog;
use super::run::{RawRecords, RecordCommand, Results, Runner, Shortlist};
use crate::batch::judge::question::Depth;
use crate::batch::results::entry::Entry;
use crate::batch::results::listing::Detail;
use crate::error::Error;
use crate::hash::stable_hash;
use crate::input::Input;

/// With a limit on each idea, the list is trimmed when it has about doubled, plus this.
const VARIETY_SLACK: usize = 100;

/// Runs a command to its end. The entries come best first if it has a shortlist, and otherwise in
/// the order of the input.
pub fn run_to_end(
    command: &dyn RecordCommand,
    input: &Input,
    context: &Context,
) -> Result<Results<Entry>, Error> {
    let runner = Runner::new(command.setup()?, context.clone())?;
    match command.shortlist() {
        Some(shortlist) => {
            let mut records = input.records(&runner.setup.reading);
            best(&runner, command, &mut records, shortlist)
        }
        None => runner.collect(command, input),
    }
}

/// An entry on its way to a ranking.
struct Candidate {
    /// A hash of the fingerprint of the weights that scored it.
    weights: Option<u64>,
    /// `None` if its score is too low.
    entry: Option<Box<Entry>>,
}

/// The first pass: the best entries that the command keeps, best first.
pub fn best(
    runner: &Runner,
    command: &dyn RecordCommand,
    records: RawRecords,
    shortlist: Shortlist,
) -> Result<Results<Entry>, Error> {
    let top = shortlist.top.unwrap_or(usize::MAX);
    // Below this score an entry is dropped by the thread that made it, which spares the allocator.
    let cutoff = AtomicU64::new(f64::NEG_INFINITY.to_bits());
    let prepare = |entry: Entry| {
        let is_scored = entry.answer.evaluation.is_some();
        let is_contender = entry.score() >= f64::from_bits(cutoff.load(Relaxed));
        Candidate {
            weights: is_scored.then(|| stable_hash(&entry.answer.fingerprint)),
            entry: is_contender.then(|| Box::new(entry)),
        }
    };
    let mut best = Vec::new();
    let mut length_after_trim = 0;
    let mut weights_seen = HashSet::new();
    let mut admit = |candidate: Candidate| {
        weights_seen.extend(candidate.weights);
        best.extend(candidate.entry.map(|entry| *entry));
        let expected_length = match shortlist.variety {
            Some(_) => top.min(length_after_trim + VARIETY_SLACK),
            None => top,
        };
        if best.len() / 2 > expected_length {
            trim(&mut best, shortlist);
            length_after_trim = best.len();
            if let Some(worst) = best.last().filter(|_| best.len() == top) {
                cutoff.store(worst.score().to_bits(), Relaxed);
            }
        }
        Ok(())
    };
    let tally = runner.stream(command, records, &prepare, &mut admit)?;
    if weights_seen.len() > 1 {
        runner.context.observer.notice(&Notice::MixedWeights);
    }
    trim(&mut best, shortlist);
    Ok(runner.results(best, tally, command.listing()))
}

/// The second pass: solves the entries again to `depth`, if they hold less than `detail`. They
/// share the room that the output has for `entry_count` entries.
pub fn add_detail(
    runner: Runner,
    results: &mut Results<Entry>,
    depth: Depth,
    detail: Detail,
    entry_count: usize,
) -> Result<(), Error> {
    let is_needed = match detail {
        Detail::MainLine => false,
        Detail::Amounts => results.items.iter().any(lacks_amounts),
        Detail::Column | Detail::Analysis | Detail::Variations | Detail::Choices => true,
    };
    if !is_needed {
        return Ok(());
    }
    let has_other_weights = |entry: &Entry| {
        entry.answer.evaluation.is_some() && entry.answer.fingerprint != runner.judge.fingerprint
    };
    if results.items.iter().any(has_other_weights) {
        return Err(Error::OtherWeights);
    }
    let mut runner = runner.into_finisher()?;
    runner.judge.set_detail(detail, entry_count);
    let work = |mut entry: Entry| {
        let had_score = entry.answer.evaluation.is_some();
        runner.judge.add_detail(&mut entry, depth);
        let has_lost_score = had_score && entry.answer.evaluation.is_none();
        (entry, has_lost_score)
    };
    let entries = std::mem::take(&mut results.items);
    runner.map_in_order(entries.into_iter(), work, |(entry, has_lost_score)| {
        if has_lost_score {
            // It was counted as solved, and is now counted again as what it has become.
            let tally = &mut results.tally;
            tally.records = tally.records.saturating_sub(1);
            tally.solved = tally.solved.saturating_sub(1);
            let mut log = RecordLog::default();
            log.add_entry(&entry);
            log.flush(tally, runner.context.observer);
        }
        results.items.push(entry);
        Ok(())
    })
}

/// Whether its score was read from a file, which has no amounts and no arrows.
fn lacks_amounts(entry: &Entry) -> bool {
    let evaluation = entry.answer.evaluation.iter();
    let mut motifs = evaluation.flat_map(|evaluation| &evaluation.motifs);
    motifs.any(|motif| motif.amounts.is_empty())
}

/// What decides the place of an entry in a ranking.
pub trait Ranked {
    /// An entry with no score is below all others.
    fn score(&self) -> f64;

    /// The index of its record, and its ply in a game.
    fn place_in_input(&self) -> (Option<u64>, Option<usize>);

    /// Its leading motif.
    fn idea(&self) -> Option<&str>;
}

impl Ranked for Entry {
    fn score(&self) -> f64 {
        self.answer.score().unwrap_or(f64::NEG_INFINITY)
    }

    fn place_in_input(&self) -> (Option<u64>, Option<usize>) {
        let game = self.answer.origin.game.as_ref();
        (self.index, game.map(|game| game.ply))
    }

    fn idea(&self) -> Option<&str> {
        self.answer.idea()
    }
}

/// Puts higher scores first, and equal scores in the order of the input.
fn compare<T: Ranked>(a: &T, b: &T) -> Ordering {
    let by_score = b.score().total_cmp(&a.score());
    by_score.then(a.place_in_input().cmp(&b.place_in_input()))
}

/// Sorts the entries, and drops those that the shortlist has no room for.
pub fn trim<T: Ranked>(entries: &mut Vec<T>, shortlist: Shortlist) {
    entries.sort_by(compare);
    if let Some(max_per_idea) = shortlist.variety {
        let mut counts: HashMap<Option<String>, usize> = HashMap::new();
        entries.retain(|entry| {
            let idea = entry.idea().map(str::to_owned);
            let count = counts.entry(idea).or_default();
            *count += 1;
            *count <= max_per_idea
        });
    }
    entries.truncate(shortlist.top.unwrap_or(usize::MAX));
}
