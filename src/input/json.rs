//! krasa's own JSON Lines.

use super::reading::ReadOptions;
use super::record::{Content, Metadata, Part, Twin};
use super::statement::Terms;
use super::stored::Stored;
use super::warning::Warning;
use crate::error::Error;
use crate::status::Status;
use crate::task::Diagram;
use crate::task::Stipulation;

pub fn parse(line: &str, from: &mut Metadata) -> Result<Stored, Error> {
    let stored: Stored = serde_json::from_str(line)
        .map_err(|error| Error::Input(format!("this is not krasa's JSON: {error}")))?;
    if !stored.id.is_empty() {
        from.id.clone_from(&stored.id);
    }
    from.fields = stored.meta.clone();
    Ok(stored)
}

pub fn content(
    stored: &Stored,
    reading: &ReadOptions,
    warnings: &mut Vec<Warning>,
) -> Result<Content, Error> {
    let twin = |twin: &Stored| Twin {
        label: twin.twin.clone().unwrap_or_default(),
        change: twin.change.clone().unwrap_or_default(),
        is_duplex: twin.is_duplex(),
        part: part(twin, None, &mut Vec::new()),
    };
    let first = part(stored, reading.stipulation, warnings)?;
    Ok(Content {
        twins: stored.twins.iter().map(twin).collect(),
        ..Content::problem(first)
    })
}

fn part(
    stored: &Stored,
    asked: Option<Stipulation>,
    warnings: &mut Vec<Warning>,
) -> Result<Part, Error> {
    let Some(fen) = stored
        .fen
        .as_ref()
        .filter(|_| stored.status != Status::Skipped)
    else {
        let cause = stored
            .message
            .clone()
            .unwrap_or("the record has no `fen`".into());
        let was_skipped = stored.status == Status::Skipped;
        return Err(if was_skipped {
            Error::Unsupported(cause)
        } else {
            Error::Input(cause)
        });
    };
    let named = || stored.stipulation.as_deref().map(str::parse);
    let own = stored.mate.map(Stipulation::mate).or_else(named);
    let line = stored
        .beauty
        .as_ref()
        .map(|beauty| &beauty.main_line)
        .or(stored.pv.as_ref());
    let wrong_keys = stored
        .wrong_keys
        .keys()
        .map(String::as_str)
        .collect::<Vec<_>>();
    let terms = Terms {
        stipulation: asked.map(Ok).or(own).transpose()?,
        solutions: stored.intended,
        set_play: stored.set_play.is_some(),
        line: line.map(|line| line.join(" ")),
        keys: Some(wrong_keys.join(" ")),
        ..Terms::default()
    };
    Ok(terms
        .realise(Diagram::read(fen)?, &ReadOptions::default(), warnings)?
        .first)
}
