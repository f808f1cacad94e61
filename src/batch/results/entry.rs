//! One item of a command's output.

use shakmaty::{Chess, Move};

use super::answer::Answer;
use super::kind::Standard;
use crate::compose::Placement;
use crate::input::Provenance;
use crate::input::stored::ShardMark;

/// The answers to one record, or to one mate from a game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Entry {
    /// The answer to the diagram.
    pub answer: Answer,
    /// The answers to its twins.
    pub twins: Vec<Answer>,
    /// What `improve` suggests. [`Improvement`] shows it.
    pub(crate) suggestions: Option<Vec<BetterSetting>>,
    /// What `similar` found. [`Comparison`] shows it.
    pub(crate) forerunners: Option<Vec<Forerunner>>,
    /// Where its diagram holds the pattern that was sought.
    pub(crate) placement: Option<Placement>,
    /// Whether krasa has composed it, so that no input holds its position.
    pub(crate) is_composed: bool,
    /// The record's place in the whole input.
    pub(crate) index: Option<u64>,
    /// Its place in a shard, by which a merge can tell that nothing is missing.
    pub(crate) shard: Option<ShardMark>,
    /// The standard by which `explain` has judged it.
    pub(crate) standard: Option<Standard>,
    /// The whole game that `mine` annotates. The entry then stands for nothing else.
    pub(crate) annotated: Option<AnnotatedGame>,
}

/// A game with what was found in it.
#[derive(Clone, Debug)]
pub struct AnnotatedGame {
    /// Its PGN as it was written.
    pub text: String,
    pub moves: Vec<Move>,
    pub found: Vec<Answer>,
}

/// A record with better settings of it: the result of `improve`.
#[derive(Clone, Debug)]
pub struct Improvement(pub(crate) Entry);

/// A record with the known problems that are like it: the result of `similar`.
#[derive(Clone, Debug)]
pub struct Comparison(pub(crate) Entry);

/// A sound setting within a few edits of a record's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BetterSetting {
    /// What is changed.
    pub edits: Vec<String>,
    /// What that stops, and what it does to the score.
    pub effects: Vec<String>,
    /// Whether the whole board is shifted or mirrored, so that the key has other squares.
    pub is_transformed: bool,
    /// The new problem, solved and scored.
    pub answer: Answer,
    /// Its twins, solved and scored.
    pub twins: Vec<Answer>,
}

impl BetterSetting {
    /// The answer to its diagram, then those to its twins.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &Answer> {
        std::iter::once(&self.answer).chain(&self.twins)
    }
}

/// A problem in a collection that is like another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forerunner {
    /// Its name, place and fields.
    pub from: Provenance,
    /// Its position.
    pub position: Chess,
    /// How many edits apart the two are, once one is mirrored and shifted.
    pub edits: usize,
    /// In what way they are alike.
    pub reason: String,
}

impl Entry {
    /// An entry with no twins.
    pub(crate) fn new(answer: Answer) -> Entry {
        Entry {
            answer,
            ..Entry::default()
        }
    }

    pub(crate) fn with_twins(mut answer: Answer, twins: Vec<Answer>) -> Entry {
        answer.origin.has_twins = !twins.is_empty();
        Entry {
            answer,
            twins,
            ..Entry::default()
        }
    }

    /// The answer to the diagram, then those to its twins.
    pub fn parts(&self) -> impl Iterator<Item = &Answer> {
        std::iter::once(&self.answer).chain(&self.twins)
    }

    /// Its parts, then its suggestions: every position that there is to show.
    pub(crate) fn diagrams(&self) -> impl Iterator<Item = &Answer> {
        let suggestions = self.suggestions.iter().flatten();
        self.parts()
            .chain(suggestions.flat_map(BetterSetting::parts))
    }

    pub(crate) fn diagrams_mut(&mut self) -> impl Iterator<Item = &mut Answer> {
        let suggestions = self.suggestions.iter_mut().flatten();
        std::iter::once(&mut self.answer)
            .chain(&mut self.twins)
            .chain(
                suggestions.flat_map(|better| {
                    std::iter::once(&mut better.answer).chain(&mut better.twins)
                }),
            )
    }
}

impl Improvement {
    /// The record as it was given, solved and scored.
    pub fn original(&self) -> &Entry {
        &self.0
    }

    /// The better settings, best first.
    pub fn suggestions(&self) -> &[BetterSetting] {
        self.0.suggestions.as_deref().unwrap_or_default()
    }
}

impl Comparison {
    /// The record as it was given, solved.
    pub fn original(&self) -> &Entry {
        &self.0
    }

    /// The problems like it, nearest first.
    pub fn forerunners(&self) -> &[Forerunner] {
        self.0.forerunners.as_deref().unwrap_or_default()
    }
}

impl From<Improvement> for Entry {
    fn from(improvement: Improvement) -> Entry {
        improvement.0
    }
}

impl From<Comparison> for Entry {
    fn from(comparison: Comparison) -> Entry {
        comparison.0
    }
}
