//! The `compose` command: new problems from a scheme or from nothing.

use serde::Deserialize;
use shakmaty::Color;

use super::forerunners::{self, Query};
use super::settings;
use super::walks::Walks;
use crate::batch::options::common::CommonOptions;
use crate::batch::options::scheme::SchemeOptions;
use crate::batch::options::search::{SearchOptions, SearchPlan};
use crate::batch::options::values;
use crate::batch::options::weights::{PROBLEMIST, WeightOptions};
use crate::batch::results::answer::Origin;
use crate::batch::results::entry::Entry;
use crate::batch::results::listing::{Detail, Listing};
use crate::batch::runner::context::Context;
use crate::batch::runner::run::{Results, Runner, Setup};
use crate::batch::runner::tally::Tally;
use crate::compose::{ComposeSpec, Composition, Findings, Force, Requirement, Scheme, Shape};
use crate::error::{Error, OptionError};
use crate::input::Input;
use crate::motif::Family;
use crate::scoring::Profile;
use crate::task::Stipulation;

const DEFAULT_MATE: u32 = 2;
const DEFAULT_MAX_MEN: usize = 14;
/// Unless a limit is given, a large scheme may have so many more men.
const DEFAULT_ADDED_MEN: usize = 8;
const MAX_MEN: usize = 32;
const DEFAULT_SECONDS: f64 = 30.0;
/// How many problems are kept.
pub const DEFAULT_TOP: usize = 10;

/// Searches for new problems with a stipulation and motifs, or for the setting of a scheme.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Compose {
    /// A motif that the solution must show, or ID=N for N showings; repeatable
    #[cfg_attr(feature = "cli", arg(long, value_name = "ID"))]
    pub motif: Vec<String>,
    /// The most men, kings included [default: 14, or 8 more than the scheme has]
    #[cfg_attr(feature = "cli", arg(long, value_name = "M"))]
    pub max_men: Option<u8>,
    /// The fewest men, kings included
    #[cfg_attr(feature = "cli", arg(long, value_name = "M"))]
    pub min_men: Option<u8>,
    /// Exactly these men, such as KQS-kp
    #[cfg_attr(feature = "cli", arg(long, value_name = "FORCE"))]
    #[serde(deserialize_with = "values::parsed_option")]
    pub men: Option<Force>,
    /// Allow men beyond those of a full set
    #[cfg_attr(feature = "cli", arg(long))]
    pub promoted: bool,
    /// The men and the play that it must have.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub scheme: SchemeOptions,
    /// The stipulation, how the input is read, and the limits.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub common: CommonOptions,
    /// The weights.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub profile: WeightOptions,
    /// How long it searches, and how many results it keeps.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: SearchOptions,
}

impl Compose {
    /// New problems, best first. Those that are like a `known` problem are left out. A run that is
    /// stopped still gives what it has found.
    pub fn run(&self, known: Option<&Input>, context: &Context) -> Result<Results<Entry>, Error> {
        self.run_with_detail(known, context, Detail::MainLine)
    }

    pub(crate) fn run_with_detail(
        &self,
        known: Option<&Input>,
        context: &Context,
        detail: Detail,
    ) -> Result<Results<Entry>, Error> {
        let runner = Runner::new(self.setup()?, context.clone())?;
        let (spec, placements) = self.spec_and_placements(&runner.setup.profile)?;
        compose(runner, &spec, &placements, self.plan(), known, detail)
    }

    /// What is to be composed, and its scheme in each place where that may stand.
    pub(crate) fn spec_and_placements(
        &self,
        profile: &Profile,
    ) -> Result<(ComposeSpec, Vec<Scheme>), Error> {
        let mut spec = self.spec()?;
        let requirements = Requirement::parse_all(&spec.motifs, profile)?;
        // These motifs compare the solutions of help play with each other.
        let compares = |requirement: &Requirement| requirement.about().family == Family::HelpPlay;
        let usual_solutions = if requirements.iter().any(compares) {
            2
        } else {
            1
        };
        let placements = self
            .scheme
            .placements(spec.stipulation, &self.common, usual_solutions)?;
        if self.max_men.is_none() {
            let given = placements[0].men.occupied().count();
            spec.max_men = (given + DEFAULT_ADDED_MEN).clamp(spec.max_men, MAX_MEN);
        }
        Ok((spec, placements))
    }

    pub(crate) fn setup(&self) -> Result<Setup, Error> {
        self.search.validate()?;
        OptionError::check_range("max_men", self.max_men, 3..=32)?;
        OptionError::check_range("min_men", self.min_men, 2..=self.max_men.unwrap_or(32))?;
        if self.men.is_some() && self.max_men.is_some() {
            return Err(OptionError::Conflict("men", "max_men").into());
        }
        if self.men.is_some() && self.min_men.is_some() {
            return Err(OptionError::Conflict("men", "min_men").into());
        }
        let profile = self.profile.profile(PROBLEMIST)?;
        let mut setup = self.common.setup(profile)?;
        // These are said of the new problems. The known ones keep their own.
        setup.reading.stipulation = None;
        setup.reading.twins.clear();
        setup.reading.duplex = false;
        setup.reading.solutions = None;
        Ok(setup)
    }

