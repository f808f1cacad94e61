//! The settings of a `Job` that are now options of the commands.

use crate::command::{Filters, Fit};
use crate::input::Input;
use crate::scoring::FitMethod;
use crate::status::GameOutcome;

/// Which outcomes a job keeps. By default, all.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[deprecated(note = "use `krasa::command::Filters`")]
pub struct Selection {
    /// Keeps the best so many.
    pub top: Option<usize>,
    /// Keeps at most so many with the same leading motif.
    pub variety: Option<usize>,
    /// Keeps those that score at least this.
    pub min_score: Option<f64>,
    /// Keeps those in which all these motifs are found.
    pub motifs: Vec<String>,
    /// Keeps those with one key.
    pub one_key: bool,
    /// Keeps the mates that were carried out in their games.
    pub played: bool,
    /// Keeps the mates with one of these fates.
    pub fates: Vec<GameOutcome>,
    /// Keeps the mates that one of these players had. Each word must be a word of his name.
    pub players: Vec<String>,
    /// In a list of all records, keeps those that are unsound or unsettled.
    pub unsound: bool,
}

/// What a fit learns from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[deprecated(note = "use `krasa::command::TrainingSet`")]
pub struct Lessons {
    /// Collections, each with the rating of all its records, or none if `label` rates them.
    pub collections: Vec<(Input, Option<f64>)>,
    /// Published problems. Each is held to be better than its sound neighbours.
    pub published: Option<Input>,
    /// The field that rates each record. A higher number is better.
    pub label: String,
    /// For labels that are words: those that mean liked.
    pub liked_values: Vec<String>,
    /// Those that mean less liked.
    pub disliked_values: Vec<String>,
    /// Only records that agree in these fields are compared. `mate` is the stipulation.
    pub groups: Vec<String>,
    /// How far the weights may move.
    pub method: FitMethod,
}

impl Selection {
    pub(super) fn to_filters(&self) -> Filters {
        Filters {
            top: self.top,
            variety: self.variety,
            min_score: self.min_score,
            motif: self.motifs.clone(),
            one_key: self.one_key,
            played: self.played,
            outcome: self.fates.clone(),
            player: self.players.clone(),
            ..Filters::default()
        }
    }
}

impl From<Filters> for Selection {
    fn from(filters: Filters) -> Selection {
        Selection {
            top: filters.top,
            variety: filters.variety,
            min_score: filters.min_score,
            motifs: filters.motif,
            one_key: filters.one_key,
            played: filters.played,
            fates: filters.outcome,
            players: filters.player,
            unsound: false,
        }
    }
}

impl Lessons {
    pub(super) fn to_fit(&self) -> Fit {
        Fit {
            label: Some(self.label.clone()),
            liked_values: self.liked_values.clone(),
            disliked_values: self.disliked_values.clone(),
            group: self.groups.clone(),
            ..Fit::default()
        }
    }
}
