//! The `score` command: the solution and the beauty of each record.

use serde::Deserialize;

use crate::batch::judge::answering::Judge;
use crate::batch::judge::question::Question;
use crate::batch::options::common::CommonOptions;
use crate::batch::options::values;
use crate::batch::options::weights::WeightOptions;
use crate::batch::results::entry::Entry;
use crate::batch::results::listing::Listing;
use crate::batch::runner::context::Context;
use crate::batch::runner::notice::Shard;
use crate::batch::runner::ranking;
use crate::batch::runner::record_log::RecordLog;
use crate::batch::runner::run::{RecordCommand, Results, Setup};
use crate::error::Error;
use crate::input::{Input, Record};

/// Proves each problem and scores its beauty.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Score {
    /// Take only every Nth record, starting with the Ith (from 1)
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/N"))]
    #[serde(deserialize_with = "values::parsed_option")]
    pub shard: Option<Shard>,
    /// The stipulation, how the input is read, and the limits.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub common: CommonOptions,
    /// Report this line, in SAN or UCI, as the main line; best play completes it
    #[cfg_attr(feature = "cli", arg(long, value_name = "MOVES"))]
    pub line: Option<String>,
    /// The weights.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub profile: WeightOptions,
}

impl Score {
    /// An entry for each record, in the order of the input.
    pub fn run(&self, input: &Input, context: &Context) -> Result<Results<Entry>, Error> {
        ranking::run_to_end(self, input, context)
    }
}

impl RecordCommand for Score {
    fn setup(&self) -> Result<Setup, Error> {
        let mut setup = self.common.scoring_setup(&self.profile)?;
        setup.shard = self.shard;
        Ok(setup)
    }

    fn listing(&self) -> Listing {
        Listing::Scores
    }

    fn entries(&self, judge: &Judge, record: Record, log: &mut RecordLog) -> Vec<Entry> {
        let question = Question::for_score_report(self.line.as_deref());
        let entry = judge.answer_record(record, question);
        log.add_warnings_of(&entry);
        vec![entry]
    }
}
