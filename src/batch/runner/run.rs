//! Works through records on all threads, and hands on their entries in order.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::context::Context;
use super::notice::Shard;
use super::parallel;
use super::record_log::RecordLog;
use super::shards::ShardLedger;
use super::tally::Tally;
use crate::batch::judge::answering::Judge;
use crate::batch::judge::condition::AnswerCondition;
use crate::batch::options::engine::EngineOptions;
use crate::batch::results::entry::Entry;
use crate::batch::results::kind::Kind;
use crate::batch::results::listing::{Detail, Listing};
use crate::error::Error;
use crate::input::stored::ShardMark;
use crate::input::{Input, RawRecord, ReadOptions, Record};
use crate::scoring::{Profile, Subject};
use crate::solver::Solver;
use crate::task::Limits;

/// A stream of records from any source.
pub type RawRecords<'a> = &'a mut (dyn Iterator<Item = RawRecord> + Send);

/// What every command derives from its options before it starts.
#[derive(Clone, Debug)]
pub struct Setup {
    pub profile: Arc<Profile>,
    pub reading: ReadOptions,
    /// What may be spent on each position.
    pub limits: Limits,
    /// The part of the input that is taken, if not all of it.
    pub shard: Option<Shard>,
    /// What is read besides problems if the user names an engine.
    pub subject_with_engine: Subject,
    /// What must be true of an entry, besides what the command itself keeps.
    pub condition: Option<Arc<AnswerCondition>>,
    /// What is kept of each solution, if the command asks for more than its main line.
    pub detail: Detail,
    /// The profiles that take the place of `profile`, if each kind of record has its own.
    pub profiles_by_kind: Vec<(Kind, Arc<Profile>)>,
}

impl Setup {
    /// Lets the run take combinations or studies.
    pub fn with_subject(mut self, subject: Subject) -> Setup {
        self.reading.subject = subject;
        self.subject_with_engine = subject;
        self
    }
}

/// How many of the best entries are wanted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shortlist {
    /// The most entries in all.
    pub top: Option<usize>,
    /// The most entries with the same leading motif.
    pub variety: Option<usize>,
}

/// A command that answers each record by itself, so that records can go to any thread.
pub trait RecordCommand: Sync {
    /// Checks the options, and loads the profile.
    fn setup(&self) -> Result<Setup, Error>;

    /// The kind of list that the command gives, which decides the layout of its report.
    fn listing(&self) -> Listing;

    /// The entries for one record. Its warnings go to `log`.
    fn entries(&self, judge: &Judge, record: Record, log: &mut RecordLog) -> Vec<Entry>;

    /// Whether an entry passes the command's filters.
    fn keeps(&self, _entry: &Entry) -> bool {
        true
    }

    /// How many entries are wanted, if they are wanted best first.
    fn shortlist(&self) -> Option<Shortlist> {
        None
    }
}

/// The entries of a command that has run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Results<T> {
    /// The entries, in the order of the input or best first.
    pub items: Vec<T>,
    /// What became of the records.
    pub tally: Tally,
    /// The weights that were used.
    pub profile: Arc<Profile>,
    /// What kind of list it is.
    pub listing: Listing,
}

impl<T> Results<T> {
    pub(crate) fn map<U>(self, convert: fn(T) -> U) -> Results<U> {
        Results {
            items: self.items.into_iter().map(convert).collect(),
            tally: self.tally,
            profile: self.profile,
            listing: self.listing,
        }
    }
}

/// One run of a command.
pub struct Runner<'a> {
    pub setup: Setup,
    pub context: Context<'a>,
    pub judge: Judge<'a>,
}

/// What a worker thread has made of one record.
struct Finished<T> {
    items: Vec<T>,
    log: RecordLog,
    /// Its place in a shard, if an earlier run wrote it.
    mark: Option<ShardMark>,
}

impl<'a> Runner<'a> {
    /// Allocates the hash table, and starts the engine if the run has a use for one.
    pub fn new(mut setup: Setup, context: Context<'a>) -> Result<Runner<'a>, Error> {
        let resources = &context.resources;
        if resources.threads == Some(0) || setup.shard.is_some_and(|shard| !shard.is_valid()) {
            return Err(Error::Settings(
                "threads and shards are counted from 1".into(),
            ));
        }
        let solver = Solver::with_hash(resources.hash)?
            .stop_flag(context.flags.stop.clone())
            .tables(!resources.no_tables);
        let mut judge = Judge::new(solver, setup.profile.clone());
        if resources.analysis.engine.is_some() {
            setup.reading.subject = setup.subject_with_engine;
        }
        judge.subject = setup.reading.subject;
        if judge.subject != Subject::Problems {
            judge.engines = Some(Arc::new(resources.analysis.pool(&judge.solver)?));
        }
        judge.condition.clone_from(&setup.condition);
        let observer = context.observer;
        judge.on_search = Arc::new(|progress| observer.searching(progress));
        judge.limits = setup.limits;
        judge.letters = setup.reading.letters;
        judge.hash = resources.hash;
        judge.set_detail(setup.detail, 1);
        let by_kind = setup.profiles_by_kind.iter();
        judge.by_kind = by_kind
            .map(|(kind, profile)| (*kind, judge.with_profile(profile.clone())))
            .collect();
        Ok(Runner {
            setup,
            context,
            judge,
        })
    }

    /// A new runner that finishes what this one has found, even if this one was stopped.
    pub fn into_finisher(self) -> Result<Runner<'a>, Error> {
        // The old hash table is freed before the new one is allocated.
        drop(self.judge);
        let mut context = self.context.for_finishing();
        // What rests on an engine is complete already, and the engine may have failed since.
        context.resources.analysis = EngineOptions::default();
        Runner::new(self.setup, context)
    }

