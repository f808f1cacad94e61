//! Positions written as lists of pieces: `White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7 b7`.

use shakmaty::{Board, Color, Role, Square};

use super::letters::Letters;
use crate::error::Error;
use crate::text;

const SEPARATORS: [char; 4] = [',', ';', ':', '.'];
/// The length of a square's name, such as `a7`.
const SQUARE_LENGTH: usize = 2;
/// Fairy pieces have names of up to two letters.
const MAX_NAME_LENGTH: usize = 2;

/// The side that a word such as `White` or `Schwarz` names, and the letters of its language.
fn parse_side(word: &str) -> Option<(Color, Letters)> {
    match &*word.trim_matches(SEPARATORS).to_lowercase() {
        "white" => Some((Color::White, Letters::PROBLEMIST)),
        "black" => Some((Color::Black, Letters::PROBLEMIST)),
        "weiss" | "weiß" => Some((Color::White, Letters::GERMAN)),
        "schwarz" => Some((Color::Black, Letters::GERMAN)),
        _ => None,
    }
}

/// Splits the square off the end of a text such as `Ra1`.
pub fn split_square(text: &str) -> Option<(&str, Square)> {
    let (front, last) = text.split_at_checked(text.len().checked_sub(SQUARE_LENGTH)?)?;
    Some((front, last.to_lowercase().parse().ok()?))
}

/// Splits a word such as `Pa7b7` into the piece's name, which may be empty, and one or more
/// squares.
pub fn split_placement(word: &str) -> Option<(&str, Vec<Square>)> {
    let mut name = word;
    let mut squares = Vec::new();
    while let Some((front, square)) = split_square(name) {
        squares.push(square);
        name = front;
    }
    squares.reverse();
    (!squares.is_empty() && name.len() <= MAX_NAME_LENGTH).then_some((name, squares))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c))
        .filter(|word| !word.is_empty())
}

/// Whether a text holds only names of sides and pieces on squares, and at least one of them.
pub fn can_be_in_list(text: &str) -> bool {
    let mut words = words(text).peekable();
    words.peek().is_some() && words.all(|word| is_side(word) || split_placement(word).is_some())
}

/// Whether a word names a side, in English or German.
pub fn is_side(word: &str) -> bool {
    parse_side(word).is_some()
}

/// Whether a text starts as a list does: with a side, and then a piece's letter and its square.
pub fn starts_with_list(text: &str) -> bool {
    let mut words = words(text);
    if !words.next().is_some_and(is_side) {
        return false;
    }
    let placement = words.next().and_then(split_placement);
    placement.is_some_and(|(name, _)| name.len() == 1)
}

/// Splits a text into the list at its start and what follows that.
pub fn split_off_list(text: &str) -> (&str, &str) {
    let end = match words(text).find(|word| !can_be_in_list(word)) {
        // The word is a slice of `text`, so the addresses give its offset.
        Some(word) => word.as_ptr().addr() - text.as_ptr().addr(),
        None => text.len(),
    };
    text.split_at(end)
}

/// The squares that have no letter of their own in a list.
pub fn bare_squares(list: &str) -> impl Iterator<Item = Square> {
    let placements = words(list).filter_map(split_placement);
    placements
        .filter(|(name, _)| name.is_empty())
        .map(|(_, squares)| squares[0])
}

/// Parses a list into a board. English letters are accepted beside those of the list's language.
///
/// A square without a letter has the same kind of piece as the square before it, except that
/// it has a pawn after a king or at the start of a side.
pub fn parse(list: &str) -> Result<Board, Error> {
    let mut board = Board::empty();
    let mut color = Color::White;
    let mut letters = Letters::PROBLEMIST;
    let mut role = Role::Pawn;
    for word in words(list) {
        if let Some((side, language)) = parse_side(word) {
            color = side;
            letters = language;
            role = Role::Pawn;
            continue;
        }
        let not_a_piece =
            || Error::Position(format!("`{}` is not a chessman", text::excerpt(word)));
        let (name, squares) = split_placement(word).ok_or_else(not_a_piece)?;
        if !name.is_empty() {
            let named = letters.role(name).or(Letters::ENGLISH.role(name));
            role = named.ok_or_else(not_a_piece)?;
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
