//! Parses the position of a problem: what follows the commands `Pieces` and `Forsyth`.

use shakmaty::{Color, Piece, Role, Square};

use super::commands::{Command, Place};
use super::words::{self, Language, Vocabulary, Words};
use crate::error::Error;
use crate::input::fairy_man::FairyMan;
use crate::input::warning::Warning;
use crate::task::{Letters, piece_list};
use crate::text;

/// The colours that a piece may have, by their names in Olive.
const COLOURS: &Vocabulary<&str> = &[
    ("white", ["White", "Weiss", "Blanc"]),
    ("black", ["Black", "Schwarz", "Noir"]),
    (NEUTRAL, ["Neutral", "Neutral", "Neutre"]),
    (
        INVISIBLE,
        ["TotalInvisible", "TotalUnsichtbar", "TotalInvisible"],
    ),
];
const NEUTRAL: &str = "neutral";
/// Popeye counts the men that nobody sees as a colour.
const INVISIBLE: &str = "TotalInvisible";
/// The one attribute that holds for a single word, and not for all the men of its colour.
const ROYAL: &Vocabulary<()> = &[((), ["Royal", "Koeniglich", "Royale"])];

/// The name of a piece has at most this many letters.
const MAX_NAME_LENGTH: usize = 2;
const SQUARE_COUNT: u32 = 64;

/// The men that one command puts on the board.
#[derive(Default)]
pub struct Men {
    pub orthodox: Vec<(Piece, Square)>,
    pub fairy: Vec<FairyMan>,
    /// The condition `TotalInvisible` with its number.
    pub invisible: Option<String>,
}

impl Men {
    pub fn has_both_kings(&self) -> bool {
        let has = |king| self.orthodox.iter().any(|&(piece, _)| piece == king);
        Color::ALL.into_iter().all(|color| has(color.king()))
    }

    /// Adds a man. Any name but an orthodox letter is taken for that of a fairy piece.
    fn add(
        &mut self,
        side: &str,
        attributes: &[&str],
        name: &str,
        square: Square,
        language: Language,
    ) {
        let role = language.letters().role(name);
        if let (Some(role), Ok(color), []) = (role, side.parse(), attributes) {
            return self.orthodox.push((role.of(color), square));
        }
        let letters = name.to_uppercase();
        let name = [attributes, &[&letters]].concat().join(" ");
        self.fairy.push(FairyMan::new(side, name, square));
    }
}

/// Parses one or more colours, each with its pieces: `White Kc8 Ra1 Black Ka8`.
pub fn parse_pieces(words: &mut Words, warnings: &mut Vec<Warning>) -> Result<Men, Error> {
    let language = words.language;
    let mut men = Men::default();
    let mut side = Some(words.expect("a colour", |word| words::look_up(COLOURS, language, word))?);
    while let Some(current) = side {
        if current == INVISIBLE {
            men.invisible = Some(format!("{INVISIBLE} {}", words.expect("a number", Some)?));
        } else {
            parse_pieces_of(current, words, &mut men, warnings)?;
        }
        side = next_colour(words, warnings);
    }
    Ok(men)
}

/// Takes a further colour. `Ne` and `Wei` may also be short for `NextProblem` and
/// `WeiteresProblem`, and are so unless a man follows.
fn next_colour(words: &mut Words, warnings: &mut Vec<Warning>) -> Option<&'static str> {
    let mut ahead = *words;
    let word = words.peek()?;
    let side = ahead.next_keyword(COLOURS)?;
    let command = Command::parse(word, words.language, Place::AfterTwin);
    let is_command = command.is_ok_and(|command| command != Command::BeginProblem);
    if is_command && ahead.peek().and_then(split_placement).is_none() {
        let text = format!("`{word}` is read as a command, where Popeye sees a colour");
        warnings.push(Warning::UnlikePopeye(text));
        return None;
    }
    *words = ahead;
    Some(side)
}

/// Parses the pieces after one colour, with any fairy attributes, such as `Royal`, before them.
fn parse_pieces_of(
    side: &str,
    words: &mut Words,
    men: &mut Men,
    warnings: &mut Vec<Warning>,
) -> Result<(), Error> {
    let language = words.language;
    let start = *words;
    let is_attribute =
        |word: &str| word.len() > MAX_NAME_LENGTH && word.chars().all(char::is_alphabetic);
    let mut attributes: Vec<&str> = std::iter::from_fn(|| words.next_if(is_attribute)).collect();
    let mut placement = next_placement(words, MAX_NAME_LENGTH);
    if placement.is_none() {
        *words = start;
        return Err(words.unexpected("a man on a square"));
    }
    while let Some((mut name, squares)) = placement {
        if name.is_empty() {
            name = language.letters().letter(Role::Pawn);
            warnings.push(Warning::SquareWithoutLetter(squares[0], Role::Pawn));
        }
        for square in squares {
            men.add(side, &attributes, name, square, language);
        }
        attributes.retain(|word| words::look_up(ROYAL, language, word).is_none());
        // Two letters before a space may be a keyword here, as in `mo a1 a2`.
        placement = next_placement(words, 1);
    }
    Ok(())
}

