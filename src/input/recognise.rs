//! Tells the formats apart by their first lines.

use super::lines::{Chunk, Lines, MAX_RECORD_BYTES};
use super::options::InputFormat;
use super::{csv_rows, epd_lines, popeye};
use crate::task::movetext;

const LINES_EXAMINED: usize = 1000;
/// The keys with which an entry of Olive's usually starts.
const OLIVE_KEYS: [&str; 3] = ["algebraic:", "authors:", "stipulation:"];

/// The format of the first line that clearly has one. Empty input counts as an empty EPD file.
pub fn recognise(lines: &mut Lines) -> Option<InputFormat> {
    let mut bytes = 0;
    let mut is_empty = true;
    let mut follows_yaml_marker = false;
    for index in 0..LINES_EXAMINED {
        let Some(line) = lines.peek(index) else {
            return is_empty.then_some(InputFormat::Epd);
        };
        if line.text.starts_with("--- {") || (follows_yaml_marker && starts_with_key(&line.text)) {
            return Some(InputFormat::Olive);
        }
        follows_yaml_marker = line.text.trim_end() == "---";
        if let Some(format) = format_of_line(line) {
            return Some(format);
        }
        bytes += line.text.len();
        is_empty &= line.is_blank() || line.is_comment();
        if line.fault.is_some() {
            // The reader of any format will report the fault.
            return Some(InputFormat::Epd);
        }
        if bytes > MAX_RECORD_BYTES {
            return None;
        }
    }
    None
}

/// Whether a line starts like a key of YAML, such as `solution: `.
fn starts_with_key(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '-');
    rest.len() < line.len() && (rest == ":" || rest.starts_with(": "))
}

/// The format to which a line belongs, if the line shows it.
fn format_of_line(line: &Chunk) -> Option<InputFormat> {
    let text = line.text.trim();
    // Only `Event` and `FEN` are taken for tags when their values have no quotes.
    let is_tag = |(name, rest): (&str, &str)| {
        rest.starts_with('"') || ["event", "fen"].contains(&&*name.to_lowercase())
    };
    if line.is_comment() {
        csv_rows::is_header_with_hash(text).then_some(InputFormat::Csv)
    } else if text.starts_with("{\"") {
        Some(InputFormat::Json)
    } else if movetext::split_tag_name(text).is_some_and(is_tag) {
        Some(InputFormat::Pgn)
    } else if OLIVE_KEYS.iter().any(|start| text.starts_with(start)) {
        Some(InputFormat::Olive)
    } else if popeye::starts_input(text) {
        Some(InputFormat::Popeye)
    } else if epd_lines::starts_with_position(text) {
        Some(InputFormat::Epd)
    } else if csv_rows::Columns::detect(text).is_some() {
        Some(InputFormat::Csv)
    } else {
        epd_lines::is_line_of_moves(text).then_some(InputFormat::Pgn)
    }
}
