//! Works through an input on all threads, and hands on the outcomes in order.

use std::sync::atomic::Ordering::Relaxed;

use super::job::{Goal, Job};
use super::judge::Judge;
use super::merging::{self, Shards};
use super::outcome::Outcome;
use super::parallel::map_in_order;
use super::progress::{Account, Notice, Observer, Tally};
use crate::error::Error;
use crate::input::Input;
use crate::input::RawRecord;
use crate::input::{Kind, Record};
use crate::status::Status;

impl Judge<'_> {
    fn outcomes(&self, mut record: Record, account: &mut Account) -> Vec<Outcome> {
        let stored = record.stored.take();
        if let Some(outcome) = stored
            .as_ref()
            .and_then(|stored| self.standing(merging::restored(stored, &record.from)?))
        {
            return vec![outcome];
        } else if !self.job.goal.reads_games() {
            let game = stored.as_deref().and_then(merging::occasion);
            let whole = game
                .as_ref()
                .filter(|game| game.is_whole && self.job.goal.scores())
                .and(stored.as_deref());
            let outcome = match whole.and_then(|stored| merging::restored(stored, &record.from)) {
                Some(mut outcome) => {
                    self.elaborate(&mut outcome);
                    Outcome {
                        weights: self.fingerprint.clone(),
                        ..outcome
                    }
                }
                None if self.job.goal == Goal::Improve => self.improve(record),
                None => Outcome {
                    game,
                    ..self.answer(record)
                },
            };
            outcome
                .parts()
                .for_each(|part| account.warn(&part.from.place, &part.from.warnings));
            return vec![outcome];
        }
        account.warn(&record.from.place, &record.from.warnings);
        match record.content {
            Ok(game) if game.kind != Kind::Problem && self.job.goal == Goal::Mine => {
                self.mine(&record.from, &game)
            }
            Ok(game) if game.kind != Kind::Problem => {
                self.combination(&record.from, &game).into_iter().collect()
            }
            other => {
                let advice = "this is a position, not a game: `krasa rank` scores positions";
                let mut outcome = Outcome::of(record.from);
                outcome.fail(other.err().unwrap_or(Error::Unsupported(advice.into())));
                vec![outcome]
            }
        }
    }

    /// An earlier run's outcome, if a ranking may keep it.
    fn standing(&self, outcome: Outcome) -> Option<Outcome> {
        let is_scored = outcome.evaluation.is_some()
            && (self.job.keeps_other_scores || outcome.weights == self.fingerprint);
        let is_settled = is_scored || matches!(outcome.status, Status::NoMate | Status::NoSolution);
        let is_asked = self
            .job
            .reading
            .stipulation
            .is_none_or(|asked| Some(asked) == outcome.stipulation());
        (self.job.goal == Goal::Rank && is_settled && is_asked).then_some(outcome)
    }

    /// Hands `work(item)` to `sink` in order, until the job is stopped or the sink fails.
    pub(super) fn work_through<T, R: Send, E: Send>(
        &self,
        mut items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> R + Sync,
        mut sink: impl FnMut(R) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let is_running = || !self.job.stop.load(Relaxed);
        map_in_order(
            std::iter::from_fn(|| is_running().then(|| items.next()).flatten()),
            self.job.threads,
            |item| Some(work(item)).filter(|_| is_running()),
            || self.solver.donate_core(),
            |result| {
                result
                    .map_or(Ok(()), &mut sink)
                    .inspect_err(|_| self.job.stop.store(true, Relaxed))
            },
        )
    }
}

impl Job {
    /// Hands each outcome that the selection admits to `sink`, in the order of the input.
    /// `prepare` runs on the thread that found it. The selection's `top` and `variety` are for
    /// [`Job::rank`].
    pub fn run<T: Send, E: From<Error> + Send>(
        &self,
        input: &Input,
        observer: &dyn Observer,
        prepare: impl Fn(Outcome) -> T + Sync,
        sink: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<Tally, E> {
        self.run_on(input.records(&self.reading), observer, prepare, sink)
    }

    /// Like [`Job::run`], for records from anywhere, such as those of a stream.
    pub fn run_on<T: Send, E: From<Error> + Send>(
        &self,
        records: impl Iterator<Item = RawRecord> + Send,
        observer: &dyn Observer,
        prepare: impl Fn(Outcome) -> T + Sync,
        mut sink: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<Tally, E> {
        let (judge, (part, of)) = (
            Judge::new(self, self.solver()?),
            self.shard.unwrap_or((1, 1)),
        );
        let (mut tally, mut shards) = (Tally::default(), Shards::default());
        let answer = |unparsed: RawRecord| {
            let (index, mut account) = (unparsed.index, Account::default());
            account.breaks_off = unparsed.breaks_off;
            let record = unparsed.parse(&self.reading);
            let index = record
                .stored
                .as_ref()
                .and_then(|stored| stored.index)
                .unwrap_or(index);
            let mark = record
                .stored
                .as_ref()
                .and_then(|stored| stored.shard.clone());
            let mut prepared = Vec::new();
            for outcome in judge.outcomes(record, &mut account) {
                account.add(&outcome);
                let selection = &self.selection;
                if if self.goal.lists_records() {
                    selection.lists(&outcome)
                } else {
                    selection.admits(&outcome)
                } {
                    prepared.push(prepare(Outcome {
                        index: Some(index),
                        ..outcome
                    }));
                }
            }
            (
                prepared,
                account,
                mark.filter(|_| self.goal == Goal::Rank && of == 1),
            )
        };
        // Every shard must learn that the input broke off.
        let records = records.filter(|record| record.index % of == part - 1 || record.breaks_off);
        judge.work_through(records, answer, |(prepared, account, mark)| {
            if mark.is_some_and(|mark| !shards.note(mark)) {
                return Ok(());
            }
            tally.selected += prepared.len();
            account.settle(&mut tally, observer);
            prepared.into_iter().try_for_each(&mut sink)
        })?;
        tally.was_stopped = self.stop.load(Relaxed);
        let faults = shards.faults().into_iter().filter(|_| !tally.was_stopped);
        faults.for_each(|fault| observer.notice(&Notice::Doubt(fault)));
        Ok(tally)
    }
}
