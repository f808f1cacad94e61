//! A sound setting that has been found for an original.

use std::cmp::Ordering;

use shakmaty::Chess;

use super::revision::Revision;
use crate::task::Change;

#[derive(Clone, Debug)]
pub struct Setting {
    pub(super) revision: Revision,
    /// The diagram, and then its twins.
    pub positions: Vec<Chess>,
    /// The change that makes a twin which the original does not have.
    pub new_twin: Option<Change>,
    /// The mean of its parts' scores.
    pub score: f64,
    /// How many of the original's variations it lacks.
    pub lost_variations: usize,
    pub(super) variation_count: usize,
    pub(super) dual_count: usize,
    /// How many ways its keys have of being too strong.
    pub(super) crudeness: u32,
    /// The index of its diagram's first solution among the original's, if it is one of those.
    pub(super) solution: Option<usize>,
}

impl Setting {
    /// What is changed, in words.
    pub fn edits(&self) -> Vec<String> {
        let mut edits = self.revision.descriptions();
        edits.extend(
            self.new_twin
                .map(|change| format!("add the twin b) {change}")),
        );
        edits
    }

    /// Whether the whole board is shifted or mirrored.
    pub fn is_transformed(&self) -> bool {
        self.revision.transformation.is_some()
    }

    pub(super) fn man_count(&self) -> usize {
        self.revision.board.occupied().count()
    }

    /// Puts higher scores first, then fewer men, then fewer edits.
    pub(super) fn compare(&self, other: &Setting) -> Ordering {
        let rounded_score = |setting: &Setting| (setting.score * 1e6).round();
        rounded_score(other)
            .total_cmp(&rounded_score(self))
            .then(self.man_count().cmp(&other.man_count()))
            .then(
                self.revision
                    .change_count()
                    .cmp(&other.revision.change_count()),
            )
    }

    /// Whether it is not worth showing beside a better one, which is lighter with no more edits, or
    /// whose edits are all among its own.
    pub(super) fn adds_nothing_to(&self, better: &Setting) -> bool {
        let own = &self.revision;
        let other = &better.revision;
        let is_heavier =
            better.man_count() < self.man_count() && other.change_count() <= own.change_count();
        let has_its_edits = other.edits.iter().all(|edit| own.edits.contains(edit));
        is_heavier || (has_its_edits && own.transformation == other.transformation)
    }
}
