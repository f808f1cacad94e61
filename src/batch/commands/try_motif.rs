//! Tries one motif on positions and lines, and counts how often it is found.

use std::sync::Arc;

use shakmaty::Chess;

use crate::batch::judge::answering::Judge;
use crate::batch::options::common::CommonOptions;
use crate::batch::options::weights::{CLASSIC, WeightOptions};
use crate::batch::results::answer::{Answer, Origin};
use crate::batch::runner::context::Context;
use crate::batch::runner::notice::Notice;
use crate::batch::runner::record_log::RecordLog;
use crate::batch::runner::run::Runner;
use crate::batch::runner::tally::Tally;
use crate::error::Error;
use crate::input::{Input, Provenance, RawRecord, Record, RecordKind};
use crate::play::Evidence;
use crate::scoring::trial::{Sample, Trial, TrialResult};
use crate::scoring::{Catalogue, Subject, WeightedMotif, printing};
use crate::status::Status;

const DEFAULT_EXAMPLES: usize = 5;

/// Shows what one motif finds in each record, whether or not its play ends in mate.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TryMotif {
    /// The motif's id. [`WeightOptions::add_if_script`] gives a script one.
    pub motif: String,
    /// The moves to look along. Without them, it is the whole solution or the record's own line.
    pub line: Option<String>,
    /// How many of the records in which it is found are kept. The default is 5.
    pub top: Option<usize>,
    /// The stipulation, how the input is read, and the limits.
    pub common: CommonOptions,
    /// The weights. If they do not score the motif, those of a built-in profile that does are used.
    pub profile: WeightOptions,
}

/// The result of [`TryMotif`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MotifReport {
    /// In how many records the motif is found.
    pub found: usize,
    /// How many records it was tried on.
    pub tried: usize,
    /// What became of the records.
    pub tally: Tally,
    pub(crate) motif: WeightedMotif,
    /// The name of the profile whose table it was tried with.
    pub(crate) weights: String,
    /// The first records in which it is found, or the only record.
    pub(crate) examples: Vec<Example>,
    /// For each term, in how many records it has an amount.
    pub(crate) term_counts: Vec<usize>,
    /// Whether it was shown any play that it never sees when scoring.
    pub(crate) is_beyond_aims: bool,
}

/// A record with what the motif finds in it.
#[derive(Clone, Debug)]
pub struct Example {
    pub from: Provenance,
    pub position: Chess,
    pub result: TrialResult,
}

impl TryMotif {
    /// A trial of the motif with this id, with the default options.
    pub fn new(motif: &str) -> TryMotif {
        TryMotif {
            motif: motif.to_owned(),
            ..TryMotif::default()
        }
    }

    /// Tries the motif on the diagram of each record. The observer hears what a script prints.
    pub fn run(&self, input: &Input, context: &Context) -> Result<MotifReport, Error> {
        let profile = self.profile.profile(CLASSIC)?;
        let trial = Catalogue::new(&profile)?.find(&self.motif)?.trial();
        let setup = self.common.setup(Arc::new(trial.profile().clone()))?;
        let runner = Runner::new(setup.with_subject(Subject::Games), context.clone())?;
        let mut report = MotifReport {
            found: 0,
            tried: 0,
            tally: Tally::default(),
            motif: trial.motif().clone(),
            weights: trial.profile().name().to_owned(),
            examples: Vec::new(),
            term_counts: vec![0; trial.motif().weights.len()],
            is_beyond_aims: false,
        };
        let top = self.top.unwrap_or(DEFAULT_EXAMPLES);
        let mut first = None;
        let work = |raw| self.try_record(&runner, &trial, raw);
        runner.map_in_order(
            input.records(&runner.setup.reading),
            work,
            |(example, log)| {
                log.flush(&mut report.tally, context.observer);
                if let Some(example) = example {
                    first.get_or_insert_with(|| example.clone());
                    report.add(example, top);
                }
                Ok(())
            },
        )?;
        if report.tally.records == 1 {
            report.examples = Vec::from_iter(first);
        }
        report.tally.was_stopped = context.is_stopped();
        Ok(report)
    }

    fn try_record(
        &self,
        runner: &Runner,
        trial: &Trial,
        raw: RawRecord,
    ) -> (Option<Example>, RecordLog) {
        let mut log = RecordLog::default();
        log.breaks_off = raw.breaks_off;
        let record = raw.parse(&runner.setup.reading);
        let place = &record.from.place;
        log.add_warnings(place, &record.warnings);
        let (example, printed) = printing::capture(|| self.example(&runner.judge, trial, &record));
        for text in printed {
            let place = place.clone();
            log.add_notice(Notice::Printed { place, text });
        }
        let mut answer = Answer::new(Origin::derived_from(&record.from));
        match &example {
            Ok(Some(example)) if example.result.evidence == Evidence::Proof => {
                answer.status = Status::Solved
            }
            Ok(Some(_)) => answer.status = Status::Unproved,
            Ok(None) => answer.status = Status::NoSolution,
            Err(error) => answer.fail(error.clone()),
        }
        log.add_answer(&answer);
        (example.ok().flatten(), log)
    }

    fn example(
        &self,
        judge: &Judge,
        trial: &Trial,
        record: &Record,
    ) -> Result<Option<Example>, Error> {
        let content = record.content.as_ref().map_err(Error::clone)?;
        if content.kind == RecordKind::Game && self.line.is_none() {
            let cause = "this is a whole game: mine it for the motif";
            return Err(Error::Unsupported(cause.into()));
        }
        let part = &content.first;
        let sample = Sample {
            task: part.task(judge.limits),
            written: judge.written_play(part, self.line.as_deref())?,
            follows_line: self.line.is_some(),
            last_capture: part.last_capture,
        };
        let engines = judge
            .engines
            .as_ref()
            .expect("a run over games has engines");
        let result = trial.run(&sample, &judge.solver, engines)?;
        Ok(result.map(|result| Example {
            from: record.from.clone(),
            position: part.position.clone(),
            result,
        }))
    }
}

impl MotifReport {
    /// Counts a record, and keeps it if it is among the first `top` with a finding.
    fn add(&mut self, example: Example, top: usize) {
        let occurrences = &example.result.occurrences;
        self.tried += 1;
        self.is_beyond_aims |= example.result.is_beyond_aims;
        for (term, count) in self.term_counts.iter_mut().enumerate() {
            *count += usize::from(occurrences.iter().any(|found| found.finding.has_term(term)));
        }
        if !occurrences.is_empty() {
            self.found += 1;
            if self.examples.len() < top {
                self.examples.push(example);
            }
        }
    }
}
