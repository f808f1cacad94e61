//! Cuts a table into rows of cells, and finds its header.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::sync::Arc;

use csv_core::ReadFieldResult;
use serde::{Deserialize, Serialize};

use super::epd_lines::{has_board_slashes, starts_with_position};
use super::lines::{Chunk, Lines, MAX_RECORD_BYTES};
use crate::text;

const DELIMITERS: [u8; 3] = *b",;\t";
/// The columns of Lichess's file of puzzles, which may come without its header.
const LICHESS_COLUMNS: [&str; 10] = [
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

/// The layout of a table.
#[derive(Debug, Serialize, Deserialize)]
pub struct Columns {
    /// An index into [`DELIMITERS`].
    delimiter: usize,
    pub names: Vec<String>,
    /// Whether a header gave the names. Otherwise they are [`LICHESS_COLUMNS`].
    from_header: bool,
}

impl Columns {
    /// The columns that a header names, or that a row of Lichess's implies.
    ///
    /// If several delimiters would do, the first of those that give the most columns is taken.
    pub fn detect(line: &str) -> Option<Columns> {
        (0..DELIMITERS.len())
            .filter_map(|delimiter| Columns::detect_with(line, delimiter))
            .min_by_key(|columns| Reverse(columns.names.len()))
    }

    /// The columns that a line shows with this delimiter: its own names if it is a header with
    /// `fen`, or those of Lichess if it is a puzzle.
    fn detect_with(line: &str, delimiter: usize) -> Option<Columns> {
        let cells = split_line(line, delimiter);
        if cells.iter().any(|cell| text::is_same_name(cell, "fen")) {
            return Some(Columns {
                delimiter,
                names: cells,
                from_header: true,
            });
        }
        // A list of men will not do: Popeye's input may have one between commas.
        let is_fen = |cell: &str| starts_with_position(cell) && cell.contains('/');
        let is_puzzle = matches!(&cells[..], [_id, fen, _moves, ..] if is_fen(fen));
        is_puzzle.then(|| Columns {
            delimiter,
            names: LICHESS_COLUMNS.map(String::from).to_vec(),
            from_header: false,
        })
    }

    /// The index of a column. Case, spaces, hyphens and underscores in its name do not count.
    pub fn index_of(&self, wanted: &str) -> Option<usize> {
        self.names
            .iter()
            .position(|name| text::is_same_name(name, wanted))
    }

    /// Whether a line by itself is a row, with a position in the FEN column.
    fn is_row(&self, line: &str) -> bool {
        let cells = split_line(line, self.delimiter);
        let fen = self.index_of("fen").and_then(|index| cells.get(index));
        fen.is_some_and(|fen| starts_with_position(fen))
    }
}

/// Parses one row, which is fed to it a line at a time, since a quoted cell may have line breaks.
struct RowParser<'a> {
    parser: &'a mut csv_core::Reader,
    /// The cells that are complete.
    cells: Vec<String>,
    /// The bytes of the cell that is being read.
    cell: Vec<u8>,
    /// Whether the row is complete.
    has_ended: bool,
}

impl RowParser<'_> {
    /// Runs `work` with a fresh parser for the delimiter with this index.
    fn with<T>(delimiter: usize, work: impl FnOnce(RowParser) -> T) -> T {
        thread_local! {
            /// Parsers are kept for each delimiter, since building one takes far longer than a row
            /// does.
            static SPARE_PARSERS: RefCell<[Vec<csv_core::Reader>; DELIMITERS.len()]> = RefCell::default();
        }
        let build = || {
            csv_core::ReaderBuilder::new()
                .delimiter(DELIMITERS[delimiter])
                .build()
        };
        let mut parser = SPARE_PARSERS
            .with_borrow_mut(|spare| spare[delimiter].pop())
            .unwrap_or_else(build);
        parser.reset();
        let result = work(RowParser {
            parser: &mut parser,
            cells: Vec::new(),
            cell: Vec::new(),
            has_ended: false,
        });
        SPARE_PARSERS.with_borrow_mut(|spare| spare[delimiter].push(parser));
        result
    }

    /// Parses more of the row. An empty slice says that the input has ended.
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

    /// Ends the row, even inside a quoted cell, and returns its cells.
    fn finish(mut self) -> Vec<String> {
        self.feed(&[]);
        self.cells
    }
}

/// The cells of a row that has only one line.
fn split_line(line: &str, delimiter: usize) -> Vec<String> {
    RowParser::with(delimiter, |mut row| {
        row.feed_line(line);
        row.finish()
    })
}

/// Whether a line is a comment. A row may start with `#` too, as in `#2`, and so may a header.
fn is_comment(line: &Chunk) -> bool {
    line.is_comment() && !has_board_slashes(&line.text) && !is_header_with_hash(&line.text)
}

/// Whether a line is a header whose first column, for the rows' numbers, is called `#`.
pub fn is_header_with_hash(line: &str) -> bool {
    matches!(line.as_bytes(), [b'#', next, ..] if DELIMITERS.contains(next))
        && Columns::detect(line).is_some()
}

/// Takes the next row that is neither a header nor empty, and returns it with its cells.
///
/// Each header on the way replaces `columns`. While there are none, a row has no cells.
pub fn next_row(
    lines: &mut Lines,
    columns: &mut Option<Arc<Columns>>,
) -> Option<(Chunk, Vec<String>)> {
    loop {
        let mut row = lines.find(|line| !line.is_blank() && !is_comment(line))?;
        let may_set_columns = columns.is_none() || !has_board_slashes(&row.text);
        if may_set_columns {
            join_broken_header(&mut row, lines);
        }
        if may_set_columns
            && let Some(found) = Columns::detect(&row.text)
            && (found.from_header || columns.is_none())
        {
            let is_header = found.from_header;
            *columns = Some(Arc::new(found));
            if is_header && row.fault.is_none() {
                continue;
            }
        }
        let Some(columns) = columns else {
            return Some((row, Vec::new()));
        };
        let cells = read_cells(&mut row, lines, columns);
        if row.fault.is_some() || cells.iter().any(|cell| !cell.is_empty()) {
            return Some((row, cells));
        }
    }
}

/// Appends the further lines of a header in which a quoted name has line breaks. A line with a
/// position ends it, so that a stray quote spoils no row.
fn join_broken_header(header: &mut Chunk, lines: &mut Lines) {
    let has_odd_quotes = |line: &Chunk| line.text.matches('"').count() % 2 == 1;
    if has_board_slashes(&header.text) || !has_odd_quotes(header) {
        return;
    }
    while let Some(line) = lines.next_if(|line| !has_board_slashes(&line.text)) {
        let closes_quote = has_odd_quotes(&line);
        header.append(line);
        if closes_quote {
            return;
        }
    }
}

/// The cells of the row that starts with `row`. Any further lines that it has are appended to
/// `row`.
fn read_cells(row: &mut Chunk, lines: &mut Lines, columns: &Columns) -> Vec<String> {
    RowParser::with(columns.delimiter, |mut parser| {
        parser.feed_line(&row.text);
        while !parser.has_ended {
            // A second position starts a new row, so that a stray quote spoils only its own.
            let continues_row =
                |line: &Chunk| !columns.is_row(&line.text) || !has_board_slashes(&row.text);
            let Some(line) = lines.next_if(continues_row) else {
                break;
            };
            if parser.cell.len() <= MAX_RECORD_BYTES {
                parser.feed_line(&line.text);
            }
            row.append(line);
        }
        parser.finish()
    })
}
