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
    /// The combinations and studies that rest on no proof.
    pub unproved: usize,
    /// The positions that were proved to have no solution.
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
    /// Whether the run took combinations or studies, which its summary then speaks of.
    pub(crate) is_of_open_play: bool,
}

impl Tally {
    pub(crate) fn count(&mut self, status: Status) {
        match status {
            Status::Mate | Status::Solved => self.solved += 1,
            Status::NoMate | Status::NoSolution => self.unsolvable += 1,
            Status::Unproved => self.unproved += 1,
            Status::Skipped => self.skipped += 1,
            Status::Unknown => self.unknown += 1,
            Status::Error => self.failed += 1,
        }
    }

    /// Adds the tally of another part of the same run.
    #[cfg(feature = "workbench")]
    pub(crate) fn add(&mut self, other: &Tally) {
        self.records += other.records;
        self.solved += other.solved;
        self.unproved += other.unproved;
        self.unsolvable += other.unsolvable;
        self.skipped += other.skipped;
        self.unknown += other.unknown;
        self.failed += other.failed;
        self.selected += other.selected;
        self.was_stopped |= other.was_stopped;
        self.broke_off |= other.broke_off;
        self.is_of_open_play |= other.is_of_open_play;
    }

    /// Whether no record gave any answer. That a game has no mate counts as an answer.
    pub fn has_no_answers(&self) -> bool {
        let unanswered = self.unknown + self.skipped + self.failed;
        self.solved + self.unproved + self.unsolvable == 0 && self.records <= unanswered
    }

    /// Whether the run reached the end of its input.
    pub fn is_complete(&self) -> bool {
        !self.was_stopped && !self.broke_off
    }

    /// The counts in words, for a run over games or over problems.
    pub fn summary(&self, of_games: bool) -> String {
        self.summary_with(of_games, 0)
    }

    /// The same, but after the first count it gives only those that reach `min_count`.
    pub(crate) fn summary_with(&self, of_games: bool, min_count: usize) -> String {
        let records = text::counted(self.records, if of_games { "game" } else { "record" });
        let solved = format!("{} solved", self.solved);
        let (first, mut others) = if of_games && self.is_of_open_play {
            let found = text::counted(self.solved + self.unproved, "combination");
            (
                format!("{found} found"),
                vec![(self.unproved, "of them unproved")],
            )
        } else if self.is_of_open_play || self.unproved > 0 {
            (
                solved,
                vec![
                    (self.unproved, "unproved"),
                    (self.unsolvable, "with no solution"),
                ],
            )
        } else if of_games {
            (
                format!("{} found", text::counted(self.solved, "mate")),
                Vec::new(),
            )
        } else {
            (solved, vec![(self.unsolvable, "with no mate")])
        };
        others.extend([
            (self.skipped, "skipped"),
            (self.unknown, "unknown"),
            (self.failed, "failed"),
        ]);
        let shown = others.into_iter().filter(|&(count, _)| count >= min_count);
        let rest: String = shown
            .map(|(count, words)| format!(", {count} {words}"))
            .collect();
        format!("{records}: {first}{rest}")
    }
}
