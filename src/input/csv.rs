//! One row of Lichess's puzzles, of krasa's own table, or of any other with a FEN column.

use shakmaty::{Chess, Position};

use super::csv_rows::Columns;
use super::reading::ReadOptions;
use super::record::{Content, Metadata, Part};
use super::statement::{self, Terms};
use super::stored::{
    COLUMNS, DECIMALS, FATE_COLUMNS, FIELDS_COLUMN, GAME_COLUMNS, VERDICT_COLUMNS,
};
use super::warning::{Warning, position_with_warnings};
use crate::error::Error;
use crate::task::Diagram;
use crate::task::MoveReader;
use crate::task::Stipulation;
use crate::task::{movetext, notation};

pub fn parse(
    cells: &[String],
    columns: Option<&Columns>,
    reading: &ReadOptions,
    from: &mut Metadata,
    as_problem: impl FnOnce(Diagram, Terms, &mut Metadata) -> Result<Content, Error>,
) -> Result<Content, Error> {
    let columns = columns.ok_or_else(|| Error::Input("the table has no FEN column".into()))?;
    let cell = |name| {
        columns
            .index_of(name)
            .and_then(|i| cells.get(i))
            .filter(|c| !c.is_empty())
    };
    let stored = cell(FIELDS_COLUMN).and_then(|json| serde_json::from_str(json).ok());
    let is_own = if stored.is_some() {
        own_columns(columns, cells)
    } else {
        Vec::new()
    };
    from.fields = stored.unwrap_or_default();
    for (index, value) in cells
        .iter()
        .enumerate()
        .filter(|(i, _)| is_own.get(*i) != Some(&true))
    {
        let value = if is_own.is_empty() {
            value
        } else {
            unguarded(value)
        };
        match columns.names.get(index).filter(|name| !name.is_empty()) {
            Some(name) => from.fields.insert(name, value),
            None if value.is_empty() => {}
            None => from.fields.insert(format!("column{}", index + 1), value),
        }
    }
    let id = cell("puzzleid").or(cell("id"));
    from.id = id
        .map_or(&*from.id, |id| {
            if is_own.is_empty() { id } else { unguarded(id) }
        })
        .to_owned();
    if cell("status").is_some_and(|status| status == "skipped") {
        return Err(Error::Unsupported(
            cell("message").cloned().unwrap_or_default(),
        ));
    }
    let diagram =
        Diagram::read(cell("fen").ok_or_else(|| Error::Input("the row has no FEN".into()))?)?;
    let count = cell("moves").filter(|moves| moves.parse::<Stipulation>().is_ok());
    let written = cell("mate")
        .or(cell("stipulation"))
        .or(cell("mate in"))
        .or(count);
    if let Some(moves) = cell("moves").filter(|_| count.is_none() && is_own.is_empty()) {
        let position = position_with_warnings(&diagram, diagram.first(None), &mut from.warnings)?;
        return puzzle(position, moves, reading, &mut from.warnings).map(Content::problem);
    }
    let terms = Terms {
        stipulation: written
            .map(|written| unguarded(written).parse())
            .transpose()?,
        solutions: cell("intended solutions")
            .and_then(|count| statement::intended_solutions(count)),
        line: cell("main_line").cloned(),
        prose: cell("solution").filter(|_| is_own.is_empty()).cloned(),
        ..Terms::default()
    };
    as_problem(diagram, terms, from)
}

/// Text without the mark that keeps a spreadsheet from running it.
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
        .unwrap_or(cell)
}

/// Lichess starts with the opponent's move, so a puzzle has an even number of plies.
fn puzzle(
    mut position: Chess,
    text: &str,
    reading: &ReadOptions,
    warnings: &mut Vec<Warning>,
) -> Result<Part, Error> {
    let (mut moves, fault) = MoveReader::new(reading.letters).line(&position, text);
    let plies = if fault.is_some() {
        movetext::move_words(text).count()
    } else {
        moves.len()
    };
    match fault {
        Some(fault) if moves.is_empty() && plies % 2 == 0 => return Err(fault),
        Some(fault) => warnings.push(Warning::SolutionCutShort(fault)),
        None if plies == 0 => return Err(Error::Input("the puzzle has no moves".into())),
        None if notation::end_of(&position, &moves).is_checkmate() => {}
        None => return Err(Error::Unsupported("the puzzle does not end in mate".into())),
    }
    if plies % 2 == 0 {
        position.play_unchecked(moves.remove(0));
    }
    let stipulation = reading
        .stipulation
        .map_or_else(|| Stipulation::mate(plies.div_ceil(2) as u32), Ok)?;
    Ok(Part::new(position, Some(stipulation), moves))
}

/// Which cells of krasa's own table it wrote itself. The others were added by a user.
fn own_columns(columns: &Columns, cells: &[String]) -> Vec<bool> {
    let names = &columns.names;
    let mut is_own = vec![false; names.len()];
    let place = |name: &str| names.iter().position(|other| other == name);
    COLUMNS
        .into_iter()
        .chain([FIELDS_COLUMN])
        .filter_map(place)
        .for_each(|i| is_own[i] = true);
    for run in [&GAME_COLUMNS[..], &VERDICT_COLUMNS, &FATE_COLUMNS] {
        if let Some(start) = names.windows(run.len()).position(|window| window == run) {
            is_own[start..][..run.len()].fill(true);
        }
    }
    // Motifs stand before the fields, with a fixed number of decimals until a spreadsheet saves them.
    let start = place("link").map_or(0, |link| link + 1);
    let between = start..place(FIELDS_COLUMN).unwrap_or(0).min(cells.len());
    let between: Vec<usize> = between.filter(|&index| !is_own[index]).collect();
    let number = |index: &usize| cells[*index].replace(',', ".").parse::<f64>().ok();
    let is_as_written = |index: &usize| {
        number(index).is_some()
            && cells[*index]
                .split_once('.')
                .is_some_and(|(_, d)| d.len() == DECIMALS)
    };
    let score = place("score").filter(|&index| index < cells.len());
    let is_saved_anew = !between
        .iter()
        .chain(&score)
        .filter(|&i| number(i) == Some(0.0))
        .any(is_as_written)
        && score.and_then(|score| number(&score)).is_some_and(|score| {
            (between.iter().filter_map(number).sum::<f64>() - score).abs() < 0.01
        });
    for index in between {
        is_own[index] = cells[index].is_empty()
            || is_as_written(&index)
            || (is_saved_anew && number(&index).is_some());
    }
    is_own
}
