//! The formats, and the choices that shape them.

use std::str::FromStr;

use crate::error::Error;
use crate::task::Letters;

/// A format that krasa writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Reports, or a table with a row for each outcome.
    #[default]
    Text,
    /// JSON Lines.
    Json,
    /// A table with a column for each motif.
    Csv,
    /// One position a line.
    Epd,
    /// Games with variations and comments.
    Pgn,
    /// One page that needs nothing else.
    Html,
    /// A sheet of diagrams.
    Svg,
    /// A document for the `diagram` package.
    Latex,
}

impl FromStr for Format {
    type Err = Error;

    /// By its name, or a file's extension.
    fn from_str(name: &str) -> Result<Format, Error> {
        Ok(match &*name.to_lowercase() {
            "text" | "txt" => Format::Text,
            "json" | "jsonl" | "ndjson" => Format::Json,
            "csv" => Format::Csv,
            "epd" => Format::Epd,
            "pgn" => Format::Pgn,
            "html" | "htm" => Format::Html,
            "svg" => Format::Svg,
            "latex" | "tex" => Format::Latex,
            _ => Err(Error::Settings(
                "it must be text, json, csv, epd, pgn, html, svg or latex".into(),
            ))?,
        })
    }
}

impl Format {
    /// How many outcomes fit, for the formats that make one page of them.
    pub(crate) fn capacity(self) -> Option<usize> {
        match self {
            Format::Html => Some(1000),
            Format::Svg => Some(100),
            _ => None,
        }
    }
}

/// How outcomes are written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Writer {
    /// The format.
    pub format: Format,
    /// The letters for the men in solutions that people read.
    pub letters: Letters,
    /// Whether text carries a terminal's colours.
    pub styled: bool,
    /// Whether a byte-order mark comes first, as Excel needs.
    pub bom: bool,
    /// The record's own fields that get a column each in CSV. An empty list means all.
    pub fields: Option<Vec<String>>,
    /// Whether CSV and JSON give the amount of each term.
    pub amounts: bool,
    /// Whether an HTML page gives nothing away until it is asked to.
    pub puzzle: bool,
    /// Whether HTML is just the JSON that the page's script shows. Its layout may change.
    pub bare: bool,
}

impl Writer {
    /// A writer with the usual choices.
    pub fn new(format: Format) -> Writer {
        Writer {
            format,
            ..Writer::default()
        }
    }
}