/// Takes a name with its squares. A name of up to `max_apart` letters may be a word of its own.
fn next_placement<'a>(words: &mut Words<'a>, max_apart: usize) -> Option<(&'a str, Vec<Square>)> {
    if let Some(placement) = words.next_parsed(split_placement) {
        return Some(placement);
    }
    let mut ahead = *words;
    let name = ahead.next_if(|word| word.len() <= max_apart)?;
    let squares = ahead.next_parsed(words::parse_squares)?;
    *words = ahead;
    Some((name, squares))
}

/// Splits a word into a name and its squares. A hunter, such as `R/B`, has two names.
fn split_placement(word: &str) -> Option<(&str, Vec<Square>)> {
    let second_name_start = word.find('/').map_or(0, |slash| slash + 1);
    let (name, squares) = piece_list::split_placement(&word[second_name_start..])?;
    Some((&word[..second_name_start + name.len()], squares))
}

/// The orthodox piece with this letter.
pub fn parse_role(name: &str, letters: Letters) -> Result<Role, Error> {
    let fairy = || Error::Unsupported(format!("`{}` is a fairy man", text::excerpt(name)));
    letters.role(name).ok_or_else(fairy)
}

/// Parses a board in Forsyth notation, from a8 to h1.
///
/// Slashes mean nothing, and the empty squares at the end may be left out. A number has up to two
/// digits.
pub fn parse_forsyth(
    text: &str,
    language: Language,
    warnings: &mut Vec<Warning>,
) -> Result<Men, Error> {
    let mut men = Men::default();
    let mut squares_read = 0;
    let mut ranks_closed = 0;
    let mut has_uneven_ranks = false;
    let mut rest = text;
    while !rest.is_empty() && squares_read <= SQUARE_COUNT {
        let digit_count = rest.bytes().take(2).take_while(u8::is_ascii_digit).count();
        if let Some(after_slash) = rest.strip_prefix('/') {
            ranks_closed += 1;
            has_uneven_ranks |= squares_read != 8 * ranks_closed;
            rest = after_slash;
        } else if let Ok(empty_count) = rest[..digit_count].parse::<u32>() {
            squares_read += empty_count;
            rest = &rest[digit_count..];
        } else {
            let (side, name) = take_forsyth_piece(&mut rest)?;
            if squares_read < SQUARE_COUNT {
                men.add(
                    side,
                    &[],
                    name,
                    Square::new(squares_read).flip_vertical(),
                    language,
                );
            }
            squares_read += 1;
        }
    }
    let quoted = text::excerpt(text);
    if squares_read > SQUARE_COUNT {
        return Err(Error::Position(format!(
            "`{quoted}` has more than {SQUARE_COUNT} squares"
        )));
    }
    if has_uneven_ranks && ranks_closed == 7 {
        let text = format!(
            "a rank of `{quoted}` has not 8 squares; as in Popeye, the slashes are ignored"
        );
        warnings.push(Warning::Misplaced(text));
    }
    Ok(men)
}

/// Takes one piece off the start of Forsyth notation, and returns its side and its name.
///
/// A sign gives the side, or else the case of the letter. A dot announces a name of two letters.
fn take_forsyth_piece<'a>(rest: &mut &'a str) -> Result<(&'static str, &'a str), Error> {
    let unsigned = rest.strip_prefix(['+', '-', '=']).unwrap_or(rest);
    let (length, letters) = match unsigned.strip_prefix('.') {
        Some(letters) => (MAX_NAME_LENGTH, letters),
        None => (1, unsigned),
    };
    let is_name = |(name, _): &(&str, &str)| name.chars().all(|c| c.is_ascii_alphanumeric());
    let Some((name, after)) = letters.split_at_checked(length).filter(is_name) else {
        let cause = format!("`{}` does not start with a man", text::excerpt(rest));
        return Err(Error::Position(cause));
    };
    let side = match rest.as_bytes()[0] {
        b'=' => NEUTRAL,
        b'+' => "white",
        b'-' => "black",
        _ if name.starts_with(char::is_lowercase) => "black",
        _ => "white",
    };
    *rest = after;
    Ok((side, name))
}
