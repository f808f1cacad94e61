//! A task in, a solution out. Nothing here knows of beauty.

mod bitboards;
mod board;
mod endings;
mod prover;
mod results;
mod search;

pub use endings::ending::Ending;
pub use prover::{Solver, Uniqueness};
pub use results::analysis::{Analysis, Attack, Defence};
pub use results::explorer::Explorer;
pub use results::proof::Proof;
pub use results::solution::Solution;
pub use results::tree::{Node, Tree};

pub use crate::retro::library::{TableBuilder, TableInfo};

pub(crate) use board::{ATTACKER, Board as SolverBoard, DEFENDER, MoveKind, PackedMove, oriented};
pub(crate) use results::analysis::Analyst;
pub(crate) use results::longest_lines::LineEvent;
pub(crate) use results::oracle::Oracle;
pub(crate) use results::tree::MoveTree;
pub(crate) use search::context::STACK_SIZE;
pub(crate) use search::state::Search;
pub(crate) use search::watcher::Watcher;
