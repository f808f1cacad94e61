//! `Job`, which held the options of all commands in one struct.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::notice::{Observer, ObserverAdapter};
use super::outcome::Outcome;
use super::settings::{Lessons, Selection};
use crate::batch::commands::{compose, fit, improve, mine, rank, similar, solve};
use crate::batch::judge::answering::Judge;
use crate::batch::judge::question::{Depth, Question};
use crate::batch::options::filters;
use crate::batch::options::search::SearchPlan;
use crate::batch::results::listing::Detail;
use crate::batch::runner::ranking;
use crate::batch::runner::record_log::RecordLog;
use crate::batch::runner::run::{RecordCommand, Runner, Setup, Shortlist};
use crate::command::{Context, Entry, Filters, Listing, Results, Shard, Tally, write};
use crate::compose::{ComposeSpec, Effort, Keep, Scheme};
use crate::error::Error;
use crate::input::{Input, RawRecord, ReadOptions, Record};
use crate::report::{Document, Writer};
use crate::scoring::{FitResult, Profile};
use crate::solver::Solver;
use crate::task::Limits;

/// What a job finds out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[deprecated(note = "use `krasa::command::Command`")]
pub enum Goal {
    /// One proof of each record. This reaches long mates.
    First,
    /// Every key of each record, and a verdict.
    Keys,
    /// That, with threats, variations, tries and set play.
    Tree,
    /// That, with the play after the defences that ignore a threat, and every try.
    FullTree,
    /// The score of each record.
    Score,
    /// The records that have a score. One that an earlier run scored keeps that score.
    Rank,
    /// The mates in games, of up to [`Limits::max_mate`] moves.
    Mine,
    /// The finishing combination of each game, from its first move.
    Combinations,
    /// The score of each record, with sound and better settings of it.
    Improve,
    /// The keys of each record, with the problems like it that are [`Job::known`].
    Similar,
}

impl Goal {
    /// Whether each record gives exactly one outcome, whatever became of it.
    pub fn lists_records(self) -> bool {
        !matches!(self, Goal::Rank | Goal::Mine | Goal::Combinations)
    }

    /// Whether the records are games.
    pub fn reads_games(self) -> bool {
        matches!(self, Goal::Mine | Goal::Combinations)
    }

    fn listing(self) -> Listing {
        match self {
            Goal::Score | Goal::Improve => Listing::Scores,
            Goal::Rank => Listing::Ranking,
            Goal::Mine | Goal::Combinations => Listing::GameMates,
            _ => Listing::Solutions,
        }
    }

    fn depth(self) -> Depth {
        match self {
            Goal::First => Depth::FirstProof,
            Goal::Keys | Goal::Similar => Depth::Keys,
            Goal::Tree => Depth::Tree,
            Goal::FullTree => Depth::FullTree,
            _ => Depth::Score,
        }
    }
}

/// What is to be done with an input, and with what means.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[deprecated(note = "use `krasa::command::Command`")]
pub struct Job {
    /// What it finds out.
    pub goal: Goal,
    /// The weights.
    pub profile: Arc<Profile>,
    /// How the input is read.
    pub reading: ReadOptions,
    /// What may be spent on each position.
    pub limits: Limits,
    /// Which outcomes are kept.
    pub selection: Selection,
    /// Moves with which each main line is to start.
    pub line: Option<String>,
    /// Whether a ranking keeps a score that other weights gave. Otherwise it scores the record again.
    pub keeps_other_scores: bool,
    /// `(i, n)` takes only every nth record, starting with the ith, counted from 1.
    pub shard: Option<(u64, u64)>,
    /// How long composing goes on, or the improving of one record: five seconds.
    pub effort: Effort,
    /// The seed of their chance.
    pub seed: u64,
    /// What an improvement must leave as it is.
    pub keep: Keep,
    /// The collection in which forerunners are sought.
    pub known: Option<Input>,
    /// How many threads work: one for each core.
    pub threads: usize,
    /// The size of the hash table, in MiB.
    pub hash: usize,
    /// Whether long searches may build and read endgame tables.
    pub uses_tables: bool,
    /// Raise it to end the run soon. What was finished is kept.
    pub stop: Arc<AtomicBool>,
    /// Raise it too, to give up the work that would still be spent on what was finished.
    pub abandon: Arc<AtomicBool>,
}

impl Job {
    /// A job with the default limits, on all cores. It mines for mates of up to three moves.
    pub fn new(goal: Goal, profile: impl Into<Arc<Profile>>) -> Job {
        let usual = Limits::default();
        Job {
            goal,
            profile: profile.into(),
            reading: ReadOptions::default(),
            limits: Limits {
                max_mate: if goal.reads_games() {
                    mine::DEFAULT_MATE
                } else {
                    usual.max_mate
                },
                ..usual
            },
            selection: Selection::default(),
            line: None,
            keeps_other_scores: false,
            shard: None,
            effort: Effort::Time(std::time::Duration::from_secs(5)),
            seed: 1,
            keep: Keep::default(),
            known: None,
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            hash: Solver::DEFAULT_HASH,
            uses_tables: true,
            stop: Arc::default(),
            abandon: Arc::default(),
        }
    }

