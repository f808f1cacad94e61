//! The steps of a walk, which both its phases take.

use std::sync::Arc;

use web_time::Instant;

use crate::compose::composition::Findings;
use crate::compose::draft::Draft;
use crate::compose::inspection::{Inspection, Inspector};
use crate::compose::mutation::Mutator;
use crate::compose::requirement::{MotifFinder, Progress, Requirement};
use crate::compose::scheme::Scheme;
use crate::compose::spec::ComposeSpec;
use crate::error::{Error, unless_too_large};
use crate::rng::Rng;
use crate::scoring::{Profile, Worker};
use crate::solver::Solver;

/// A position with more lines is passed over. The limit is not a time, so that a seed repeats.
pub const MAX_LINES: u32 = 3_000;
/// What the required motifs earn counts for so much more, since the user has asked for them.
const EMPHASIS: f64 = 0.5;

/// What is to be composed, and how it is judged.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub spec: &'a ComposeSpec,
    pub scheme: &'a Scheme,
    pub requirements: &'a [Requirement],
    pub profile: &'a Arc<Profile>,
    /// After this time, a walk that has met the goal goes on to refine.
    pub exploring_ends: Option<Instant>,
}

/// A draft with what is known of it.
#[derive(Clone)]
pub struct State {
    pub draft: Draft,
    pub inspection: Inspection,
    pub progress: Progress,
}

pub struct Walker<'a> {
    pub goal: Goal<'a>,
    pub inspector: Inspector<'a>,
    pub motif_finder: MotifFinder<'a>,
    pub mutator: Mutator<'a>,
    /// The most positions that it tries in order to meet the goal.
    pub length: u64,
    /// The positions that it has tried.
    pub steps: u64,
    pub findings: Findings,
    solver: &'a Solver,
    scorer: Worker,
}

impl<'a> Walker<'a> {
    pub fn new(goal: Goal<'a>, solver: &'a Solver, seed: u64, length: u64) -> Walker<'a> {
        Walker {
            goal,
            inspector: Inspector::new(goal.scheme, solver),
            motif_finder: MotifFinder::new(goal.requirements, solver, goal.profile),
            mutator: Mutator {
                spec: goal.spec,
                scheme: goal.scheme,
                rng: Rng::new(seed),
            },
            length,
            steps: 0,
            findings: Findings::default(),
            solver,
            scorer: Worker::new(solver.clone(), goal.profile.clone()),
        }
    }

    /// This share of its length.
    pub fn share_of_length(&self, share: f64) -> u64 {
        (self.length as f64 * share) as u64
    }

    /// Whether a state is fit to be a result. Given lines are worth showing with minor duals.
    pub fn meets_goal(&self, state: &State) -> bool {
        let inspection = &state.inspection;
        inspection.is_sound()
            && (inspection.faults.is_empty() || self.goal.scheme.has_lines())
            && state.progress.is_complete()
            && state.draft.man_count() >= self.goal.spec.min_men
    }

    /// A neighbour of `current` whose faults cost at most its `bound`.
    ///
    /// The first edit is a random one, or aims at a fault. Where that leads to a setting too faulty to
    /// accept, so many aimed `repairs` may follow before it is given up.
    pub fn step(
        &mut self,
        current: &State,
        repairs: usize,
        bound: impl Fn(&Draft) -> f64,
    ) -> Result<Option<State>, Error> {
        let mut draft = None;
        if self.mutator.rng.one_in(2) {
            draft = self
                .mutator
                .repair(&current.draft, &current.inspection.faults);
        }
        let mut draft = draft.unwrap_or_else(|| self.mutator.mutate(&current.draft));
        for _ in 0..=repairs {
            self.steps += 1;
            self.solver.check_limits()?;
            if draft == current.draft || !self.mutator.allows(&draft) {
                break;
            }
            let bound = bound(&draft);
            let inspection = self.inspector.inspect(&draft, bound)?;
            if inspection.cost <= bound {
                return self.state(draft, inspection);
            }
            match self.mutator.repair(&draft, &inspection.faults) {
                Some(repaired) => draft = repaired,
                None => break,
            }
        }
        Ok(None)
    }

    /// The state of a draft, unless its faults cost more than the bound.
    pub fn examine(&mut self, draft: Draft, bound: f64) -> Result<Option<State>, Error> {
        self.solver.check_limits()?;
        let inspection = self.inspector.inspect(&draft, bound)?;
        if inspection.cost > bound {
            return Ok(None);
        }
        self.state(draft, inspection)
    }

    /// Looks for the required motifs in an inspected draft. It is `None` if the draft is illegal in a way
    /// that has no cost, or has too many lines.
    fn state(&mut self, mut draft: Draft, inspection: Inspection) -> Result<Option<State>, Error> {
        if !inspection.is_complete && inspection.faults.is_empty() {
            return Ok(None);
        }
        let mut progress = Some(self.motif_finder.nothing());
        if inspection.has_play() && !self.goal.requirements.is_empty() {
            let solutions = self.inspector.solutions(&inspection);
            match self.motif_finder.progress(&solutions) {
                // A motif need not cope with a key that fails, or ends the play at once.
                Err(Error::Motif(_)) if !inspection.is_sound() => {}
                result => progress = unless_too_large(result)?,
            }
        }
        draft.keys = inspection.keys();
        Ok(progress.map(|progress| State {
            draft,
            inspection,
            progress,
        }))
    }

    /// The value that a walk maximises among sound states, unless this one has too many lines.
    pub fn merit(&mut self, state: &State) -> Result<Option<f64>, Error> {
        let emphasis = EMPHASIS * state.progress.points.max(0.0);
        Ok(self.score(state)?.map(|score| score + emphasis))
    }

    /// The score of a sound state, unless it has too many lines.
    pub fn score(&mut self, state: &State) -> Result<Option<f64>, Error> {
        let solutions = self.inspector.solutions(&state.inspection);
        unless_too_large(self.scorer.mean_score(&solutions))
    }
}
