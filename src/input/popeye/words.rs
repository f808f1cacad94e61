//! Words, and their abbreviations.

use serde::{Deserialize, Serialize};
use shakmaty::Square;

use crate::error::Error;
use crate::task::Letters;
use crate::task::piece_list;
use crate::text;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    English,
    German,
}

impl Language {
    pub(super) fn letters(self) -> Letters {
        [Letters::PROBLEMIST, Letters::GERMAN][self as usize]
    }
}

/// A meaning, with its English and its German word.
pub type Vocabulary<T> = [(T, [&'static str; 2])];

/// What a word means, in full or cut short so far as it stays unique.
pub fn meaning<T: Copy>(vocabulary: &Vocabulary<T>, language: Language, word: &str) -> Option<T> {
    let entries = vocabulary
        .iter()
        .map(|(meaning, names)| (*meaning, names[language as usize]));
    let mut begun = entries.filter(|(_, name)| {
        name.get(..word.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(word))
    });
    let exact = begun.clone().find(|(_, name)| name.len() == word.len());
    exact
        .or_else(|| begun.next().filter(|_| begun.next().is_none()))
        .map(|(meaning, _)| meaning)
}

#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub rest: &'a str,
    pub language: Language,
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || ";,".contains(c)
}

impl<'a> Words<'a> {
    pub fn next(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start_matches(is_space);
        let (word, rest) = text.split_at(text.find(is_space).unwrap_or(text.len()));
        self.rest = rest;
        (!word.is_empty()).then_some(word)
    }

    /// Takes the next word if it can be read.
    pub fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(ahead.next()?)?;
        *self = ahead;
        Some(value)
    }

    pub fn keyword<T: Copy>(&mut self, vocabulary: &Vocabulary<T>) -> Option<T> {
        let language = self.language;
        self.take(|word| meaning(vocabulary, language, word))
    }

    /// Like [`Words::take`], with an error that says what should have come.
    pub fn expect<T>(
        &mut self,
        wanted: &str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, Error> {
        self.take(read).ok_or_else(|| match { *self }.next() {
            Some(word) => Error::Input(format!(
                "`{}` stands where {wanted} should",
                text::excerpt(word)
            )),
            None => Error::Input(format!("{wanted} is missing")),
        })
    }

    pub fn square(&mut self) -> Result<Square, Error> {
        self.expect("a square", |word| word.to_lowercase().parse().ok())
    }

    /// One or more squares, with or without spaces between them.
    pub fn squares(&mut self) -> Result<Vec<Square>, Error> {
        let read = |word| {
            Some(
                piece_list::split_placement(word)
                    .filter(|(name, _)| name.is_empty())?
                    .1,
            )
        };
        let mut squares = self.expect("a square", read)?;
        squares.extend(std::iter::from_fn(|| self.take(read)).flatten());
        Ok(squares)
    }

    pub fn rest_of_line(&mut self) -> &'a str {
        let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.rest = rest;
        line.trim()
    }
}
