//! Counts what became of the records of a run.

use crate::status::Status;
use crate::text;

/// What became of the records of a run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tally {
    /// The records, or games, that were read.
    pub records: usize,
    /// The positions that have a solution. Twins count one each.
    pub solved: usize,
    /// Those that have none.
    pub unsolvable: usize,
    /// Those that the command does not handle.
    pub skipped: usize,
    /// Those that ran into a limit.
    pub unknown: usize,
    /// Those that are faulty.
    pub failed: usize,
    /// The entries that passed the filters.
    pub selected: usize,
    /// Whether the stop flag ended the run.
    pub was_stopped: bool,
    /// Whether some input broke off, or could not be read at all.
    pub broke_off: bool,
}

impl Tally {
    pub(crate) fn count(&mut self, status: Status) {
        match status {
            Status::Mate | Status::Solved => self.solved += 1,
            Status::NoMate | Status::NoSolution => self.unsolvable += 1,
            Status::Skipped => self.skipped += 1,
            Status::Unknown => self.unknown += 1,
            Status::Error => self.failed += 1,
        }
    }

    /// Whether no record gave any answer. That a game has no mate counts as an answer.
    pub fn has_no_answers(&self) -> bool {
        let unanswered = self.unknown + self.skipped + self.failed;
        self.solved + self.unsolvable == 0 && self.records <= unanswered
    }

    /// Whether the run reached the end of its input.
    pub fn is_complete(&self) -> bool {
        !self.was_stopped && !self.broke_off
    }

    /// The counts in words, for a run over games or over problems.
    pub fn summary(&self, of_games: bool) -> String {
        let records = text::counted(self.records, if of_games { "game" } else { "record" });
        let answered = if of_games {
            format!("{} found", text::counted(self.solved, "mate"))
        } else {
            format!("{} solved, {} with no mate", self.solved, self.unsolvable)
        };
        format!(
            "{records}: {answered}, {} skipped, {} unknown, {} failed",
            self.skipped, self.unknown, self.failed
        )
    }
}
