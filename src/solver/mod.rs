//! A task in, a solution out. Nothing here knows of beauty.

mod analysis;
mod bits;
mod board;
mod budget;
mod cpu;
mod crew;
mod doubts;
mod endings;
mod explorer;
mod first_moves;
mod forced_play;
mod guide;
mod help_play;
mod index;
mod mate_in_one;
mod mate_in_two;
mod means;
mod moves;
mod net;
mod ordering;
mod proof;
mod proof_number;
mod prover;
mod rules;
mod search;
mod sharing;
mod solution;
mod table;
mod tree;

pub use analysis::{Analysis, Attack, Defence};
pub use endings::ending::Ending;
pub use explorer::Explorer;
pub use proof::Proof;
pub use prover::{Solver, Uniqueness};
pub use solution::Solution;
pub use tree::{Node, Tree};

pub use crate::retro::library::{TableBuilder, TableInfo};

pub(crate) use analysis::Analyst;
pub(crate) use guide::Guide;
pub(crate) use means::STACK_SIZE;
pub(crate) use sharing::Sight;
pub(crate) use tree::Fork;
