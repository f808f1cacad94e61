//! The `improve` command: sound and better settings within a few edits of each record.

use serde::Deserialize;
use shakmaty::{Bitboard, Move};

use super::effects;
use crate::batch::judge::answering::Judge;
use crate::batch::judge::question::{Depth, Question};
use crate::batch::options::common::CommonOptions;
use crate::batch::options::search::{SearchOptions, SearchPlan};
use crate::batch::options::values;
use crate::batch::options::weights::{PROBLEMIST, WeightOptions};
use crate::batch::results::answer::{Answer, Origin};
use crate::batch::results::entry::{BetterSetting, Entry, Improvement};
use crate::batch::results::listing::Listing;
use crate::batch::runner::context::Context;
use crate::batch::runner::notice::Shard;
use crate::batch::runner::ranking;
use crate::batch::runner::record_log::RecordLog;
use crate::batch::runner::run::{RecordCommand, Results, Setup};
use crate::compose::{Improver, IntendedKey, Keep, Setting, play};
use crate::error::Error;
use crate::input::{Input, Record};
use crate::task::Stipulation;

const DEFAULT_SECONDS: f64 = 5.0;
/// How many settings are suggested.
pub const DEFAULT_TOP: usize = 5;

/// Suggests sound and better settings within a few edits of each problem.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Improve {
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
    /// How long it searches, and how many results it keeps.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: SearchOptions,
    /// Let the key change, and with it all the play
    #[cfg_attr(feature = "cli", arg(long))]
    pub any_key: bool,
    /// Keep the key, but let its variations change
    #[cfg_attr(feature = "cli", arg(long))]
    pub any_play: bool,
    /// Leave these squares as they are, such as a1,b6
    #[cfg_attr(feature = "cli", arg(long, value_name = "SQUARES", value_parser = values::parse_squares))]
    #[serde(deserialize_with = "values::square_sets")]
    pub keep: Vec<Bitboard>,
}

impl Improve {
    /// Each record with its suggestions, in the order of the input.
    pub fn run(&self, input: &Input, context: &Context) -> Result<Results<Improvement>, Error> {
        Ok(ranking::run_to_end(self, input, context)?.map(Improvement))
    }

    pub(crate) fn plan(&self) -> SearchPlan {
        self.search.plan(DEFAULT_SECONDS, DEFAULT_TOP)
    }

    /// What a suggestion must leave as it is.
    pub(crate) fn constraints(&self) -> Keep {
        Keep {
            any_key: self.any_key,
            any_play: self.any_play,
            squares: self.keep.iter().copied().flatten().collect(),
        }
    }
}

impl RecordCommand for Improve {
    fn setup(&self) -> Result<Setup, Error> {
        self.search.validate()?;
        let profile = self.profile.profile(PROBLEMIST)?;
        let mut setup = self.common.setup(profile)?;
        setup.shard = self.shard;
        Ok(setup)
    }

    fn listing(&self) -> Listing {
        Listing::Scores
    }

    fn entries(&self, judge: &Judge, record: Record, log: &mut RecordLog) -> Vec<Entry> {
        let mut entry = judge.answer_record(record, Question::new(Depth::Score));
        log.add_warnings_of(&entry);
        add_suggestions(judge, &mut entry, self.plan(), &self.constraints());
        vec![entry]
    }
}

/// Searches for better settings of an entry's diagram. An error becomes the entry's status.
/// A combination from a game is not a composition, and gets no suggestions.
pub fn add_suggestions(judge: &Judge, entry: &mut Entry, plan: SearchPlan, keep: &Keep) {
    if entry.answer.is_whole_combination() {
        return;
    }
    match find_better_settings(judge, &entry.answer, plan, keep) {
        Ok(suggestions) => entry.suggestions = suggestions,
        Err(error) => entry.answer.fail(error),
    }
}

/// Better settings, best first, which keep the author's keys, or the solver's if the record names
/// none. An answer that has no verdict gives `None`. It is an error if several solutions are
/// intended, or if the profile cannot score the stipulation.
fn find_better_settings(
    judge: &Judge,
    original: &Answer,
    plan: SearchPlan,
    keep: &Keep,
) -> Result<Option<Vec<BetterSetting>>, Error> {
    let (Some(task), Some(stipulation), Some(verdict)) =
        (&original.task, original.stipulation(), &original.verdict)
    else {
        return Ok(None);
    };
    if !judge.profile.covers(stipulation) {
        return Err(judge.profile.unsupported_stipulation_error());
    }
    if verdict.intended > 1 {
        return Err(Error::Unsupported(
            "only a problem with one solution can be improved".into(),
        ));
    }
    let intended_keys: &[Move] = if keep.any_key {
        &[]
    } else if verdict.own_keys.is_empty() {
        &original.solution.keys
    } else {
        &verdict.own_keys
    };
    let solver = judge.solver.within(judge.limits);
    let solution = solver.solve_for(&task.position, stipulation)?;
    let mut keys = Vec::new();
    for &key in intended_keys {
        let continuations = match &solution {
            Some(solution) if solution.keys().contains(&key) && !stipulation.genre().is_help() => {
                play::continuations(&solution.through(key))?
            }
            _ => Default::default(),
        };
        keys.push(IntendedKey { key, continuations });
    }
    let improver = Improver::new(
        task,
        stipulation,
        keys,
        keep,
        &judge.solver,
        &judge.profile,
        plan.effort,
    );
    let settings = improver.best_settings(plan.seed, plan.top)?;
    let describe =
        |(number, setting)| describe_setting(judge, original, stipulation, number, setting);
    Ok(Some((1..).zip(settings).map(describe).collect()))
}

/// Solves and scores a setting that the search found, and says how it differs from the original.
fn describe_setting(
    judge: &Judge,
    original: &Answer,
    stipulation: Stipulation,
    number: usize,
    setting: Setting,
) -> BetterSetting {
    let record = &original.origin.record;
    let title = record.title().unwrap_or("the position");
    let mut origin = Origin::derived_from(record);
    // The author's solution is that of another setting.
    origin.record.fields.remove("solution");
    origin.record.id = format!("{title}, suggestion {number}");
    let answer = judge.score_position(origin, setting.position, stipulation);
    BetterSetting {
        edits: setting.edits,
        is_transformed: setting.is_transformed,
        effects: effects::describe(original, &answer, setting.lost_variations),
        answer,
    }
}
