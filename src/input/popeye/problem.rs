//! The commands of one problem, and where it ends.

use shakmaty::Board;

use super::words::{self, Language, Vocabulary, Words};
use super::{men, options, twins};
use crate::error::Error;
use crate::input::lines::{Chunk, Lines, ReadFault};
use crate::input::record::Metadata;
use crate::input::statement::Terms;
use crate::input::warning::Warning;
use crate::task::Diagram;
use crate::text;

const MAX_PROBLEM: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Begin,
    End,
    Next,
    Twin,
    ZeroPosition,
    Pieces,
    Forsyth,
    GameArray,
    Stipulation,
    Option,
    Fairy,
    Latex,
    /// The rest of the line goes into this field.
    Line(&'static str),
}

const COMMANDS: &Vocabulary<Command> = &[
    (Command::End, ["EndProblem", "EndeProblem"]),
    (Command::Next, ["NextProblem", "WeiteresProblem"]),
    (Command::Begin, ["BeginProblem", "AnfangProblem"]),
    (Command::Twin, ["Twin", "Zwilling"]),
    (Command::ZeroPosition, ["ZeroPosition", "NullStellung"]),
    (Command::Pieces, ["Pieces", "Steine"]),
    (Command::Forsyth, ["Forsyth", "Forsyth"]),
    (
        Command::GameArray,
        ["InitialGameArray", "PartieAnfangsStellung"],
    ),
    (Command::Stipulation, ["Stipulation", "Forderung"]),
    (Command::Option, ["Option", "Option"]),
    (Command::Fairy, ["Condition", "Bedingung"]),
    (Command::Fairy, ["SStipulation", "SForderung"]),
    (Command::Line("authors"), ["Author", "Autor"]),
    (Command::Line("source"), ["Origin", "Quelle"]),
    (Command::Line("title"), ["Title", "Titel"]),
    (Command::Line("award"), ["Award", "Auszeichnung"]),
    (Command::Line("remark"), ["Remark", "Bemerkung"]),
    (Command::Line("protocol"), ["Protocol", "Protokoll"]),
    (Command::Latex, ["LaTeX", "LaTeX"]),
    (Command::Latex, ["LaTeXPieces", "LaTeXSteine"]),
];

/// The language and the command of a line that can only start such input.
fn opening(line: &str) -> Option<(Language, Command)> {
    let mut words = Words {
        rest: line,
        language: Language::English,
    };
    let (first, second) = (words.next()?, words.next().unwrap_or(""));
    [Language::English, Language::German]
        .into_iter()
        .find_map(|language| {
            let command = words::meaning(COMMANDS, language, first).filter(|_| first.len() > 2)?;
            let opens = match command {
                Command::Begin => true,
                Command::Pieces => men::pieces(&mut Words {
                    rest: &line[line.find(first)? + first.len()..],
                    language,
                })
                .is_ok(),
                Command::Forsyth => {
                    men::forsyth(second, language).is_ok_and(|board| board.kings().any())
                }
                Command::Stipulation => second.contains(['#', '=']),
                _ => false,
            };
            opens.then_some((language, command))
        })
}

pub fn begins_like_one(line: &str) -> bool {
    opening(line).is_some() || line.trim().to_lowercase().starts_with("debutprob")
}

/// The text of the next problem. `open` holds the language while a list of problems goes on.
pub fn next_problem(lines: &mut Lines, open: &mut Option<Language>) -> Option<(Chunk, Language)> {
    let mut problem = lines.next()?;
    // What follows `EndProblem` is no input, unless it starts anew.
    while open.is_none()
        && lines.has_given_records
        && problem.fault.is_none()
        && !begins_like_one(&problem.text)
    {
        problem = lines.next()?;
    }
    let (mut language, mut examined) = (*open, 0);
    loop {
        let latest = &problem.text[examined..];
        language = language.or_else(|| Some(opening(latest)?.0));
        let known = language.unwrap_or_default();
        let mut words = Words {
            rest: latest,
            language: known,
        };
        let is_last = |word| {
            matches!(
                words::meaning(COMMANDS, known, word),
                Some(Command::End | Command::Next)
            )
        };
        // Only the commands tell whether such a word stands in a remark.
        if std::iter::from_fn(|| words.next()).any(is_last)
            && let Parsed {
                end: Some((command, rest)),
                ..
            } = Parsed::new(&problem.text, known)
        {
            let rest = problem.text.split_off(problem.text.len() - rest);
            lines.put_back(Chunk {
                line: lines.latest(),
                text: rest,
                fault: None,
            });
            *open = (command == Command::Next).then_some(known);
            return Some((problem, known));
        }
        examined = problem.text.len();
        let next = if examined > MAX_PROBLEM {
            None
        } else {
            lines.next()
        };
        let Some(line) = next else {
            let too_long = ReadFault::ProblemTooLarge { limit: MAX_PROBLEM };
            problem.fault = problem
                .fault
                .or((examined > MAX_PROBLEM).then_some(too_long));
            *open = None;
            return Some((problem, known));
        };
        problem.append(line);
    }
}

