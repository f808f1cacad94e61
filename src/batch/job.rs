//! What is to be done with an input.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::selection::Selection;
use super::study::Detail;
use crate::compose::Effort;
use crate::compose::Keep;
use crate::error::Error;
use crate::input::Input;
use crate::input::ReadOptions;
use crate::scoring::Profile;
use crate::solver::Solver;
use crate::task::Limits;

/// What a job finds out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

    pub(crate) fn scores(self) -> bool {
        matches!(self, Goal::Score | Goal::Improve) || !self.lists_records()
    }
}

/// What is to be done with an input, and with what means.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
    pub(crate) detail: Detail,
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
                    3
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
            detail: Detail::Line,
        }
    }

    /// The motifs of the selection that the profile does not score.
    pub fn unscored_motifs(&self) -> Result<Vec<&str>, Error> {
        let ids = self
            .selection
            .motifs
            .iter()
            .filter(|id| self.profile.weights(id).is_none());
        let known = |id: &'_ String| {
            (*self.profile)
                .clone()
                .table(id)
                .map(drop)
                .map_err(Error::Settings)
        };
        ids.map(|id| known(id).map(|()| &**id)).collect()
    }

    pub(super) fn solver(&self) -> Result<Solver, Error> {
        if self.threads == 0
            || self
                .shard
                .is_some_and(|(part, of)| !(1..=of).contains(&part))
        {
            return Err(Error::Settings(
                "threads and shards are counted from 1".into(),
            ));
        }
        Ok(Solver::with_hash(self.hash)?
            .stop_flag(self.stop.clone())
            .tables(self.uses_tables))
    }
}
