//! A record that has been cut from its stream but not parsed. Any thread or machine can parse it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::extras::{Extra, PartMark};
use super::lines::Chunk;
use super::options::ReadOptions;
use super::posed::ZeroPosition;
use super::record::{Content, Metadata, Provenance, Record, Twin};
use super::stored::Stored;
use super::twinning::DUPLEX_LABEL;
use super::warning::Warning;
use super::{
    csv, csv_rows, epd, epd_lines, json, olive, own_solution, pgn, pgn_games, popeye, problem,
    setting,
};
use crate::error::Error;

/// A record that is still text. It can be serialised, to be parsed by the same version elsewhere.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RawRecord {
    /// The name of its source.
    pub(super) file: Arc<str>,
    /// Its number in its source, from 1.
    pub(super) number: u64,
    /// Its place in the whole input, from 0.
    pub(crate) index: u64,
    /// Whether the input broke off here, or could not be read at all.
    pub(crate) breaks_off: bool,
    pub(super) chunk: Chunk,
    pub(super) shape: Shape,
    /// The lines, games or rows that krasa wrote for its further parts.
    pub(super) further_parts: Vec<(Chunk, Shape)>,
    /// The start of the text above the first record, if that was taken for the file's title.
    pub(super) title: Option<String>,
    /// Whether this is the file's first record with bytes that could not be decoded.
    pub(super) warns_of_encoding: bool,
}

/// The format of a raw record, with what its parser needs besides the record's text.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Shape {
    Epd(epd_lines::Surroundings),
    /// The cells of a row, and the columns of its table if they are known.
    Csv(Vec<String>, Option<Arc<csv_rows::Columns>>),
    Pgn(pgn_games::Game),
    Olive,
    Popeye(popeye::Language),
    Json,
}

impl Shape {
    /// The mark of a record with this text, if krasa wrote it for one of several parts.
    pub(super) fn part_mark(&self, text: &str) -> Option<PartMark> {
        match self {
            // Records are cut on one thread, so only those that may have a mark are parsed here.
            Shape::Epd(_) | Shape::Csv(..) if !text.contains(Extra::Part.name()) => None,
            Shape::Epd(_) => epd::part_mark(text),
            Shape::Csv(cells, columns) => csv::part_mark(cells, columns.as_deref()?),
            Shape::Pgn(game) => pgn::part_mark(game),
            Shape::Olive | Shape::Popeye(_) | Shape::Json => None,
        }
    }
}

impl RawRecord {
    /// Parses the record. This never fails: a record that cannot be read holds its own error.
    pub fn parse(self, options: &ReadOptions) -> Record {
        let place = format!("{}:{}", self.file, self.chunk.line);
        let mut metadata = Metadata {
            id: place.clone(),
            number: self.number,
            ..Default::default()
        };
        if let Some(title) = self.title {
            metadata.warnings.push(Warning::TakenForTitle(title));
        }
        if self.warns_of_encoding {
            metadata.warnings.push(Warning::UndecodableText);
        }
        let mut stored = None;
        let is_pgn = matches!(self.shape, Shape::Pgn(_));
        let content = match self.shape.part_mark(&self.chunk.text) {
            Some(mark) => parse_parts(
                &self.chunk,
                self.shape,
                &mark,
                self.further_parts,
                options,
                &mut metadata,
            ),
            None => parse_content(&self.chunk, self.shape, options, &mut metadata, &mut stored),
        };
        let messages = metadata.warnings.iter().map(Warning::command_line_message);
        Record {
            from: Provenance {
                id: metadata.id,
                place,
                number: self.number,
                fields: metadata.fields,
                warnings: messages.collect(),
                original: metadata.original,
            },
            content,
            stored,
            warnings: metadata.warnings,
            pgn: is_pgn.then_some(self.chunk.text),
        }
    }
}

/// Parses a problem that krasa wrote as several lines, games or rows. `mark` is that of the first.
fn parse_parts(
    chunk: &Chunk,
    shape: Shape,
    mark: &PartMark,
    further_parts: Vec<(Chunk, Shape)>,
    options: &ReadOptions,
    metadata: &mut Metadata,
) -> Result<Content, Error> {
    let found = 1 + further_parts.len();
    if found < mark.count {
        let written = mark.count;
        metadata
            .warnings
            .push(Warning::PartsMissing { found, written });
    }
    if options.adds_parts() {
        metadata.warnings.push(Warning::TwinsNotAdded);
    }
    let own_options = options.for_stored_part(&mark.change);
    let mut content = parse_content(chunk, shape, &own_options, metadata, &mut None)?;
    if let Some(board) = metadata.extras.get(Extra::ZeroPosition) {
        metadata.original.zero_position = ZeroPosition::parse(board, &mark.change);
    }
    let parse_twin = |(chunk, shape): (Chunk, Shape)| {
        let mark = shape.part_mark(&chunk.text)?;
        let options = options.for_stored_part(&mark.change);
        let mut metadata = Metadata::default();
        let content = parse_content(&chunk, shape, &options, &mut metadata, &mut None);
        Some(Twin {
            is_duplex: mark.label.ends_with(DUPLEX_LABEL),
            label: mark.label,
            change: mark.change,
            part: content.map(|content| content.first),
            warnings: metadata.warnings,
        })
    };
    content.twins = further_parts.into_iter().filter_map(parse_twin).collect();
    Ok(content)
}

/// Runs the parser for a record's format. For krasa's own JSON, `stored` gets the earlier answer.
fn parse_content(
    chunk: &Chunk,
    shape: Shape,
    options: &ReadOptions,
    metadata: &mut Metadata,
    stored: &mut Option<Box<Stored>>,
) -> Result<Content, Error> {
    if let Some(fault) = &chunk.fault {
        return Err(fault.clone().into_error());
    }
    let text = &chunk.text;
    let build = |(diagram, statement), metadata: &mut Metadata| {
        problem::build(diagram, statement, options, metadata)
    };
    let mut content = match shape {
        Shape::Epd(surroundings) => build(epd::parse(text, surroundings, metadata)?, metadata),
        Shape::Olive => build(olive::parse(text, metadata)?, metadata),
        Shape::Json if text.starts_with(setting::OPENING) => {
            build(setting::parse(text, metadata)?, metadata)
        }
        Shape::Popeye(language) => build(popeye::parse(text, language, metadata)?, metadata),
        // The other formats can hold more than a diagram with its statement, such as a game.
        Shape::Csv(cells, columns) => csv::parse(&cells, columns.as_deref(), options, metadata),
        Shape::Pgn(game) => pgn::parse(game, text, options, metadata),
        Shape::Json => {
            let answer = stored.insert(Box::new(json::parse(text, metadata)?));
            json::to_content(answer, options, metadata)
        }
    }?;
    let keys = metadata.extras.own_keys();
    let line = metadata.extras.get(Extra::OwnLine);
    own_solution::restore(&mut content.first, keys, line, &mut metadata.warnings);
    Ok(content)
}
