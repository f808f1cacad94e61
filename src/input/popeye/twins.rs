//! Parses the changes that make a twin: what follows the command `Twin`.

use shakmaty::{Bitboard, Color, Role, Square};

use super::commands::{self, CommandError};
use super::pieces;
use super::words::{Language, Vocabulary, Words};
use crate::error::Error;
use crate::input::twinning::Twinning;
use crate::task::{Change, Symmetry, piece_list};
use crate::text;

/// A word that starts one part of a twin's description.
#[derive(Clone, Copy)]
enum TwinKeyword {
    Move,
    Exchange,
    Stipulation,
    Add,
    Remove,
    Continued,
    Rotate,
    Polish,
    Mirror,
    Shift,
    Substitute,
    FairyRule,
}

const TWIN_KEYWORDS: &Vocabulary<TwinKeyword> = &[
    (TwinKeyword::Move, ["Move", "Versetze"]),
    (TwinKeyword::Exchange, ["Exchange", "Tausche"]),
    (TwinKeyword::Stipulation, ["Stipulation", "Forderung"]),
    (TwinKeyword::Add, ["Add", "Hinzufuegen"]),
    (TwinKeyword::Remove, ["Remove", "Entferne"]),
    (TwinKeyword::Continued, ["Continued", "Ferner"]),
    (TwinKeyword::Rotate, ["Rotate", "Drehung"]),
    (TwinKeyword::Polish, ["PolishType", "Farbwechsel"]),
    (TwinKeyword::Mirror, ["Mirror", "Spiegelung"]),
    (TwinKeyword::Shift, ["Shift", "Verschiebung"]),
    (TwinKeyword::Substitute, ["Substitute", "Ersetze"]),
    (TwinKeyword::FairyRule, ["Condition", "Bedingung"]),
    (TwinKeyword::FairyRule, ["SStipulation", "SForderung"]),
];

/// Parses a twin's changes, up to the first word that starts none.
pub fn parse_twin(words: &mut Words) -> Result<Twinning, CommandError> {
    let mut twin = Twinning::default();
    while let Some(written) = words.peek()
        && let Some(keyword) = words.next_keyword(TWIN_KEYWORDS)
    {
        let changes = &mut twin.changes;
        match keyword {
            TwinKeyword::FairyRule => return Err(CommandError::fairy_rule(written, words)),
            TwinKeyword::Continued => twin.is_continued = true,
            TwinKeyword::Stipulation => {
                twin.stipulation = Some(commands::parse_stipulation(words)?)
            }
            TwinKeyword::Move => {
                changes.push(Change::Move(words.expect_square()?, words.expect_square()?))
            }
            TwinKeyword::Exchange => changes.push(Change::Exchange(
                words.expect_square()?,
                words.expect_square()?,
            )),
            TwinKeyword::Shift => changes.push(Change::Shift(
                words.expect_square()?,
                words.expect_square()?,
            )),
            TwinKeyword::Substitute => {
                changes.push(Change::Substitute(expect_role(words)?, expect_role(words)?))
            }
            TwinKeyword::Polish => changes.push(Change::Polish),
            TwinKeyword::Rotate => {
                let rotation = words.expect("90, 180 or 270", parse_rotation)?;
                changes.push(Change::Transform(rotation));
            }
            TwinKeyword::Mirror => {
                let mirror = words.expect("a pair of corners, as in a1<-->h1", parse_mirror)?;
                changes.push(Change::Transform(mirror));
            }
            TwinKeyword::Add => {
                for (piece, square) in pieces::parse_pieces(words)? {
                    changes.push(Change::Add(piece, square));
                }
            }
            TwinKeyword::Remove => {
                changes.extend(words.expect_squares()?.into_iter().map(Change::Remove))
            }
        }
    }
    Ok(twin)
}

/// Takes a word that is the letter of a piece.
fn expect_role(words: &mut Words) -> Result<Role, Error> {
    let letter = words.expect("a man's letter", Some)?;
    pieces::parse_role(letter, words.language)
}

fn parse_rotation(degrees: &str) -> Option<Symmetry> {
    match degrees {
        "90" => Some(Symmetry::Rotate(1)),
        "180" => Some(Symmetry::Rotate(2)),
        "270" => Some(Symmetry::Rotate(3)),
        _ => None,
    }
}

/// Parses a mirror that is named by two corners, as in `a1<-->h1`.
fn parse_mirror(word: &str) -> Option<Symmetry> {
    let (a, b) = parse_square_pair(word)?;
    let are_corners = Bitboard::CORNERS.contains(a) && Bitboard::CORNERS.contains(b);
    (are_corners && a != b).then_some(Symmetry::Mirror(a, b))
}

/// The squares on both sides of the arrow or hyphen in a word such as `wKb8->g8`.
fn parse_square_pair(word: &str) -> Option<(Square, Square)> {
    let mut ends = word
        .split(['<', '-', '>', '→', '↔'])
        .filter(|end| !end.is_empty());
    let mut next_square = || {
        let (_, squares) = piece_list::split_placement(ends.next()?)?;
        squares.last().copied()
    };
    Some((next_square()?, next_square()?))
}

/// Parses a change as a magazine prints it: `Kb8-g8`, `a1<->h1`, `-Pe5` or `+wSf3`.
fn parse_printed_change(word: &str) -> Option<Change> {
    if let Some((name, squares)) = word.strip_prefix('+').and_then(piece_list::split_placement) {
        let color = Color::from_char(name.chars().next()?)?;
        let role = pieces::parse_role(&name[1..], Language::English).ok()?;
        return Some(Change::Add(role.of(color), squares[0]));
    }
    if let Some((_, squares)) = word.strip_prefix('-').and_then(piece_list::split_placement) {
        return Some(Change::Remove(squares[0]));
    }
    let (a, b) = parse_square_pair(word)?;
    if word.contains(['<', '↔']) {
        Some(Change::Exchange(a, b))
    } else {
        Some(Change::Move(a, b))
    }
}

/// Parses a text that is one twin and nothing else, as Olive and the user's options give it.
///
/// Popeye's English keywords may be followed by changes and a stipulation as a magazine prints
/// them.
pub fn parse_lone_twin(text: &str) -> Result<Twinning, Error> {
    let mut words = Words::new(text, Language::English);
    // A twin that is the diagram as it stands may say so.
    words.next_if(|word| word.eq_ignore_ascii_case("diagram"));
    let mut twin = parse_twin(&mut words).map_err(CommandError::into_error)?;
    while let Some(word) = words.next() {
        let is_ellipsis = word.chars().all(|c| ".…".contains(c));
        if is_ellipsis {
            continue;
        }
        if let Some(change) = parse_printed_change(word) {
            twin.changes.push(change);
        } else if word.contains(['#', '='])
            && let Ok(stipulation) = word.parse()
        {
            twin.stipulation = Some(stipulation);
        } else {
            let word = text::excerpt(word);
            let text = text::excerpt(text);
            return Err(Error::Input(format!(
                "`{word}` is not a change, in the twin `{text}`"
            )));
        }
    }
    Ok(twin)
}
