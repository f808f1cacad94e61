//! Parses one problem in Popeye's input language, by carrying out its commands.

use shakmaty::Board;

use super::commands::{self, COMMANDS, Command, CommandError};
use super::words::{self, Language, Words};
use super::{options, pieces, twins};
use crate::error::Error;
use crate::input::fields::Fields;
use crate::input::record::Metadata;
use crate::input::statement::Statement;
use crate::input::twinning::Twinning;
use crate::input::warning::Warning;
use crate::task::Diagram;
use crate::text;

/// Parses the text of one problem. Its author, source and the like go into `metadata`.
pub fn parse(
    text: &str,
    language: Language,
    metadata: &mut Metadata,
) -> Result<(Diagram, Statement), Error> {
    let problem = Problem::parse(text, language);
    metadata.fields = problem.fields;
    if let Some(error) = problem.first_error {
        return Err(error);
    }
    metadata.warnings.extend(problem.warnings);
    let missing = |what| Error::Input(format!("the problem has no {what}"));
    let board = problem
        .board
        .ok_or_else(|| missing("`Pieces` or `Forsyth`"))?;
    if !has_stipulation(&problem.statement) {
        return Err(missing("`Stipulation`"));
    }
    Ok((Diagram::from_board(board), problem.statement))
}

/// Whether the first position to be solved has a stipulation.
fn has_stipulation(statement: &Statement) -> bool {
    let first_twin_has_one =
        matches!(statement.twins.first(), Some(Ok(twin)) if twin.stipulation.is_some());
    statement.stipulation.is_some() || (statement.is_zero_position && first_twin_has_one)
}

/// The end of a problem in a text.
pub struct End {
    /// `EndProblem` or `NextProblem`.
    pub command: Command,
    /// The offset just after that command.
    pub offset: usize,
}

/// Where the problem at the start of `text` ends, if it does.
pub fn find_end(text: &str, language: Language) -> Option<End> {
    Problem::parse(text, language).end
}

/// What the commands of a problem have said so far.
#[derive(Default)]
struct Problem {
    board: Option<Board>,
    statement: Statement,
    fields: Fields,
    warnings: Vec<Warning>,
    /// The first error before the twins, which makes the whole problem fail.
    first_error: Option<Error>,
    /// The error of the first twin with a fairy rule. Every later twin fails with it too.
    fairy_rule_error: Option<Error>,
    end: Option<End>,
}

impl Problem {
    /// Carries out the commands of `text` up to the end of the problem.
    ///
    /// It goes on after an error, so that the end and the record's fields are still found.
    fn parse(text: &str, language: Language) -> Problem {
        let mut problem = Problem::default();
        let mut words = Words::new(text, language);
        while let Some(word) = words.next() {
            let outcome = match words::look_up(COMMANDS, language, word) {
                Some(command) if command.ends_problem() => {
                    let offset = text.len() - words.rest.len();
                    problem.end = Some(End { command, offset });
                    break;
                }
                Some(command) => problem.apply(command, word, &mut words),
                None => Err(unknown_command_error(word).into()),
            };
            if let Err(error) = outcome {
                problem.record_error(error);
            }
        }
        problem
    }

    /// Carries out a command, which was written as `written`, and takes its arguments from `words`.
    fn apply(
        &mut self,
        command: Command,
        written: &str,
        words: &mut Words,
    ) -> Result<(), CommandError> {
        match command {
            Command::BeginProblem | Command::EndProblem | Command::NextProblem => {}
            Command::FairyRule => return Err(CommandError::fairy_rule(written, words)),
            Command::Stipulation => {
                self.statement.stipulation = Some(commands::parse_stipulation(words)?)
            }
            Command::Option => {
                options::parse_options(words, &mut self.statement, &mut self.warnings)?
            }
            Command::GameArray => self.board = Some(Board::new()),
            Command::Forsyth => {
                let forsyth = words.expect("a position", Some)?;
                self.board = Some(pieces::parse_forsyth(forsyth, words.language)?);
            }
            Command::Pieces => self.add_pieces(words)?,
            Command::Twin => self.push_twin(twins::parse_twin(words)),
            Command::ZeroPosition => {
                self.statement.is_zero_position = true;
                self.push_twin(twins::parse_twin(words));
            }
            Command::Latex => {
                self.append_to_field("latex", words.take_rest_of_line());
                skip_latex_piece_table(words);
            }
            Command::Field(name) => self.append_to_field(name, words.take_rest_of_line()),
        }
        Ok(())
    }

    fn add_pieces(&mut self, words: &mut Words) -> Result<(), Error> {
        let board = self.board.get_or_insert_with(Board::empty);
        for (piece, square) in pieces::parse_pieces(words)? {
            if board.occupied().contains(square) {
                self.warnings.push(Warning::PieceReplaced(square));
            }
            board.set_piece_at(square, piece);
        }
        Ok(())
    }

    /// Adds a twin. It fails if an earlier twin has set a fairy rule, since that rule still holds.
    fn push_twin(&mut self, twin: Result<Twinning, CommandError>) {
        if let Err(CommandError::FairyRule(error)) = &twin {
            self.fairy_rule_error.get_or_insert_with(|| error.clone());
        }
        let twin = match &self.fairy_rule_error {
            Some(error) => Err(error.clone()),
            None => twin.map_err(CommandError::into_error),
        };
        self.statement.twins.push(twin);
    }

    /// Makes the latest twin fail, or the whole problem if there is none. Each keeps its first
    /// error.
    fn record_error(&mut self, error: CommandError) {
        match self.statement.twins.last() {
            None => {
                self.first_error.get_or_insert(error.into_error());
            }
            Some(Ok(_)) => {
                self.statement.twins.pop();
                self.push_twin(Err(error));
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

fn unknown_command_error(word: &str) -> Error {
    if commands::is_french_opening(word) {
        Error::Unsupported("Popeye's input is read in English and German only".into())
    } else {
        let word = text::excerpt(word);
        Error::Input(format!("`{word}` is not a command that krasa knows"))
    }
}

/// Skips the table that may follow `LaTeXPieces`. Each line has a piece's letters, then its names.
fn skip_latex_piece_table(words: &mut Words) {
    let language = words.language;
    let is_piece = |word: &str| match word.len() {
        1 => true,
        // Two letters may also be a command, though not the one that begins a problem.
        2 => matches!(
            words::look_up(COMMANDS, language, word),
            None | Some(Command::BeginProblem)
        ),
        _ => false,
    };
    while words.next_if(is_piece).is_some() {
        words.take_rest_of_line();
    }
}
