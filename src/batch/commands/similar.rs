//! The `similar` command: the known problems that are nearest to each record.

use serde::Deserialize;

use super::forerunners::{self, Query};
use super::solve::Solve;
use crate::batch::options::common::CommonOptions;
use crate::batch::options::values;
use crate::batch::results::entry::{Comparison, Entry};
use crate::batch::results::listing::Listing;
use crate::batch::runner::context::Context;
use crate::batch::runner::notice::Shard;
use crate::batch::runner::run::{RecordCommand, Results, Runner, Setup};
use crate::error::{Error, OptionError};
use crate::input::Input;

/// How many forerunners of each problem are shown.
pub const DEFAULT_TOP: usize = 10;
/// Each takes up to about 40 KB in the index.
const MAX_QUERIES: usize = 50_000;

/// Finds the nearest problems in a collection, with the reason.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Similar {
    /// Take only every Nth record, starting with the Ith (from 1)
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/N"))]
    #[serde(deserialize_with = "values::parsed_option")]
    pub shard: Option<Shard>,
    /// The stipulation, how the input is read, and the limits.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub common: CommonOptions,
    /// Show the K nearest for each [default: 10]
    #[cfg_attr(feature = "cli", arg(long, value_name = "K"))]
    pub top: Option<usize>,
}

impl Similar {
    /// Each record of `input`, solved, with the nearest problems of `known`.
    pub fn run(
        &self,
        input: &Input,
        known: &Input,
        context: &Context,
    ) -> Result<Results<Comparison>, Error> {
        let runner = Runner::new(self.setup()?, context.clone())?;
        let top = self.top.unwrap_or(DEFAULT_TOP);
        let results = compare(&runner, &self.solving(), input, known, top)?;
        Ok(results.map(Comparison))
    }

    pub(crate) fn setup(&self) -> Result<Setup, Error> {
        OptionError::check_not_zero("top", self.top)?;
        self.solving().setup()
    }

    /// The command that solves the records before they are compared.
    fn solving(&self) -> Solve {
        Solve {
            shard: self.shard,
            common: self.common.clone(),
            ..Solve::default()
        }
    }
}

/// Answers each record of `input` with `solve`, and adds its `top` nearest problems of `known`.
pub fn compare(
    runner: &Runner,
    solve: &dyn RecordCommand,
    input: &Input,
    known: &Input,
    top: usize,
) -> Result<Results<Entry>, Error> {
    let with_query = |entry: Entry| {
        let query = entry.answer.task.as_ref().map(|task| {
            let place = entry.answer.origin.record.place.clone();
            let play_hash = forerunners::play_hash(task, &runner.judge.solver);
            Query::new(&task.position, place, play_hash)
        });
        (entry, query)
    };
    let mut entries = Vec::new();
    let mut queries = Vec::new();
    let mut records = input.records(&runner.setup.reading);
    let mut tally = runner.stream(solve, &mut records, &with_query, &mut |(entry, query)| {
        entries.push(entry);
        queries.extend(query);
        if queries.len() > MAX_QUERIES {
            let cause = format!("at most {MAX_QUERIES} problems can be sought at once");
            return Err(Error::Input(cause));
        }
        Ok(())
    })?;
    let found = forerunners::find(runner, &queries, known, top)?;
    let with_position = entries
        .iter_mut()
        .filter(|entry| entry.answer.task.is_some());
    for (entry, forerunners) in with_position.zip(found) {
        entry.forerunners = Some(forerunners);
    }
    tally.was_stopped = runner.context.is_stopped();
    Ok(runner.results(entries, tally, Listing::Solutions))
}
