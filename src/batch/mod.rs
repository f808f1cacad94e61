//! Answers many records: on all cores, in order, in bounded memory.

mod judge;
mod mine;
mod parallel;
mod ranking;

pub use judge::{Goal, Judge};
pub use parallel::map_in_order;
pub use ranking::{Filter, Ranking};
