//! What follows `Twin`.

use shakmaty::{Color, Square};

use super::men;
use super::words::{Language, Vocabulary, Words};
use crate::error::Error;
use crate::input::statement::Twinning;
use crate::task::Stipulation;
use crate::task::piece_list;
use crate::task::{Change, Symmetry};
use crate::text;

#[derive(Clone, Copy)]
enum Verb {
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
    Fairy,
}

const VERBS: &Vocabulary<Verb> = &[
    (Verb::Move, ["Move", "Versetze"]),
    (Verb::Exchange, ["Exchange", "Tausche"]),
    (Verb::Stipulation, ["Stipulation", "Forderung"]),
    (Verb::Add, ["Add", "Hinzufuegen"]),
    (Verb::Remove, ["Remove", "Entferne"]),
    (Verb::Continued, ["Continued", "Ferner"]),
    (Verb::Rotate, ["Rotate", "Drehung"]),
    (Verb::Polish, ["PolishType", "Farbwechsel"]),
    (Verb::Mirror, ["Mirror", "Spiegelung"]),
    (Verb::Shift, ["Shift", "Verschiebung"]),
    (Verb::Substitute, ["Substitute", "Ersetze"]),
    (Verb::Fairy, ["Condition", "Bedingung"]),
    (Verb::Fairy, ["SStipulation", "SForderung"]),
];

/// `h#2`, or `h# 2`.
pub fn stipulation(words: &mut Words) -> Result<Stipulation, Error> {
    let first = words.expect("a stipulation", Some)?;
    let length = words.take(|word| {
        word.starts_with(|c: char| c.is_ascii_digit())
            .then_some(word)
    });
    format!("{first}{}", length.unwrap_or("")).parse()
}

pub fn not_orthodox(command: &str, words: &mut Words) -> Error {
    let argument = text::excerpt(words.next().unwrap_or(""));
    Error::Unsupported(format!("`{command} {argument}` is not orthodox chess"))
}

/// Reads changes for as long as the words are such.
pub fn twinning(words: &mut Words) -> Result<Twinning, Error> {
    let (mut twin, language) = (Twinning::default(), words.language);
    loop {
        let name = { *words }.next().unwrap_or("");
        let change = match words.keyword(VERBS) {
            None => return Ok(twin),
            Some(Verb::Fairy) => return Err(not_orthodox(name, words)),
            Some(Verb::Move) => Change::Move(words.square()?, words.square()?),
            Some(Verb::Exchange) => Change::Exchange(words.square()?, words.square()?),
            Some(Verb::Shift) => Change::Shift(words.square()?, words.square()?),
            Some(Verb::Polish) => Change::Polish,
            Some(Verb::Rotate) => words.expect("90, 180 or 270", |angle| {
                let quarters = ["90", "180", "270"]
                    .iter()
                    .position(|known| *known == angle)?;
                Some(Change::Turn(Symmetry::Rotate(quarters as u8 + 1)))
            })?,
            Some(Verb::Mirror) => words.expect("a pair of corners, as in a1<-->h1", |word| {
                let (a, b) = two_squares(word)?;
                let are_corners = [a, b]
                    .iter()
                    .all(|&c| shakmaty::Bitboard::CORNERS.contains(c));
                (are_corners && a != b).then_some(Change::Turn(Symmetry::Mirror(a, b)))
            })?,
            Some(Verb::Substitute) => {
                let mut role = || men::role(words.expect("a man's letter", Some)?, language);
                Change::Substitute(role()?, role()?)
            }
            Some(verb) => {
                match verb {
                    Verb::Add => twin.changes.extend(
                        men::pieces(words)?
                            .into_iter()
                            .map(|(man, square)| Change::Add(man, square)),
                    ),
                    Verb::Remove => twin
                        .changes
                        .extend(words.squares()?.into_iter().map(Change::Remove)),
                    Verb::Stipulation => twin.stipulation = Some(stipulation(words)?),
                    _ => twin.is_continued = true,
                }
                continue;
            }
        };
        twin.changes.push(change);
    }
}

/// The squares at both ends of a word such as `wKb8->g8`.
fn two_squares(word: &str) -> Option<(Square, Square)> {
    let mut ends = word
        .split(['<', '-', '>', '→', '↔'])
        .filter(|end| !end.is_empty());
    let mut square = || piece_list::split_placement(ends.next()?)?.1.pop();
    square().zip(square())
}

/// A twin as a magazine prints it: `Kb8-g8`, `a1<->h1`, `-Pe5`, `+wSf3` or `h#3`.
fn printed(word: &str) -> Option<Change> {
    if let Some((name, squares)) = word.strip_prefix('+').and_then(piece_list::split_placement) {
        let color = Color::from_char(name.chars().next()?)?;
        return Some(Change::Add(
            men::role(&name[1..], Language::English).ok()?.of(color),
            squares[0],
        ));
    } else if let Some((_, squares)) = word.strip_prefix('-').and_then(piece_list::split_placement)
    {
        return Some(Change::Remove(squares[0]));
    }
    let (a, b) = two_squares(word)?;
    Some(if word.contains(['<', '↔']) {
        Change::Exchange(a, b)
    } else {
        Change::Move(a, b)
    })
}

/// One twin that stands by itself, in English.
pub fn read_twin(text: &str) -> Result<Twinning, Error> {
    let mut words = Words {
        rest: text,
        language: Language::English,
    };
    words.take(|word| word.eq_ignore_ascii_case("diagram").then_some(()));
    let mut twin = twinning(&mut words)?;
    while let Some(word) = words.next() {
        match (
            printed(word),
            word.parse().ok().filter(|_| word.contains(['#', '='])),
        ) {
            _ if word.chars().all(|c| ".…".contains(c)) => {}
            (Some(change), _) => twin.changes.push(change),
            (_, Some(stipulation)) => twin.stipulation = Some(stipulation),
            _ => {
                let (word, text) = (text::excerpt(word), text::excerpt(text));
                return Err(Error::Input(format!(
                    "`{word}` is not a change, in the twin `{text}`"
                )));
            }
        }
    }
    Ok(twin)
}