#[derive(Default)]
struct Parsed {
    board: Option<Board>,
    terms: Terms,
    from: Metadata,
    /// The first fault outside the twins.
    fault: Option<Error>,
    /// The command that ended it, and how many bytes follow.
    end: Option<(Command, usize)>,
}

impl Parsed {
    fn new(text: &str, language: Language) -> Parsed {
        let (mut parsed, mut words) = (
            Parsed::default(),
            Words {
                rest: text,
                language,
            },
        );
        while let Some(word) = words.next() {
            let outcome = match words::meaning(COMMANDS, language, word) {
                Some(command @ (Command::End | Command::Next)) => {
                    parsed.end = Some((command, words.rest.len()));
                    break;
                }
                Some(command) => parsed.obey(command, word, &mut words),
                None if word.to_lowercase().starts_with("debutprob") => Err(Error::Unsupported(
                    "Popeye's input is read in English and German only".into(),
                )),
                None => Err(Error::Input(format!(
                    "`{}` is not a command that krasa knows",
                    text::excerpt(word)
                ))),
            };
            match (outcome, parsed.terms.twins.last_mut()) {
                (Ok(()), _) | (_, Some(Err(_))) => {}
                (Err(fault), Some(twin)) => *twin = Err(fault),
                (Err(fault), None) => drop(parsed.fault.get_or_insert(fault)),
            }
        }
        parsed
    }

    fn obey(&mut self, command: Command, word: &str, words: &mut Words) -> Result<(), Error> {
        match command {
            Command::Begin | Command::End | Command::Next => {}
            Command::Fairy => return Err(twins::not_orthodox(word, words)),
            Command::Stipulation => self.terms.stipulation = Some(twins::stipulation(words)?),
            Command::Option => options::options(words, &mut self.terms, &mut self.from.warnings)?,
            Command::GameArray => self.board = Some(Board::new()),
            Command::Forsyth => {
                self.board = Some(men::forsyth(
                    words.expect("a position", Some)?,
                    words.language,
                )?)
            }
            Command::Pieces => {
                let board = self.board.get_or_insert_with(Board::empty);
                for (man, square) in men::pieces(words)? {
                    if board.occupied().contains(square) {
                        self.from.warnings.push(Warning::PieceReplaced(square));
                    }
                    board.set_piece_at(square, man);
                }
            }
            Command::Twin | Command::ZeroPosition => {
                self.terms.is_zero_position |= command == Command::ZeroPosition;
                // As a stipulation does, a condition holds for all the twins after it.
                let fairy = self.terms.twins.iter().find(|twin| matches!(twin, Err(Error::Unsupported(cause)) if cause.ends_with("chess")));
                let twin = twins::twinning(words);
                self.terms.twins.push(fairy.cloned().unwrap_or(twin));
            }
            Command::Latex => {
                self.obey(Command::Line("latex"), word, words)?;
                // A table may follow, with a line for each man: his letters, then his names in print.
                let language = words.language;
                let is_man = |word: &str| {
                    word.len() == 1
                        || (word.len() == 2
                            && matches!(
                                words::meaning(COMMANDS, language, word),
                                None | Some(Command::Begin)
                            ))
                };
                while words.take(|word| is_man(word).then_some(())).is_some() {
                    words.rest_of_line();
                }
            }
            Command::Line(field) => {
                let value = self.from.fields.0.entry(field.into()).or_default();
                *value += if value.is_empty() { "" } else { "; " };
                *value += words.rest_of_line();
            }
        }
        Ok(())
    }
}

pub fn parse(
    text: &str,
    language: Language,
    from: &mut Metadata,
) -> Result<(Diagram, Terms), Error> {
    let Parsed {
        board,
        terms,
        from: found,
        fault,
        ..
    } = Parsed::new(text, language);
    from.fields = found.fields;
    fault.map_or(Ok(()), Err)?;
    from.warnings.extend(found.warnings);
    let missing = |what| Error::Input(format!("the problem has no {what}"));
    let board = board.ok_or_else(|| missing("`Pieces` or `Forsyth`"))?;
    let first_twin = terms.twins.first().filter(|_| terms.is_zero_position);
    let of_twin = first_twin.and_then(|twin| twin.as_ref().ok()?.stipulation);
    terms
        .stipulation
        .or(of_twin)
        .ok_or_else(|| missing("`Stipulation`"))?;
    Ok((Diagram::from_board(board), terms))
}
