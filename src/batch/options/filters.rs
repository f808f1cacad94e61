//! The options that choose among scored entries.

use std::sync::Arc;

use serde::Deserialize;
use shakmaty::{Color, Position};

use super::values;
use crate::batch::judge::condition::AnswerCondition;
use crate::batch::results::answer::Answer;
use crate::batch::runner::run::Shortlist;
use crate::error::{Error, OptionError};
use crate::input::Fields;
use crate::scoring::Profile;
use crate::status::{GameOutcome, Status};
use crate::text;

/// Which entries `rank` and `mine` keep. By default they keep all that have a score.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(feature = "cli", command(next_help_heading = "Filters"))]
pub struct Filters {
    /// Keep the K best
    #[cfg_attr(feature = "cli", arg(long, value_name = "K"))]
    pub top: Option<usize>,
    /// Keep those that score at least this
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "X", allow_negative_numbers = true)
    )]
    pub min_score: Option<f64>,
    /// Keep those in which this motif is found; repeatable, and all must be found
    #[cfg_attr(feature = "cli", arg(long, value_name = "ID"))]
    pub motif: Vec<String>,
    /// Keep those in which this motif is not found; repeatable
    #[cfg_attr(feature = "cli", arg(long, value_name = "ID"))]
    pub without: Vec<String>,
    /// Keep those of which this Rhai expression is true, such as 'men <= 7 && has("model-mate")'
    #[cfg_attr(feature = "cli", arg(long = "where", value_name = "EXPRESSION"))]
    #[serde(rename = "where")]
    pub condition: Option<String>,
    /// Keep those that were carried out in their games
    #[cfg_attr(feature = "cli", arg(long))]
    pub played: bool,
    /// Keep those that were mated, resigned, slower, unplayed, spoiled, missed or played;
    /// repeatable
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORD", value_delimiter = ',', value_parser = values::parse_game_outcome))]
    #[serde(deserialize_with = "values::game_outcomes")]
    pub outcome: Vec<GameOutcome>,
    /// Keep those that this player had; repeatable
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub player: Vec<String>,
    /// Keep those that have one key
    #[cfg_attr(feature = "cli", arg(long))]
    pub one_key: bool,
    /// Keep at most K with the same idea
    #[cfg_attr(feature = "cli", arg(long, value_name = "K"))]
    pub variety: Option<usize>,
}

impl Filters {
    pub(crate) fn validate(&self) -> Result<(), OptionError> {
        if self.min_score.is_some_and(|score| !score.is_finite()) {
            return Err(OptionError::invalid("min_score", "it must be a number"));
        }
        OptionError::check_not_zero("variety", self.variety)
    }

    pub(crate) fn shortlist(&self) -> Shortlist {
        Shortlist {
            top: self.top,
            variety: self.variety,
        }
    }

    /// Compiles the expression `where`, if there is one.
    pub(crate) fn compile_condition(
        &self,
        profile: &Arc<Profile>,
    ) -> Result<Option<Arc<AnswerCondition>>, Error> {
        let compile = |text: &String| AnswerCondition::new(text, profile).map(Arc::new);
        self.condition.as_ref().map(compile).transpose()
    }

    /// Whether an answer has a score and passes every filter but `where`, `top` and `variety`.
    pub(crate) fn admits(&self, answer: &Answer) -> bool {
        let (Some(evaluation), Some(position)) = (&answer.evaluation, answer.position()) else {
            return false;
        };
        let game = answer.origin.game.as_ref();
        let is_found = |id: &String| evaluation.motifs.iter().any(|motif| motif.id == *id);
        // A single proof says nothing about other keys, and neither does unproved play.
        let has_one_key = answer.solution.keys.len() == 1
            && answer.solution.proof.is_none()
            && answer.status != Status::Unproved;
        self.min_score.is_none_or(|min| evaluation.score >= min)
            && self.motif.iter().all(is_found)
            && !self.without.iter().any(is_found)
            && (!self.one_key || has_one_key)
            && (!self.played || game.is_some_and(|game| game.played))
            && self.admits_outcome(game.and_then(|game| game.outcome))
            && self.admits_player(&answer.origin.record.fields, position.turn())
    }

    pub(crate) fn admits_outcome(&self, outcome: Option<GameOutcome>) -> bool {
        self.outcome.is_empty() || outcome.is_some_and(|outcome| self.outcome.contains(&outcome))
    }

    /// Whether the player of `side` is wanted: each word of a wanted name must be a word of his.
    pub(crate) fn admits_player(&self, fields: &Fields, side: Color) -> bool {
        if self.player.is_empty() {
            return true;
        }
        let name = fields.get(text::side(side)).unwrap_or("");
        let own_words: Vec<String> = name_words(name).collect();
        let is_his = |wanted: &String| name_words(wanted).all(|word| own_words.contains(&word));
        self.player.iter().any(is_his)
    }
}

/// The motifs among `ids` that the profile does not score. An id that no motif has is an error.
pub fn unscored_motifs<'a>(ids: &'a [String], profile: &Profile) -> Result<Vec<&'a str>, Error> {
    let mut unscored = Vec::new();
    for id in ids.iter().filter(|id| profile.weights(id).is_none()) {
        profile.about(id).map_err(Error::Settings)?;
        unscored.push(id.as_str());
    }
    Ok(unscored)
}

/// The words of a person's name, in lower case and without accents, which people seldom type.
fn name_words(name: &str) -> impl Iterator<Item = String> {
    name.split(|c: char| c.is_whitespace() || ",.".contains(c))
        .filter(|word| !word.is_empty())
        .map(|word| deunicode::deunicode(word).to_lowercase())
}
