//! Positions written as lists of men: `White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7 b7`.

use shakmaty::{Board, Color, Role, Square};

use super::letters::Letters;
use crate::error::Error;
use crate::text;

const SEPARATORS: [char; 4] = [',', ';', ':', '.'];

/// The side that a word names, and the letters of its language.
fn side(word: &str) -> Option<(Color, Letters)> {
    match &*word.trim_matches(SEPARATORS).to_lowercase() {
        "white" => Some((Color::White, Letters::PROBLEMIST)),
        "black" => Some((Color::Black, Letters::PROBLEMIST)),
        "weiss" | "weiß" => Some((Color::White, Letters::GERMAN)),
        "schwarz" => Some((Color::Black, Letters::GERMAN)),
        _ => None,
    }
}

/// A word such as `Pa7b7`: the name of a man, which may be empty, and its squares.
pub fn split_man(word: &str) -> Option<(&str, Vec<Square>)> {
    let (mut name, mut squares) = (word, Vec::new());
    while let Some((front, last)) = name.split_at_checked(name.len().wrapping_sub(2))
        && let Ok(square) = last.to_lowercase().parse()
    {
        squares.insert(0, square);
        name = front;
    }
    (!squares.is_empty() && name.len() <= 2).then_some((name, squares))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c))
        .filter(|w| !w.is_empty())
}

/// Whether a word can be part of a list.
pub fn is_part(word: &str) -> bool {
    let mut words = words(word).peekable();
    words.peek().is_some() && words.all(|word| side(word).is_some() || split_man(word).is_some())
}

pub fn is_side(word: &str) -> bool {
    side(word).is_some()
}

pub fn starts_like_one(text: &str) -> bool {
    let mut words = words(text);
    words.next().is_some_and(is_side)
        && words
            .next()
            .and_then(split_man)
            .is_some_and(|(name, _)| name.len() == 1)
}

/// The list at the start of a text, and what follows it.
pub fn split(text: &str) -> (&str, &str) {
    let other = words(text).find(|word| !is_part(word));
    text.split_at(other.map_or(text.len(), |word| {
        word.as_ptr().addr() - text.as_ptr().addr()
    }))
}

/// A square without a letter has the same kind of man as the one before it. N is a knight too.
pub fn read(list: &str) -> Result<Board, Error> {
    let (mut board, mut role) = (Board::empty(), Role::Pawn);
    let (mut color, mut letters) = (Color::White, Letters::PROBLEMIST);
    for word in words(list) {
        if let Some(named) = side(word) {
            (color, letters, role) = (named.0, named.1, Role::Pawn);
            continue;
        }
        let no_man = || Error::Position(format!("`{}` is not a chessman", text::excerpt(word)));
        let (name, squares) = split_man(word).ok_or_else(no_man)?;
        if !name.is_empty() {
            role = letters
                .role(name)
                .or(Letters::ENGLISH.role(name))
                .ok_or_else(no_man)?;
        } else if role == Role::King {
            role = Role::Pawn;
        }
        for square in squares {
            if board.occupied().contains(square) {
                return Err(Error::Position(format!("two men stand on {square}")));
            }
            board.set_piece_at(square, role.of(color));
        }
    }
    Ok(board)
}
