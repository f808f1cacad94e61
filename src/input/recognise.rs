//! Tells the formats apart by their first lines.

use super::lines::{Chunk, Lines, MAX_RECORD};
use super::reading::InputFormat;
use super::{csv_rows, epd_lines, popeye};
use crate::task::movetext;

const LINES_EXAMINED: usize = 1000;

/// The format of the first line that looks like one. Empty input passes for an empty list.
pub fn recognise(lines: &mut Lines) -> Option<InputFormat> {
    let (mut bytes, mut is_empty) = (0, true);
    for index in 0..LINES_EXAMINED {
        let Some(line) = lines.peek(index) else {
            return is_empty.then_some(InputFormat::Epd);
        };
        if let Some(format) = of_line(line) {
            return Some(format);
        }
        bytes += line.text.len();
        is_empty &= line.is_blank() || line.is_comment();
        if line.fault.is_some() || bytes > MAX_RECORD {
            // Any reader will report the fault.
            return line.fault.as_ref().map(|_| InputFormat::Epd);
        }
    }
    None
}

fn of_line(line: &Chunk) -> Option<InputFormat> {
    let (text, olive_starts) = (line.text.trim(), ["algebraic:", "authors:", "stipulation:"]);
    let is_tag = |(name, rest): (&str, &str)| {
        rest.starts_with('"') || ["event", "fen"].contains(&&*name.to_lowercase())
    };
    if line.is_comment() {
        csv_rows::is_numbering_header(text).then_some(InputFormat::Csv)
    } else if text.starts_with("{\"") {
        Some(InputFormat::Json)
    } else if movetext::split_tag_name(text).is_some_and(is_tag) {
        Some(InputFormat::Pgn)
    } else if olive_starts.iter().any(|start| text.starts_with(start)) {
        Some(InputFormat::Olive)
    } else if popeye::begins_like_one(text) {
        Some(InputFormat::Popeye)
    } else if epd_lines::starts_with_position(text) {
        Some(InputFormat::Epd)
    } else if csv_rows::Columns::of(text).is_some() {
        Some(InputFormat::Csv)
    } else {
        epd_lines::is_line_of_moves(text).then_some(InputFormat::Pgn)
    }
}
