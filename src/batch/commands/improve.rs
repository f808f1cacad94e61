//! The `improve` command: sound and better settings within a few edits of each record.

use serde::Deserialize;
use shakmaty::Bitboard;

use super::{effects, intention, settings};
use crate::batch::judge::answering::Judge;
use crate::batch::judge::question::{Depth, Question};
use crate::batch::options::common::CommonOptions;
use crate::batch::options::scheme;
use crate::batch::options::search::{SearchOptions, SearchPlan};
use crate::batch::options::values;
use crate::batch::options::weights::{PROBLEMIST, WeightOptions};
use crate::batch::results::answer::Origin;
use crate::batch::results::entry::{BetterSetting, Entry, Improvement};
use crate::batch::results::listing::Listing;
use crate::batch::runner::context::Context;
use crate::batch::runner::notice::Shard;
use crate::batch::runner::ranking;
use crate::batch::runner::record_log::RecordLog;
use crate::batch::runner::run::{RecordCommand, Results, Setup};
use crate::compose::{self, Keep, Request, Requirement, Scheme, SchemePart, Setting};
use crate::error::Error;
use crate::input::{Input, Record};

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
    /// A motif that each suggestion must show, or ID=N for N showings; repeatable
    #[cfg_attr(feature = "cli", arg(long, value_name = "ID"))]
    pub motif: Vec<String>,
    /// Squares that get no man and kinds of men that are not added, such as a1,Q,p; capitals are White's
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST"))]
    pub forbid: Vec<String>,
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
            motifs: self.motif.clone(),
            forbidden: self.forbid.clone(),
        }
    }
}

impl RecordCommand for Improve {
    fn setup(&self) -> Result<Setup, Error> {
        self.search.validate()?;
        let profile = self.profile.profile(PROBLEMIST)?;
        Requirement::parse_all(&self.motif, &profile)?;
        scheme::parse_forbidden(&self.forbid)?;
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

/// Searches for better settings of an entry. An error becomes the entry's status.
/// A combination from a game is not a composition, and gets no suggestions.
pub fn add_suggestions(judge: &Judge, entry: &mut Entry, plan: SearchPlan, keep: &Keep) {
    if entry.answer.is_whole_combination() {
        return;
    }
    match find_better_settings(judge, entry, plan, keep) {
        Ok(suggestions) => entry.suggestions = suggestions,
        Err(error) => entry.answer.fail(error),
    }
}

/// Better settings, best first, which keep the author's solutions, or the solver's if the record names
/// none. An entry that has no verdict gives `None`. It is an error if the profile cannot score a part.
fn find_better_settings(
    judge: &Judge,
    entry: &Entry,
    plan: SearchPlan,
    keep: &Keep,
) -> Result<Option<Vec<BetterSetting>>, Error> {
    let Some(original) = intention::original(entry, keep, &judge.solver.within(judge.limits))?
    else {
        return Ok(None);
    };
    let scheme = &original.scheme;
    if scheme
        .parts
        .iter()
        .any(|part| !judge.profile.covers(part.stipulation))
    {
        return Err(judge.profile.unsupported_stipulation_error());
    }
    let requirements = Requirement::parse_all(&keep.motifs, &judge.profile)?;
    for requirement in &requirements {
        requirement
            .check_against(scheme)
            .map_err(Error::Unsupported)?;
    }
    // Which cook is met first must not depend on other threads or records, so that a seed repeats.
    let solver = judge.solver.with_own_table(judge.hash)?.threads(1);
    let request = Request {
        requirements: &requirements,
        solver: &solver.max_lines(judge.limits.max_lines),
        profile: &judge.profile,
        effort: plan.effort,
        seed: plan.seed,
        top: plan.top,
    };
    let settings = compose::suggest(&original, &request)?;
    let describe = |(number, setting)| describe_setting(judge, entry, scheme, number, setting);
    Ok(Some((1..).zip(settings).map(describe).collect()))
}

/// Solves and scores a setting that the search found, and says how it differs from the original.
fn describe_setting(
    judge: &Judge,
    original: &Entry,
    scheme: &Scheme,
    number: usize,
    setting: Setting,
) -> BetterSetting {
    let record = &original.answer.origin.record;
    let title = record.title().unwrap_or("the position");
    let mut origin = Origin::derived_from(record);
    // The author's solution is that of another setting.
    origin.record.fields.remove("solution");
    origin.record.id = format!("{title}, suggestion {number}");
    let mut parts = scheme.parts.clone();
    if let Some(change) = setting.new_twin {
        parts[0].solutions = 1;
        parts.push(SchemePart {
            changes: Some(vec![change]),
            ..parts[0].clone()
        });
    }
    let mut content = settings::content(&parts, &setting.positions);
    for (twin, old) in content.twins.iter_mut().zip(&original.twins) {
        if let Some(name) = &old.origin.twin {
            twin.label.clone_from(&name.label);
        }
    }
    let better = judge.score_setting(origin, content);
    BetterSetting {
        edits: setting.edits(),
        is_transformed: setting.is_transformed(),
        effects: effects::describe(
            original,
            &better,
            setting.lost_variations,
            setting.is_transformed(),
        ),
        answer: better.answer,
        twins: better.twins,
    }
}
