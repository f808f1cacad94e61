//! The formats, and the choices that shape them.

use std::str::FromStr;

use serde::Deserialize;

use crate::batch::options::values;
use crate::error::Error;
use crate::task::Letters;

/// A format that krasa writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Reports, or a table with a row for each entry.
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
    /// A collection of Olive's, with a YAML document for each problem.
    Olive,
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
            "olv" | "olive" => Format::Olive,
            _ => Err(Error::Settings(
                "it must be text, json, csv, epd, pgn, html, svg, latex or olv".into(),
            ))?,
        })
    }
}

impl Format {
    /// How many entries fit, for the formats that make one page of them.
    pub(crate) fn capacity(self) -> Option<usize> {
        match self {
            Format::Html => Some(1000),
            Format::Svg => Some(100),
            _ => None,
        }
    }
}

/// How entries are written. Like those of a command, its fields are options of the front ends.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Writer {
    /// The format. The command line has a flag of its own for it, whose default is a file's
    /// extension.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(deserialize_with = "values::parsed")]
    pub format: Format,
    /// The letters for men in printed solutions: english, S (for the knight), german and others
    #[cfg_attr(
        feature = "cli",
        arg(
            long,
            value_name = "LANGUAGE",
            default_value = "english",
            help_heading = "Writing"
        )
    )]
    #[serde(deserialize_with = "values::parsed")]
    pub letters: Letters,
    /// Print the solution as a problem column would: the key, the thematic variations and tries
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Writing"))]
    pub column: bool,
    /// Whether text carries a terminal's colours.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub styled: bool,
    /// Start with a byte-order mark, which Excel needs to show letters such as š
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Writing"))]
    pub bom: bool,
    /// Give each of the records' own fields a column in CSV, or with =A,B just those
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAMES", num_args = 0.., require_equals = true, value_delimiter = ',', help_heading = "Writing"))]
    #[serde(deserialize_with = "values::words_or_all")]
    pub fields: Option<Vec<String>>,
    /// Add the raw amount of each term to CSV and JSON
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Writing"))]
    pub amounts: bool,
    /// Make the HTML page a puzzle, which gives nothing away until asked
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Writing"))]
    pub puzzle: bool,
    /// Whether HTML is just the JSON that the page's script shows. Its layout may change.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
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

    /// Whether it has a column for every field of the records, which an empty `fields` asks for.
    /// Its header must then wait until all of them have been read.
    pub(crate) fn needs_all_entries(&self) -> bool {
        self.format == Format::Csv && self.fields.as_ref().is_some_and(Vec::is_empty)
    }
}
