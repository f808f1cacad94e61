//! A parsed record: a problem or a game, with its name and fields.

use shakmaty::{Chess, Color, Move, Position, Square};

use super::extras::Extras;
use super::fields::Fields;
use super::posed::Original;
use super::statement::SolutionCount;
use super::stored::Stored;
use super::warning::Warning;
use crate::error::{Error, MAX_MATE};
use crate::task::{Limits, Stipulation, Task, WrittenPlay, notation};
use crate::text;

/// The name that stands in for a file's where a position was given by itself.
pub(super) const ARGUMENT_NAME: &str = "argument";
/// The name that stands in for a file's where the input is standard input.
pub(super) const STDIN_NAME: &str = "stdin";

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
    pub(crate) original: Original,
}

impl Provenance {
    /// The id as it may be shown to others. A position that was given by itself has none.
    pub fn title(&self) -> Option<&str> {
        let is_argument = self
            .id
            .split_once(':')
            .is_some_and(|(file, _)| file == ARGUMENT_NAME);
        (!is_argument && !self.id.is_empty()).then(|| self.shared_id())
    }

    /// The title, unless it only says where in a file the record stood.
    pub(crate) fn own_name(&self) -> Option<&str> {
        self.title().filter(|_| !self.is_nameless())
    }

    /// The id without the folders of its file. A name of the record's own is no path, and stays
    /// whole.
    pub(crate) fn shared_id(&self) -> &str {
        if self.id.starts_with(&self.place) || self.is_nameless() {
            text::without_folders(&self.id)
        } else {
            &self.id
        }
    }

    /// The id of the position at this ply of the game: `games.pgn:12 ply 40`.
    pub(crate) fn id_at_ply(&self, ply: usize) -> String {
        format!("{}{PLY_SEPARATOR}{ply}", self.id)
    }

    /// Whether its id only says where in a file it stood, as `mates.epd:12` does.
    ///
    /// This goes by the form of the id, which may have been read from an earlier run's output.
    fn is_nameless(&self) -> bool {
        let place = self
            .id
            .rsplit_once(PLY_SEPARATOR)
            .map_or(&*self.id, |(place, _)| place);
        let Some((file, line)) = place.rsplit_once(':') else {
            return false;
        };
        let is_file_name = file.contains('.') || file == STDIN_NAME;
        is_file_name && line.parse::<u64>().is_ok()
    }
}

/// One item of an input: a problem, a game, or the reason why it is neither.
#[derive(Clone, Debug)]
pub struct Record {
    /// Its name, place and fields.
    pub(crate) from: Provenance,
    /// Its positions and moves, or the reason why they cannot be read.
    pub(crate) content: Result<Content, Error>,
    /// The answer that an earlier run wrote for it.
    pub(crate) stored: Option<Box<Stored>>,
    /// What was mended or left out. The provenance holds the text of each.
    pub(crate) warnings: Vec<Warning>,
    /// The record as it was written, if it is PGN.
    pub(crate) pgn: Option<String>,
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
    pub original: Original,
    /// What krasa's own EPD, PGN or CSV says besides the fields.
    pub extras: Extras,
}

/// Whether a record is to be solved as a problem or searched as a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RecordKind {
    Problem,
    Game,
    /// PGN with a set-up position and a few moves, which can be taken for either.
    ProblemOrGame,
}

/// The positions and moves of a record.
#[derive(Clone, Debug)]
pub struct Content {
    pub kind: RecordKind,
    /// Part a of a problem, or the start and the moves of a game.
    pub first: Part,
    /// The parts after the first.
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
    /// The whole solution of a combination or a study, with its variations, if the record gives
    /// more than its first moves.
    pub written: Option<WrittenPlay>,
    /// Where the move before the position took a man, if the record gives that move.
    pub last_capture: Option<Square>,
}

/// What the author of a problem intends, against which its soundness is judged.
#[derive(Clone, Debug, Default)]
pub struct Intent {
    /// The keys that the record gives, if any.
    pub keys: Vec<Move>,
    /// The number of solutions, if the record gives it.
    pub solutions: Option<SolutionCount>,
    /// Whether the set play is part of the problem.
    pub set_play: bool,
}

