//! Parses krasa's own JSON Lines, so that the output of one run can be the input of another.

use super::options::ReadOptions;
use super::problem;
use super::record::{Content, Metadata, Part, Twin};
use super::statement::Statement;
use super::stored::Stored;
use super::twinning::DUPLEX_LABEL;
use super::warning::Warning;
use crate::error::Error;
use crate::status::Status;
use crate::task::{Diagram, Stipulation};

/// Parses one line into the answer that it stores. Its id and fields go into `metadata`.
pub fn parse(line: &str, metadata: &mut Metadata) -> Result<Stored, Error> {
    let stored: Stored = serde_json::from_str(line)
        .map_err(|error| Error::Input(format!("this is not krasa's JSON: {error}")))?;
    if !stored.id.is_empty() {
        metadata.id.clone_from(&stored.id);
    }
    metadata.fields = stored.meta.clone();
    Ok(stored)
}

/// The problem that a stored answer is to, with its twins.
pub fn to_content(
    stored: &Stored,
    options: &ReadOptions,
    warnings: &mut Vec<Warning>,
) -> Result<Content, Error> {
    let first = to_part(stored, options.stipulation, warnings)?;
    let to_twin = |twin: &Stored| Twin {
        label: twin.twin.clone().unwrap_or_default(),
        change: twin.change.clone().unwrap_or_default(),
        is_duplex: twin.is_duplex(),
        part: to_part(twin, None, &mut Vec::new()),
    };
    Ok(Content {
        twins: stored.twins.iter().map(to_twin).collect(),
        ..Content::problem(first)
    })
}

/// One stored position as a part. A `requested` stipulation replaces the stored one.
fn to_part(
    stored: &Stored,
    requested: Option<Stipulation>,
    warnings: &mut Vec<Warning>,
) -> Result<Part, Error> {
    let cause = || {
        stored
            .message
            .clone()
            .unwrap_or("the record has no `fen`".into())
    };
    if stored.status == Status::Skipped {
        return Err(Error::Unsupported(cause()));
    }
    let fen = stored.fen.as_ref().ok_or_else(|| Error::Input(cause()))?;
    let stipulation = match (requested, stored.mate, &stored.stipulation) {
        (Some(requested), ..) => Some(requested),
        (None, Some(moves), _) => Some(Stipulation::mate(moves)?),
        (None, None, Some(written)) => Some(written.parse()?),
        (None, None, None) => None,
    };
    let main_line = stored.beauty.as_ref().map(|beauty| &beauty.main_line);
    // The author's keys that fail are kept, so that a new run finds the same fault.
    let wrong_keys: Vec<&str> = stored.wrong_keys.keys().map(String::as_str).collect();
    let statement = Statement {
        stipulation,
        solutions: stored.intended,
        set_play: stored.set_play.is_some(),
        line: main_line.or(stored.pv.as_ref()).map(|line| line.join(" ")),
        keys: Some(wrong_keys.join(" ")),
        ..Statement::default()
    };
    let content = problem::build(
        Diagram::parse(fen)?,
        statement,
        &ReadOptions::default(),
        warnings,
    )?;
    Ok(content.first)
}

impl Stored {
    /// Whether this is the second part of a duplex. In files that lack the field `duplex`, only the
    /// label of the twin shows it.
    pub fn is_duplex(&self) -> bool {
        let label = self.twin.as_deref().unwrap_or("");
        self.duplex || label.ends_with(DUPLEX_LABEL)
    }
}
