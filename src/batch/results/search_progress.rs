//! The news of a search that is still running.

use std::fmt;

use crate::task::Stipulation;

/// How far the search for all the solutions of one position has come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchProgress {
    /// The file and the line of its record.
    pub place: String,
    /// What is being solved. Where the shortest mate is sought, its length rises.
    pub stipulation: Stipulation,
    /// A rough estimate from 0 to 1. Its parts are not equal work, so it cannot foretell the time.
    pub share_done: f64,
    /// The solutions that have been found since the last report.
    pub finds: Vec<Find>,
}

/// A solution that is proved, though the search for others goes on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Find {
    /// A key, or a line of help play, in SAN with move numbers.
    pub moves: String,
    /// Its place among the solutions in the order in which they are found, from 1.
    pub number: usize,
    /// How many solutions the record intends.
    pub intended: usize,
}

impl Find {
    /// Whether it is one solution too many, which proves that the problem is cooked.
    pub fn shows_cook(&self) -> bool {
        self.number > self.intended
    }
}

impl fmt::Display for Find {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.moves)?;
        if self.shows_cook() {
            write!(
                f,
                " is solution {}, of {} intended",
                self.number, self.intended
            )?;
        }
        Ok(())
    }
}

/// Hears of long searches, from any thread.
pub type SearchObserver<'a> = dyn Fn(&SearchProgress) + Send + Sync + 'a;
