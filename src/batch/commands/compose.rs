//! The `compose` command: it runs random walks on all threads, and keeps the best problems that
//! differ from each other.

use std::time::Instant;

use serde::Deserialize;
use shakmaty::Position;

use super::forerunners::{self, Query};
use crate::batch::options::common::CommonOptions;
use crate::batch::options::search::{SearchOptions, SearchPlan};
use crate::batch::options::values;
use crate::batch::options::weights::{PROBLEMIST, WeightOptions};
use crate::batch::results::answer::Origin;
use crate::batch::results::entry::Entry;
use crate::batch::results::listing::{Detail, Listing};
use crate::batch::runner::context::{Context, Observer};
use crate::batch::runner::notice::Notice;
use crate::batch::runner::parallel;
use crate::batch::runner::run::{Results, Runner, Setup};
use crate::batch::runner::tally::Tally;
use crate::compose::walk::{self, Composition, Walker};
use crate::compose::{ComposeSpec, Effort, Force, Shape};
use crate::error::{Error, OptionError};
use crate::hash::stable_hash;
use crate::input::Input;
use crate::scoring::Profile;
use crate::task::{Stipulation, position};

const DEFAULT_MATE: u32 = 2;
const DEFAULT_MAX_MEN: u8 = 14;
const DEFAULT_SECONDS: f64 = 30.0;
/// How many problems are kept.
pub const DEFAULT_TOP: usize = 10;
/// Problems closer than this many edits are settings of one problem.
const MIN_EDITS_APART: usize = 4;
/// This many more problems are kept during the search, since some may turn out to be known.
const SPARE: usize = 100;
/// The walks of one round: a fixed number where the result must not depend on the threads, and
/// otherwise a few for each thread.
const WALKS_PER_ROUND: u64 = 16;
const WALKS_PER_THREAD: u64 = 4;
/// How many of the best problems later walks may start from.
const LEADERS: usize = 10;

/// Searches for new problems with a stipulation and motifs.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Compose {
    /// A motif that must be found; repeatable
    #[cfg_attr(feature = "cli", arg(long, value_name = "ID"))]
    pub motif: Vec<String>,
    /// The most men, kings included [default: 14]
    #[cfg_attr(feature = "cli", arg(long, value_name = "M"))]
    pub max_men: Option<u8>,
    /// Exactly these men, such as KQS-kp
    #[cfg_attr(feature = "cli", arg(long, value_name = "FORCE"))]
    #[serde(deserialize_with = "values::parsed_option")]
    pub men: Option<Force>,
    /// Allow men beyond those of a full set
    #[cfg_attr(feature = "cli", arg(long))]
    pub promoted: bool,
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
        compose(runner, &self.spec()?, self.plan(), known, detail)
    }

    pub(crate) fn setup(&self) -> Result<Setup, Error> {
        self.search.validate()?;
        OptionError::check_range("max_men", self.max_men, 3..=32)?;
        if self.men.is_some() && self.max_men.is_some() {
            return Err(OptionError::Conflict("men", "max_men").into());
        }
        let profile = self.profile.profile(PROBLEMIST)?;
        let mut setup = self.common.setup(profile)?;
        // The stipulation is that of the new problems. The known ones keep their own.
        setup.reading.stipulation = None;
        Ok(setup)
    }

    pub(crate) fn spec(&self) -> Result<ComposeSpec, Error> {
        let stipulation = match self.common.given_stipulation()? {
            Some(stipulation) => stipulation,
            None => Stipulation::mate(DEFAULT_MATE)?,
        };
        Ok(ComposeSpec {
            stipulation,
            motifs: self.motif.clone(),
            max_men: self.max_men.unwrap_or(DEFAULT_MAX_MEN).into(),
            force: self.men.clone(),
            allows_promoted: self.promoted,
        })
    }

    pub(crate) fn plan(&self) -> SearchPlan {
        self.search.plan(DEFAULT_SECONDS, DEFAULT_TOP)
    }
}

/// Searches, leaves out what is known, and solves and scores the best of the rest.
pub fn compose(
    runner: Runner,
    spec: &ComposeSpec,
    plan: SearchPlan,
    known: Option<&Input>,
    detail: Detail,
) -> Result<Results<Entry>, Error> {
    check_spec(spec, &runner.setup.profile)?;
    let (mut problems, mut tally) = search(&runner, spec, plan)?;
    tally.was_stopped = runner.context.is_stopped();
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
        let answer = runner
            .judge
            .score_position(origin, problem.position, spec.stipulation);
        entries.push_mut(Entry::new(answer)).index = Some(index);
    }
    tally.solved = entries.len();
    tally.selected = entries.len();
    Ok(runner.results(entries, tally, Listing::Ranking))
}

