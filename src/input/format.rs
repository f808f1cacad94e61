//! Tells the formats apart by their first lines.

use super::lines::{Lines, MAX_RECORD};
use super::{csv, epd, pgn_frame};

const LINES_EXAMINED: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// EPD, or one FEN a line
    #[value(alias = "fen")]
    Epd,
    /// Problems with a FEN tag, or whole games
    Pgn,
    /// Lichess puzzles, or any table with a FEN column
    Csv,
    /// Olive and YACPDB YAML
    #[value(alias = "olive", alias = "yaml")]
    Olv,
    /// krasa's own JSON Lines
    #[value(alias = "jsonl")]
    Json,
}

/// The format of the first line that looks like one. Empty input passes for an empty list.
pub fn recognise(lines: &mut Lines) -> Option<Format> {
    let (mut bytes, mut is_empty) = (0, true);
    for index in 0..LINES_EXAMINED {
        let Some(line) = lines.peek(index) else { return is_empty.then_some(Format::Epd) };
        let text = line.text.trim();
        if let Some(format) = of_line(text) {
            return Some(format);
        }
        bytes += text.len();
        is_empty &= text.is_empty() || epd::is_comment(text);
        if line.fault.is_some() || bytes > MAX_RECORD {
            // Any reader will report the fault.
            return line.fault.as_ref().map(|_| Format::Epd);
        }
    }
    None
}

fn of_line(text: &str) -> Option<Format> {
    let olive_starts = ["algebraic:", "authors:", "stipulation:"];
    let first_move = text.strip_prefix("1.").and_then(|rest| rest.split_whitespace().next());
    if epd::is_comment(text) {
        csv::is_numbering_header(text).then_some(Format::Csv)
    } else if text.starts_with("{\"") {
        Some(Format::Json)
    } else if pgn_frame::tag_name(text).is_some()
        || first_move.is_some_and(|word| word.parse::<shakmaty::san::SanPlus>().is_ok())
    {
        Some(Format::Pgn)
    } else if olive_starts.iter().any(|start| text.starts_with(start)) {
        Some(Format::Olv)
    } else if epd::starts_with_board(text) {
        Some(Format::Epd)
    } else {
        csv::Columns::of(text).map(|_| Format::Csv)
    }
}
