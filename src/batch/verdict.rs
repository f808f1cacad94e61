//! An editor's verdict: the solution held against what its author meant.

use shakmaty::{Move, Position};

use crate::error::Error;
use crate::input::Intent;
use crate::solver::Analysis;
use crate::solver::Explorer;
use crate::solver::Solver;
use crate::status::Fault;
use crate::task::Task;
use crate::task::notation;

/// Whether a problem is as its author meant.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verdict {
    /// What is wrong with it.
    pub faults: Vec<Fault>,
    /// How many solutions the record means it to have.
    pub intended: u32,
    /// Each key of the record's that fails, with the defences that refute it.
    pub wrong_keys: Vec<(Move, Vec<Move>)>,
    /// The record's own keys.
    pub(crate) own_keys: Vec<Move>,
    /// Best play in a solution that is too short.
    pub(crate) short_line: Vec<Move>,
    /// The play of an unsound problem, where an editor asks for its duals.
    pub(crate) play: Option<Analysis>,
}

impl Verdict {
    /// Whether it has no fault.
    pub fn is_sound(&self) -> bool {
        self.faults.is_empty()
    }

    pub(super) fn new(
        task: &Task,
        solution: Option<&Explorer>,
        intent: &Intent,
        solver: &Solver,
    ) -> Result<Verdict, Error> {
        let (count, intended) = (
            solution.map_or(0, |solution| solution.count()),
            intent.solutions.unwrap_or(1),
        );
        let mut wrong_keys = Vec::new();
        for &key in intent
            .keys
            .iter()
            .filter(|key| solution.is_none_or(|s| !s.keys().contains(key)))
        {
            let refutations = match task.stipulation.filter(|s| !s.genre().is_help()) {
                Some(stipulation) => {
                    let (mut guide, left) = (
                        solver.guide(task.position.turn(), stipulation),
                        stipulation.moves() - 1,
                    );
                    guide.refutations(&notation::after(&task.position, key), left as u8)?
                }
                None => Vec::new(),
            };
            wrong_keys.push((key, refutations));
        }
        let faults = [
            (Fault::Cook, count > intended as usize),
            (
                Fault::Short,
                solution.is_some_and(|solution| solution.shortest() < solution.moves()),
            ),
            (Fault::NoSolution, count < intended as usize),
            (Fault::WrongKey, count > 0 && !wrong_keys.is_empty()),
        ];
        let faults = faults
            .into_iter()
            .filter_map(|(fault, holds)| holds.then_some(fault))
            .collect();
        Ok(Verdict {
            faults,
            intended,
            wrong_keys,
            own_keys: intent.keys.clone(),
            ..Verdict::default()
        })
    }
}
