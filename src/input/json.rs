//! Parses krasa's own JSON Lines, so that the output of one run can be the input of another.

use std::sync::Arc;

use shakmaty::Chess;

use super::options::ReadOptions;
use super::posed::ZeroPosition;
use super::record::{Content, Metadata, Twin};
use super::statement::{SolutionCount, Statement};
use super::stored::{Stored, StoredPlay, StoredVariation};
use super::twinning::DUPLEX_LABEL;
use super::warning::Warning;
use super::{own_solution, problem};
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
    metadata.original.posed = stored.posed.clone().map(Arc::new);
    if let Some((board, change)) = stored.zero_position.as_ref().zip(stored.change.as_ref()) {
        metadata.original.zero_position = ZeroPosition::parse(board, change);
    }
    Ok(stored)
}

/// The problem that a stored answer is to, with its twins.
pub fn to_content(
    stored: &Stored,
    options: &ReadOptions,
    metadata: &mut Metadata,
) -> Result<Content, Error> {
    if stored.twins.is_empty() {
        return without_twins(stored, options, metadata);
    }
    if options.adds_parts() {
        metadata.warnings.push(Warning::TwinsNotAdded);
    }
    let options_for = |part: &Stored| options.for_stored_part(part.change.as_deref().unwrap_or(""));
    let to_twin = |twin: &Stored| Twin {
        label: twin.twin.clone().unwrap_or_default(),
        change: twin.change.clone().unwrap_or_default(),
        is_duplex: twin.is_duplex(),
        part: without_twins(twin, &options_for(twin), &mut Metadata::default())
            .map(|content| content.first),
        warnings: Vec::new(),
    };
    Ok(Content {
        twins: stored.twins.iter().map(to_twin).collect(),
        ..without_twins(stored, &options_for(stored), metadata)?
    })
}

/// The problem of one stored position.
fn without_twins(
    stored: &Stored,
    options: &ReadOptions,
    metadata: &mut Metadata,
) -> Result<Content, Error> {
    let cause = || {
        stored
            .message
            .clone()
            .unwrap_or("the record has no `fen`".into())
    };
    if stored.status == Status::Skipped {
        return Err(Error::Unsupported(cause()));
    }
    // Its moves were not all stored, and an engine's line must not pass for the author's.
    let has_failed = matches!(stored.status, Status::Error | Status::Unknown);
    if has_failed && stored.fen.is_some() && options.subject != Subject::Problems {
        let cause = format!("an earlier run left it unscored: {}", cause());
        return Err(Error::Input(cause));
    }
    let fen = stored.fen.as_ref().ok_or_else(|| Error::Input(cause()))?;
    let stipulation = match (stored.mate, &stored.stipulation) {
        _ if options.stipulation.is_some() => None,
        (Some(moves), _) => Some(Stipulation::mate(moves)?),
        (None, Some(written)) => Some(written.parse()?),
        (None, None) => None,
    };
    let main_line = stored.beauty.as_ref().map(|beauty| &beauty.main_line);
    // The author's keys that fail are kept, so that a new run finds the same fault.
    let wrong_keys: Vec<&str> = stored.wrong_keys.keys().map(String::as_str).collect();
    let statement = Statement {
        stipulation,
        solutions: stored.solution_count(),
        set_play: stored.wants_set_play(),
        line: main_line.or(stored.pv.as_ref()).map(|line| line.join(" ")),
        keys: Some(wrong_keys.join(" ")),
        ..Statement::default()
    };
    let mut content = problem::build(Diagram::parse(fen)?, statement, options, metadata)?;
    let part = &mut content.first;
    let own_keys = stored.own_keys.as_ref().map(|keys| keys.join(" "));
    let own_line = stored.own_line.as_ref().map(|line| line.join(" "));
    own_solution::restore(
        part,
        own_keys.as_deref(),
        own_line.as_deref(),
        &mut metadata.warnings,
    );
    let play = stored.play.as_ref();
    if let Some(play) = play.and_then(|play| play.restore(&part.position, stored.status)) {
        part.last_capture = play.last_capture;
        part.set_written(play.as_written());
    }
    Ok(content)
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
    /// The intended number of solutions, unless it is the usual one.
    pub fn solution_count(&self) -> Option<SolutionCount> {
        let any = self.any_count.then_some(SolutionCount::Any);
        self.intended.map(SolutionCount::Exactly).or(any)
    }

    pub fn wants_set_play(&self) -> bool {
        self.asks_set_play || self.set_play.is_some()
    }

    /// Whether this is the second part of a duplex. In files that lack the field `duplex`, only the
    /// label of the twin shows it.
    pub fn is_duplex(&self) -> bool {
        let label = self.twin.as_deref().unwrap_or("");
        self.duplex || label.ends_with(DUPLEX_LABEL)
    }
}
