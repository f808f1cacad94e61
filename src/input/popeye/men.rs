//! `Pieces` and `Forsyth`.

use shakmaty::{Board, Color, Piece, Role, Square};

use super::words::{Language, Vocabulary, Words};
use crate::error::Error;
use crate::task::piece_list;
use crate::text;

const COLOURS: &Vocabulary<Option<Color>> = &[
    (Some(Color::White), ["White", "Weiss"]),
    (Some(Color::Black), ["Black", "Schwarz"]),
    (None, ["Neutral", "Neutral"]),
    (None, ["TotalInvisible", "TotalUnsichtbar"]),
];

pub fn fairy(man: &str) -> Error {
    Error::Unsupported(format!("`{}` is a fairy man", text::excerpt(man)))
}

pub fn role(name: &str, language: Language) -> Result<Role, Error> {
    language.letters().role(name).ok_or_else(|| fairy(name))
}

/// Colours, each with its men.
pub fn pieces(words: &mut Words) -> Result<Vec<(Piece, Square)>, Error> {
    let mut men = Vec::new();
    loop {
        let mut ahead = *words;
        let name = { ahead }.next().unwrap_or("");
        let Some(color) = ahead.keyword(COLOURS) else {
            break;
        };
        // `Ne` and `Wei` also begin the word that ends a problem.
        let first = { ahead }.next().unwrap_or("");
        if !men.is_empty() && name.len() < 4 && piece_list::split_placement(first).is_none() {
            break;
        }
        *words = ahead;
        let color = color.ok_or_else(|| fairy(&format!("{name} {first}")))?;
        let (count, mut latest) = (men.len(), None);
        while let Some((name, squares)) = words.take(piece_list::split_placement) {
            let kind = match latest.filter(|_| name.is_empty()) {
                Some(kind) => kind,
                None => role(name, words.language)
                    .map_err(|_| fairy(&format!("{name}{}", squares[0])))?,
            };
            latest = Some(kind);
            men.extend(squares.into_iter().map(|square| (kind.of(color), square)));
        }
        if let Some(hunter) = { *words }.next().filter(|word| word.contains('/')) {
            return Err(fairy(hunter));
        } else if men.len() == count {
            // A quality such as `Royal` stands between the colour and its men.
            let mut ahead = *words;
            let qualifies = ahead
                .next()
                .is_some_and(|word| word.chars().all(char::is_alphabetic));
            return Err(match qualifies {
                true => fairy(&format!("{first} {}", ahead.next().unwrap_or(""))),
                false => Error::Input(format!(
                    "`{}` is not a man on a square",
                    text::excerpt(first)
                )),
            });
        }
    }
    if men.is_empty() {
        words.expect("a colour", |_| None::<()>)?;
    }
    Ok(men)
}

/// Slashes may be left out, and so may the empty squares at the end.
pub fn forsyth(text: &str, language: Language) -> Result<Board, Error> {
    let (mut board, mut filled, mut rest) = (Board::empty(), 0u32, text);
    while let Some(first) = rest.chars().next() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let signed = usize::from(rest.starts_with(['+', '-']));
        let length = rest[signed..]
            .chars()
            .next()
            .map_or(signed, |c| signed + c.len_utf8());
        if digits > 0 {
            filled = filled.saturating_add(rest[..digits].parse().unwrap_or(u32::MAX));
        } else if first != '/' {
            let is_white = first == '+' || first.is_uppercase();
            let piece = role(&rest[signed..length], language)?.of(Color::from_white(is_white));
            if filled < 64 {
                board.set_piece_at(Square::new(filled).flip_vertical(), piece);
            }
            filled = filled.saturating_add(1);
        }
        rest = &rest[length.max(digits)..];
    }
    if filled > 64 {
        return Err(Error::Position(format!(
            "`{}` has more than 64 squares",
            text::excerpt(text)
        )));
    }
    Ok(board)
}
