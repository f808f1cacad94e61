//! The sound problems that a composer could have published instead.

use std::collections::HashSet;

use shakmaty::{Color, Position};

use super::edit::{self, Edit, KINDS};
use crate::error::Error;
use crate::hash::stable_hash;
use crate::rng::Rng;
use crate::scoring::Worker;
use crate::solver::Explorer;
use crate::solver::Uniqueness;
use crate::task::Task;
use crate::task::position;

/// For each kind of edit.
const WANTED: usize = 4;
const ATTEMPTS: usize = 80;

/// The solution, if there is just one and it has the full length.
pub fn sound(worker: &Worker, task: &Task) -> Result<Option<Box<Explorer>>, Error> {
    Ok(match worker.test(task)? {
        Uniqueness::Unique(solution) if solution.shortest() == solution.moves() => Some(solution),
        _ => None,
    })
}

/// A few of each kind, by its number, with no new promoted force. A position always gets the same ones.
pub fn of(worker: &Worker, task: &Task) -> Result<Vec<(usize, Box<Explorer>)>, Error> {
    let (board, mut found, mut tried) = (task.position.board(), Vec::new(), HashSet::new());
    let mut rng = Rng::new(stable_hash(position::write_fen(&task.position)));
    for kind in 0..KINDS {
        let enough = found.len() + WANTED;
        for _ in 0..ATTEMPTS {
            let Some(edit) = Edit::random(kind, board, &mut rng)
                .filter(|&edit| found.len() < enough && tried.insert(edit))
            else {
                continue;
            };
            let mut edited = board.clone();
            edit.apply(&mut edited);
            let is_modest = Color::ALL
                .iter()
                .all(|&side| edit::promoted(&edited, side) <= edit::promoted(board, side));
            if let Some(position) =
                edit::setting(edited, task.position.turn(), false).filter(|_| is_modest)
            {
                found.extend(
                    sound(
                        worker,
                        &Task {
                            position,
                            ..task.clone()
                        },
                    )?
                    .map(|solution| (kind, solution)),
                );
            }
        }
    }
    Ok(found)
}
