//! Reads Popeye's input word by word, and looks up its keywords, which may be abbreviated.

use serde::{Deserialize, Serialize};
use shakmaty::Square;

use crate::error::Error;
use crate::task::{Letters, piece_list};
use crate::text;

/// The language of the keywords and of the pieces' letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    English,
    German,
}

impl Language {
    pub(super) fn letters(self) -> Letters {
        match self {
            Language::English => Letters::PROBLEMIST,
            Language::German => Letters::GERMAN,
        }
    }
}

/// A table of keywords: each meaning with its English and its German word.
pub type Vocabulary<T> = [(T, [&'static str; 2])];

/// The meaning of a keyword, in any case. It may be cut short as long as no other starts so.
pub fn look_up<T: Copy>(vocabulary: &Vocabulary<T>, language: Language, word: &str) -> Option<T> {
    let mut candidate = None;
    let mut candidate_count = 0;
    for &(meaning, [english, german]) in vocabulary {
        let keyword = match language {
            Language::English => english,
            Language::German => german,
        };
        if keyword.eq_ignore_ascii_case(word) {
            return Some(meaning);
        }
        let start = keyword.get(..word.len());
        if start.is_some_and(|start| start.eq_ignore_ascii_case(word)) {
            candidate = Some(meaning);
            candidate_count += 1;
        }
    }
    candidate.filter(|_| candidate_count == 1)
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
    pub fn next_if(&mut self, is_wanted: impl FnOnce(&str) -> bool) -> Option<&'a str> {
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

    /// Takes a word that is one square.
    pub fn expect_square(&mut self) -> Result<Square, Error> {
        self.expect("a square", |word| word.to_lowercase().parse().ok())
    }

    /// Takes one or more squares, with or without spaces between them.
    pub fn expect_squares(&mut self) -> Result<Vec<Square>, Error> {
        let parse_squares = |word| {
            let (name, squares) = piece_list::split_placement(word)?;
            name.is_empty().then_some(squares)
        };
        let mut squares = self.expect("a square", parse_squares)?;
        while let Some(more) = self.next_parsed(parse_squares) {
            squares.extend(more);
        }
        Ok(squares)
    }

    /// Takes all that is left of the current line.
    pub fn take_rest_of_line(&mut self) -> &'a str {
        let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.rest = rest;
        line.trim()
    }
}
