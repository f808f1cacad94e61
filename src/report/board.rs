//! Boards in text.

use anstyle::{Ansi256Color, Style};
use shakmaty::{Bitboard, Board, Color, File, Rank, Square};

use super::style::{FAINT, paint};

/// The lines of a diagram with `viewer` at the bottom, each 26 columns wide.
pub fn lines(board: &Board, viewer: Color, marked: Bitboard) -> Vec<String> {
    let turned = |index: u32| viewer.fold_wb(index, 7 - index);
    let files = (0..8).map(|column| File::new(turned(column)));
    let mut lines = Vec::new();
    for rank in (0..8).rev().map(|row| Rank::new(turned(row))) {
        let cell = |file| {
            let square = Square::from_coords(file, rank);
            let shade = match (marked.contains(square), square.is_light()) {
                (true, _) => 107,
                (false, true) => 180,
                (false, false) => 137,
            };
            let piece = board.piece_at(square);
            let ink = piece.map_or(shade, |piece| piece.color.fold_wb(231, 16));
            let style: Style = Ansi256Color(ink).on(Ansi256Color(shade)).bold();
            paint(
                style,
                format!(" {} ", piece.map_or('.', |piece| piece.char())),
            )
        };
        lines.push(format!(
            "{} {}",
            paint(FAINT, rank),
            files.clone().map(cell).collect::<String>()
        ));
    }
    lines.push(paint(
        FAINT,
        format!(
            "  {}",
            files.map(|file| format!(" {file} ")).collect::<String>()
        ),
    ));
    lines
}

/// The boards before and after a move, side by side.
pub fn pair(before: &Board, after: &Board, viewer: Color) -> String {
    let changed = (before.white() ^ after.white()) | (before.black() ^ after.black());
    let rows = lines(before, viewer, changed)
        .into_iter()
        .zip(lines(after, viewer, changed));
    let row = |(index, (left, right))| {
        format!(
            "  {left}  {}  {right}\n",
            if index == 3 { "->" } else { "  " }
        )
    };
    rows.enumerate().map(row).collect()
}
