//! The sound problems, one edit away, that a composer could have published instead.

use std::collections::HashSet;

use shakmaty::Position;

use super::edit::{self, Edit, EditKind};
use crate::error::Error;
use crate::hash::stable_hash;
use crate::rng::Rng;
use crate::scoring::Worker;
use crate::solver::{Explorer, Uniqueness};
use crate::task::{Task, position};

/// How many neighbours are wanted for each kind of edit, and how many edits are tried for them.
const WANTED_PER_KIND: usize = 4;
const ATTEMPTS_PER_KIND: usize = 80;

/// The solution of a task, if there is just one and it has the full length.
pub fn sound_solution(worker: &Worker, task: &Task) -> Result<Option<Box<Explorer>>, Error> {
    Ok(match worker.test(task)? {
        Uniqueness::Unique(solution) if solution.shortest() == solution.moves() => Some(solution),
        _ => None,
    })
}

/// A few sound neighbours for each kind of edit, with no new promoted force. Each comes with the
/// number of its kind. A position always gets the same ones.
pub fn sample(worker: &Worker, task: &Task) -> Result<Vec<(usize, Box<Explorer>)>, Error> {
    let board = task.position.board();
    let mut rng = Rng::new(stable_hash(position::write_fen(&task.position)));
    let mut tried = HashSet::new();
    let mut found = Vec::new();
    for kind in EditKind::ALL {
        let enough = found.len() + WANTED_PER_KIND;
        for _ in 0..ATTEMPTS_PER_KIND {
            let Some(edit) = Edit::random(kind, board, &mut rng) else {
                continue;
            };
            if found.len() >= enough || !tried.insert(edit) {
                continue;
            }
            let mut edited = board.clone();
            edit.apply(&mut edited);
            if edit::adds_promoted_force(&edited, board) {
                continue;
            }
            let Some(position) = edit::new_position(edited, task.position.turn()) else {
                continue;
            };
            let neighbour = Task {
                position,
                ..task.clone()
            };
            if let Some(solution) = sound_solution(worker, &neighbour)? {
                found.push((kind as usize, solution));
            }
        }
    }
    Ok(found)
}
