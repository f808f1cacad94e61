//! Runs the composer's random walks on all threads, and gathers what they find.

use std::sync::Mutex;

use web_time::Instant;

use super::settings;
use crate::batch::options::search::SearchPlan;
use crate::batch::runner::notice::Notice;
use crate::batch::runner::parallel;
use crate::batch::runner::run::Runner;
use crate::batch::runner::tally::Tally;
use crate::compose::walk::{self, Goal};
use crate::compose::{ComposeSpec, Composition, Effort, Findings, Nearest, Requirement, Scheme};
use crate::error::Error;
use crate::hash::stable_hash;
use crate::input::twinning::TwinLabel;
use crate::solver::Solver;
use crate::task::position;

/// This many more problems are kept during the search, since some may turn out to be known.
const SPARE: usize = 100;
/// Where the result must not depend on the threads, walks learn of each other's problems only after
/// each round of so many.
const WALKS_PER_ROUND: u64 = 8;
/// How many of the best problems later walks may start from.
const LEADERS: usize = 6;
/// After this share of the time, what has been found is only refined.
const EXPLORING_SHARE: f64 = 0.85;
/// Each walk has a hash table of its own, so that it does not depend on the others. In MiB.
const HASH_OF_WALK: usize = 8;

/// A search for problems.
pub struct Walks<'a> {
    pub runner: &'a Runner<'a>,
    pub spec: &'a ComposeSpec,
    /// The scheme, in each place where it may stand.
    pub placements: &'a [Scheme],
    pub requirements: Vec<Requirement>,
    pub plan: SearchPlan,
}

/// How the effort of a search is spread over its walks.
#[derive(Clone, Copy)]
struct Schedule {
    candidates: u64,
    walks_per_round: u64,
    /// `None` where the search does not go by the clock.
    exploring_ends: Option<Instant>,
}

