//! One item of an input, once it has been read.

use shakmaty::{Chess, Move, Position};

use super::fields::Fields;
use super::stored::Stored;
use super::warning::Warning;
use crate::error::{Error, MAX_MATE};
use crate::task::Stipulation;
use crate::task::notation;
use crate::task::{Limits, Task};
use crate::text;

/// What stands for the file of a position that was given by itself.
pub(super) const NO_FILE: &str = "argument";

/// Stands between the id of a game and the ply in the id of a position from that game.
const PLY_SEPARATOR: &str = " ply ";

/// Where a record comes from, and what it says of itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Provenance {
    /// Its own name, else its place.
    pub id: String,
    /// Its file and line.
    pub place: String,
    /// Its number in its file, from 1.
    pub number: u64,
    /// Its tags, columns or opcodes.
    pub fields: Fields,
    /// What was mended or left out, as text. [`Record::warnings`] has the same as values.
    pub warnings: Vec<String>,
}

impl Provenance {
    /// The id as it may be shown to others. A position that was given by itself has none.
    pub fn title(&self) -> Option<&str> {
        let is_bare = self
            .id
            .split_once(':')
            .is_some_and(|(file, _)| file == NO_FILE);
        (!is_bare && !self.id.is_empty()).then(|| text::without_folders(&self.id))
    }

    /// The id of the position at this ply of the game: `games.pgn:12 ply 40`.
    #[allow(dead_code)]
    pub(crate) fn id_at_ply(&self, ply: usize) -> String {
        format!("{}{PLY_SEPARATOR}{ply}", self.id)
    }

    /// Whether its id only says where in a file it stood.
    pub(crate) fn is_nameless(&self) -> bool {
        let id = self
            .id
            .rsplit_once(PLY_SEPARATOR)
            .map_or(&*self.id, |(place, _)| place);
        id.rsplit_once(':').is_some_and(|(file, line)| {
            line.parse::<u64>().is_ok() && (file.contains('.') || file == "stdin")
        })
    }
}

/// One item of an input: a problem, a game, or the reason why it is neither.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) from: Provenance,
    pub(crate) content: Result<Content, Error>,
    /// The answer that an earlier run wrote for it.
    pub(crate) stored: Option<Box<Stored>>,
    /// What was mended or left out. The provenance holds the text of each.
    pub(crate) warnings: Vec<Warning>,
}

/// What a parser learns about a record besides its content. It is kept even if parsing fails.
#[derive(Default)]
pub(super) struct Metadata {
    /// The record's own name, or else its place.
    pub id: String,
    /// The record's number in its file, from 1.
    pub number: u64,
    pub fields: Fields,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Problem,
    Game,
    /// A few moves from a set-up position.
    Either,
}

#[derive(Clone, Debug)]
pub struct Content {
    pub kind: Kind,
    pub first: Part,
    pub twins: Vec<Twin>,
    /// How a game ended: `1-0`, `0-1` or `1/2-1/2`.
    pub result: Option<&'static str>,
}

/// One position of a record, with what its author says of it.
#[derive(Clone, Debug)]
pub struct Part {
    pub position: Chess,
    pub stipulation: Option<Stipulation>,
    /// The game, or the problem's own main line.
    pub moves: Vec<Move>,
    pub intent: Intent,
}

#[derive(Clone, Debug, Default)]
pub struct Intent {
    pub keys: Vec<Move>,
    pub solutions: Option<u32>,
    pub set_play: bool,
}

#[derive(Clone, Debug)]
pub struct Twin {
    /// `b`, `c`, `duplex`…
    pub label: String,
    pub change: String,
    /// Whether this is the part of a duplex in which the sides have exchanged their roles.
    #[allow(dead_code)]
    pub is_duplex: bool,
    pub part: Result<Part, Error>,
}

impl Content {
    pub fn problem(first: Part) -> Content {
        Content {
            kind: Kind::Problem,
            first,
            twins: Vec::new(),
            result: None,
        }
    }
}

impl Part {
    pub fn new(position: Chess, stipulation: Option<Stipulation>, moves: Vec<Move>) -> Part {
        let intent = Intent {
            keys: moves.iter().take(1).copied().collect(),
            ..Intent::default()
        };
        Part {
            position,
            stipulation,
            moves,
            intent,
        }
    }

    pub fn task(&self, mut limits: Limits) -> Task {
        // A record's own mating line tells how far to look, even beyond the usual limit.
        if self.stipulation.is_none()
            && self.moves.len() % 2 == 1
            && notation::end_of(&self.position, &self.moves).is_checkmate()
        {
            let length = self.moves.len().div_ceil(2).min(MAX_MATE as usize);
            limits.max_mate = limits.max_mate.max(length as u32);
        }
        Task {
            position: self.position.clone(),
            stipulation: self.stipulation,
            limits,
        }
    }
}

impl Record {
    /// Its name, place and fields.
    pub fn provenance(&self) -> &Provenance {
        &self.from
    }

    /// What was mended or left out while the record was read.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The task of its diagram, then that of each further twin.
    pub fn tasks(&self, limits: Limits) -> Vec<Result<Task, Error>> {
        let task = |part: Result<&Part, &Error>| Ok(part.map_err(Error::clone)?.task(limits));
        let content = self.content.as_ref();
        let twins = content.iter().flat_map(|content| &content.twins);
        let parts = [content.map(|content| &content.first)].into_iter();
        parts
            .chain(twins.map(|twin| twin.part.as_ref()))
            .map(task)
            .collect()
    }
}
