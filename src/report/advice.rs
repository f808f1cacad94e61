//! Suggestions and forerunners, as text and as JSON.

use serde_json::{Value, json};

use super::style::{FAINT, GOOD, HEADING, paint};
use crate::batch::outcome::{Forerunner, Outcome, Suggestion};
use crate::task::Letters;
use crate::task::{notation, position};
use crate::text;

pub fn text(outcome: &Outcome, letters: Letters) -> String {
    let section = |title: &str, items: Vec<String>, none: &str| match items.is_empty() {
        true => format!("{none}\n"),
        false => format!("\n{}\n{}", paint(HEADING, title), items.concat()),
    };
    let suggested = |suggestion: &Suggestion| {
        let (new, edits) = (
            &suggestion.outcome,
            text::capitalised(text::list(&suggestion.edits)),
        );
        let score = new
            .score()
            .map_or(String::new(), |score| paint(GOOD, format!("{score:7.2}")));
        let change = new
            .score()
            .zip(outcome.score())
            .map(|(new, old)| format!("{:+.2} in all", new - old));
        let effects: Vec<String> = suggestion.effects.iter().cloned().chain(change).collect();
        let (key, fen) = (
            new.name_line(new.keys.get(..1).unwrap_or(&[]), letters),
            new.fen().unwrap_or_default(),
        );
        format!(
            "{score}  {edits}.\n         Key {key}; {}.\n         {}\n",
            effects.join("; "),
            paint(FAINT, fen)
        )
    };
    let found = |found: &Forerunner| {
        let name = [found.from.id.clone(), found.from.fields.credit()]
            .into_iter()
            .filter(|part| !part.is_empty());
        let (name, fen) = (
            text::one_line(&name.collect::<Vec<_>>().join(", ")),
            position::write_fen(&found.position),
        );
        format!("  {name}: {}\n      {}\n", found.reason, paint(FAINT, fen))
    };
    let suggestions = outcome.suggestions.as_ref().map(|all| {
        section(
            "Suggestions",
            all.iter().map(suggested).collect(),
            "No better setting was found.",
        )
    });
    let forerunners = outcome.forerunners.as_ref().map(|all| {
        section(
            "Similar",
            all.iter().map(found).collect(),
            "Nothing similar was found.",
        )
    });
    suggestions.into_iter().chain(forerunners).collect()
}

pub fn suggestion(suggestion: &Suggestion) -> Value {
    let Suggestion {
        edits,
        effects,
        outcome,
    } = suggestion;
    let keys = outcome
        .position()
        .map(|start| notation::uci_line(start, &outcome.keys));
    json!({ "fen": outcome.fen(), "edits": edits, "keys": keys, "score": outcome.score(), "effects": effects })
}

pub fn forerunner(found: &Forerunner) -> Value {
    let (from, fen) = (&found.from, position::write_fen(&found.position));
    json!({ "id": from.id, "place": from.place, "fen": fen, "credit": from.fields.credit(), "edits": found.edits, "reason": found.reason })
}
