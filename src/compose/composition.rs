//! The problems that a search has made, and which of them are kept.

use shakmaty::{Chess, Move, Square};

use super::draft::Draft;
use super::inspection::Inspection;
use super::play::{self, Arrival};
use super::scheme::Scheme;
use super::similarity::Shape;
use crate::error::Error;
use crate::solver::Explorer;

/// Problems closer than this many edits are settings of one problem.
const MIN_EDITS_APART: usize = 4;

/// A sound problem that the search has made.
#[derive(Clone, Debug)]
pub struct Composition {
    pub draft: Draft,
    /// The diagram, and then its twins.
    pub positions: Vec<Chess>,
    /// The mean of its parts' scores.
    pub score: f64,
    blemish: Blemish,
    /// The index of its scheme among the places to which that may be shifted.
    pub placement: usize,
    /// The diagram's first key.
    pub key: Move,
    pub continuations: Vec<Arrival>,
}

/// The worst thing that a sound setting of given lines has, in the order of gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Blemish {
    None,
    /// A dual outside those lines.
    Dual,
    CheckingKey,
    Both,
}

impl Blemish {
    fn of(inspection: &Inspection) -> Blemish {
        let has_checking_key = inspection
            .parts
            .iter()
            .any(|part| part.play.has_checking_key);
        match (has_checking_key, inspection.faults.is_empty()) {
            (false, true) => Blemish::None,
            (false, false) => Blemish::Dual,
            (true, true) => Blemish::CheckingKey,
            (true, false) => Blemish::Both,
        }
    }
}

/// The setting that came nearest to a goal.
#[derive(Clone, Debug)]
pub struct Nearest {
    pub draft: Draft,
    pub inspection: Inspection,
    pub missing_motifs: Vec<String>,
    pub distance: f64,
    /// As in [`Composition`].
    pub placement: usize,
}

impl Nearest {
    /// Lower is nearer, and then lighter.
    pub fn rank(&self) -> (f64, usize) {
        (self.distance, self.draft.man_count())
    }
}

impl Composition {
    pub fn new(
        draft: Draft,
        inspection: &Inspection,
        diagram: &Explorer,
        score: f64,
    ) -> Result<Composition, Error> {
        Ok(Composition {
            draft,
            positions: inspection
                .parts
                .iter()
                .map(|part| part.position.clone())
                .collect(),
            score,
            blemish: Blemish::of(inspection),
            placement: 0,
            key: diagram.keys()[0],
            continuations: play::continuations(diagram)?,
        })
    }

    pub fn diagram(&self) -> &Chess {
        &self.positions[0]
    }

    /// Whether two problems have the same play, or positions that are only a few edits apart.
    fn is_like(&self, other: &Composition) -> bool {
        let own_shape = Shape::of(self.diagram());
        let other_shape = Shape::of(other.diagram());
        let own_play = own_shape.play_hash(self.key, &self.continuations);
        if own_play.is_some() && own_play == other_shape.play_hash(other.key, &other.continuations)
        {
            return true;
        }
        // In a light position, fewer edits make another problem.
        let men = self.draft.man_count().min(other.draft.man_count());
        own_shape.distance(&other_shape).edits < MIN_EDITS_APART.min(men / 2 + 1)
    }

    /// Whether it leaves no reason to show another. Of the settings of given lines, a heavier one
    /// must score more. Otherwise a problem must be unlike all that score as much.
    fn supersedes(&self, other: &Composition, scheme: &Scheme) -> bool {
        if !scheme.has_lines() {
            return self.score >= other.score && self.is_like(other);
        }
        let is_cleaner = self.blemish < other.blemish;
        let is_as_good = self.blemish == other.blemish && self.score >= other.score;
        self.draft.man_count() <= other.draft.man_count() && (is_cleaner || is_as_good)
    }

    /// Settings of given lines are listed by their blemish, and then the lightest first. This is one
    /// number for both. All other problems have the same.
    pub fn tier(&self, scheme: &Scheme) -> usize {
        if !scheme.has_lines() {
            return 0;
        }
        self.blemish as usize * Square::ALL.len() + self.draft.man_count()
    }

    /// Whether it is listed before another, or level with it.
    fn precedes(&self, other: &Composition, scheme: &Scheme) -> bool {
        if !scheme.has_lines() {
            return self.score >= other.score;
        }
        self.tier(scheme) <= other.tier(scheme)
    }
}

/// What one walk has found, or a whole search.
#[derive(Default)]
pub struct Findings {
    /// The best first. None supersedes another.
    pub problems: Vec<Composition>,
    pub nearest: Option<Nearest>,
}

impl Findings {
    /// Notes in which place the scheme stood for all of them.
    pub fn set_placement(&mut self, placement: usize) {
        for problem in &mut self.problems {
            problem.placement = placement;
        }
        if let Some(nearest) = &mut self.nearest {
            nearest.placement = placement;
        }
    }

    /// Puts a problem in its place, instead of those that it supersedes. Returns that place, unless it
    /// is superseded itself.
    pub fn add(&mut self, problem: Composition, scheme: &Scheme) -> Option<usize> {
        if self
            .problems
            .iter()
            .any(|old| old.supersedes(&problem, scheme))
        {
            return None;
        }
        self.problems.retain(|old| !problem.supersedes(old, scheme));
        let rank = self
            .problems
            .partition_point(|old| old.precedes(&problem, scheme));
        self.problems.insert(rank, problem);
        Some(rank)
    }
}
