//! The course of one walk.

use super::walker::{Goal, Walker};
use super::{exploring, refining};
use crate::compose::composition::Findings;
use crate::compose::draft::Draft;
use crate::compose::scheme::Scheme;
use crate::error::Error;
use crate::solver::Solver;

// The positions that one walk tries. Longer play takes longer to inspect.
const LENGTH_FOR_TWO_MOVERS: u64 = 100_000;
const LENGTH_FOR_OTHERS: u64 = 25_000;

/// About how many positions a walk over this scheme tries.
pub fn length(scheme: &Scheme) -> u64 {
    let stipulation = scheme.diagram().stipulation;
    if stipulation.moves() <= 2 && !stipulation.genre().is_help() {
        LENGTH_FOR_TWO_MOVERS
    } else {
        LENGTH_FOR_OTHERS
    }
}

/// What a walk of about `length` positions finds, from a random board or from a problem that meets the
/// goal. A limit of time ends it early with what it has.
pub fn run(
    goal: Goal,
    solver: &Solver,
    seed: u64,
    length: u64,
    start: Option<&Draft>,
) -> Result<Findings, Error> {
    let mut walker = Walker::new(goal, solver, seed, length);
    match explore_and_refine(&mut walker, start) {
        Ok(()) | Err(Error::Limit(_)) => Ok(walker.findings),
        // A script that the deadline cuts short reports that as its own failure.
        Err(Error::Motif(_)) if !solver.is_within_limits() => Ok(walker.findings),
        Err(error) => Err(error),
    }
}

/// What a walk would keep of this one setting: a problem, or else the nearest setting.
#[cfg(feature = "workbench")]
pub fn examine(goal: Goal, solver: &Solver, draft: Draft) -> Result<Findings, Error> {
    let mut walker = Walker::new(goal, solver, 0, 0);
    match walker.examine(draft, f64::INFINITY)? {
        Some(state) if walker.meets_goal(&state) => refining::keep(&mut walker, state)?,
        Some(state) => exploring::note_if_nearest(&mut walker, &state),
        None => {}
    }
    Ok(walker.findings)
}

fn explore_and_refine(walker: &mut Walker, start: Option<&Draft>) -> Result<(), Error> {
    let best = match start {
        Some(start) if walker.mutator.rng.one_in(2) => Some(start.clone()),
        _ => exploring::explore(walker, start)?,
    };
    best.map_or(Ok(()), |best| refining::refine(walker, best))
}
