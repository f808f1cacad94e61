//! Reads Popeye's input word by word, and looks up its keywords, which may be abbreviated.

use serde::{Deserialize, Serialize};
use shakmaty::Square;

use crate::error::Error;
use crate::input::warning::Warning;
use crate::task::{Letters, piece_list};
use crate::text;

/// The language of the keywords and of the pieces' letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    English,
    German,
    French,
}

impl Language {
    pub(super) const ALL: [Language; 3] = [Language::English, Language::German, Language::French];

    pub(super) fn letters(self) -> Letters {
        match self {
            Language::English => Letters::PROBLEMIST,
            Language::German => Letters::GERMAN,
            Language::French => Letters::FRENCH,
        }
    }
}

/// A table of keywords: each meaning with its word in each of [`Language::ALL`].
pub type Vocabulary<T> = [(T, [&'static str; 3])];

/// The keywords that start with `word` in any case, with their meanings.
pub fn completions<T: Copy>(
    vocabulary: &Vocabulary<T>,
    language: Language,
    word: &str,
) -> impl Iterator<Item = (T, &'static str)> {
    let keywords = vocabulary
        .iter()
        .map(move |&(meaning, words)| (meaning, words[language as usize]));
    keywords.filter(move |(_, keyword)| {
        let start = keyword.get(..word.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(word))
    })
}

/// The meaning of a keyword, in any case. It may be cut short as long as no other starts so.
pub fn look_up<T: Copy>(vocabulary: &Vocabulary<T>, language: Language, word: &str) -> Option<T> {
    let candidates = || completions(vocabulary, language, word);
    let whole = candidates().find(|(_, keyword)| keyword.len() == word.len());
    let only = || candidates().next().filter(|_| candidates().count() == 1);
    whole.or_else(only).map(|(meaning, _)| meaning)
}

/// The error for a word that has several completions.
pub fn ambiguity<T>(word: &str, completions: impl Iterator<Item = (T, &'static str)>) -> Error {
    let keywords = text::list(completions.map(|(_, keyword)| keyword));
    Error::Input(format!("`{word}` is short for {keywords} alike"))
}

/// The squares of a word that has nothing else, such as `a7b7`.
pub fn parse_squares(word: &str) -> Option<Vec<Square>> {
    let (name, squares) = piece_list::split_placement(word)?;
    name.is_empty().then_some(squares)
}

/// A cursor over the words of a text. Copy it to look ahead.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    /// The text that has not been read yet.
    pub rest: &'a str,
    pub language: Language,
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ";,".contains(c)
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str, language: Language) -> Words<'a> {
        Words {
            rest: text,
            language,
        }
    }

    /// Takes the next word.
    pub fn next(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start_matches(is_separator);
        let (word, rest) = text.split_at(text.find(is_separator).unwrap_or(text.len()));
        self.rest = rest;
        (!word.is_empty()).then_some(word)
    }

    /// The next word, without taking it.
    pub fn peek(&self) -> Option<&'a str> {
        let mut ahead = *self;
        ahead.next()
    }

    /// Takes the next word if `is_wanted` accepts it.
    pub fn next_if(&mut self, is_wanted: impl FnOnce(&'a str) -> bool) -> Option<&'a str> {
        self.next_parsed(|word| is_wanted(word).then_some(word))
    }

    /// Takes the next word if `parse` makes something of it.
    pub fn next_parsed<T>(&mut self, parse: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = parse(ahead.next()?)?;
        *self = ahead;
        Some(value)
    }

    /// Takes the next word if it is in `vocabulary`, and returns its meaning.
    pub fn next_keyword<T: Copy>(&mut self, vocabulary: &Vocabulary<T>) -> Option<T> {
        let language = self.language;
        self.next_parsed(|word| look_up(vocabulary, language, word))
    }

    /// Like [`Words::next_parsed`], with an error that says that `wanted` should have come.
    pub fn expect<T>(
        &mut self,
        wanted: &str,
        parse: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, Error> {
        self.next_parsed(parse)
            .ok_or_else(|| self.unexpected(wanted))
    }

    /// The error for a next word that is not what was `wanted`, or is missing.
    pub fn unexpected(&self, wanted: &str) -> Error {
        Error::Input(match self.peek() {
            Some(word) => format!("`{}` stands where {wanted} should", text::excerpt(word)),
            None => format!("{wanted} is missing"),
        })
    }

    /// Takes one or more squares. Spaces between them give a warning, since Popeye allows none.
    pub fn expect_squares(&mut self, warnings: &mut Vec<Warning>) -> Result<Vec<Square>, Error> {
        let mut squares = self.expect("a square", parse_squares)?;
        while let Some(more) = self.next_parsed(parse_squares) {
            let text = format!("{} is read too, where Popeye stops at the space", more[0]);
            warnings.push(Warning::UnlikePopeye(text));
            squares.extend(more);
        }
        Ok(squares)
    }

    /// The words that have been taken since the cursor was at `earlier`, with one space between
    /// them.
    pub fn taken_since(&self, earlier: Words) -> String {
        let taken = &earlier.rest[..earlier.rest.len() - self.rest.len()];
        let words: Vec<&str> = taken
            .split(is_separator)
            .filter(|word| !word.is_empty())
            .collect();
        words.join(" ")
    }

    /// Takes all that is left of the current line.
    pub fn take_rest_of_line(&mut self) -> &'a str {
        let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.rest = rest;
        line.trim()
    }
}
