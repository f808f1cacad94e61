//! Recognises Popeye's input, and cuts it into problems.

use super::commands::{self, COMMANDS, Command};
use super::words::{self, Language, Words};
use super::{pieces, problem};
use crate::input::lines::{Chunk, Lines, ReadFault};

const MAX_PROBLEM_BYTES: usize = 64 << 10;
/// A shorter abbreviation of a command is too weak a sign of the format.
const MIN_OPENING_LENGTH: usize = 3;

/// Whether a line can only be the start of Popeye's input, in any language.
pub fn starts_input(line: &str) -> bool {
    opening_language(line).is_some() || commands::is_french_opening(line.trim())
}

/// The language of a line, if it can only be the start of Popeye's input.
fn opening_language(line: &str) -> Option<Language> {
    [Language::English, Language::German]
        .into_iter()
        .find(|&language| is_opening(Words::new(line, language)))
}

/// Whether the words are `BeginProblem`, or a position or a stipulation with its command.
fn is_opening(mut words: Words) -> bool {
    let Some(first) = words.next_if(|word| word.len() >= MIN_OPENING_LENGTH) else {
        return false;
    };
    let argument = words.peek().unwrap_or("");
    match words::look_up(COMMANDS, words.language, first) {
        Some(Command::BeginProblem) => true,
        Some(Command::Pieces) => pieces::parse_pieces(&mut words).is_ok(),
        Some(Command::Forsyth) => {
            pieces::parse_forsyth(argument, words.language).is_ok_and(|board| board.kings().any())
        }
        Some(Command::Stipulation) => argument.contains(['#', '=']),
        _ => false,
    }
}

/// Takes the text of the next problem from `lines`, and returns it with its language.
///
/// `list_language` carries the language from one call to the next. It is `Some` after
/// `NextProblem`, where a list of problems goes on.
pub fn next_problem(
    lines: &mut Lines,
    list_language: &mut Option<Language>,
) -> Option<(Chunk, Language)> {
    let mut problem = if list_language.is_none() && lines.has_given_records {
        // What follows `EndProblem` is skipped, up to the start of new input.
        lines.find(|line| line.fault.is_some() || starts_input(&line.text))?
    } else {
        lines.next()?
    };
    let mut known_language = list_language.take();
    let mut last_line_start = 0;
    loop {
        let last_line = &problem.text[last_line_start..];
        known_language = known_language.or_else(|| opening_language(last_line));
        let language = known_language.unwrap_or_default();

        // Only parsing the whole problem tells whether such a word is a command or part of a
        // remark.
        if has_ending_word(last_line, language)
            && let Some(end) = problem::find_end(&problem.text, language)
        {
            let rest = problem.text.split_off(end.offset);
            lines.put_back(Chunk::new(lines.last_line_number(), rest));
            if end.command == Command::NextProblem {
                *list_language = Some(language);
            }
            return Some((problem, language));
        }
        if problem.text.len() > MAX_PROBLEM_BYTES {
            let limit = MAX_PROBLEM_BYTES;
            problem
                .fault
                .get_or_insert(ReadFault::ProblemTooLarge { limit });
            return Some((problem, language));
        }
        let Some(line) = lines.next() else {
            return Some((problem, language));
        };
        last_line_start = problem.text.len();
        problem.append(line);
    }
}

/// Whether a line has a word that would end the problem if it were a command.
fn has_ending_word(line: &str, language: Language) -> bool {
    let mut words = Words::new(line, language);
    std::iter::from_fn(|| words.next())
        .filter_map(|word| words::look_up(COMMANDS, language, word))
        .any(Command::ends_problem)
}