impl Intent {
    /// How many solutions are intended of a problem that has `found`.
    pub fn count(&self, found: usize) -> u32 {
        match self.solutions {
            None => 1,
            Some(SolutionCount::Exactly(count)) => count,
            Some(SolutionCount::Any) => found.max(1).try_into().unwrap_or(u32::MAX),
        }
    }
}

/// A further part of a problem: a twin, or the second part of a duplex.
#[derive(Clone, Debug)]
pub struct Twin {
    /// Its label, such as `b`, `duplex` or `b duplex`.
    pub label: String,
    /// What makes it of the diagram, such as `move a1 a2`.
    pub change: String,
    /// Whether this is the part of a duplex in which the sides have exchanged their roles.
    pub is_duplex: bool,
    /// Its position, or the reason why that cannot be made.
    pub part: Result<Part, Error>,
    /// What was mended or left out in this part, and not in the first too.
    pub warnings: Vec<Warning>,
}

impl Content {
    /// The content of a problem without twins.
    pub fn problem(first: Part) -> Content {
        Content {
            kind: RecordKind::Problem,
            first,
            twins: Vec::new(),
            result: None,
        }
    }

    /// Makes a study of a position with its moves. Its result tells whether it is won or drawn.
    pub fn take_for_study(&mut self, warnings: &mut Vec<Warning>) {
        let part = &mut self.first;
        part.stipulation = Some(match self.result {
            Some("1/2-1/2") => Stipulation::DRAW,
            _ => Stipulation::WIN,
        });
        if is_defender(part.position.turn(), self.result)
            && let Some(written) = part.written.take_if(|play| play.main_line.len() > 1)
        {
            part.set_written_after_defence(written, warnings);
        }
    }
}

/// Whether this side defends in a study with this result. In a drawn study that is Black.
pub(super) fn is_defender(side: Color, result: Option<&str>) -> bool {
    result.is_some_and(|result| side != Color::from_white(result != "0-1"))
}

impl Part {
    /// A part whose intended key is the first of `moves`.
    pub fn new(position: Chess, stipulation: Option<Stipulation>, moves: Vec<Move>) -> Part {
        let mut part = Part {
            position,
            stipulation,
            moves: Vec::new(),
            intent: Intent::default(),
            written: None,
            last_capture: None,
        };
        part.set_line(moves);
        part
    }

    /// Sets the record's own line, and takes its first move for the intended key.
    pub(super) fn set_line(&mut self, moves: Vec<Move>) {
        self.intent.keys = moves.iter().take(1).copied().collect();
        self.moves = moves;
    }

    /// Sets the whole solution of a combination or a study.
    pub(super) fn set_written(&mut self, written: WrittenPlay) {
        self.set_line(written.main_line.clone());
        self.written = Some(written);
    }

    /// Sets a solution whose first move is the defender's. The part then starts after that move.
    pub(super) fn set_written_after_defence(
        &mut self,
        written: WrittenPlay,
        warnings: &mut Vec<Warning>,
    ) {
        let first = written.main_line[0];
        warnings.push(Warning::DefenderStarts(notation::san_line(
            &self.position,
            &[first],
        )));
        self.position.play_unchecked(first);
        self.last_capture = first.is_capture().then(|| first.to());
        self.set_written(written.after_first_move());
    }

    /// The task of solving this part.
    pub fn task(&self, mut limits: Limits) -> Task {
        // A record's own mating line tells how far to look, even beyond the usual limit.
        if self.stipulation.is_none() && self.first_side_mates() {
            let length = self.moves.len().div_ceil(2).min(MAX_MATE as usize);
            limits.max_mate = limits.max_mate.max(length as u32);
        }
        Task {
            position: self.position.clone(),
            stipulation: self.stipulation,
            limits,
        }
    }

    /// Whether the record's own line ends with a mate by the side that starts.
    fn first_side_mates(&self) -> bool {
        self.moves.len() % 2 == 1 && notation::end_of(&self.position, &self.moves).is_checkmate()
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
        let content = match &self.content {
            Ok(content) => content,
            Err(error) => return vec![Err(error.clone())],
        };
        let mut tasks = vec![Ok(content.first.task(limits))];
        for twin in &content.twins {
            tasks.push(match &twin.part {
                Ok(part) => Ok(part.task(limits)),
                Err(error) => Err(error.clone()),
            });
        }
        tasks
    }
}
