//! What one position may spend, shared by the threads that work on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use crate::error::Limit;

#[derive(Clone, Debug, Default)]
pub struct Budget {
    pub deadline: Option<Instant>,
    pub max_nodes: Option<u64>,
    pub stop: Arc<AtomicBool>,
    /// The stop flag is ignored before this time.
    pub stoppable_from: Option<Instant>,
    pub nodes: Arc<AtomicU64>,
}

impl Budget {
    /// Allows this many more positions, or fewer if they were limited already.
    pub fn for_nodes(self, nodes: u64) -> Budget {
        let max = self.nodes.load(Relaxed).saturating_add(nodes);
        Budget { max_nodes: Some(self.max_nodes.map_or(max, |earlier| earlier.min(max))), ..self }
    }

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
