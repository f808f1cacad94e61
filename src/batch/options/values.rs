//! Reads the values of options that are written as text, for `#[serde(deserialize_with)]` and clap.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use shakmaty::{Bitboard, Square};

use crate::status::GameOutcome;
use crate::text;

/// A value in the form that its `FromStr` takes.
pub fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(from: D) -> Result<T, D::Error> {
    String::deserialize(from)?.parse().map_err(Error::custom)
}

/// Like [`parsed`], for an option that may be left out.
pub fn parsed_option<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    let text = Option::<String>::deserialize(from)?;
    text.map(|text| text.parse().map_err(Error::custom))
        .transpose()
}

/// A list of words. Each of its items may hold several, with commas between.
pub fn words<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let items = Vec::<String>::deserialize(from)?;
    let words = items.iter().flat_map(|item| item.split(','));
    Ok(words.map(str::to_owned).collect())
}

/// Like [`words`], but `true` is an empty list, which stands for all.
pub fn words_or_all<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Vec<String>>, D::Error> {
    let items = match Value::deserialize(from)? {
        Value::Null | Value::Bool(false) => return Ok(None),
        Value::Bool(true) => return Ok(Some(Vec::new())),
        Value::Array(items) => items,
        item => vec![item],
    };
    let as_text = |item: Value| match item {
        Value::Number(number) => Value::String(number.to_string()),
        other => other,
    };
    let list = Value::Array(items.into_iter().map(as_text).collect());
    words(list).map(Some).map_err(Error::custom)
}

/// A list of outcomes, by their names.
pub fn game_outcomes<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<GameOutcome>, D::Error> {
    let names = words(from)?;
    let outcomes = names.iter().map(|name| parse_game_outcome(name));
    outcomes.collect::<Result<_, _>>().map_err(Error::custom)
}

pub fn parse_game_outcome(name: &str) -> Result<GameOutcome, String> {
    let all = GameOutcome::ALL.iter().copied();
    all.clone()
        .find(|outcome| outcome.name() == name)
        .ok_or_else(|| {
            format!(
                "the outcomes are {}",
                text::list(all.map(GameOutcome::name))
            )
        })
}

/// Parses squares such as `a1,b6`. The commas, or spaces in their place, may be left out.
pub fn parse_squares(text: &str) -> Result<Bitboard, &'static str> {
    let letters: Vec<u8> = text.bytes().filter(|byte| !b", ".contains(byte)).collect();
    letters
        .chunks(2)
        .map(|name| Square::from_ascii(name).map_err(|_| "write squares as in a1,b6"))
        .collect()
}

/// A list of sets of squares, each as [`parse_squares`] takes it.
pub fn square_sets<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Bitboard>, D::Error> {
    let items = Vec::<String>::deserialize(from)?;
    let sets = items.iter().map(|item| parse_squares(item));
    sets.collect::<Result<_, _>>().map_err(Error::custom)
}