    pub(crate) fn spec(&self) -> Result<ComposeSpec, Error> {
        let stipulation = match self.common.given_stipulation()? {
            Some(stipulation) => stipulation,
            None => Stipulation::mate(DEFAULT_MATE)?,
        };
        let min_men = self.min_men.map_or(0, usize::from);
        Ok(ComposeSpec {
            stipulation,
            motifs: self.motif.clone(),
            max_men: self
                .max_men
                .map_or(DEFAULT_MAX_MEN.max(min_men), usize::from),
            min_men,
            force: self.men.clone(),
            allows_promoted: self.promoted,
        })
    }

    pub(crate) fn plan(&self) -> SearchPlan {
        self.search.plan(DEFAULT_SECONDS, DEFAULT_TOP)
    }
}

/// Searches, leaves out what is known, and solves and scores the best of the rest. `placements` has
/// the scheme in each place where it may stand.
pub fn compose(
    runner: Runner,
    spec: &ComposeSpec,
    placements: &[Scheme],
    plan: SearchPlan,
    known: Option<&Input>,
    detail: Detail,
) -> Result<Results<Entry>, Error> {
    let walks = checked_walks(&runner, spec, placements, plan)?;
    let (found, tally) = walks.run(0)?;
    walks.tell_nearest(&found);
    best_entries(runner, found, tally, &placements[0], plan, known, detail)
}

/// The search for a request, unless no problem could meet that.
pub fn checked_walks<'a>(
    runner: &'a Runner<'a>,
    spec: &'a ComposeSpec,
    placements: &'a [Scheme],
    plan: SearchPlan,
) -> Result<Walks<'a>, Error> {
    let scheme = &placements[0];
    check_spec(spec, scheme, &runner.setup.profile)?;
    let requirements = Requirement::parse_all(&spec.motifs, &runner.setup.profile)?;
    for requirement in &requirements {
        requirement.check_against(scheme).map_err(Error::Settings)?;
    }
    Ok(Walks {
        runner,
        spec,
        placements,
        requirements,
        plan,
    })
}

/// Solves and scores the best problems that a search has found, but for those that are `known`.
pub fn best_entries(
    runner: Runner,
    found: Findings,
    mut tally: Tally,
    scheme: &Scheme,
    plan: SearchPlan,
    known: Option<&Input>,
    detail: Detail,
) -> Result<Results<Entry>, Error> {
    let mut problems = found.problems;
    let mut runner = runner.into_finisher()?;
    if let Some(known) = known {
        problems = without_known(&runner, problems, known)?;
    }
    problems.truncate(plan.top);
    runner.judge.set_detail(detail, problems.len());
    let mut entries = Vec::new();
    for (index, problem) in (0..).zip(problems) {
        let mut origin = Origin::default();
        origin.record.id = format!("krasa, seed {}, no. {}", plan.seed, index + 1);
        let content = settings::content(&problem.draft.parts(scheme), &problem.positions);
        entries.push(Entry {
            index: Some(index),
            is_composed: true,
            ..runner.judge.score_setting(origin, content)
        });
    }
    tally.solved = entries.len();
    tally.selected = entries.len();
    Ok(runner.results(entries, tally, Listing::Ranking))
}

/// Refuses a request that no problem could meet under this profile.
fn check_spec(spec: &ComposeSpec, scheme: &Scheme, profile: &Profile) -> Result<(), Error> {
    for part in &scheme.parts {
        if part.stipulation.is_open() {
            return Err(part.stipulation.not_a_problem());
        }
        if !profile.covers(part.stipulation) {
            return Err(profile.unsupported_stipulation_error());
        }
    }
    if !(3..=MAX_MEN).contains(&spec.max_men) {
        return Err(Error::Settings(format!("a problem has 3 to {MAX_MEN} men")));
    }
    if let Some(force) = &spec.force {
        let cause = "the force lacks some of the scheme's men";
        return match force.beyond(&scheme.men) {
            Some(_) => Ok(()),
            None => Err(OptionError::invalid("men", cause).into()),
        };
    }
    let needed = (scheme.men.occupied() & !scheme.men.kings()).count() + Color::ALL.len();
    if needed > spec.max_men {
        let cause = format!("the scheme has {needed} men with the kings");
        return Err(OptionError::invalid("max_men", cause).into());
    }
    Ok(())
}

/// The problems that have no forerunner in the `known` collection.
fn without_known(
    runner: &Runner,
    problems: Vec<Composition>,
    known: &Input,
) -> Result<Vec<Composition>, Error> {
    let query = |problem: &Composition| {
        let play_hash = Shape::of(problem.diagram()).play_hash(problem.key, &problem.continuations);
        Query::new(problem.diagram(), String::new(), play_hash)
    };
    let queries: Vec<Query> = problems.iter().map(query).collect();
    let forerunners = forerunners::find(runner, &queries, known, 1)?;
    let pairs = problems.into_iter().zip(forerunners);
    let new = pairs.filter(|(_, forerunners)| forerunners.is_empty());
    Ok(new.map(|(problem, _)| problem).collect())
}
