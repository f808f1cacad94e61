//! Runs the searches for better settings, and chooses which of them to show.

use std::sync::Arc;

use web_time::Instant;

use super::improver::{Improver, Schemes};
use super::original::Original;
use super::setting::Setting;
use super::twin_cure;
use crate::compose::requirement::Requirement;
use crate::compose::spec::Effort;
use crate::error::{Error, Limit};
use crate::rng::Rng;
use crate::scoring::Profile;
use crate::solver::Solver;

/// The share of the time that may go to the search for a twin.
const SHARE_FOR_TWIN: f64 = 0.4;

/// How better settings are sought.
pub struct Request<'a> {
    pub requirements: &'a [Requirement],
    pub solver: &'a Solver,
    pub profile: &'a Arc<Profile>,
    pub effort: Effort,
    pub seed: u64,
    /// How many are wanted.
    pub top: usize,
}

/// The best settings, best first. If the original is sound they all score more than it does. If it is
/// not, a twin may come last.
pub fn suggest(original: &Original, request: &Request) -> Result<Vec<Setting>, Error> {
    let start = Instant::now();
    let mut twin = None;
    if let Some(either) = twin_cure::with_either_solution(original) {
        let (solver, candidates) = request.limits(start, SHARE_FOR_TWIN);
        let schemes = Schemes::of(&either);
        let mut improver = request.improver(&either, &schemes, &solver, candidates);
        let result = improver.search_single_edits(&mut Rng::new(request.seed));
        until_limit(result, &solver)?;
        twin = twin_cure::best_pair(&improver.found);
    }
    let (solver, candidates) = request.limits(start, 1.0);
    let schemes = Schemes::of(original);
    let mut improver = request.improver(original, &schemes, &solver, candidates);
    until_limit(improver.search(&mut Rng::new(request.seed)), &solver)?;
    let mut best = choose(improver.found, improver.lightest, request.top);
    // A cook with a crude key is no second problem, and is kept only if nothing else will do.
    let has_room = best.is_empty() || request.top > 1;
    if let Some(twin) = twin.filter(|twin| has_room && (twin.crudeness == 0 || best.is_empty())) {
        best.truncate(request.top.saturating_sub(1));
        best.push(twin);
    }
    Ok(best)
}

impl<'a> Request<'a> {
    /// The solver and the number of candidates for a search that may last until this share of the time
    /// is gone.
    fn limits(&self, start: Instant, share: f64) -> (Solver, u64) {
        let solver = self.solver.clone();
        match self.effort {
            Effort::Candidates(count) => (solver, count),
            Effort::Time(time) if start.checked_add(time).is_some() => {
                (solver.deadline(start + time.mul_f64(share)), u64::MAX)
            }
            Effort::Time(_) => (solver, u64::MAX),
        }
    }

    fn improver(
        &self,
        original: &'a Original,
        schemes: &'a Schemes,
        solver: &'a Solver,
        candidates: u64,
    ) -> Improver<'a> {
        Improver::new(
            original,
            schemes,
            self.requirements,
            solver,
            self.profile,
            candidates,
        )
    }
}

/// A search that has spent its effort has not failed.
fn until_limit(result: Result<(), Error>, solver: &Solver) -> Result<(), Error> {
    match result {
        Err(Error::Limit(Limit::Time | Limit::Nodes)) => Ok(()),
        // A script that the deadline cuts short reports that as its own failure.
        Err(Error::Motif(_)) if !solver.is_within_limits() => Ok(()),
        result => result,
    }
}

/// The best `top` settings among those that lose least play, without any that adds nothing to a better
/// one. The `lightest`, or else the one with fewest edits, is always among them.
fn choose(mut found: Vec<Setting>, lightest: Option<Setting>, top: usize) -> Vec<Setting> {
    let fewest_lost = found.iter().map(|setting| setting.lost_variations).min();
    found.retain(|setting| Some(setting.lost_variations) == fewest_lost);
    found.sort_by(Setting::compare);
    let with_fewest_edits = found
        .iter()
        .min_by_key(|setting| setting.revision.change_count());
    let simplest = lightest.or(with_fewest_edits.cloned());
    let mut best: Vec<Setting> = Vec::new();
    for setting in found {
        if best.len() < top && !best.iter().any(|better| setting.adds_nothing_to(better)) {
            best.push(setting);
        }
    }
    if let Some(simplest) = simplest
        && best
            .iter()
            .all(|other| other.revision.board != simplest.revision.board)
    {
        best.truncate(top.saturating_sub(1));
        best.push(simplest);
        best.sort_by(Setting::compare);
    }
    best
}