impl Walks<'_> {
    /// Runs walks until the effort is spent. The tally's records are the walks. They are numbered from
    /// `first_walk`, and a walk's number decides where it goes.
    pub fn run(&self, first_walk: u64) -> Result<(Findings, Tally), Error> {
        let (solver, schedule) = self.schedule();
        let length = walk::length(&self.placements[0]);
        let walk_count = schedule.candidates.div_ceil(length);
        let leaders = Mutex::new(Vec::<Composition>::new());
        let lock_leaders = || leaders.lock().expect("a walk does not panic");
        let best_of = |found: &Findings| found.problems.iter().take(LEADERS).cloned().collect();
        let run_walk = |index: u64| {
            let length = length.min(schedule.candidates - index * length);
            let leaders = lock_leaders().clone();
            self.walk(
                first_walk + index,
                length,
                &leaders,
                &solver,
                schedule.exploring_ends,
            )
        };
        let mut found = Findings::default();
        let mut tally = Tally::default();
        let mut round = 0..0;
        while round.end < walk_count && solver.is_within_limits() {
            round = round.end..walk_count.min(round.end.saturating_add(schedule.walks_per_round));
            let mut take_result = |result: Result<Findings, Error>| {
                self.merge(result?, &mut found);
                if schedule.exploring_ends.is_some() {
                    *lock_leaders() = best_of(&found);
                }
                tally.records += 1;
                tally.solved = found.problems.len();
                self.runner.context.observer.progress(&tally);
                Ok(())
            };
            let threads = self.runner.context.resources.thread_count();
            let mut walks = round.clone().take_while(|_| solver.is_within_limits());
            // The runner would drop a walk that a stop cuts short, but it still gives its best.
            parallel::map_in_order(&mut walks, threads, &run_walk, &|| {}, &mut take_result)?;
            *lock_leaders() = best_of(&found);
        }
        tally.was_stopped = self.runner.context.is_stopped();
        Ok((found, tally))
    }

    /// Examines a setting that another search has found for this placement of the scheme.
    #[cfg(feature = "workbench")]
    pub fn examine(
        &self,
        draft: crate::compose::Draft,
        placement: usize,
    ) -> Result<Findings, Error> {
        let mut found = walk::examine(self.goal(placement, None), &self.solver(), draft)?;
        found.set_placement(placement);
        Ok(found)
    }

    /// Tells of the setting that came nearest, if no problem has been found.
    pub fn tell_nearest(&self, found: &Findings) {
        if let Some(nearest) = found.nearest.as_ref().filter(|_| found.problems.is_empty()) {
            let notice = nearest_setting(nearest, self.spec, &self.placements[0]);
            self.runner.context.observer.notice(&notice);
        }
    }

    fn goal(&self, placement: usize, exploring_ends: Option<Instant>) -> Goal<'_> {
        Goal {
            spec: self.spec,
            scheme: &self.placements[placement],
            requirements: &self.requirements,
            profile: &self.runner.setup.profile,
            exploring_ends,
        }
    }

    fn solver(&self) -> Solver {
        let solver = self.runner.judge.solver.clone();
        solver.threads(1).tables(false).max_lines(walk::MAX_LINES)
    }

    /// The solver with the plan's deadline, and how its effort is spread.
    fn schedule(&self) -> (Solver, Schedule) {
        let mut solver = self.solver();
        let mut schedule = Schedule {
            candidates: u64::MAX,
            walks_per_round: WALKS_PER_ROUND,
            exploring_ends: None,
        };
        let now = Instant::now();
        match self.plan.effort {
            Effort::Candidates(count) => schedule.candidates = count,
            Effort::Time(time) => {
                if let Some(deadline) = now.checked_add(time) {
                    solver = solver.deadline(deadline);
                    schedule.walks_per_round = u64::MAX;
                    schedule.exploring_ends = Some(now + time.mul_f64(EXPLORING_SHARE));
                }
            }
        }
        (solver, schedule)
    }

    /// One walk. Every third goes on from one of the best problems so far, and so do all at the end.
    fn walk(
        &self,
        index: u64,
        length: u64,
        leaders: &[Composition],
        solver: &Solver,
        exploring_ends: Option<Instant>,
    ) -> Result<Findings, Error> {
        let seed = stable_hash((self.plan.seed, index));
        let is_late = exploring_ends.is_some_and(|end| Instant::now() > end);
        let leader = leaders.get((seed % leaders.len().max(1) as u64) as usize);
        let start = leader.filter(|_| is_late || index % 3 == 2);
        let placement = start.map_or(index as usize % self.placements.len(), |start| {
            start.placement
        });
        let goal = self.goal(placement, exploring_ends);
        let solver = solver.with_own_table(HASH_OF_WALK)?;
        let mut found = walk::run(goal, &solver, seed, length, start.map(|start| &start.draft))?;
        found.set_placement(placement);
        Ok(found)
    }

    /// Adds the findings of a walk to those of the search, and tells of a new best problem.
    pub fn merge(&self, new: Findings, found: &mut Findings) {
        for problem in new.problems {
            let parts = problem.draft.parts(&self.placements[problem.placement]);
            let notice = Notice::BestSoFar {
                fen: position::write_fen(problem.diagram()),
                twins: settings::twin_names(&parts),
                solutions: parts[0].solutions,
                score: problem.score,
                tier: problem.tier(&self.placements[0]),
            };
            if found.add(problem, &self.placements[0]) == Some(0) {
                self.runner.context.observer.notice(&notice);
            }
        }
        found.problems.truncate(self.plan.top.saturating_add(SPARE));
        let nearest = found.nearest.take().into_iter().chain(new.nearest);
        found.nearest = nearest.reduce(|old, new| if new.rank() < old.rank() { new } else { old });
    }
}

/// The notice of the setting that came nearest, with all that is still wrong with it.
fn nearest_setting(nearest: &Nearest, spec: &ComposeSpec, scheme: &Scheme) -> Notice {
    let inspection = &nearest.inspection;
    let mut faults = Vec::new();
    for fault in &inspection.faults {
        let phrase = inspection.describe(fault, scheme);
        faults.push(match scheme.parts.len() {
            1 => phrase,
            _ => format!("in {}), {phrase}", TwinLabel(fault.part)),
        });
    }
    faults.extend(
        nearest
            .missing_motifs
            .iter()
            .map(|motif| format!("it does not show `{motif}`")),
    );
    let men = nearest.draft.man_count();
    if men < spec.min_men {
        faults.push(format!("it has only {men} men"));
    }
    if faults.is_empty() {
        faults.push("it has a man that is not needed".into());
    }
    Notice::NearestSetting {
        fen: position::write_fen(&inspection.parts[0].position),
        twins: settings::twin_names(&nearest.draft.parts(scheme)),
        solutions: scheme.parts[0].solutions,
        faults,
    }
}
