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
        let describe = |suggestion| suggestion_text(suggestion, &entry.answer, letters);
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
fn suggestion_text(suggestion: &BetterSetting, original: &Answer, letters: Letters) -> String {
    let better = &suggestion.answer;
    let score = better
        .score()
        .map_or(String::new(), |score| paint(GOOD, format!("{score:7.2}")));
    let edits = text::capitalised(text::list(&suggestion.edits));
    let key = better.format_line(better.solution.keys.get(..1).unwrap_or(&[]), letters);
    let mut effects = suggestion.effects.clone();
    if let (Some(new), Some(old)) = (better.score(), original.score()) {
        effects.push(format!("{:+.2} in all", new - old));
    }
    let effects = effects.join("; ");
    let fen = paint(FAINT, better.fen().unwrap_or_default());
    format!("{score}  {edits}.\n         Key {key}; {effects}.\n         {fen}\n")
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
    let answer = &suggestion.answer;
    let keys = answer
        .position()
        .map(|start| notation::uci_line(start, &answer.solution.keys));
    json!({
        "fen": answer.fen(),
        "edits": suggestion.edits,
        "keys": keys,
        "score": answer.score(),
        "effects": suggestion.effects,
        "transformed": suggestion.is_transformed,
    })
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
