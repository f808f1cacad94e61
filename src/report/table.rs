//! Aligned columns of text.

use unicode_width::UnicodeWidthStr;

use super::style::{HEADING, paint};

pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// The first column is set left and the others right. The first and last rows stand out.
pub fn write(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].width())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |(index, row): (usize, &Vec<String>)| {
        let numbers = row
            .iter()
            .zip(&widths)
            .skip(1)
            .map(|(cell, width)| format!("  {cell:>width$}"));
        let line = padded(&row[0], widths[0]) + &*numbers.collect::<String>();
        let stands_out = index == 0 || index == rows.len() - 1;
        format!(
            "  {}\n",
            if stands_out {
                paint(HEADING, line)
            } else {
                line
            }
        )
    };
    rows.iter().enumerate().map(line).collect()
}
