//! Files in, records out: one reader a format.

mod csv;
mod epd;
mod format;
mod json;
mod lines;
mod olive;
mod pgn;
mod pgn_frame;
pub(crate) mod source;

pub use format::Format;
use shakmaty::{Chess, Move};
pub use source::{Options, Source, Unparsed};

use crate::entry::{Entry, Meta, Status};

/// One item of an input: a problem, a game, or the reason why it is neither.
pub struct Record {
    /// Its own name.
    pub id: Option<String>,
    /// Its file and line.
    pub place: String,
    /// Its number in its file, from 1.
    pub number: u64,
    pub meta: Meta,
    pub warnings: Vec<String>,
    pub content: Result<Play, Refusal>,
    /// The answer that an earlier run wrote for it.
    pub answered: Option<Box<Entry>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Problem,
    Game,
    /// A few moves from a set-up position.
    Either,
}

pub struct Play {
    pub kind: Kind,
    pub position: Chess,
    /// The game, or the problem's own solution.
    pub moves: Vec<Move>,
    /// The stipulation.
    pub mate: Option<u32>,
}

pub struct Refusal {
    pub status: Status,
    pub cause: String,
}

impl Refusal {
    fn error(cause: impl Into<String>) -> Refusal {
        Refusal { status: Status::Error, cause: cause.into() }
    }

    pub fn skipped(cause: impl Into<String>) -> Refusal {
        Refusal { status: Status::Skipped, cause: cause.into() }
    }
}

impl From<crate::Error> for Refusal {
    fn from(error: crate::Error) -> Refusal {
        Refusal::error(error.to_string())
    }
}

impl Record {
    fn new(place: String, number: u64) -> Record {
        let (meta, warnings, content) =
            (Meta::new(), Vec::new(), Err(Refusal::error("it is empty")));
        Record { id: None, place, number, meta, warnings, content, answered: None }
    }

    /// The position and main line of an earlier answer, to be solved again.
    pub fn from_entry(entry: Entry) -> Record {
        let mut record = Record::new(entry.id.clone(), 0);
        record.content = json::adopt(entry, &mut record);
        record
    }

    /// A record's own solution. One that cannot be played is left out, with a warning.
    fn own_line(&mut self, position: &Chess, text: &str) -> Vec<Move> {
        crate::parse_line(position, text).unwrap_or_else(|error| {
            self.warnings.push(format!("its own solution is left out: {error}"));
            Vec::new()
        })
    }
}

/// The length of a directmate stipulation: `#3`, `3#`, `3`, `3.0` or `mate in 3`. Others are skipped.
fn mate_length(stipulation: &str) -> Result<u32, Refusal> {
    let (quoted, lower) = (crate::text::excerpt(stipulation), stipulation.trim().to_lowercase());
    let words =
        lower.trim_start_matches("mate in").trim_end_matches("moves").trim_end_matches("move");
    let number = words.trim_matches(['#', '*', ' ']).trim_end_matches(".0");
    match number.parse::<i64>() {
        Ok(..0) => Err(Refusal::skipped(format!("the side to move is the one mated ({quoted})"))),
        Ok(moves) => Ok(u32::try_from(moves).unwrap_or(u32::MAX)),
        Err(_) if quoted.is_empty() => {
            Err(Refusal::error("the stipulation is empty; in YAML, `#2` needs quotes"))
        }
        Err(_) => Err(Refusal::skipped(format!("`{quoted}` is not a directmate stipulation"))),
    }
}
