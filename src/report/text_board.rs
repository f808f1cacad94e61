//! Draws boards as text for a terminal.

use anstyle::Ansi256Color;
use shakmaty::{Bitboard, Board, Color, File, Rank, Square};

use super::style::{FAINT, paint};

const MARKED_SQUARE: Ansi256Color = Ansi256Color(107);
const LIGHT_SQUARE: Ansi256Color = Ansi256Color(180);
const DARK_SQUARE: Ansi256Color = Ansi256Color(137);
const WHITE_PIECE: Ansi256Color = Ansi256Color(231);
const BLACK_PIECE: Ansi256Color = Ansi256Color(16);
/// The index of the line that has the arrow between two boards.
const ARROW_LINE: usize = 3;

/// The lines of a diagram with `viewer` at the bottom, each 26 columns wide.
pub fn lines(board: &Board, viewer: Color, marked: Bitboard) -> Vec<String> {
    let mut files = File::ALL;
    let mut ranks = Rank::ALL;
    match viewer {
        Color::White => ranks.reverse(),
        Color::Black => files.reverse(),
    }
    let mut lines = Vec::new();
    for rank in ranks {
        let cells = files.map(|file| cell(board, Square::from_coords(file, rank), marked));
        lines.push(format!("{} {}", paint(FAINT, rank), cells.concat()));
    }
    let file_labels = files.map(|file| format!(" {file} ")).concat();
    lines.push(paint(FAINT, format!("  {file_labels}")));
    lines
}

/// One square, three columns wide. An empty one has a dot, which shows only without colours.
fn cell(board: &Board, square: Square, marked: Bitboard) -> String {
    let background = if marked.contains(square) {
        MARKED_SQUARE
    } else if square.is_light() {
        LIGHT_SQUARE
    } else {
        DARK_SQUARE
    };
    let piece = board.piece_at(square);
    let foreground = piece.map_or(background, |piece| {
        piece.color.fold_wb(WHITE_PIECE, BLACK_PIECE)
    });
    let letter = piece.map_or('.', |piece| piece.char());
    paint(foreground.on(background).bold(), format!(" {letter} "))
}

/// The boards before and after a move, side by side, with the squares that changed marked.
pub fn before_and_after(before: &Board, after: &Board, viewer: Color) -> String {
    let changed = (before.white() ^ after.white()) | (before.black() ^ after.black());
    let left_lines = lines(before, viewer, changed);
    let right_lines = lines(after, viewer, changed);
    let mut text = String::new();
    for (index, (left, right)) in left_lines.iter().zip(&right_lines).enumerate() {
        let gap = if index == ARROW_LINE { "->" } else { "  " };
        text += &format!("  {left}  {gap}  {right}\n");
    }
    text
}
