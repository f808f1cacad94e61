//! Suggestions and forerunners, as text and as JSON.

use serde_json::{Value, json};

use super::style::{FAINT, GOOD, HEADING, paint};
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::{BetterSetting, Entry, Forerunner};
use crate::compose::{Placement, transformation_text};
use crate::task::{Letters, notation, position};
use crate::text;

/// The suggestions and the forerunners of an entry, if they were asked for.
pub fn text(entry: &Entry, letters: Letters) -> String {
    let mut text = String::new();
    if let Some(suggestions) = &entry.suggestions {
        let describe = |suggestion| suggestion_text(suggestion, entry, letters);
        let body = suggestions.iter().map(describe).collect();
        text += &section("Suggestions", body, "No better setting was found.");
    }
    if let Some(forerunners) = &entry.forerunners {
        let body = forerunners.iter().map(forerunner_text).collect();
        text += &section("Similar", body, "Nothing similar was found.");
    }
    text
}

/// A title with its body, or the sentence `if_empty` where there is no body.
fn section(title: &str, body: String, if_empty: &str) -> String {
    if body.is_empty() {
        format!("{if_empty}\n")
    } else {
        format!("\n{}\n{body}", paint(HEADING, title))
    }
}

/// Three lines for the terminal: the score and edits, the key and effects, and the FEN.
fn suggestion_text(suggestion: &BetterSetting, original: &Entry, letters: Letters) -> String {
    let new_score = mean_score(suggestion.parts());
    let score = new_score.map_or(String::new(), |score| paint(GOOD, format!("{score:7.2}")));
    let edits = text::capitalised(match &suggestion.edits[..] {
        // The later edits name the squares of the board as it is after the first.
        [first, rest @ ..] if suggestion.is_transformed && !rest.is_empty() => {
            format!("{first}, and then {}", text::list(rest))
        }
        edits => text::list(edits),
    });
    let mut keys = Vec::new();
    for part in suggestion.parts() {
        keys.extend(
            part.solution
                .keys
                .chunks(1)
                .map(|key| part.format_line(key, letters)),
        );
    }
    let noun = if keys.len() > 1 { "Keys" } else { "Key" };
    let keys = text::list(keys);
    let mut effects = suggestion.effects.clone();
    if let (Some(new), Some(old)) = (new_score, mean_score(original.parts())) {
        effects.push(format!("{:+.2} in all", new - old));
    }
    let effects = effects.join("; ");
    let fen = paint(FAINT, suggestion.answer.fen().unwrap_or_default());
    format!("{score}  {edits}.\n         {noun} {keys}; {effects}.\n         {fen}\n")
}

/// The mean score of the parts of a problem, if each has one.
fn mean_score<'a>(parts: impl Iterator<Item = &'a Answer>) -> Option<f64> {
    let scores: Vec<f64> = parts.map(Answer::score).collect::<Option<_>>()?;
    Some(scores.iter().sum::<f64>() / scores.len() as f64)
}

fn forerunner_text(forerunner: &Forerunner) -> String {
    let mut names = vec![forerunner.from.id.clone(), forerunner.from.fields.credit()];
    names.retain(|name| !name.is_empty());
    let name = text::one_line(&names.join(", "));
    let fen = paint(FAINT, position::write_fen(&forerunner.position));
    format!("  {name}: {}\n      {fen}\n", forerunner.reason)
}

/// One item of the JSON field `suggestions`.
pub fn suggestion_json(suggestion: &BetterSetting) -> Value {
    let keys = |answer: &Answer| {
        let start = answer.position();
        start.map(|start| notation::uci_line(start, &answer.solution.keys))
    };
    let twin_json = |twin: &Answer| {
        let name = twin.origin.twin.clone().unwrap_or_default();
        json!({
            "twin": name.label,
            "change": name.change,
            "duplex": name.is_duplex,
            "fen": twin.fen(),
            "keys": keys(twin),
            "score": twin.score(),
        })
    };
    let mut fields = json!({
        "fen": suggestion.answer.fen(),
        "edits": suggestion.edits,
        "keys": keys(&suggestion.answer),
        "score": mean_score(suggestion.parts()),
        "effects": suggestion.effects,
        "transformed": suggestion.is_transformed,
    });
    if !suggestion.twins.is_empty() {
        fields["twins"] = suggestion.twins.iter().map(twin_json).collect();
    }
    fields
}

pub fn forerunner_json(forerunner: &Forerunner) -> Value {
    json!({
        "id": forerunner.from.id,
        "place": forerunner.from.place,
        "fen": position::write_fen(&forerunner.position),
        "credit": forerunner.from.fields.credit(),
        "edits": forerunner.edits,
        "reason": forerunner.reason,
    })
}

/// Where and in what way a diagram holds a pattern.
pub fn placement_text(entry: &Entry) -> String {
    let Some(placement) = &entry.placement else {
        return String::new();
    };
    let way = transformation_text(placement.is_mirrored, placement.is_shifted);
    let squares = text::list(&placement.squares);
    format!("The pattern stands on {squares}{way}.\n")
}

/// The JSON field `pattern`.
pub fn placement_json(placement: &Placement) -> Value {
    json!({
        "squares": placement.squares.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "mirrored": placement.is_mirrored,
        "shifted": placement.is_shifted,
    })
}
