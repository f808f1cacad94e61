//! Parses one problem in Popeye's input language, by carrying out its commands.

use shakmaty::Board;

use super::commands::{self, Command, Place};
use super::pieces::Men;
use super::words::{Language, Words};
use super::{options, pieces, remarks, twins};
use crate::error::Error;
use crate::input::fields::Fields;
use crate::input::record::Metadata;
use crate::input::statement::{SolutionCount, Statement};
use crate::input::twinning::{FailedTwin, Twinning};
use crate::input::warning::Warning;
use crate::task::Diagram;
use crate::text;

/// A shorter abbreviation of `BeginProblem` is too weak a sign of new input.
pub const MIN_BEGINNING_LENGTH: usize = 3;

/// Parses the text of one problem. Its author, source and the like go into `metadata`.
pub(in crate::input) fn parse(
    text: &str,
    language: Language,
    metadata: &mut Metadata,
) -> Result<(Diagram, Statement), Error> {
    let mut problem = Problem::default();
    problem.read(text, language);
    let mut statement = problem.statement;
    metadata.fields = problem.fields;
    let missing = |what| Error::Input(format!("the problem has no {what}"));
    let Some(board) = problem.board else {
        return Err(statement
            .refusal
            .unwrap_or_else(|| missing("`Pieces` or `Forsyth`")));
    };
    if !has_stipulations(&statement) {
        statement.refuse(missing("`Stipulation`"));
    }
    if statement.refusal.is_none() {
        metadata.warnings.extend(problem.warnings);
    }
    statement.leaves_count_open = true;
    statement.has_foreign_names = language != Language::English;
    Ok((Diagram::from_board(board), statement))
}

/// Whether every position to be solved has a stipulation.
fn has_stipulations(statement: &Statement) -> bool {
    let mut twins = statement.twins.iter().flatten().enumerate();
    let has_one = |(index, twin): (usize, &Twinning)| {
        twin.stipulation.is_some() || (index > 0 && twin.is_continued)
    };
    statement.stipulation.is_some() || (statement.is_zero_position && twins.all(has_one))
}

/// The end of a problem in a text.
pub struct End {
    /// `EndProblem` or `NextProblem`, or the `BeginProblem` of a file that was joined to this one.
    pub command: Command,
    /// The offset at which the text after the problem starts.
    pub offset: usize,
}

/// Where the problem at the start of `text` ends, if it does. `has_begun` says that the text is
/// only the rest of it.
pub fn find_end(text: &str, language: Language, has_begun: bool) -> Option<End> {
    let mut problem = Problem {
        board: has_begun.then(Board::empty),
        ..Problem::default()
    };
    problem.read(text, language)
}

/// What the commands of a problem have said so far.
#[derive(Default)]
struct Problem {
    board: Option<Board>,
    statement: Statement,
    fields: Fields,
    warnings: Vec<Warning>,
}

impl Problem {
    /// Carries out the commands of `text` up to the end of the problem, and returns that end.
    ///
    /// It goes on after an error, so that the end and the record's fields are still found.
    fn read(&mut self, text: &str, language: Language) -> Option<End> {
        let mut words = Words::new(text, language);
        loop {
            let word = words.next()?;
            let offset = text.len() - words.rest.len();
            let outcome = match Command::parse(word, language, self.place()) {
                Ok(command) if command.ends_problem() => return Some(End { command, offset }),
                Ok(command @ Command::BeginProblem) if self.board.is_some() => {
                    if word.len() >= MIN_BEGINNING_LENGTH {
                        let offset = offset - word.len();
                        return Some(End { command, offset });
                    }
                    Err(Error::Input(format!("`{word}` stands inside a problem")))
                }
                Ok(command) => self.apply(command, word, &mut words),
                Err(error) => Err(error),
            };
            if let Err(error) = outcome {
                self.record_error(error);
            }
        }
    }

    fn place(&self) -> Place {
        if self.statement.twins.is_empty() {
            Place::Diagram
        } else {
            Place::AfterTwin
        }
    }

