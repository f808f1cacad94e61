//! Keeps the best outcomes of a run.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::job::Job;
use super::judge::Judge;
use super::outcome::Outcome;
use super::progress::{Account, Notice, Observer, Tally};
use super::study::Detail;
use crate::error::Error;
use crate::input::Input;

fn score(outcome: &Outcome) -> f64 {
    outcome.score().unwrap_or(f64::NEG_INFINITY)
}

/// Higher scores first, and equal scores in the order of the input.
fn order(a: &Outcome, b: &Outcome) -> Ordering {
    let ply = |outcome: &Outcome| outcome.game.as_ref().map(|game| game.ply);
    score(b)
        .total_cmp(&score(a))
        .then(a.index.cmp(&b.index))
        .then(ply(a).cmp(&ply(b)))
}

fn trim(outcomes: &mut Vec<Outcome>, top: usize, variety: Option<usize>) {
    outcomes.sort_by(order);
    if let Some(most) = variety {
        let mut counts: HashMap<Option<String>, usize> = HashMap::new();
        outcomes.retain(|outcome| {
            let count = counts
                .entry(outcome.leading_motif().map(str::to_owned))
                .or_default();
            *count += 1;
            *count <= most
        });
    }
    outcomes.truncate(top);
}

impl Job {
    /// The outcomes that the selection admits, best first. Memory follows the selection's `top`.
    pub fn rank(
        &self,
        input: &Input,
        observer: &dyn Observer,
    ) -> Result<(Vec<Outcome>, Tally), Error> {
        self.best(input, self.selection.top, observer)
    }

    pub(crate) fn best(
        &self,
        input: &Input,
        top: Option<usize>,
        observer: &dyn Observer,
    ) -> Result<(Vec<Outcome>, Tally), Error> {
        let (top, variety) = (top.unwrap_or(usize::MAX), self.selection.variety);
        // Below this score an outcome is dropped by the thread that made it, which spares the allocator.
        let cutoff = AtomicU64::new(f64::NEG_INFINITY.to_bits());
        let (mut best, mut kept, mut fingerprints) = (Vec::new(), 0, HashSet::new());
        let prepare = |outcome: Outcome| {
            let weights = outcome
                .evaluation
                .as_ref()
                .map(|_| crate::hash::stable_hash(&outcome.weights));
            (
                weights,
                (score(&outcome) >= f64::from_bits(cutoff.load(Relaxed)))
                    .then(|| Box::new(outcome)),
            )
        };
        let tally = Job {
            detail: Detail::Line,
            ..self.clone()
        }
        .run(input, observer, prepare, |(weights, outcome)| {
            fingerprints.extend(weights);
            best.extend(outcome.map(|outcome| *outcome));
            if best.len() / 2 > top.min(variety.map_or(usize::MAX, |_| kept + 100)) {
                trim(&mut best, top, variety);
                kept = best.len();
                best.last()
                    .filter(|_| kept == top)
                    .inspect(|worst| cutoff.store(score(worst).to_bits(), Relaxed));
            }
            Ok::<(), Error>(())
        })?;
        if fingerprints.len() > 1 {
            observer.notice(&Notice::MixedWeights);
        }
        trim(&mut best, top, variety);
        Ok((best, tally))
    }

    /// Adds to ranked outcomes what a ranking does not keep: the amounts of terms, and `detail`.
    pub(crate) fn elaborate(
        &self,
        outcomes: Vec<Outcome>,
        detail: Detail,
        observer: &dyn Observer,
        tally: &mut Tally,
    ) -> Result<Vec<Outcome>, Error> {
        // What a stopped run has found is still written.
        let job = Job {
            detail,
            stop: self.abandon.clone(),
            ..self.clone()
        };
        let (judge, mut done) = (Judge::new(&job, job.solver()?), Vec::new());
        if outcomes
            .iter()
            .any(|outcome| outcome.evaluation.is_some() && outcome.weights != judge.fingerprint)
        {
            return Err(Error::OtherWeights);
        }
        let elaborate = |mut outcome: Outcome| {
            let was_scored = outcome.evaluation.is_some();
            judge.elaborate(&mut outcome);
            (was_scored && outcome.evaluation.is_none(), outcome)
        };
        judge.work_through(outcomes.into_iter(), elaborate, |(has_failed, outcome)| {
            if has_failed {
                let mut account = Account::default();
                account.add(&outcome);
                (tally.records, tally.solved) = (
                    tally.records.saturating_sub(1),
                    tally.solved.saturating_sub(1),
                );
                account.settle(tally, observer);
            }
            done.push(outcome);
            Ok::<(), Error>(())
        })?;
        Ok(done)
    }
}
