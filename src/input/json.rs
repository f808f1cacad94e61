//! Parses krasa's own JSON Lines, so that the output of one run can be the input of another.

use shakmaty::Chess;

use super::options::ReadOptions;
use super::problem;
use super::record::{Content, Metadata, Part, Twin};
use super::statement::Statement;
use super::stored::{Stored, StoredPlay, StoredVariation};
use super::twinning::DUPLEX_LABEL;
use super::warning::Warning;
use crate::error::Error;
use crate::play::{EngineInfo, Evidence, Play, Score, Variation};
use crate::scoring::Subject;
use crate::status::Status;
use crate::task::{Diagram, MAX_LINE_PLIES, Stipulation, notation};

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
    let first = to_part(stored, options.stipulation, options, warnings)?;
    let to_twin = |twin: &Stored| Twin {
        label: twin.twin.clone().unwrap_or_default(),
        change: twin.change.clone().unwrap_or_default(),
        is_duplex: twin.is_duplex(),
        part: to_part(twin, None, options, &mut Vec::new()),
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
    options: &ReadOptions,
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
    // Its moves were not stored, and an engine's line must not pass for the author's.
    let has_failed = matches!(stored.status, Status::Error | Status::Unknown);
    if has_failed && stored.fen.is_some() && options.subject != Subject::Problems {
        let cause = format!("an earlier run left it unscored: {}", cause());
        return Err(Error::Input(cause));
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
    let options = ReadOptions {
        subject: options.subject,
        ..ReadOptions::default()
    };
    let mut part = problem::build(Diagram::parse(fen)?, statement, &options, warnings)?.first;
    let play = stored.play.as_ref();
    if let Some(play) = play.and_then(|play| play.restore(&part.position, stored.status)) {
        part.last_capture = play.last_capture;
        part.set_written(play.as_written());
    }
    Ok(part)
}

impl StoredPlay {
    /// The play from `start` of an answer with this status. It is `None` if a move is not legal, or
    /// a line is empty or too long.
    pub fn restore(&self, start: &Chess, status: Status) -> Option<Play> {
        let parse_line = |words: &[String]| {
            let line = notation::parse_uci_line(start, words.iter().map(String::as_str))?;
            (1..=2 * MAX_LINE_PLIES)
                .contains(&line.len())
                .then_some(line)
        };
        let restore_variation = |stored: &StoredVariation| {
            Some(Variation {
                kind: stored.kind,
                moves: parse_line(&stored.moves)?,
                branch: stored
                    .ply
                    .checked_sub(1)
                    .filter(|&branch| branch < stored.moves.len())?,
                score: stored.assessment.as_deref().and_then(Score::parse),
                is_proved: stored.proved,
            })
        };
        let evidence = match self.engine.clone().zip(self.engine_nodes) {
            Some((name, nodes)) => Evidence::Engine(EngineInfo { name, nodes }),
            None if status == Status::Unproved => Evidence::Line,
            None => Evidence::Proof,
        };
        Some(Play {
            main_line: parse_line(&self.line)?,
            variations: self
                .variations
                .iter()
                .map(restore_variation)
                .collect::<Option<_>>()?,
            evidence,
            score: self.assessment.as_deref().and_then(Score::parse),
            last_capture: self
                .last_capture
                .as_ref()
                .and_then(|square| square.parse().ok()),
        })
    }
}

impl Stored {
    /// Whether this is the second part of a duplex. In files that lack the field `duplex`, only the
    /// label of the twin shows it.
    pub fn is_duplex(&self) -> bool {
        let label = self.twin.as_deref().unwrap_or("");
        self.duplex || label.ends_with(DUPLEX_LABEL)
    }
}
