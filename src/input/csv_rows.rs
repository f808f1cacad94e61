//! Cuts a table into rows of cells, and finds its header.

use std::cell::RefCell;
use std::sync::Arc;

use csv_core::ReadFieldResult;
use serde::{Deserialize, Serialize};

use super::epd_lines::starts_with_position;
use super::lines::{Chunk, Lines, MAX_RECORD};
use crate::text;

const DELIMITERS: [u8; 3] = *b",;\t";
const LICHESS: [&str; 10] = [
    "PuzzleId",
    "FEN",
    "Moves",
    "Rating",
    "RatingDeviation",
    "Popularity",
    "NbPlays",
    "Themes",
    "GameUrl",
    "OpeningTags",
];

#[derive(Debug, Serialize, Deserialize)]
pub struct Columns {
    delimiter: usize,
    pub names: Vec<String>,
    from_header: bool,
}

impl Columns {
    /// The columns that a header names, or that a Lichess row implies.
    pub fn of(line: &str) -> Option<Columns> {
        let split = (0..DELIMITERS.len()).map(|delimiter| (delimiter, cells(line, delimiter)));
        let found = split.filter_map(|(delimiter, cells)| {
            if cells.iter().any(|cell| text::is_same_name(cell, "fen")) {
                return Some(Columns {
                    delimiter,
                    names: cells,
                    from_header: true,
                });
            }
            let (names, from_header) = (LICHESS.map(String::from).to_vec(), false);
            let is_puzzle = cells.len() > 2 && starts_with_position(&cells[1]);
            is_puzzle.then_some(Columns {
                delimiter,
                names,
                from_header,
            })
        });
        found.rev().max_by_key(|columns| columns.names.len())
    }

    pub fn index_of(&self, wanted: &str) -> Option<usize> {
        self.names
            .iter()
            .position(|name| text::is_same_name(name, wanted))
    }

    fn is_row(&self, cells: &[String]) -> bool {
        self.index_of("fen")
            .and_then(|i| cells.get(i))
            .is_some_and(|c| starts_with_position(c))
    }
}

/// One row, fed to the parser a line at a time.
struct Row<'a> {
    parser: &'a mut csv_core::Reader,
    cells: Vec<String>,
    cell: Vec<u8>,
    has_ended: bool,
}

impl Row<'_> {
    fn read<T>(delimiter: usize, work: impl FnOnce(Row) -> T) -> T {
        thread_local! {
            /// Building a parser takes far longer than a row does.
            static SPARE: RefCell<[Vec<csv_core::Reader>; 3]> = RefCell::default();
        }
        let build = || {
            csv_core::ReaderBuilder::new()
                .delimiter(DELIMITERS[delimiter])
                .build()
        };
        let mut parser = SPARE
            .with_borrow_mut(|spare| spare[delimiter].pop())
            .unwrap_or_else(build);
        parser.reset();
        let result = work(Row {
            parser: &mut parser,
            cells: Vec::new(),
            cell: Vec::new(),
            has_ended: false,
        });
        SPARE.with_borrow_mut(|spare| spare[delimiter].push(parser));
        result
    }

    /// No bytes at all say that the input has ended.
    fn feed(&mut self, mut bytes: &[u8]) {
        let mut buffer = [0; 256];
        while !self.has_ended {
            let (result, read, written) = self.parser.read_field(bytes, &mut buffer);
            self.cell.extend_from_slice(&buffer[..written]);
            bytes = &bytes[read..];
            if let ReadFieldResult::Field { .. } = result {
                self.cells
                    .push(String::from_utf8_lossy(&self.cell).trim().to_owned());
                self.cell.clear();
            }
            self.has_ended = matches!(
                result,
                ReadFieldResult::Field { record_end: true } | ReadFieldResult::End
            );
            if bytes.is_empty() && result != ReadFieldResult::OutputFull {
                break;
            }
        }
    }

    fn feed_line(&mut self, line: &str) {
        self.feed(&[line.as_bytes(), b"\n"].concat());
    }

    fn finish(mut self) -> Vec<String> {
        self.feed(&[]);
        self.cells
    }
}

fn cells(line: &str, delimiter: usize) -> Vec<String> {
    Row::read(delimiter, |mut row| {
        row.feed_line(line);
        row.finish()
    })
}

/// A row may start with `#` too, as in `#2`, and so may a header.
pub fn is_comment(line: &Chunk) -> bool {
    line.is_comment() && line.text.matches('/').count() < 7 && !is_numbering_header(&line.text)
}

pub fn is_numbering_header(line: &str) -> bool {
    matches!(line.as_bytes(), [b'#', next, ..] if DELIMITERS.contains(next))
        && Columns::of(line).is_some()
}

/// The next row that is neither a header nor empty. `columns` follows the headers.
pub fn next_row(
    lines: &mut Lines,
    columns: &mut Option<Arc<Columns>>,
) -> Option<(Chunk, Vec<String>)> {
    loop {
        let mut first = lines.find(|line| !line.is_blank() && !is_comment(line))?;
        if columns.is_none() || first.text.matches('/').count() < 7 {
            let found = Columns::of(&first.text).filter(|new| new.from_header || columns.is_none());
            let is_header = found.as_ref().is_some_and(|found| found.from_header);
            *columns = found.map(Arc::new).or(columns.take());
            if is_header && first.fault.is_none() {
                continue;
            }
        }
        let Some(columns) = columns else {
            return Some((first, Vec::new()));
        };
        let cells = Row::read(columns.delimiter, |mut row| {
            row.feed_line(&first.text);
            // A stray quote spoils only its own row.
            let is_next_row = |line: &Chunk| columns.is_row(&cells(&line.text, columns.delimiter));
            while !row.has_ended
                && let Some(line) =
                    lines.next_if(|line| !is_next_row(line) || first.text.matches('/').count() < 7)
            {
                if row.cell.len() <= MAX_RECORD {
                    row.feed_line(&line.text);
                }
                first.append(line);
            }
            row.finish()
        });
        if first.fault.is_some() || cells.iter().any(|cell| !cell.is_empty()) {
            return Some((first, cells));
        }
    }
}
