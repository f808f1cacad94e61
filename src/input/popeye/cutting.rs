//! Recognises Popeye's input, and cuts it into problems.

use super::commands::{self, Command, Place};
use super::pieces;
use super::problem::{self, End, MIN_BEGINNING_LENGTH};
use super::words::{Language, Words};
use crate::input::lines::{Chunk, Lines, ReadFault};

const MAX_PROBLEM_BYTES: usize = 64 << 10;

/// Whether a line can only be the start of Popeye's input, in any language.
pub fn starts_input(line: &str) -> bool {
    opening_language(line).is_some()
}

/// The language of a line, if it can only be the start of Popeye's input.
fn opening_language(line: &str) -> Option<Language> {
    let mut words = Words::new(line, Language::default());
    let first = words.next()?;
    let Some(language) = commands::language_of_beginning(first) else {
        let describes = |&language: &Language| describes_problem(Words::new(line, language));
        return Language::ALL.into_iter().find(describes);
    };
    words.language = language;
    // A caption may start with such a word too, but no command follows it there.
    let is_long = |word: &str| word.len() >= MIN_BEGINNING_LENGTH;
    let is_clear = match words.peek() {
        Some(next) => commands::starts_command(next, language) && (is_long(first) || is_long(next)),
        None => is_long(first),
    };
    (is_clear || describes_problem(words)).then_some(language)
}

/// Whether the words start with a position or a stipulation, with its command.
fn describes_problem(mut words: Words) -> bool {
    let command = words
        .next()
        .map(|word| Command::parse(word, words.language, Place::Diagram));
    let argument = words.peek().unwrap_or("");
    match command {
        Some(Ok(Command::Pieces)) => pieces::parse_pieces(&mut words, &mut Vec::new()).is_ok(),
        Some(Ok(Command::Forsyth)) => {
            pieces::parse_forsyth(argument, words.language, &mut Vec::new())
                .is_ok_and(|men| men.fairy.is_empty() && men.has_both_kings())
        }
        Some(Ok(Command::Stipulation)) => argument.contains(['#', '=']),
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
    let first_word = Words::new(&problem.text, Language::default()).next();
    let stated_language = || first_word.and_then(commands::language_of_beginning);
    let mut known_language = list_language.take().or_else(stated_language);
    let mut last_line_start = 0;
    let mut is_too_large = false;
    loop {
        let last_line = &problem.text[last_line_start..];
        known_language = known_language.or_else(|| opening_language(last_line));
        let language = known_language.unwrap_or_default();
        let end = find_end(&problem.text, last_line, language, is_too_large);
        if let Some(end) = &end {
            let rest = problem.text.split_off(end.offset);
            lines.put_back(Chunk::new(lines.last_line_number(), rest));
            *list_language = (end.command == Command::NextProblem).then_some(language);
        }
        is_too_large |= problem.text.len() > MAX_PROBLEM_BYTES;
        if is_too_large {
            // The rest is only searched for its end, so that it is not taken for a new problem.
            let limit = MAX_PROBLEM_BYTES;
            problem
                .fault
                .get_or_insert(ReadFault::ProblemTooLarge { limit });
            problem.text.clear();
        }
        if end.is_some() {
            return Some((problem, language));
        }
        let Some(line) = lines.next() else {
            return Some((problem, language));
        };
        last_line_start = problem.text.len();
        problem.append(line);
    }
}

/// Where a problem ends, if it does so in its last line. `is_tail` says that its start is gone.
fn find_end(text: &str, last_line: &str, language: Language, is_tail: bool) -> Option<End> {
    let mut words = Words::new(last_line, language);
    let may_end = |word| {
        let command = Command::parse(word, language, Place::AfterTwin);
        command.is_ok_and(|command| command.ends_problem() || command == Command::BeginProblem)
    };
    // Only parsing the whole problem tells whether such a word is a command or part of a remark.
    std::iter::from_fn(|| words.next())
        .any(may_end)
        .then(|| problem::find_end(text, language, is_tail))?
}
