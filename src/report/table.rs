//! Aligned columns of text.

use unicode_width::UnicodeWidthStr;

use super::style::{HEADING, paint};

/// The text with spaces after it, so that it takes at least `width` columns of a terminal.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Writes rows of equal length as a table, whose first and last rows are bold.
pub fn write(rows: &[Vec<String>]) -> String {
    aligned(rows, |index| index == 0 || index == rows.len() - 1)
}

/// Writes rows of equal length as a table, whose first row is bold.
pub fn with_header(rows: &[Vec<String>]) -> String {
    aligned(rows, |index| index == 0)
}

/// Writes rows of equal length as a table, with none in bold.
pub fn plain(rows: &[Vec<String>]) -> String {
    aligned(rows, |_| false)
}

/// The first column is aligned left and the others right.
fn aligned(rows: &[Vec<String>], is_bold: impl Fn(usize) -> bool) -> String {
    let column_width = |column: usize| {
        rows.iter()
            .map(|row| row[column].width())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows[0].len()).map(column_width).collect();
    let mut table = String::new();
    for (index, row) in rows.iter().enumerate() {
        let mut line = padded(&row[0], widths[0]);
        for (cell, width) in row.iter().zip(&widths).skip(1) {
            line += &format!("  {cell:>width$}");
        }
        if is_bold(index) {
            line = paint(HEADING, line);
        }
        table += &format!("  {line}\n");
    }
    table
}
