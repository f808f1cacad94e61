//! Fits weights to the user's choices, in a form that later requests can bring back.

use std::io::Write;

use serde_json::json;

use crate::command::{Context, Fit, Tally, TrainingSet};
use crate::error::Error;
use crate::input::Input;
use crate::text;

/// Learns from rated records, and writes the result as JSON. Its `set` has the changes that make the
/// new weights of the starting ones, since a request cannot bring a file.
pub fn write(
    fit: &Fit,
    examples: &Input,
    out: &mut dyn Write,
    context: &Context,
) -> Result<Tally, Error> {
    let report = fit.run(&TrainingSet::Labelled(examples.clone()), context)?;
    let fitted = report.result?;
    let terms = fitted.profile.terms();
    let mut changes: Vec<String> = terms
        .map(|term| format!("{}={}", term.name(), term.weight()))
        .collect();
    changes.push(format!("scoring.floor={}", fitted.profile.floor));
    let lessons = fitted.lessons.iter();
    let lessons = lessons.map(|lesson| json!({ "title": lesson.title, "liked": lesson.is_liked }));
    let taste = json!({
        "set": changes,
        "toml": fitted.profile.to_toml(),
        "lessons": lessons.collect::<Vec<_>>(),
        "agreement": fitted.auc,
        "startingAgreement": fitted.starting_auc,
    });
    out.write_all(text::to_json(&taste).as_bytes())?;
    Ok(report.tally)
}
