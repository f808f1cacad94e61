//! Solving and scoring for programs that ask thousands of small questions a second.

use std::sync::Arc;

use super::context::Problem;
use super::evaluation;
use super::findings::{Accumulator, WHOLE_PROBLEM};
use super::profile::Profile;
use crate::error::Error;
use crate::solver::{Explorer, Solver, Uniqueness};
use crate::task::Task;

/// One thread's solver and scorer. It keeps its hash table and its buffers from task to task.
///
/// ```
/// use krasa::scoring::{Profile, Worker};
/// use krasa::solver::{Solver, Uniqueness};
/// use krasa::task::{Stipulation, Task, parse_fen};
///
/// let mut worker = Worker::new(Solver::new(), Profile::load("classic")?);
/// let task = Task::new(parse_fen("kbK5/pp6/1P6/8/8/8/8/R7")?, Some(Stipulation::mate(2)?));
/// let Uniqueness::Unique(solution) = worker.test(&task)? else { panic!("it has one key") };
/// assert_eq!(format!("{:.2}", worker.score(&solution)?), "10.71");
/// # Ok::<(), krasa::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Worker {
    solver: Solver,
    profile: Arc<Profile>,
    accumulator: Accumulator,
}

impl Worker {
    /// A worker with this solver's table and limits.
    pub fn new(solver: Solver, profile: impl Into<Arc<Profile>>) -> Worker {
        Worker {
            solver,
            profile: profile.into(),
            accumulator: Accumulator::default(),
        }
    }

    /// Whether a task has exactly one solution. The search ends at the second.
    pub fn test(&self, task: &Task) -> Result<Uniqueness, Error> {
        match task.stipulation {
            Some(stipulation) => self
                .solver
                .within(task.limits)
                .uniqueness(&task.position, stipulation),
            None => Ok(match self.solver.answer(task)? {
                Some(solution) if solution.count() == 1 => Uniqueness::Unique(Box::new(solution)),
                Some(_) => Uniqueness::Several,
                None => Uniqueness::Unsolvable,
            }),
        }
    }

    /// The score that [`Profile::score`] gives, without a main line or any sentence.
    pub fn score(&mut self, solution: &Explorer) -> Result<f64, Error> {
        let amounts = self.amounts(solution)?;
        let weights = self
            .profile
            .enabled()
            .flat_map(|weighted| &weighted.weights);
        let points = amounts
            .iter()
            .zip(weights)
            .map(|(amount, weight)| amount * weight);
        Ok(evaluation::total(points).max(self.profile.floor))
    }

    /// The mean score of the parts of a problem.
    pub(crate) fn mean_score(&mut self, parts: &[Explorer]) -> Result<f64, Error> {
        let scores = parts.iter().map(|part| self.score(part));
        Ok(scores.sum::<Result<f64, Error>>()? / parts.len() as f64)
    }

    /// The amounts of the terms of each motif that is scored, or `None` for one that is not found.
    pub(crate) fn amounts_by_motif(
        &mut self,
        solution: &Explorer,
    ) -> Result<Vec<Option<Vec<f64>>>, Error> {
        let mut amounts = self.amounts(solution)?.into_iter();
        let motifs = self.profile.motifs.iter().zip(&self.accumulator.sums);
        let scored = motifs.filter(|(weighted, _)| weighted.enabled);
        let by_motif = scored.map(|(weighted, sums)| {
            let own = amounts.by_ref().take(weighted.weights.len()).collect();
            (!sums.is_empty()).then_some(own)
        });
        Ok(by_motif.collect())
    }

    /// The [nearness](super::hooks::Motif::nearness) of a solution to the motif with this index.
    pub(crate) fn nearness(&self, solution: &Explorer, motif: usize) -> Result<f64, Error> {
        let weighted = &self.profile.motifs[motif];
        if !weighted.about.covers(solution.stipulation()) {
            return Ok(0.0);
        }
        let problem = Problem::new(solution, self.profile.piece_values);
        let nearness = weighted.motif.nearness(&problem);
        match problem.failure.take() {
            Some(error) => Err(error),
            None if nearness.is_nan() => Ok(0.0),
            None => Ok(nearness.clamp(0.0, 1.0)),
        }
    }

    /// The amount of each term of each motif that is scored, in the profile's order.
    pub(crate) fn amounts(&mut self, solution: &Explorer) -> Result<Vec<f64>, Error> {
        let line_count = self.profile.accumulate(solution, &mut self.accumulator)?;
        let motifs = self
            .profile
            .motifs
            .iter()
            .zip(&self.accumulator.sums)
            .filter(|(weighted, _)| weighted.enabled);
        let mut amounts = Vec::new();
        for (weighted, sums) in motifs {
            // What is found in the whole problem counts once. The rest is a mean over the lines.
            let divisor = |ply| {
                if ply == WHOLE_PROBLEM {
                    1.0
                } else {
                    line_count
                }
            };
            let mean = |term: usize| -> f64 {
                let by_ply = sums.iter().enumerate();
                by_ply.map(|(ply, sums)| sums[term] / divisor(ply)).sum()
            };
            amounts.extend((0..weighted.weights.len()).map(mean));
        }
        Ok(amounts)
    }
}
