//! The `similar` command: the known problems that are nearest to each record.

use serde::Deserialize;

use super::forerunners::{self, Query};
use super::pattern_search::PatternSearch;
use super::solve::Solve;
use crate::batch::options::common::CommonOptions;
use crate::batch::options::values;
use crate::batch::results::entry::{Comparison, Entry};
use crate::batch::results::listing::Listing;
use crate::batch::runner::context::Context;
use crate::batch::runner::notice::Shard;
use crate::batch::runner::run::{RecordCommand, Results, Runner, Setup};
use crate::compose::{Pattern, Placement};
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
    /// Instead list the problems that hold these men, mirrored or shifted too, as in "Black Bc8 Rd8"
    #[cfg_attr(feature = "cli", arg(long, value_name = "MEN"))]
    pub pattern: Option<String>,
    /// Show the K nearest for each [default: 10; with --pattern, all]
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

    /// The problems of `collection` that hold [`Similar::pattern`], solved. Those that hold it as it
    /// is given come first, then the shifted ones, then the mirrored ones.
    pub fn find_pattern(
        &self,
        collection: &Input,
        context: &Context,
    ) -> Result<Results<Entry>, Error> {
        let pattern = self.parsed_pattern()?;
        let search = PatternSearch {
            pattern: pattern.ok_or(OptionError::invalid("pattern", "it is required"))?,
            solve: self.solving(),
        };
        let mut results =
            Runner::new(self.setup()?, context.clone())?.collect(&search, collection)?;
        let nearness = |placement: &Placement| (placement.is_mirrored, placement.is_shifted);
        results
            .items
            .sort_by_key(|entry| entry.placement.as_ref().map(nearness));
        results.items.truncate(self.top.unwrap_or(usize::MAX));
        Ok(results)
    }

    fn parsed_pattern(&self) -> Result<Option<Pattern>, OptionError> {
        let pattern = self.pattern.as_deref().map(str::parse).transpose();
        pattern.map_err(|error: Error| OptionError::invalid("pattern", error))
    }

    pub(crate) fn setup(&self) -> Result<Setup, Error> {
        self.parsed_pattern()?;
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
