//! What one position may spend, shared by the threads that work on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use web_time::Instant;

use crate::error::Limit;
use crate::interrupt;

/// The size of a thread's stack that has room for the deepest search.
pub const STACK_SIZE: usize = 16 << 20;

/// How many more threads may be started, counted across a whole batch.
#[derive(Clone, Debug, Default)]
pub struct SpareCores(Arc<AtomicUsize>);

impl SpareCores {
    pub fn new(cores: usize) -> SpareCores {
        SpareCores(Arc::new(cores.into()))
    }

    /// Takes one core, and returns whether there was one.
    pub fn take(&self) -> bool {
        self.0
            .fetch_update(Relaxed, Relaxed, |cores| cores.checked_sub(1))
            .is_ok()
    }

    /// Takes all the spare cores, and returns how many there were.
    pub fn take_all(&self) -> usize {
        self.0.swap(0, Relaxed)
    }

    pub fn give_back(&self, cores: usize) {
        self.0.fetch_add(cores, Relaxed);
    }
}

/// The limits of a search, with the count of nodes and the spare cores that its threads share.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    pub deadline: Option<Instant>,
    pub max_nodes: Option<u64>,
    pub stop: Arc<AtomicBool>,
    /// The stop flag is ignored before this time.
    pub stoppable_from: Option<Instant>,
    pub nodes: Arc<AtomicU64>,
    pub cores: SpareCores,
    /// Whether endgame tables are neither built nor read.
    pub no_tables: bool,
}

impl Budget {
    /// Allows this many more positions, or fewer if they were limited already.
    pub fn for_nodes(self, nodes: u64) -> Budget {
        let max = self.nodes.load(Relaxed).saturating_add(nodes);
        Budget {
            max_nodes: Some(self.max_nodes.map_or(max, |earlier| earlier.min(max))),
            ..self
        }
    }

    /// Returns the limit that has been reached, if any.
    pub fn check(&self) -> Result<(), Limit> {
        let has_passed = |time: Instant| Instant::now() >= time;
        if interrupt::is_raised(&self.stop) && self.stoppable_from.is_none_or(has_passed) {
            return Err(Limit::Stopped);
        }
        if self
            .max_nodes
            .is_some_and(|max| self.nodes.load(Relaxed) >= max)
        {
            return Err(Limit::Nodes);
        }
        if self.deadline.is_some_and(has_passed) {
            return Err(Limit::Time);
        }
        Ok(())
    }
}
