//! A record that has been cut from its stream but not parsed. Any thread or machine can parse it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::lines::Chunk;
use super::options::ReadOptions;
use super::record::{Content, Metadata, Provenance, Record};
use super::stored::Stored;
use super::warning::Warning;
use super::{csv, csv_rows, epd, epd_lines, json, olive, pgn, pgn_games, popeye, problem};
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
        let content = match self.chunk.fault {
            Some(fault) => Err(fault.into_error()),
            None => parse_content(
                &self.chunk.text,
                self.shape,
                options,
                &mut metadata,
                &mut stored,
            ),
        };
        let messages = metadata.warnings.iter().map(Warning::command_line_message);
        Record {
            from: Provenance {
                id: metadata.id,
                place,
                number: self.number,
                fields: metadata.fields,
                warnings: messages.collect(),
            },
            content,
            stored,
            warnings: metadata.warnings,
            pgn: is_pgn.then_some(self.chunk.text),
        }
    }
}

/// Runs the parser for a record's format. For krasa's own JSON, `stored` gets the earlier answer.
fn parse_content(
    text: &str,
    shape: Shape,
    options: &ReadOptions,
    metadata: &mut Metadata,
    stored: &mut Option<Box<Stored>>,
) -> Result<Content, Error> {
    let (diagram, statement) = match shape {
        Shape::Epd(surroundings) => epd::parse(text, surroundings, metadata)?,
        Shape::Olive => olive::parse(text, metadata)?,
        Shape::Popeye(language) => popeye::parse(text, language, metadata)?,
        // The other formats can hold more than a diagram with its statement, such as a game.
        Shape::Csv(cells, columns) => {
            return csv::parse(&cells, columns.as_deref(), options, metadata);
        }
        Shape::Pgn(game) => return pgn::parse(game, text, options, metadata),
        Shape::Json => {
            let answer = stored.insert(Box::new(json::parse(text, metadata)?));
            return json::to_content(answer, options, &mut metadata.warnings);
        }
    };
    problem::build(diagram, statement, options, &mut metadata.warnings)
}