    /// Hands `work(item)` to `sink` in order, until the run is stopped or the sink fails.
    /// Work that a stop has cut short is dropped.
    pub fn map_in_order<T, R: Send>(
        &self,
        mut items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> R + Sync,
        mut sink: impl FnMut(R) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let is_running = || !self.context.is_stopped();
        let next_item = || if is_running() { items.next() } else { None };
        let finished_work = |item| {
            let result = work(item);
            is_running().then_some(result)
        };
        let mut sink_or_stop = |result: Option<R>| match result {
            Some(result) => {
                sink(result).inspect_err(|_| self.context.flags.stop.store(true, Relaxed))
            }
            None => Ok(()),
        };
        parallel::map_in_order(
            &mut std::iter::from_fn(next_item),
            self.context.resources.thread_count(),
            &finished_work,
            &|| self.judge.solver.donate_core(),
            &mut sink_or_stop,
        )
    }

    /// Hands each entry that the command keeps to `sink`, in the order of the records. On the way
    /// it passes through `prepare`, on the thread that found it.
    pub fn stream<T: Send>(
        &self,
        command: &dyn RecordCommand,
        records: RawRecords,
        prepare: &(dyn Fn(Entry) -> T + Sync),
        sink: &mut (dyn FnMut(T) -> Result<(), Error> + Send),
    ) -> Result<Tally, Error> {
        let shard = self.setup.shard.unwrap_or(Shard::WHOLE);
        let merges_shards = command.listing() == Listing::Ranking && shard == Shard::WHOLE;
        let observer = self.context.observer;
        // Every shard must learn that the input broke off.
        let records = records.filter(|record| shard.contains(record.index) || record.breaks_off);
        let work = |record| {
            let finished = self.answer(command, record);
            Finished {
                items: finished.items.into_iter().map(prepare).collect(),
                log: finished.log,
                mark: finished.mark.filter(|_| merges_shards),
            }
        };
        let mut tally = Tally {
            is_of_open_play: self.judge.subject != Subject::Problems,
            ..Tally::default()
        };
        let mut ledger = ShardLedger::default();
        self.map_in_order(records, work, |finished: Finished<T>| {
            let is_repeat = finished.mark.is_some_and(|mark| !ledger.insert(mark));
            if is_repeat {
                return Ok(());
            }
            tally.selected += finished.items.len();
            finished.log.flush(&mut tally, observer);
            finished.items.into_iter().try_for_each(&mut *sink)
        })?;
        tally.was_stopped = self.context.is_stopped();
        if !tally.was_stopped {
            for fault in ledger.faults() {
                observer.notice(&fault);
            }
        }
        Ok(tally)
    }

    /// Every entry that the command keeps, in the order of the input.
    pub fn collect(
        &self,
        command: &dyn RecordCommand,
        input: &Input,
    ) -> Result<Results<Entry>, Error> {
        let mut entries = Vec::new();
        let mut records = input.records(&self.setup.reading);
        let tally = self.stream(command, &mut records, &|entry| entry, &mut |entry| {
            entries.push(entry);
            Ok(())
        })?;
        Ok(self.results(entries, tally, command.listing()))
    }

    pub fn results(&self, items: Vec<Entry>, tally: Tally, listing: Listing) -> Results<Entry> {
        Results {
            items,
            tally,
            profile: self.setup.profile.clone(),
            listing,
        }
    }

    /// Parses and answers one record, and applies the command's filters.
    fn answer(&self, command: &dyn RecordCommand, raw: RawRecord) -> Finished<Entry> {
        let mut log = RecordLog::default();
        log.breaks_off = raw.breaks_off;
        let own_index = raw.index;
        let record = raw.parse(&self.setup.reading);
        let stored = record.stored.as_deref();
        // A record from a shard keeps the place that it had in the whole input.
        let index = stored.and_then(|stored| stored.index).unwrap_or(own_index);
        let mark = stored.and_then(|stored| stored.shard.clone());
        let mut items = command.entries(&self.judge, record, &mut log);
        items.retain_mut(|entry| {
            entry.index = Some(index);
            // The finds in an annotated game have been filtered one by one.
            let is_kept = command.keeps(entry)
                && (entry.annotated.is_some() || self.judge.meets_condition(&mut entry.answer));
            log.add_entry(entry);
            is_kept
        });
        Finished { items, log, mark }
    }
}
