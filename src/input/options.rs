//! The user's options for reading an input: its format, its encoding, and what to solve.

use std::str::FromStr;

use encoding_rs::Encoding;

use crate::error::Error;
use crate::scoring::Subject;
use crate::task::Letters;
use crate::task::Stipulation;

/// A format that krasa reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// EPD, or one position a line.
    Epd,
    /// Problems with a FEN tag, or whole games.
    Pgn,
    /// Lichess puzzles, or any table with a FEN column.
    Csv,
    /// Olive and YACPDB YAML.
    Olive,
    /// Popeye's input language.
    Popeye,
    /// krasa's own JSON Lines.
    Json,
}

impl FromStr for InputFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<InputFormat, Error> {
        Ok(match &*name.to_lowercase() {
            "epd" | "fen" => InputFormat::Epd,
            "pgn" => InputFormat::Pgn,
            "csv" => InputFormat::Csv,
            "olv" | "olive" | "yaml" => InputFormat::Olive,
            "popeye" | "inp" => InputFormat::Popeye,
            "json" | "jsonl" => InputFormat::Json,
            _ => {
                return Err(Error::Settings(
                    "it must be epd, pgn, csv, olv, popeye or json".into(),
                ));
            }
        })
    }
}

/// A text encoding, by a label such as `latin1` or `windows-1251`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset(pub(crate) &'static Encoding);

impl Default for Charset {
    fn default() -> Charset {
        Charset(encoding_rs::UTF_8)
    }
}

impl FromStr for Charset {
    type Err = Error;

    fn from_str(label: &str) -> Result<Charset, Error> {
        let look_up = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
        let unknown = || Error::Settings("not a known encoding; try latin1 or windows-1251".into());
        // The standard label is `latin1`, but people also write `latin-1`.
        let encoding = look_up(label).or(look_up(&label.replace('-', "")));
        encoding.map(Charset).ok_or_else(unknown)
    }
}

/// What the user says about an input, where the input itself does not.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format of the input. `None` recognises it from the first lines.
    pub format: Option<InputFormat>,
    /// The encoding of input that has no byte-order mark.
    pub encoding: Charset,
    /// The letters for the pieces in moves. `None` takes English, German and figurines.
    pub letters: Option<Letters>,
    /// Replaces each record's own stipulation.
    pub stipulation: Option<Stipulation>,
    /// Twins to add to each record, in Popeye's words: `move a1 a2`.
    pub twins: Vec<String>,
    /// Also solves each record with the sides' parts exchanged.
    pub duplex: bool,
    /// Replaces each record's intended number of solutions.
    pub solutions: Option<u32>,
    /// What is read besides problems. A record of any other kind is unsupported.
    pub(crate) subject: Subject,
}

impl ReadOptions {
    /// Whether they add parts to a record.
    pub(super) fn adds_parts(&self) -> bool {
        self.duplex || !self.twins.is_empty()
    }

    /// The options for one of several parts that krasa has stored, which this `change` makes of the
    /// diagram. A twin keeps a stipulation of its own.
    pub(super) fn for_stored_part(&self, change: &str) -> ReadOptions {
        ReadOptions {
            stipulation: self.stipulation.filter(|_| !change.contains("stipulation")),
            twins: Vec::new(),
            duplex: false,
            ..self.clone()
        }
    }
}
