//! Makes a fault dearer the longer a search has failed to cure it, so that the search trades it for
//! others. Constraint solvers know this as the breakout method.

use crate::compose::fault::Fault;
use crate::hash::stable_hash;
use crate::solver::PackedMove;

/// Faults that share a slot share a penalty, which does no harm.
const SLOTS: usize = 1024;
/// Penalties change once in so many steps.
const INTERVAL: u32 = 100;
/// What a fault that is still there then gains, and the share of its penalty that each keeps.
const RAISE: f64 = 0.3;
const DECAY: f64 = 0.97;

pub struct Penalties {
    by_slot: Vec<f64>,
    steps: u32,
}

impl Default for Penalties {
    fn default() -> Penalties {
        Penalties {
            by_slot: vec![0.0; SLOTS],
            steps: 0,
        }
    }
}

impl Penalties {
    /// What these faults cost beyond their usual cost.
    pub fn of(&self, faults: &[Fault]) -> f64 {
        let of_fault = |fault| {
            slots(fault)
                .map(|slot| self.by_slot[slot])
                .fold(0.0, f64::max)
        };
        faults.iter().map(of_fault).sum()
    }

    /// Counts a step from a setting with these faults. Now and then it raises their penalties, and lets
    /// all others fade.
    pub fn count_step(&mut self, faults: &[Fault]) {
        self.steps += 1;
        if !self.steps.is_multiple_of(INTERVAL) {
            return;
        }
        for penalty in &mut self.by_slot {
            *penalty *= DECAY;
        }
        for slot in faults.iter().flat_map(slots) {
            self.by_slot[slot] += RAISE;
        }
    }
}

/// A slot for each of a fault's moves, or one if it has none.
fn slots(fault: &Fault) -> impl Iterator<Item = usize> {
    let place = stable_hash((fault.part, fault.kind as usize, &fault.line));
    let moves = if fault.moves.is_empty() {
        &[PackedMove::NONE]
    } else {
        &fault.moves[..]
    };
    moves
        .iter()
        .map(move |mv| stable_hash((place, mv)) as usize % SLOTS)
}
