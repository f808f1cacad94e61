//! Which outcomes are wanted.

use shakmaty::{Color, Position};

use super::outcome::Outcome;
use crate::input::Fields;
use crate::status::{GameOutcome, Status};

/// Which outcomes a job keeps. By default, all.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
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

fn words(name: &str) -> impl Iterator<Item = String> {
    name.split(|c: char| c.is_whitespace() || ",.".contains(c))
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}

impl Selection {
    pub(super) fn admits(&self, outcome: &Outcome) -> bool {
        let Some((evaluation, position)) = outcome.evaluation.as_ref().zip(outcome.position())
        else {
            return false;
        };
        let game = outcome.game.as_ref();
        self.min_score.is_none_or(|least| evaluation.score >= least)
            && self
                .motifs
                .iter()
                .all(|id| evaluation.motifs.iter().any(|motif| motif.id == *id))
            && (!self.one_key || (outcome.keys.len() == 1 && outcome.proof.is_none()))
            && (!self.played || game.is_some_and(|game| game.played))
            && self.admits_fate(game.and_then(|game| game.fate))
            && self.admits_player(&outcome.from.fields, position.turn())
    }

    pub(super) fn admits_fate(&self, fate: Option<GameOutcome>) -> bool {
        self.fates.is_empty() || fate.is_some_and(|fate| self.fates.contains(&fate))
    }

    pub(super) fn admits_player(&self, fields: &Fields, side: Color) -> bool {
        let name = || fields.get(crate::text::side(side)).unwrap_or("");
        let is_meant =
            |wanted: &String| words(wanted).all(|word| words(name()).any(|own| own == word));
        self.players.is_empty() || self.players.iter().any(is_meant)
    }

    pub(super) fn lists(&self, outcome: &Outcome) -> bool {
        let needs_attention = |part: &Outcome| match &part.verdict {
            Some(verdict) => !verdict.is_sound(),
            None => part.status != Status::Skipped,
        };
        !self.unsound || outcome.parts().any(needs_attention)
    }
}
