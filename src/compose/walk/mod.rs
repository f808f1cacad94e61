//! Simulated annealing over the settings of a scheme. One walk has two phases.
//!
//! It first explores. That crosses unsound ground, where each fault has a cost, and heeds no motif but
//! the required ones, so it is quick. Then it refines the best sound setting by the whole profile.

mod course;
mod exploring;
mod penalties;
mod refining;
mod walker;

#[cfg(feature = "workbench")]
pub use course::examine;
pub use course::{length, run};
pub use walker::{Goal, MAX_LINES};
