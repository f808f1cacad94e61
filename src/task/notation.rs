//! Moves as text.

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Move, Position, Square};

use super::letters::Letters;

/// The position after a legal move.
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

/// Where the moved man starts; in castling, the king.
pub fn origin(played: Move) -> Square {
    played.from().unwrap_or(played.to())
}

/// "Qxf7+".
pub fn san(position: &Chess, played: Move) -> String {
    SanPlus::from_move(position.clone(), played).to_string()
}

/// SAN, or a text that is made of it, with other letters for the men.
pub fn in_letters(san: &str, letters: Letters) -> String {
    let letter = |c: char| match Letters::ENGLISH.split(c.encode_utf8(&mut [0; 4])) {
        Some((role, _)) => letters.of(role).to_owned(),
        None => c.to_string(),
    };
    san.chars().map(letter).collect()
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

/// The position at the end of a line.
pub fn end_of(start: &Chess, line: &[Move]) -> Chess {
    let mut position = start.clone();
    line.iter()
        .for_each(|&played| position.play_unchecked(played));
    position
}

/// "12." or "12...".
pub fn move_number(position: &Chess) -> String {
    format!(
        "{}{}",
        position.fullmoves(),
        position.turn().fold_wb(".", "...")
    )
}

/// "1.Re8 Qxe8 2.Qf6+".
pub fn san_line(start: &Chess, line: &[Move]) -> String {
    let words = replay(start, line)
        .enumerate()
        .map(|(index, (position, played))| {
            let numbered = index == 0 || position.turn() == Color::White;
            let number = if numbered {
                move_number(&position)
            } else {
                String::new()
            };
            number + &*san(&position, played)
        });
    words.collect::<Vec<_>>().join(" ")
}

/// A line as problemists number it: from 1, whatever the colour. With `skipped` plies before it.
pub fn problem_line(start: &Chess, line: &[Move], skipped: usize) -> String {
    let words = (skipped..)
        .zip(replay(start, line))
        .map(|(ply, (position, played))| {
            let (number, san) = (ply / 2 + 1, san(&position, played));
            match (ply % 2, ply == skipped) {
                (0, _) => format!("{number}.{san}"),
                (_, true) => format!("{number}...{san}"),
                _ => san,
            }
        });
    words.collect::<Vec<_>>().join(" ")
}
