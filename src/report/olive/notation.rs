//! Moves, twins and comments as Popeye prints them, which is the form that Olive and YACPDB parse.

use shakmaty::{Board, CastlingSide, Chess, Move, Piece, Position, Role, Square};

use crate::input::twinning::TwinLabel;
use crate::task::notation::Numbering;
use crate::task::{Change, Letters, notation};
use crate::text;

fn letter(role: Role) -> &'static str {
    Letters::PROBLEMIST.letter(role)
}

pub fn comment(text: &str) -> String {
    format!(
        "{{{}}}",
        text::one_line(text).replace('{', "(").replace('}', ")")
    )
}

/// The label of a twin with all the changes that make it of the diagram: `b) wRa1-->a2`.
pub fn twin_heading(label: TwinLabel, diagram: &Board, changes: &[Change]) -> String {
    let mut words = vec![format!("{label})")];
    let mut board = diagram.clone();
    for &change in changes {
        words.push(change_text(change, &board));
        board = change.apply(&board).unwrap_or(board);
    }
    words.retain(|word| !word.is_empty());
    words.join(" ")
}

fn change_text(change: Change, board: &Board) -> String {
    let name = |piece: Piece, square: Square| {
        format!("{}{}{square}", piece.color.char(), letter(piece.role))
    };
    let man_on = |square| {
        board
            .piece_at(square)
            .map(|piece| name(piece, square))
            .unwrap_or_default()
    };
    match change {
        Change::Move(from, to) => format!("{}-->{to}", man_on(from)),
        Change::Exchange(one, other) => format!("{}<-->{}", man_on(one), man_on(other)),
        Change::Add(piece, square) => format!("+{}", name(piece, square)),
        Change::Remove(square) => format!("-{}", man_on(square)),
        Change::Shift(from, to) => format!("shift {from} ==> {to}"),
        Change::Transform(_) | Change::Polish => change.to_string(),
        // Olive's grammar has no substitution, but a man that is added replaces the one there.
        Change::Substitute(old, new) => {
            let replaced = board.iter().filter(|(_, piece)| piece.role == old);
            let additions =
                replaced.map(|(square, piece)| format!("+{}", name(new.of(piece.color), square)));
            additions.collect::<Vec<_>>().join(" ")
        }
    }
}

/// A move with the sign for the position `after` it, such as `Ra6*a7 #`.
pub fn move_text(played: Move, after: &Chess) -> String {
    move_with_check(played, after) + stalemate_sign(after)
}

/// A move with its sign for check or mate.
fn move_with_check(played: Move, after: &Chess) -> String {
    let mut written = match played.castling_side() {
        Some(CastlingSide::KingSide) => "0-0".into(),
        Some(CastlingSide::QueenSide) => "0-0-0".into(),
        None => {
            let man = if played.role() == Role::Pawn {
                ""
            } else {
                letter(played.role())
            };
            let link = if played.is_capture() { '*' } else { '-' };
            format!("{man}{}{link}{}", notation::origin(played), played.to())
        }
    };
    if let Some(role) = played.promotion() {
        written += &format!("={}", letter(role));
    }
    if played.is_en_passant() {
        written += " ep.";
    }
    if after.is_checkmate() {
        written += " #";
    } else if after.is_check() {
        written += " +";
    }
    written
}

fn stalemate_sign(position: &Chess) -> &'static str {
    if position.is_stalemate() { " =" } else { "" }
}

/// What stands before the move with this ply, counted from 0: `1.` or `1...`.
pub fn number(ply: usize) -> String {
    let dots = if ply.is_multiple_of(2) { "." } else { "..." };
    format!("{}{dots}", ply / 2 + 1)
}

/// A whole line of play that starts so many plies after the diagram.
pub fn line_text(numbering: Numbering, start: &Chess, line: &[Move], plies: usize) -> String {
    let write = |before: &Chess, played| move_with_check(played, &notation::after(before, played));
    // A side may have no move while it waits for a series to end, so only the end can be stalemate.
    numbering.line_with(start, line, plies, write) + stalemate_sign(&notation::end_of(start, line))
}
