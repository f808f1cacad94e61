//! Parses the changes that make a twin: what follows the command `Twin`.

use shakmaty::{Bitboard, Color, Role, Square};

use super::commands::{self, Command, Place};
use super::pieces;
use super::words::{self, Language, Vocabulary, Words};
use crate::error::Error;
use crate::input::statement;
use crate::input::twinning::{FailedTwin, Twinning};
use crate::input::warning::Warning;
use crate::task::{Change, Letters, Symmetry, piece_list};
use crate::text;

/// What may stand between the two squares of a change, as in `a1<-->h1` and `a1 ==> b1`.
const ARROW_SIGNS: [char; 7] = ['<', '-', '=', '>', '→', '↔', '⇒'];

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
    Condition,
    StructuredStipulation,
}

const TWIN_KEYWORDS: &Vocabulary<TwinKeyword> = &[
    (TwinKeyword::Move, ["Move", "Versetze", "Deplacement"]),
    (TwinKeyword::Exchange, ["Exchange", "Tausche", "Echange"]),
    (
        TwinKeyword::Stipulation,
        ["Stipulation", "Forderung", "Enonce"],
    ),
    (TwinKeyword::Add, ["Add", "Hinzufuegen", "Ajoute"]),
    (TwinKeyword::Remove, ["Remove", "Entferne", "Ote"]),
    (TwinKeyword::Continued, ["Continued", "Ferner", "EnPlus"]),
    (TwinKeyword::Rotate, ["Rotate", "Drehung", "Rotation"]),
    (
        TwinKeyword::Polish,
        ["PolishType", "Farbwechsel", "CouleurEchange"],
    ),
    (TwinKeyword::Mirror, ["Mirror", "Spiegelung", "Miroir"]),
    (TwinKeyword::Shift, ["Shift", "Verschiebung", "Translation"]),
    (
        TwinKeyword::Substitute,
        ["Substitute", "Ersetze", "Remplace"],
    ),
    (
        TwinKeyword::Condition,
        ["Condition", "Bedingung", "Condition"],
    ),
    (
        TwinKeyword::StructuredStipulation,
        ["SStipulation", "SForderung", "SEnonce"],
    ),
];

/// The mirrors as Popeye names them, so that their abbreviations are read too.
const MIRRORS: &Vocabulary<(Square, Square)> = &[
    ((Square::A1, Square::H1), ["a1<-->h1"; 3]),
    ((Square::A1, Square::A8), ["a1<-->a8"; 3]),
    ((Square::A1, Square::H8), ["a1<-->h8"; 3]),
    ((Square::A8, Square::H1), ["a8<-->h1"; 3]),
];

/// Parses a twin's changes, up to the first word that starts none. After a fault, it takes the words
/// up to the next command.
pub fn parse_twin(words: &mut Words, warnings: &mut Vec<Warning>) -> Result<Twinning, FailedTwin> {
    let start = *words;
    let mut twin = parse_changes(words, warnings).map_err(|error| {
        let belongs_to_twin = |word: &str| {
            words::look_up(TWIN_KEYWORDS, start.language, word).is_some()
                || Command::parse(word, start.language, Place::AfterTwin).is_err()
        };
        while words.next_if(belongs_to_twin).is_some() {}
        let text = words.taken_since(start);
        FailedTwin { text, error }
    })?;
    // Popeye goes back to the diagram only when it meets a change.
    twin.is_continued |= twin.changes_nothing();
    Ok(twin)
}

fn parse_changes(words: &mut Words, warnings: &mut Vec<Warning>) -> Result<Twinning, Error> {
    let mut twin = Twinning::default();
    while let Some(keyword) = words.next_keyword(TWIN_KEYWORDS) {
        match keyword {
            TwinKeyword::Condition => {
                return Err(statement::condition_error(words.next().unwrap_or("")));
            }
            TwinKeyword::StructuredStipulation => return Err(structured_stipulation_error()),
            TwinKeyword::Continued if twin.changes_nothing() => twin.is_continued = true,
            TwinKeyword::Continued => {
                return Err(Error::Input(
                    "`Continued` must be the first word of a twin".into(),
                ));
            }
            TwinKeyword::Stipulation => {
                twin.stipulation = Some(commands::take_stipulation(words)?.parse()?);
            }
            TwinKeyword::Add => twin.changes.extend(parse_additions(words, warnings)?),
            TwinKeyword::Remove => {
                let squares = words.expect_squares(warnings)?;
                twin.changes.extend(squares.into_iter().map(Change::Remove));
            }
            TwinKeyword::Move => {
                let (from, to) = expect_square_pair(words)?;
                twin.changes.push(Change::Move(from, to));
            }
            TwinKeyword::Exchange => {
                let (one, other) = expect_square_pair(words)?;
                twin.changes.push(Change::Exchange(one, other));
            }
            TwinKeyword::Shift => {
                let (from, to) = expect_square_pair(words)?;
                twin.changes.push(Change::Shift(from, to));
            }
            TwinKeyword::Substitute => {
                twin.changes
                    .push(Change::Substitute(expect_role(words)?, expect_role(words)?));
            }
            TwinKeyword::Polish => twin.changes.push(Change::Polish),
            TwinKeyword::Rotate => {
                let rotation = words.expect("90, 180 or 270", parse_rotation)?;
                twin.changes.push(Change::Transform(rotation));
            }
            TwinKeyword::Mirror => twin.changes.push(Change::Transform(expect_mirror(words)?)),
        }
    }
    refuse_ambiguous_change(words)?;
    Ok(twin)
}

