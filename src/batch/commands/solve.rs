//! The `solve` command: every key of each record, and whether it is sound.

use std::sync::Arc;

use serde::Deserialize;

use crate::batch::judge::answering::Judge;
use crate::batch::judge::question::{Depth, Question};
use crate::batch::options::common::CommonOptions;
use crate::batch::options::values;
use crate::batch::options::weights::CLASSIC;
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::batch::results::listing::Listing;
use crate::batch::runner::context::Context;
use crate::batch::runner::notice::Shard;
use crate::batch::runner::ranking;
use crate::batch::runner::record_log::RecordLog;
use crate::batch::runner::run::{RecordCommand, Results, Setup};
use crate::error::Error;
use crate::error::OptionError;
use crate::input::{Input, Record};
use crate::scoring::{Profile, Subject};
use crate::status::Status;

/// Solves each problem, lists every key and says whether it is sound, without scoring.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Solve {
    /// Take only every Nth record, starting with the Ith (from 1)
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/N"))]
    #[serde(deserialize_with = "values::parsed_option")]
    pub shard: Option<Shard>,
    /// The stipulation, how the input is read, and the limits.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub common: CommonOptions,
    /// Add the full solution: threats, variations, tries and set play
    #[cfg_attr(feature = "cli", arg(long))]
    pub tree: bool,
    /// Like --tree, and fold nothing: show every try, and the defences that do not meet the threat
    #[cfg_attr(feature = "cli", arg(long, alias = "all-defenses"))]
    #[serde(alias = "all_defenses")]
    pub all_defences: bool,
    /// Stop at the first proof. This reaches long mates, but finds no other keys or shorter mates
    #[cfg_attr(feature = "cli", arg(long))]
    pub first: bool,
    /// Write only the records that are unsound or unsettled
    #[cfg_attr(feature = "cli", arg(long))]
    pub unsound: bool,
}

impl Solve {
    /// An entry for each record, in the order of the input.
    pub fn run(&self, input: &Input, context: &Context) -> Result<Results<Entry>, Error> {
        ranking::run_to_end(self, input, context)
    }

    pub(crate) fn depth(&self) -> Depth {
        if self.first {
            Depth::FirstProof
        } else if self.all_defences {
            Depth::FullTree
        } else if self.tree {
            Depth::Tree
        } else {
            Depth::Keys
        }
    }

    fn validate(&self) -> Result<(), OptionError> {
        let need_every_key = [
            ("tree", self.tree),
            ("all_defences", self.all_defences),
            ("unsound", self.unsound),
        ];
        for (option, is_set) in need_every_key {
            if self.first && is_set {
                return Err(OptionError::Conflict("first", option));
            }
        }
        Ok(())
    }
}

impl RecordCommand for Solve {
    fn setup(&self) -> Result<Setup, Error> {
        self.validate()?;
        // Nothing is scored, but a profile chooses the line that shows a short solution.
        let mut setup = self.common.setup(Arc::new(Profile::load(CLASSIC)?))?;
        if self.common.asks_for_study() {
            setup = setup.with_subject(Subject::Studies);
        }
        setup.subject_with_engine = Subject::Studies;
        setup.shard = self.shard;
        Ok(setup)
    }

    fn listing(&self) -> Listing {
        Listing::Solutions
    }

    fn entries(&self, judge: &Judge, record: Record, log: &mut RecordLog) -> Vec<Entry> {
        let mut question = Question::new(self.depth());
        question.analyses_unsound = self.unsound;
        question.checks_legality = true;
        question.is_watched = true;
        let entry = judge.answer_record(record, question);
        log.add_warnings_of(&entry);
        vec![entry]
    }

    fn keeps(&self, entry: &Entry) -> bool {
        !self.unsound || entry.parts().any(needs_attention)
    }
}

/// Whether an editor must look at it, because it is unsound, faulty or ran into a limit.
pub fn needs_attention(answer: &Answer) -> bool {
    match &answer.verdict {
        Some(verdict) => !verdict.is_sound(),
        None => !matches!(answer.status, Status::Skipped | Status::Unproved),
    }
}
