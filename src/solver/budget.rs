//! What one position may spend, shared by the threads that work on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

/// The limit that ended a search before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The time ran out.
    #[error("the time limit was reached")]
    Time,
    /// The allowed number of positions has been searched.
    #[error("the node limit was reached")]
    Nodes,
    /// The solution has more lines than this.
    #[error("the solution has more than {0} lines")]
    Lines(u32),
    /// The stop flag was raised.
    #[error("the search was stopped")]
    Stopped,
}

#[derive(Clone, Default)]
pub struct Budget {
    pub deadline: Option<Instant>,
    pub max_nodes: Option<u64>,
    pub stop: Arc<AtomicBool>,
    /// The stop flag is ignored before this time.
    pub stoppable_from: Option<Instant>,
    pub nodes: Arc<AtomicU64>,
}

impl Budget {
    pub fn check(&self) -> Result<(), Limit> {
        if self.stop.load(Relaxed) && self.stoppable_from.is_none_or(|time| Instant::now() >= time)
        {
            Err(Limit::Stopped)
        } else if self.max_nodes.is_some_and(|max| self.nodes.load(Relaxed) >= max) {
            Err(Limit::Nodes)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }
}