    /// The motifs of the selection that the profile does not score.
    pub fn unscored_motifs(&self) -> Result<Vec<&str>, Error> {
        filters::unscored_motifs(&self.selection.motifs, &self.profile)
    }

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
        mut records: impl Iterator<Item = RawRecord> + Send,
        observer: &dyn Observer,
        prepare: impl Fn(Outcome) -> T + Sync,
        mut sink: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<Tally, E> {
        let observer = ObserverAdapter(observer);
        let runner = self.runner(&observer)?;
        // The runner knows only its own type of error, so the sink's is kept aside.
        let mut sink_error = None;
        let mut keep_error = |item| {
            sink(item).map_err(|error| {
                sink_error = Some(error);
                crate::error::Limit::Stopped.into()
            })
        };
        let prepare = |entry: Entry| prepare(entry.into());
        let result = runner.stream(
            &self.command(self.goal),
            &mut records,
            &prepare,
            &mut keep_error,
        );
        match sink_error {
            Some(error) => Err(error),
            None => Ok(result?),
        }
    }

    /// The outcomes that the selection admits, best first. Memory follows the selection's `top`.
    pub fn rank(
        &self,
        input: &Input,
        observer: &dyn Observer,
    ) -> Result<(Vec<Outcome>, Tally), Error> {
        let observer = ObserverAdapter(observer);
        let command = self.command(self.goal);
        let shortlist = command.filters.shortlist();
        let runner = self.runner(&observer)?;
        let mut records = input.records(&runner.setup.reading);
        ranking::best(&runner, &command, &mut records, shortlist).map(into_outcomes)
    }

    /// New problems that meet the brief, best first: as many as the selection's `top`, or ten.
    /// Those like a problem of the job's `known` input are left out. The stop flag keeps what was found.
    pub fn compose(
        &self,
        brief: &ComposeSpec,
        observer: &dyn Observer,
    ) -> Result<(Vec<Outcome>, Tally), Error> {
        let observer = ObserverAdapter(observer);
        let runner = self.runner(&observer)?;
        let plan = self.plan(compose::DEFAULT_TOP);
        let scheme = [Scheme::new(brief.stipulation)];
        compose::compose(
            runner,
            brief,
            &scheme,
            plan,
            self.known.as_ref(),
            Detail::MainLine,
        )
        .map(into_outcomes)
    }

    /// Each record of the input, with the nearest problems of the job's `known` input.
    pub fn similar(
        &self,
        input: &Input,
        observer: &dyn Observer,
    ) -> Result<(Vec<Outcome>, Tally), Error> {
        let Some(known) = &self.known else {
            return Err(Error::Settings("there is no collection to look in".into()));
        };
        let observer = ObserverAdapter(observer);
        let runner = self.runner(&observer)?;
        let top = self.selection.top.unwrap_or(similar::DEFAULT_TOP);
        similar::compare(&runner, &self.command(Goal::Keys), input, known, top).map(into_outcomes)
    }

    /// Learns weights, starting from the job's profile. The tally comes even if nothing can be learned.
    pub fn fit(
        &self,
        lessons: &Lessons,
        observer: &dyn Observer,
    ) -> Result<(Result<FitResult, Error>, Tally), Error> {
        let observer = ObserverAdapter(observer);
        let runner = self.runner(&observer)?;
        let report = match &lessons.published {
            Some(input) => fit::fit_published(&runner, input, lessons.method)?,
            None => {
                let score = self.command(Goal::Score);
                lessons
                    .to_fit()
                    .fit_rated(&runner, &score, &lessons.collections, lessons.method)?
            }
        };
        Ok((report.result, report.tally))
    }

    /// Whether the writer's format can show what this job finds.
    pub fn check(&self, writer: &Writer) -> Result<(), Error> {
        write::check_shows_tree(self.goal.depth(), writer)?;
        if self.goal == Goal::Similar {
            write::check_text_or_json("what is similar", writer)?;
        }
        Ok(())
    }

    /// Runs the job and writes what it selects. A ranking, a selection of the best and a page are
    /// written best first; everything else streams in the order of the input.
    pub fn write(
        &self,
        input: &Input,
        writer: &Writer,
        out: &mut (dyn Write + Send),
        observer: &dyn Observer,
    ) -> Result<Tally, Error> {
        self.check(writer)?;
        if self.goal == Goal::Similar {
            let (outcomes, mut tally) = self.similar(input, observer)?;
            self.write_outcomes(outcomes, writer, out, observer, &mut tally)?;
            return Ok(tally);
        }
        let observer = ObserverAdapter(observer);
        write::write_entries(
            self.runner(&observer)?,
            &self.command(self.goal),
            input,
            writer,
            out,
        )
    }