    /// Carries out a command, which was written as `written`, and takes its arguments from `words`.
    fn apply(&mut self, command: Command, written: &str, words: &mut Words) -> Result<(), Error> {
        match command {
            Command::BeginProblem | Command::EndProblem | Command::NextProblem => {}
            Command::Twin | Command::ZeroPosition => {
                self.statement.is_zero_position |=
                    command == Command::ZeroPosition && self.place() == Place::Diagram;
                let twin = twins::parse_twin(words, &mut self.warnings);
                self.statement.twins.push(twin);
            }
            Command::Latex => {
                self.append_to_field("latex", words.take_rest_of_line());
                skip_latex_piece_table(words);
            }
            Command::Remark => self.add_remark(words.take_rest_of_line()),
            Command::Field(name) => self.append_to_field(name, words.take_rest_of_line()),
            _ if self.place() == Place::AfterTwin => {
                let start = *words;
                Problem::default().describe_diagram(command, words).ok();
                let quoted = text::excerpt(&format!("{written} {}", words.taken_since(start)));
                let text =
                    format!("`{quoted}` is not used: as in Popeye, it must stand before the twins");
                self.warnings.push(Warning::Misplaced(text));
            }
            _ => self.describe_diagram(command, words)?,
        }
        Ok(())
    }

    /// Carries out a command that gives the men, the stipulation or the rules.
    fn describe_diagram(&mut self, command: Command, words: &mut Words) -> Result<(), Error> {
        let statement = &mut self.statement;
        let warnings = &mut self.warnings;
        match command {
            Command::Condition => statement.add_condition(&commands::take_fairy_rule(words)),
            Command::StructuredStipulation => {
                statement.written_stipulation = commands::take_fairy_rule(words);
                return Err(twins::structured_stipulation_error());
            }
            Command::Stipulation => {
                if let Some(first) = statement.stipulation {
                    let text = format!("a second stipulation replaces `{first}`");
                    warnings.push(Warning::Misplaced(text));
                }
                statement.set_stipulation(&commands::take_stipulation(words)?);
            }
            Command::Option => options::parse_options(words, statement, warnings)?,
            Command::GameArray => self.board = Some(Board::new()),
            Command::Forsyth => {
                let forsyth = words.expect("a position", Some)?;
                let men = pieces::parse_forsyth(forsyth, words.language, warnings)?;
                self.add_men(men);
            }
            Command::Pieces => {
                let men = pieces::parse_pieces(words, warnings)?;
                self.add_men(men);
            }
            _ => {}
        }
        Ok(())
    }

    /// Adds men to those that earlier commands have given.
    fn add_men(&mut self, men: Men) {
        let board = self.board.get_or_insert_with(Board::empty);
        for (piece, square) in men.orthodox {
            if board.occupied().contains(square) {
                self.warnings.push(Warning::PieceReplaced(square));
            }
            board.set_piece_at(square, piece);
        }
        for man in men.fairy {
            self.statement.add_fairy_man(man);
        }
        if let Some(condition) = men.invisible {
            self.statement.add_condition(&condition);
        }
    }

    /// Keeps a remark. The first that gives a number of solutions speaks for the whole problem, and
    /// a later one for the twin before it.
    fn add_remark(&mut self, remark: &str) {
        self.append_to_field("remark", remark);
        let Some(count) = remarks::solution_count(remark) else {
            return;
        };
        match (self.statement.solutions, self.statement.twins.last_mut()) {
            (None, _) => self.statement.solutions = Some(SolutionCount::Exactly(count)),
            (_, Some(Ok(twin))) => twin.solutions = Some(count),
            _ => {}
        }
    }

    /// Makes the latest twin fail, or the whole problem if there is none. Each keeps its first
    /// error.
    fn record_error(&mut self, error: Error) {
        match self.statement.twins.last_mut() {
            None => self.statement.refuse(error),
            Some(twin @ Ok(_)) => {
                let text = Twinning::text_of(twin);
                *twin = Err(FailedTwin { text, error });
            }
            Some(Err(_)) => {}
        }
    }

    /// Adds a line to a field. A command may be repeated, as `Author` is for a joint problem.
    fn append_to_field(&mut self, name: &str, line: &str) {
        let value = self.fields.0.entry(name.into()).or_default();
        if !value.is_empty() {
            value.push_str("; ");
        }
        value.push_str(line);
    }
}

/// Skips the table that may follow `LaTeXPieces`. Each line has a piece's letters, then its names.
fn skip_latex_piece_table(words: &mut Words) {
    let language = words.language;
    let is_piece = |word: &str| match word.len() {
        1 => true,
        // Two letters may also be a command, though not the one that begins a problem.
        2 => matches!(
            Command::parse(word, language, Place::Diagram),
            Err(_) | Ok(Command::BeginProblem)
        ),
        _ => false,
    };
    while words.next_if(is_piece).is_some() {
        words.take_rest_of_line();
    }
}
