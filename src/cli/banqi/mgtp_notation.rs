//! The notation of MGTP. Its board stands upright, with files a to d and ranks 1 to 8.

use krasa::banqi::{Colour, Move, Position};
use krasa::{Error, text};

/// The protocol's letters, with each red man before the black one of his kind.
const MGTP_LETTERS: &str = "KkGgMmRrNnCcPpX-";
/// The same in krasa's notation.
const OWN_LETTERS: &str = "GgAaEeRrHhCcSsX1";
const SQUARE_COUNT: usize = 32;
const KINDS_OF_MEN: usize = 7;

pub fn input_error(cause: impl Into<String>) -> Error {
    Error::Input(cause.into())
}

/// krasa's letter for one of the protocol's.
pub fn to_own_letter(word: &str) -> Result<char, Error> {
    let index = MGTP_LETTERS.find(word).filter(|_| word.len() == 1);
    index
        .and_then(|index| OWN_LETTERS.chars().nth(index))
        .ok_or_else(|| {
            input_error(format!(
                "`{}` is none of {}",
                text::excerpt(word),
                MGTP_LETTERS
            ))
        })
}

/// krasa's name for one of the protocol's squares.
pub fn to_own_square(word: &str) -> Result<String, Error> {
    match *word.as_bytes() {
        [file @ b'a'..=b'd', rank @ b'1'..=b'8'] => {
            Ok(format!("{}{}", char::from(rank - b'1' + b'a'), file - b'a'))
        }
        _ => Err(input_error(format!(
            "`{}` is no square from a1 to d8",
            text::excerpt(word)
        ))),
    }
}

/// A move as the protocol writes it.
pub fn to_mgtp_move(played: Move) -> String {
    played
        .squares()
        .map(|square| format!("{}{}", char::from(b'a' + square as u8 / 8), square % 8 + 1))
        .join(" ")
}

pub fn parse_colour(word: &str) -> Result<Option<Colour>, Error> {
    match word {
        "red" => Ok(Some(Colour::Red)),
        "black" => Ok(Some(Colour::Black)),
        "unknown" => Ok(None),
        _ => Err(input_error(format!(
            "`{}` is not red, black or unknown",
            text::excerpt(word)
        ))),
    }
}

/// Parses a count or a time. A clock that has run below zero gives 0.
pub fn parse_number(word: &str) -> Result<u32, Error> {
    let number: i64 = word
        .parse()
        .map_err(|_| input_error(format!("`{}` is not a number", text::excerpt(word))))?;
    Ok(number.clamp(0, u32::MAX.into()) as u32)
}

/// Every position that the arguments of `init_board` can stand for, the likeliest first.
///
/// They are 32 squares from a8 to d1, and then how many of each man are face down. They do not say
/// whose turn it is, and clients give the counts in two orders: red and black by turns, or seven red
/// and then seven black.
pub fn parse_board(words: &[&str]) -> Result<Vec<Position>, Error> {
    let (cells, counts) = words
        .split_at_checked(SQUARE_COUNT)
        .filter(|(_, counts)| counts.len() == 2 * KINDS_OF_MEN)
        .ok_or_else(|| input_error("it needs 32 squares and 14 counts"))?;
    let row = |rank: usize| {
        (0..8)
            .map(|file| to_own_letter(cells[4 * (7 - file) + rank]))
            .collect::<Result<String, _>>()
    };
    let rows = (0..4).rev().map(row).collect::<Result<Vec<_>, _>>()?;
    let board = rows.join("/");

    let (red_counts, black_counts) = counts.split_at(KINDS_OF_MEN);
    let pairs = red_counts.iter().zip(black_counts);
    let interleaved: Vec<&str> = pairs.flat_map(|(&red, &black)| [red, black]).collect();
    let mut readings: Vec<Result<Position, Error>> = Vec::new();
    for counts in [counts, &interleaved] {
        let pool: String = OWN_LETTERS
            .chars()
            .zip(counts)
            .map(|(letter, count)| format!("{letter}{count}"))
            .collect();
        readings.extend(["r", "b"].map(|turn| format!("{board} {turn} {pool}").parse()));
    }
    if readings.iter().any(Result::is_ok) {
        readings.retain(Result::is_ok);
    }
    readings.into_iter().collect()
}
