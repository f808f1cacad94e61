//! Lichess puzzles, and other tables with a FEN column.

use std::cell::RefCell;
use std::sync::Arc;

use shakmaty::Position;

use super::lines::{Chunk, Lines};
use super::{Kind, Play, Record, Refusal, epd, mate_length};
use crate::notation;
use crate::position::read_fen;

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

pub struct Columns {
    delimiter: usize,
    names: Vec<String>,
    from_header: bool,
}

impl Columns {
    /// The columns that a header names, or that a Lichess row implies.
    pub fn of(line: &str) -> Option<Columns> {
        (0..DELIMITERS.len()).find_map(|delimiter| {
            let cells = cells(line, delimiter);
            if cells.len() > 1 && cells.iter().any(|cell| cell.eq_ignore_ascii_case("fen")) {
                return Some(Columns { delimiter, names: cells, from_header: true });
            }
            let names = LICHESS.map(String::from).to_vec();
            (cells.len() > 2 && epd::starts_with_board(&cells[1])).then_some(Columns {
                delimiter,
                names,
                from_header: false,
            })
        })
    }

    fn is_row(&self, line: &str) -> bool {
        self.names
            .iter()
            .zip(cells(line, self.delimiter))
            .any(|(name, cell)| name.eq_ignore_ascii_case("fen") && epd::starts_with_board(&cell))
    }
}

fn has_board(text: &str) -> bool {
    text.matches('/').count() > 6
}

/// A header whose first column is called `#`.
pub fn is_numbering_header(line: &str) -> bool {
    matches!(line.as_bytes(), [b'#', next, ..] if DELIMITERS.contains(next))
        && Columns::of(line).is_some()
}

/// A row may start with `#` too, as in `#2`.
pub fn is_comment(line: &str) -> bool {
    epd::is_comment(line) && !has_board(line) && !is_numbering_header(line)
}

/// Rows are parsed one by one, so that a stray quote spoils only its own.
fn cells(row: &str, delimiter: usize) -> Vec<String> {
    thread_local! {
        static READERS: RefCell<[csv_core::Reader; 3]> =
            DELIMITERS.map(|byte| csv_core::ReaderBuilder::new().delimiter(byte).build()).into();
    }
    READERS.with_borrow_mut(|readers| {
        let (reader, mut rest) = (&mut readers[delimiter], row.as_bytes());
        reader.reset();
        let (mut cells, mut cell, mut filled) = (Vec::new(), vec![0; row.len() + 1], 0);
        loop {
            let (result, read, written) = reader.read_field(rest, &mut cell[filled..]);
            (rest, filled) = (&rest[read..], filled + written);
            match result {
                csv_core::ReadFieldResult::InputEmpty => {}
                csv_core::ReadFieldResult::Field { .. } => {
                    cells.push(String::from_utf8_lossy(&cell[..filled]).trim().to_owned());
                    filled = 0;
                }
                _ => return cells,
            }
        }
    })
}

pub fn next_row(lines: &mut Lines, columns: &mut Option<Arc<Columns>>) -> Option<Chunk> {
    loop {
        let mut row = lines.next()?;
        let is_row =
            |text: &str| has_board(text) && columns.as_ref().is_none_or(|known| known.is_row(text));
        let mut quotes = row.text.matches('"').count();
        while quotes % 2 == 1
            && let Some(line) = lines.next_if(|line| !is_row(&line.text) || !has_board(&row.text))
        {
            quotes += line.text.matches('"').count();
            row.append(line);
        }
        if columns.is_none() || !has_board(&row.text) {
            let found = Columns::of(&row.text).map(Arc::new);
            let is_header = found.as_ref().is_some_and(|found| found.from_header);
            *columns = found.or(columns.take());
            let is_empty = row.text.bytes().all(|byte| b",;\t\" ".contains(&byte));
            if row.fault.is_none() && (is_header || is_empty) {
                continue;
            }
        }
        return Some(row);
    }
}

pub fn parse(row: &str, columns: Option<&Columns>, record: &mut Record) -> Result<Play, Refusal> {
    let columns = columns.ok_or_else(|| Refusal::error("the table has no FEN column"))?;
    for (index, cell) in cells(row, columns.delimiter).into_iter().enumerate() {
        match columns.names.get(index).filter(|name| !name.is_empty()) {
            Some(name) => record.meta.insert(name.clone(), cell),
            None if cell.is_empty() => None,
            None => record.meta.insert(format!("column{}", index + 1), cell),
        };
    }
    // krasa's own CSV keeps the original fields in one cell, and a user may have added columns.
    let row = record.meta.clone();
    if let Some(original) = row.get("meta").and_then(|json| serde_json::from_str(json).ok()) {
        record.meta = original;
        let added = row.iter().filter(|(name, _)| !crate::report::is_csv_column(name));
        record.meta.extend(added.map(|(name, cell)| (name.clone(), cell.clone())));
    }
    if row.get("status").is_some_and(|status| status == "skipped") {
        return Err(Refusal::skipped(row.get("message").cloned().unwrap_or_default()));
    }
    let cell = |wanted: &str| {
        let found = row.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        found.map(|(_, cell)| cell.clone()).filter(|cell| !cell.is_empty())
    };
    let (fen, puzzle, line) = (cell("fen"), cell("moves"), cell("main_line"));
    let mate = cell("mate").or(cell("stipulation"));
    record.id = cell("puzzleid").or(cell("id"));
    let fen = fen.ok_or_else(|| Refusal::error("the row has no FEN"))?;
    let mut position = read_fen(&fen, false, &mut record.warnings)?;
    if !columns.names.iter().any(|name| name.eq_ignore_ascii_case("moves")) {
        let moves = line.map(|line| record.own_line(&position, &line)).unwrap_or_default();
        let mate = mate.map(|mate| mate_length(&mate)).transpose()?;
        return Ok(Play { kind: Kind::Problem, position, moves, mate });
    }
    let mut moves = crate::parse_line(&position, &puzzle.unwrap_or_default())?;
    let Some((before_last, last)) = notation::replay(&position, &moves).last() else {
        return Err(Refusal::error("the puzzle has no moves"));
    };
    if !notation::after(&before_last, last).is_checkmate() {
        return Err(Refusal::skipped("the puzzle does not end in mate"));
    }
    // Lichess starts with the opponent's move.
    if moves.len().is_multiple_of(2) {
        position.play_unchecked(moves.remove(0));
    }
    Ok(Play { kind: Kind::Problem, position, mate: Some(moves.len().div_ceil(2) as u32), moves })
}
