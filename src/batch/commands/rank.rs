//! The `rank` command: a collection, best first. It also merges the output of earlier runs.

use serde::Deserialize;

use crate::batch::judge::answering::Judge;
use crate::batch::judge::question::{Depth, Question};
use crate::batch::options::common::CommonOptions;
use crate::batch::options::filters::Filters;
use crate::batch::options::values;
use crate::batch::options::weights::WeightOptions;
use crate::batch::results::entry::Entry;
use crate::batch::results::listing::Listing;
use crate::batch::results::stored;
use crate::batch::runner::context::Context;
use crate::batch::runner::notice::Shard;
use crate::batch::runner::ranking;
use crate::batch::runner::record_log::RecordLog;
use crate::batch::runner::run::Shortlist;
use crate::batch::runner::run::{RecordCommand, Results, Setup};
use crate::error::Error;
use crate::input::{Input, Record};
use crate::status::Status;
use crate::task::Stipulation;

/// Scores a collection and lists it best first.
///
/// A record that an earlier run scored keeps its score, unless other weights are asked for.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rank {
    /// Take only every Nth record, starting with the Ith (from 1)
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/N"))]
    #[serde(deserialize_with = "values::parsed_option")]
    pub shard: Option<Shard>,
    /// The stipulation, how the input is read, and the limits.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub common: CommonOptions,
    /// The weights.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub profile: WeightOptions,
    /// Which entries are kept.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub filters: Filters,
}

impl Rank {
    /// The entries that pass the filters, best first. Memory follows the filter `top`.
    pub fn run(&self, input: &Input, context: &Context) -> Result<Results<Entry>, Error> {
        ranking::run_to_end(self, input, context)
    }

    /// Whether a score stands that an earlier run gave under other weights.
    pub(crate) fn keeps_other_scores(&self) -> bool {
        self.profile.is_default()
    }
}

impl RecordCommand for Rank {
    fn setup(&self) -> Result<Setup, Error> {
        self.filters.validate()?;
        let mut setup = self.common.scoring_setup(&self.profile)?;
        setup.shard = self.shard;
        setup.condition = self.filters.compile_condition(&setup.profile)?;
        Ok(setup)
    }

    fn listing(&self) -> Listing {
        Listing::Ranking
    }

    fn entries(&self, judge: &Judge, record: Record, log: &mut RecordLog) -> Vec<Entry> {
        // `setup` has refused a stipulation that is out of range.
        let stipulation = self.common.given_stipulation().ok().flatten();
        if let Some(entry) = reusable_entry(judge, &record, stipulation, self.keeps_other_scores())
        {
            return vec![entry];
        }
        let mut question = Question::new(Depth::Score);
        question.skips_unscorable = true;
        let entry = judge.answer_record(record, question);
        log.add_warnings_of(&entry);
        vec![entry]
    }

    fn keeps(&self, entry: &Entry) -> bool {
        self.filters.admits(&entry.answer)
    }

    fn shortlist(&self) -> Option<Shortlist> {
        Some(self.filters.shortlist())
    }
}

/// The entry that an earlier run stored in this record, if it need not be solved again. It must
/// answer the `stipulation` that is asked for, and have either no solution or a score that stands.
pub fn reusable_entry(
    judge: &Judge,
    record: &Record,
    stipulation: Option<Stipulation>,
    keeps_other_scores: bool,
) -> Option<Entry> {
    let entry = stored::restore_entry(record.stored.as_deref()?, &record.from)?;
    let answer = &entry.answer;
    let has_right_weights = keeps_other_scores || answer.fingerprint == judge.fingerprint;
    let is_scored = answer.evaluation.is_some() && has_right_weights;
    let is_unsolvable = matches!(answer.status, Status::NoMate | Status::NoSolution);
    let answers_question = stipulation.is_none() || stipulation == answer.stipulation();
    (answers_question && (is_scored || is_unsolvable)).then_some(entry)
}
