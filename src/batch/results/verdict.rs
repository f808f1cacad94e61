//! An editor's verdict: the solution held against what its author meant.

use shakmaty::{Move, Position};

use crate::error::Error;
use crate::input::Intent;
use crate::play::Play;
use crate::solver::Analysis;
use crate::solver::Explorer;
use crate::solver::Solver;
use crate::status::{Fault, Status};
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

    /// The verdict on a study of this status. Only the tables can say that it is sound, so one that
    /// they do not hold has a verdict only if a flaw was found.
    pub(crate) fn of_study(play: &Play, status: Status, is_in_tables: bool) -> Option<Verdict> {
        let mut faults: Vec<Fault> = Vec::new();
        faults.extend(
            play.variations
                .iter()
                .filter_map(|variation| variation.kind.fault()),
        );
        faults.dedup();
        if status == Status::NoSolution {
            faults.push(Fault::NoSolution);
        }
        (is_in_tables || !faults.is_empty()).then(|| Verdict {
            faults,
            intended: 1,
            ..Verdict::default()
        })
    }

    /// Compares the solution of `task`, if it has one, with what the record says was intended.
    pub(crate) fn new(
        task: &Task,
        solution: Option<&Explorer>,
        intent: &Intent,
        solver: &Solver,
    ) -> Result<Verdict, Error> {
        let mut wrong_keys = Vec::new();
        for &key in &intent.keys {
            if solution.is_none_or(|solution| !solution.keys().contains(&key)) {
                wrong_keys.push((key, refutations(task, key, solver)?));
            }
        }
        let found = solution.map_or(0, |solution| solution.count());
        let intended = intent.count(found);
        let mut faults = Vec::new();
        if found > intended as usize {
            faults.push(Fault::Cook);
        }
        if solution.is_some_and(|solution| solution.shortest() < solution.moves()) {
            faults.push(Fault::Short);
        }
        if found < intended as usize {
            faults.push(Fault::NoSolution);
        }
        if found > 0 && !wrong_keys.is_empty() {
            faults.push(Fault::WrongKey);
        }
        Ok(Verdict {
            faults,
            intended,
            wrong_keys,
            own_keys: intent.keys.clone(),
            ..Verdict::default()
        })
    }
}

/// The defences that defeat a first move. Help play has no defences.
fn refutations(task: &Task, first_move: Move, solver: &Solver) -> Result<Vec<Move>, Error> {
    match task.stipulation {
        Some(stipulation) if !stipulation.genre().is_help() => {
            let mut oracle = solver.oracle(task.position.turn(), stipulation);
            let moves_left = stipulation.moves() - 1;
            let position = notation::after(&task.position, first_move);
            Ok(oracle.refutations(&position, moves_left as u8)?)
        }
        _ => Ok(Vec::new()),
    }
}
