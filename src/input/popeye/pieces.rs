//! Parses the position of a problem: what follows the commands `Pieces` and `Forsyth`.

use shakmaty::{Board, Color, Piece, Role, Square};

use super::words::{Language, Vocabulary, Words};
use crate::error::Error;
use crate::task::piece_list;
use crate::text;

/// The colours that a piece may have. `None` stands for one of fairy chess.
const COLOURS: &Vocabulary<Option<Color>> = &[
    (Some(Color::White), ["White", "Weiss"]),
    (Some(Color::Black), ["Black", "Schwarz"]),
    (None, ["Neutral", "Neutral"]),
    (None, ["TotalInvisible", "TotalUnsichtbar"]),
];

/// The length from which an abbreviation of a colour cannot be that of a command.
const UNAMBIGUOUS_COLOUR_LENGTH: usize = 4;
const SQUARE_COUNT: u32 = 64;

fn fairy_piece_error(piece: &str) -> Error {
    Error::Unsupported(format!("`{}` is a fairy man", text::excerpt(piece)))
}

/// The orthodox piece with this letter. Any other name is taken for that of a fairy piece.
pub fn parse_role(name: &str, language: Language) -> Result<Role, Error> {
    language
        .letters()
        .role(name)
        .ok_or_else(|| fairy_piece_error(name))
}

/// Parses one or more colours, each with its pieces: `White Kc8 Ra1 Black Ka8`.
pub fn parse_pieces(words: &mut Words) -> Result<Vec<(Piece, Square)>, Error> {
    let mut pieces = Vec::new();
    loop {
        let colour_word = words.peek().unwrap_or("");
        let mut ahead = *words;
        let Some(color) = ahead.next_keyword(COLOURS) else {
            break;
        };
        // `Ne` and `Wei` may also be short for `NextProblem` and `WeiteresProblem`.
        let following = ahead.peek().unwrap_or("");
        let is_command = !pieces.is_empty()
            && colour_word.len() < UNAMBIGUOUS_COLOUR_LENGTH
            && piece_list::split_placement(following).is_none();
        if is_command {
            break;
        }
        *words = ahead;
        let color =
            color.ok_or_else(|| fairy_piece_error(&format!("{colour_word} {following}")))?;
        pieces.extend(parse_pieces_of(color, words)?);
    }
    if pieces.is_empty() {
        return Err(words.unexpected("a colour"));
    }
    Ok(pieces)
}

/// Parses the pieces after one colour. A square without a letter repeats the letter before it.
fn parse_pieces_of(color: Color, words: &mut Words) -> Result<Vec<(Piece, Square)>, Error> {
    let mut pieces = Vec::new();
    let mut previous_role = None;
    while let Some((name, squares)) = words.next_parsed(piece_list::split_placement) {
        let role = match previous_role {
            Some(role) if name.is_empty() => role,
            _ => parse_role(name, words.language)
                .map_err(|_| fairy_piece_error(&format!("{name}{}", squares[0])))?,
        };
        previous_role = Some(role);
        pieces.extend(squares.into_iter().map(|square| (role.of(color), square)));
    }
    // A hunter, such as `R/B`, is a fairy piece made of two others.
    if let Some(hunter) = words.peek().filter(|word| word.contains('/')) {
        return Err(fairy_piece_error(hunter));
    }
    if pieces.is_empty() {
        return Err(no_piece_error(*words));
    }
    Ok(pieces)
}

/// The error for `words` that follow a colour but are not pieces on squares.
fn no_piece_error(mut words: Words) -> Error {
    match words.next() {
        // A fairy attribute, such as `Royal`, stands between the colour and its pieces.
        Some(attribute) if attribute.chars().all(char::is_alphabetic) => {
            fairy_piece_error(&format!("{attribute} {}", words.next().unwrap_or("")))
        }
        other => {
            let word = text::excerpt(other.unwrap_or(""));
            Error::Input(format!("`{word}` is not a man on a square"))
        }
    }
}

/// Parses a board in Forsyth notation, from a8 to h1.
///
/// Slashes may be left out, and so may the empty squares at the end. A piece is White's if it has
/// a capital letter and no sign, or the sign `+`.
pub fn parse_forsyth(text: &str, language: Language) -> Result<Board, Error> {
    let mut board = Board::empty();
    let mut squares_read = 0u32;
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        if first == '/' {
            rest = &rest[1..];
        } else if first.is_ascii_digit() {
            let digit_count = rest.bytes().take_while(u8::is_ascii_digit).count();
            let empty_count = rest[..digit_count].parse().unwrap_or(u32::MAX);
            squares_read = squares_read.saturating_add(empty_count);
            rest = &rest[digit_count..];
        } else {
            let color = Color::from_white(first == '+' || first.is_uppercase());
            let unsigned = rest.strip_prefix(['+', '-']).unwrap_or(rest);
            let letter_length = unsigned.chars().next().map_or(0, char::len_utf8);
            let role = parse_role(&unsigned[..letter_length], language)?;
            if squares_read < SQUARE_COUNT {
                board.set_piece_at(Square::new(squares_read).flip_vertical(), role.of(color));
            }
            squares_read = squares_read.saturating_add(1);
            rest = &unsigned[letter_length..];
        }
    }
    if squares_read > SQUARE_COUNT {
        let text = text::excerpt(text);
        return Err(Error::Position(format!(
            "`{text}` has more than {SQUARE_COUNT} squares"
        )));
    }
    Ok(board)
}
