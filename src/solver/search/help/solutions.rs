//! The lines that have been found, by any thread and any method.

use std::collections::HashSet;
use std::sync::Mutex;

use crate::error::Limit;
use crate::hash::BuildStableHasher;
use crate::solver::board::PackedMove;
use crate::solver::search::watcher::Watcher;

pub struct Solutions {
    lines: Mutex<HashSet<Vec<PackedMove>, BuildStableHasher>>,
    max_lines: u32,
}

impl Solutions {
    pub fn new(max_lines: u32) -> Solutions {
        Solutions {
            lines: Mutex::default(),
            max_lines,
        }
    }

    /// Adds a line and tells the watcher, unless it is known. More lines than the limit are an error.
    pub fn add(&self, line: &[PackedMove], watcher: &dyn Watcher) -> Result<(), Limit> {
        let mut lines = self.lines.lock().expect("a search does not panic");
        if lines.insert(line.to_vec()) {
            watcher.find(line);
        }
        if lines.len() > self.max_lines as usize {
            return Err(Limit::Lines(self.max_lines));
        }
        Ok(())
    }

    /// The lines, in no order.
    pub fn into_lines(self) -> Vec<Vec<PackedMove>> {
        let lines = self.lines.into_inner().expect("a search does not panic");
        lines.into_iter().collect()
    }
}
