//! Moves from and to SAN and UCI text.

use shakmaty::san::{San, SanPlus};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Color, Move, Position, Square};

use crate::Error;

pub fn after(position: &Chess, played: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(played);
    next
}

/// Where the moved man lands; in castling, the king.
pub fn landing(played: Move) -> Square {
    match played.castling_side() {
        Some(side) => Square::from_coords(side.king_to_file(), played.to().rank()),
        None => played.to(),
    }
}

pub fn origin(played: Move) -> Square {
    played.from().unwrap_or(played.to())
}

pub fn san(position: &Chess, played: Move) -> String {
    SanPlus::from_move(position.clone(), played).to_string()
}

pub fn uci(position: &Chess, played: Move) -> String {
    played.to_uci(position.castles().mode()).to_string()
}

pub fn uci_line(position: &Chess, line: &[Move]) -> Vec<String> {
    line.iter().map(|&played| uci(position, played)).collect()
}

/// Each move of a line, with the position that it is played in.
pub fn replay<'a>(
    start: &Chess,
    line: &'a [Move],
) -> impl Iterator<Item = (Chess, Move)> + use<'a> {
    line.iter().scan(start.clone(), |position, &played| {
        let next = after(position, played);
        Some((std::mem::replace(position, next), played))
    })
}

/// "12." or "12...".
pub fn move_number(position: &Chess) -> String {
    format!("{}{}", position.fullmoves(), position.turn().fold_wb(".", "..."))
}

/// "1.Re8 Qxe8 2.Qf6+".
pub fn san_line(start: &Chess, line: &[Move]) -> String {
    let words = replay(start, line).enumerate().map(|(index, (position, played))| {
        let numbered = index == 0 || position.turn() == Color::White;
        let number = if numbered { move_number(&position) } else { String::new() };
        number + &*san(&position, played)
    });
    words.collect::<Vec<_>>().join(" ")
}

/// One move in UCI or SAN, with `S` for a knight or zeros for castling if the writer likes.
pub fn parse_move(position: &Chess, word: &str) -> Option<Move> {
    if let Ok(uci) = word.parse::<UciMove>() {
        return uci.to_move(position).ok();
    }
    let word = word
        .trim_end_matches(['!', '?', '+', '#'])
        .replace('S', "N")
        .replace('0', "O")
        .replace([':', '*'], "x");
    word.parse::<San>().ok()?.to_move(position).ok()
}

/// Reads a line of moves in SAN or UCI notation. Move numbers and marks are ignored.
///
/// ```
/// let position = krasa::parse_fen("kbK5/pp6/1P6/8/8/8/8/R7")?;
/// assert_eq!(krasa::parse_line(&position, "1.Ra6! b7a6 2. b7#")?.len(), 3);
/// # Ok::<(), krasa::Error>(())
/// ```
pub fn parse_line(start: &Chess, text: &str) -> Result<Vec<Move>, Error> {
    let (mut position, mut line) = (start.clone(), Vec::new());
    for word in text.split([' ', '\t', '\n', '\r', ',', '|', '.', '…']) {
        if word.chars().all(|c| c.is_ascii_digit()) || ["1-0", "0-1", "*"].contains(&word) {
            continue;
        }
        let played = parse_move(&position, word).ok_or_else(|| {
            let (word, ply) = (crate::text::excerpt(word), line.len() + 1);
            Error::Line(format!("`{word}`, ply {ply} of the line, is not a legal move"))
        })?;
        position.play_unchecked(played);
        line.push(played);
    }
    Ok(line)
}