/// Takes a word that is short for several changes. `R` would otherwise start a remark, and hide the
/// rest of its line.
fn refuse_ambiguous_change(words: &mut Words) -> Result<(), Error> {
    let language = words.language;
    let completions = |word| words::completions(TWIN_KEYWORDS, language, word);
    match words.next_if(|word| completions(word).count() > 1) {
        Some(word) => Err(words::ambiguity(word, completions(word))),
        None => Ok(()),
    }
}

pub fn structured_stipulation_error() -> Error {
    Error::Unsupported("`SStipulation` is not an orthodox stipulation".into())
}

/// Parses the men that a twin adds.
fn parse_additions(words: &mut Words, warnings: &mut Vec<Warning>) -> Result<Vec<Change>, Error> {
    let men = pieces::parse_pieces(words, warnings)?;
    if let Some(man) = men.fairy.first() {
        return Err(man.refusal());
    }
    if let Some(condition) = men.invisible {
        return Err(statement::condition_error(&condition));
    }
    let mut ahead = *words;
    if let Some(word) = ahead.next_if(|word| word.len() == 2)
        && ahead.next_parsed(words::parse_squares).is_some()
    {
        let text = format!("`{word}` is read as a change, where Popeye may see a fairy man");
        warnings.push(Warning::UnlikePopeye(text));
    }
    let additions = men.orthodox.into_iter();
    Ok(additions
        .map(|(piece, square)| Change::Add(piece, square))
        .collect())
}

/// Takes a word that is the letter of a piece.
fn expect_role(words: &mut Words) -> Result<Role, Error> {
    let letter = words.expect("a man's letter", Some)?;
    pieces::parse_role(letter, words.language.letters())
}

/// Takes two squares, with or without an arrow between them. Olive's files have every form.
fn expect_square_pair(words: &mut Words) -> Result<(Square, Square), Error> {
    let joined = |word| match words::parse_squares(word).as_deref() {
        Some(&[one, other]) => Some((one, other)),
        _ => parse_square_pair(word),
    };
    if let Some(pair) = words.next_parsed(joined) {
        return Ok(pair);
    }
    let square = |word: &str| word.trim_matches(ARROW_SIGNS).to_lowercase().parse().ok();
    let first = words.expect("a square", square)?;
    words.next_if(|word| word.trim_matches(ARROW_SIGNS).is_empty());
    Ok((first, words.expect("a square", square)?))
}

/// Takes a mirror, which is named by two corners that it exchanges.
fn expect_mirror(words: &mut Words) -> Result<Symmetry, Error> {
    let mut ahead = *words;
    if let Ok((a, b)) = expect_square_pair(&mut ahead)
        && a != b
        && Bitboard::from_iter([a, b]).is_subset(Bitboard::CORNERS)
    {
        *words = ahead;
        // Popeye knows each mirror by one name only.
        let mirror = Symmetry::Mirror(a, b);
        let named = MIRRORS
            .iter()
            .find(|((from, to), _)| mirror.map_square(*from) == *to);
        return Ok(named.map_or(mirror, |&((from, to), _)| Symmetry::Mirror(from, to)));
    }
    let corners = words.next_keyword(MIRRORS);
    let (a, b) = corners.ok_or_else(|| words.unexpected("a pair of corners, as in a1<-->h1,"))?;
    Ok(Symmetry::Mirror(a, b))
}

fn parse_rotation(degrees: &str) -> Option<Symmetry> {
    match degrees {
        "90" => Some(Symmetry::Rotate(1)),
        "180" => Some(Symmetry::Rotate(2)),
        "270" => Some(Symmetry::Rotate(3)),
        _ => None,
    }
}

/// The squares on both sides of the arrow or hyphen in a word such as `wKb8->g8`.
fn parse_square_pair(word: &str) -> Option<(Square, Square)> {
    let mut ends = word.split(ARROW_SIGNS).filter(|end| !end.is_empty());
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
        let role = pieces::parse_role(&name[1..], Letters::PROBLEMIST).ok()?;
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
pub fn parse_lone_twin(text: &str) -> Result<Twinning, FailedTwin> {
    parse_whole_text(text).map_err(|error| FailedTwin {
        text: text.trim().into(),
        error,
    })
}

fn parse_whole_text(text: &str) -> Result<Twinning, Error> {
    let mut words = Words::new(text, Language::English);
    // A twin that is the diagram as it stands may say so.
    words.next_if(|word| word.eq_ignore_ascii_case("diagram"));
    let mut twin = parse_changes(&mut words, &mut Vec::new())?;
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