/// Refuses a request that no problem could meet under this profile.
fn check_spec(spec: &ComposeSpec, profile: &Profile) -> Result<(), Error> {
    if !profile.covers(spec.stipulation) {
        return Err(profile.unsupported_stipulation_error());
    }
    if !(3..=32).contains(&spec.max_men) {
        return Err(Error::Settings("a problem has 3 to 32 men".into()));
    }
    for id in &spec.motifs {
        let about = profile.about(id).map_err(Error::Settings)?;
        if profile.weights(id).is_none() {
            let cause = format!("the {} weights do not score `{id}`", profile.name());
            return Err(Error::Settings(cause));
        }
        if !about.covers(spec.stipulation) {
            let cause = format!("`{id}` is not looked for in a {}", spec.stipulation);
            return Err(Error::Settings(cause));
        }
    }
    Ok(())
}

/// Runs rounds of walks until the effort is spent. It returns the best problems, best first, and a
/// tally whose records are the walks.
fn search(
    runner: &Runner,
    spec: &ComposeSpec,
    plan: SearchPlan,
) -> Result<(Vec<Composition>, Tally), Error> {
    let threads = runner.context.resources.thread_count();
    let observer = runner.context.observer;
    let mut solver = runner.judge.solver.clone();
    let mut walks_per_round = WALKS_PER_ROUND;
    let mut candidates = u64::MAX;
    match plan.effort {
        Effort::Candidates(count) => candidates = count,
        Effort::Time(time) => {
            if let Some(deadline) = Instant::now().checked_add(time) {
                solver = solver.deadline(deadline);
                walks_per_round = WALKS_PER_THREAD * threads as u64;
            }
        }
    }
    let walk_count = candidates.div_ceil(walk::LENGTH);
    let mut problems = Vec::<Composition>::new();
    let mut tally = Tally::default();
    for first_walk in (0..walk_count).step_by(walks_per_round as usize) {
        if !solver.is_within_limits() {
            break;
        }
        let leaders: Vec<Composition> = problems.iter().take(LEADERS).cloned().collect();
        let run_walk = |index: u64| {
            let length = walk::LENGTH.min(candidates - index * walk::LENGTH);
            let seed = stable_hash((plan.seed, index));
            // Every other walk goes on from one of the best of the earlier rounds.
            let leader = leaders.get(seed as usize % leaders.len().max(1));
            let start = leader.filter(|_| index % 2 == 1);
            Walker::new(spec, &solver, &runner.setup.profile, seed, length).walk(start)
        };
        let mut take_result = |result: Result<Option<Composition>, Error>| {
            if let Some(problem) = result? {
                insert_if_best_of_its_kind(problem, &mut problems, observer);
                problems.truncate(plan.top.saturating_add(SPARE));
            }
            tally.records += 1;
            tally.solved = problems.len();
            observer.progress(&tally);
            Ok(())
        };
        let round = first_walk..walk_count.min(first_walk + walks_per_round);
        let mut walks = round.take_while(|_| solver.is_within_limits());
        // The runner would drop a walk that a stop cuts short, but it still gives its best.
        parallel::map_in_order(&mut walks, threads, &run_walk, &|| {}, &mut take_result)?;
    }
    Ok((problems, tally))
}

/// Inserts a problem by its score, in place of those like it, unless one of them is as good.
fn insert_if_best_of_its_kind(
    problem: Composition,
    problems: &mut Vec<Composition>,
    observer: &dyn Observer,
) {
    let rank = problems.partition_point(|other| other.score >= problem.score);
    if problems[..rank]
        .iter()
        .any(|better| are_alike(better, &problem))
    {
        return;
    }
    if rank == 0 {
        observer.notice(&Notice::BestSoFar {
            fen: position::write_fen(&problem.position),
            score: problem.score,
        });
    }
    problems.retain(|other| !are_alike(other, &problem));
    problems.insert(rank, problem);
}

/// Whether two problems have the same play, or positions that are only a few edits apart.
fn are_alike(a: &Composition, b: &Composition) -> bool {
    let shape_a = Shape::of(&a.position);
    let shape_b = Shape::of(&b.position);
    let play_a = shape_a.play_hash(a.key, &a.continuations);
    let play_b = shape_b.play_hash(b.key, &b.continuations);
    if play_a.is_some() && play_a == play_b {
        return true;
    }
    // In a light position, fewer edits make another problem.
    let men = |problem: &Composition| problem.position.board().occupied().count();
    let min_edits = MIN_EDITS_APART.min(men(a).min(men(b)) / 2 + 1);
    shape_a.distance(&shape_b).edits < min_edits
}

/// The problems that have no forerunner in the `known` collection.
fn without_known(
    runner: &Runner,
    problems: Vec<Composition>,
    known: &Input,
) -> Result<Vec<Composition>, Error> {
    let query = |problem: &Composition| {
        let play_hash = Shape::of(&problem.position).play_hash(problem.key, &problem.continuations);
        Query::new(&problem.position, String::new(), play_hash)
    };
    let queries: Vec<Query> = problems.iter().map(query).collect();
    let forerunners = forerunners::find(runner, &queries, known, 1)?;
    let pairs = problems.into_iter().zip(forerunners);
    let new = pairs.filter(|(_, forerunners)| forerunners.is_empty());
    Ok(new.map(|(problem, _)| problem).collect())
}