    /// Writes outcomes of this job. It solves them again where the format shows more than they hold.
    pub fn write_outcomes(
        &self,
        outcomes: Vec<Outcome>,
        writer: &Writer,
        out: &mut (dyn Write + Send),
        observer: &dyn Observer,
        tally: &mut Tally,
    ) -> Result<(), Error> {
        let observer = ObserverAdapter(observer);
        let runner = self.runner(&observer)?;
        let listing = self.goal.listing();
        let entries = outcomes.into_iter().map(Entry::from).collect();
        let mut results = runner.results(entries, tally.clone(), listing);
        let detail = write::detail_for(listing, writer);
        let count = results.items.len();
        ranking::add_detail(runner, &mut results, self.goal.depth(), detail, count)?;
        *tally = write::write_results(results, writer, out, &())?;
        Ok(())
    }

    fn runner<'a>(&self, observer: &'a ObserverAdapter) -> Result<Runner<'a>, Error> {
        let mut context = Context::new(observer);
        context.resources.threads = Some(self.threads);
        context.resources.hash = self.hash;
        context.resources.no_tables = !self.uses_tables;
        context.flags.stop = self.stop.clone();
        context.flags.abandon = self.abandon.clone();
        Runner::new(self.command(self.goal).setup()?, context)
    }

    fn command(&self, goal: Goal) -> JobCommand<'_> {
        JobCommand {
            job: self,
            goal,
            filters: self.selection.to_filters(),
        }
    }

    fn plan(&self, default_top: usize) -> SearchPlan {
        SearchPlan {
            effort: self.effort,
            seed: self.seed,
            top: self.selection.top.unwrap_or(default_top),
        }
    }
}

fn into_outcomes(results: Results<Entry>) -> (Vec<Outcome>, Tally) {
    let Results { items, tally, .. } = results.map(Outcome::from);
    (items, tally)
}

/// A job with a goal, as a command.
struct JobCommand<'a> {
    job: &'a Job,
    goal: Goal,
    filters: Filters,
}

impl RecordCommand for JobCommand<'_> {
    fn setup(&self) -> Result<Setup, Error> {
        Ok(Setup {
            detail: Detail::MainLine,
            profiles_by_kind: Vec::new(),
            condition: None,
            subject_with_engine: Default::default(),
            profile: self.job.profile.clone(),
            reading: self.job.reading.clone(),
            limits: self.job.limits,
            shard: self.job.shard.map(|(part, of)| Shard { part, of }),
        })
    }

    fn listing(&self) -> Listing {
        self.goal.listing()
    }

    fn entries(&self, judge: &Judge, record: Record, log: &mut RecordLog) -> Vec<Entry> {
        let job = self.job;
        if self.goal.reads_games() {
            let is_whole = self.goal == Goal::Combinations;
            let selection = if is_whole {
                mine::Selection::WholeCombination
            } else {
                mine::Selection::NewMates
            };
            return mine::mine_record(judge, record, &self.filters, selection, log);
        }
        if self.goal == Goal::Rank
            && let Some(entry) = rank::reusable_entry(
                judge,
                &record,
                job.reading.stipulation,
                job.keeps_other_scores,
            )
        {
            return vec![entry];
        }
        let question = Question {
            checks_legality: false,
            is_watched: false,
            depth: self.goal.depth(),
            line: job.line.as_deref(),
            analyses_unsound: job.selection.unsound,
            skips_unscorable: self.goal == Goal::Rank,
        };
        let mut entry = judge.answer_record(record, question);
        log.add_warnings_of(&entry);
        if self.goal == Goal::Improve {
            improve::add_suggestions(judge, &mut entry, job.plan(improve::DEFAULT_TOP), &job.keep);
        }
        vec![entry]
    }

    fn keeps(&self, entry: &Entry) -> bool {
        if self.goal.lists_records() {
            !self.job.selection.unsound || entry.parts().any(solve::needs_attention)
        } else {
            self.filters.admits(&entry.answer)
        }
    }

    fn shortlist(&self) -> Option<Shortlist> {
        let has_limit = self.filters.top.is_some() || self.filters.variety.is_some();
        let wants_best = self.goal == Goal::Rank || (self.goal.reads_games() && has_limit);
        wants_best.then(|| self.filters.shortlist())
    }
}

impl Writer {
    /// The text report on one outcome, whatever the writer's format.
    #[deprecated(note = "use `Writer::answer_text` or `Writer::render`")]
    #[doc(hidden)]
    pub fn report(&self, outcome: &Outcome, profile: &Profile) -> String {
        self.entry_text(&outcome.clone().into(), profile)
    }

    /// A whole output, for outcomes that a job with this goal and profile gave.
    #[deprecated(note = "use `Writer::render`")]
    #[doc(hidden)]
    pub fn write(&self, outcomes: &[Outcome], goal: Goal, profile: &Profile) -> String {
        let entries: Vec<Entry> = outcomes.iter().cloned().map(Entry::from).collect();
        Document::new(self, profile, goal.listing(), &entries).whole(&entries, entries.len())
    }
}
