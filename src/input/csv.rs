//! Parses one row of Lichess's puzzles, of krasa's own table, or of any other with a FEN column.

use shakmaty::{Chess, Position};

use super::csv_rows::Columns;
use super::csv_schema::{
    self, DECIMALS, FIELDS_COLUMN, FORMULA_STARTS, GAME_COLUMNS, LEADING_COLUMNS, OUTCOME_COLUMNS,
    VERDICT_COLUMNS,
};
use super::extras::{Extra, Extras, PartMark};
use super::fields::Fields;
use super::options::ReadOptions;
use super::problem;
use super::record::{Content, Metadata, Part};
use super::statement::{self, Statement};
use super::warning::{Warning, position_with_warnings};
use crate::error::Error;
use crate::scoring::Subject;
use crate::status::Status;
use crate::task::{Diagram, MoveReader, Stipulation, WrittenPlay, movetext, notation};

/// How far the rounded points of the motifs may be from adding up to the score.
const SUM_TOLERANCE: f64 = 0.01;
/// Lichess's theme for a puzzle that saves the game, and does not win it.
const DRAW_THEME: &str = "equality";

/// Parses a row. `columns` is `None` if neither a header nor a row of Lichess's has been seen.
pub fn parse(
    cells: &[String],
    columns: Option<&Columns>,
    options: &ReadOptions,
    metadata: &mut Metadata,
) -> Result<Content, Error> {
    let columns = columns.ok_or_else(|| Error::Input("the table has no FEN column".into()))?;
    let row = Row { columns, cells };
    let mut stored_fields = row.stored_fields();
    let is_from_krasa = stored_fields.is_some();
    if let Some(fields) = &mut stored_fields {
        metadata.extras = Extras::take(fields, Extra::name);
    } else if row.get("fen").is_some() && row.has_krasa_columns() {
        metadata.warnings.push(Warning::StoredFieldsLost);
    }
    metadata.fields = row.to_fields(stored_fields);
    if let Some(id) = row.get("puzzleid").or(row.get("id")) {
        let id = if is_from_krasa {
            strip_formula_guard(id)
        } else {
            id
        };
        metadata.id = id.to_owned();
    }
    if row.get("status") == Some(Status::Skipped.name()) {
        return Err(Error::Unsupported(row.get("message").unwrap_or("").into()));
    }
    let stored_cause = row.get("message").filter(|_| is_from_krasa);
    let fen = row
        .get("fen")
        .ok_or_else(|| Error::Input(stored_cause.unwrap_or("the row has no FEN").into()))?;
    let diagram = Diagram::parse(fen)?;

    // A column `moves` holds either the length of the mate or a line of play.
    let (length, line) = match row.get("moves") {
        Some(moves) if moves.parse::<Stipulation>().is_ok() => (Some(moves), None),
        moves => (None, moves.filter(|_| !is_from_krasa)),
    };
    let stipulation = ["mate", "stipulation", "mate in"]
        .into_iter()
        .find_map(|name| row.get(name))
        .or(length)
        .map(strip_formula_guard);
    // The line of a puzzle tells its stipulation, but that of any other genre does not.
    let stated = stipulation.and_then(|written| written.parse().ok());
    let is_puzzle =
        stated.is_none_or(|stated: Stipulation| stated.is_directmate() || stated.is_open());
    if let Some(moves) = line.filter(|_| is_puzzle) {
        let warnings = &mut metadata.warnings;
        let position = position_with_warnings(&diagram, diagram.first_to_move(None), warnings)?;
        let is_draw = row
            .get("themes")
            .is_some_and(|themes| themes.contains(DRAW_THEME));
        let open = if is_draw {
            Stipulation::DRAW
        } else {
            Stipulation::WIN
        };
        return parse_puzzle(position, moves, open, options, warnings).map(Content::problem);
    }
    let mut statement = Statement {
        solutions: row
            .get("intended solutions")
            .and_then(statement::parse_solution_count),
        line: row.get("main_line").or(line).map(str::to_owned),
        prose: row
            .get("solution")
            .filter(|_| !is_from_krasa)
            .map(str::to_owned),
        ..Statement::default()
    };
    if let Some(written) = stipulation {
        statement.set_stipulation(written);
    }
    metadata.extras.add_options(&mut statement);
    problem::build(diagram, statement, options, metadata)
}

/// The mark of a row that krasa wrote for one of several parts.
pub fn part_mark(cells: &[String], columns: &Columns) -> Option<PartMark> {
    let fields = Row { columns, cells }.stored_fields()?;
    PartMark::parse(fields.get_exact(Extra::Part.name())?)
}

/// Strips the apostrophe with which krasa keeps a spreadsheet from running a cell as a formula.
fn strip_formula_guard(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| rest.trim_start().starts_with(FORMULA_STARTS) || rest.starts_with('\t'))
        .unwrap_or(cell)
}

/// Applies a cell of krasa's own table to the stored fields. A cell that is still as it was written
/// leaves the stored name and value, which are more exact.
fn update_stored_field(fields: &mut Fields, column: &str, cell: &str) {
    let is_written_as = |stored: &str, cell: &str| {
        csv_schema::without_commands(stored).trim() == strip_formula_guard(cell).trim()
    };
    let unprefixed = column
        .strip_prefix(FIELDS_COLUMN)
        .and_then(|rest| rest.strip_prefix('.'));
    let is_column = |name: &str| is_written_as(name, column) || unprefixed == Some(name);
    let name = match fields.iter().find(|(name, _)| is_column(name)) {
        Some((_, value)) if is_written_as(value, cell) => return,
        Some((name, _)) => name.to_owned(),
        None if cell.is_empty() => return,
        None => column.to_owned(),
    };
    fields.insert(name, strip_formula_guard(cell));
}

/// Parses a puzzle from its position and its moves. If they do not end in mate, its stipulation is
/// `open`.
///
/// An even number of plies starts with the opponent's move, as on Lichess. That move is played,
/// and the puzzle starts after it.
fn parse_puzzle(
    mut position: Chess,
    text: &str,
    open: Stipulation,
    options: &ReadOptions,
    warnings: &mut Vec<Warning>,
) -> Result<Part, Error> {
    let (mut moves, error) = MoveReader::new(options.letters).read_line(&position, text);
    let plies = match error {
        Some(_) => movetext::move_words(text).count(),
        None => moves.len(),
    };
    let opponent_starts = plies % 2 == 0;
    let is_open_play =
        options.subject != Subject::Problems && !notation::end_of(&position, &moves).is_checkmate();
    match error {
        Some(error) if is_open_play || (moves.is_empty() && opponent_starts) => return Err(error),
        Some(error) => warnings.push(Warning::SolutionCutShort(error)),
        None if plies == 0 => return Err(Error::Input("the puzzle has no moves".into())),
        None if is_open_play || notation::end_of(&position, &moves).is_checkmate() => {}
        None => return Err(Error::Unsupported("the puzzle does not end in mate".into())),
    }
    let mut last_capture = None;
    if opponent_starts {
        let last = moves.remove(0);
        position.play_unchecked(last);
        last_capture = last.is_capture().then(|| last.to());
    }
    let stipulation = match options.stipulation {
        Some(stipulation) => stipulation,
        None if is_open_play => open,
        None => Stipulation::mate(plies.div_ceil(2) as u32)?,
    };
    let mut part = Part::new(position, Some(stipulation), moves);
    part.last_capture = last_capture;
    if stipulation.is_open() {
        part.set_written(WrittenPlay::of_line(part.moves.clone()));
    }
    Ok(part)
}

/// The cells of a row with their columns. There may be more or fewer cells than columns.
struct Row<'a> {
    columns: &'a Columns,
    cells: &'a [String],
}

impl Row<'_> {
    /// The cell in the column of this name, unless it is empty.
    fn get(&self, name: &str) -> Option<&str> {
        let cell = self.cells.get(self.columns.index_of(name)?)?;
        (!cell.is_empty()).then_some(cell)
    }

    fn has_krasa_columns(&self) -> bool {
        let mut names = LEADING_COLUMNS.into_iter().chain([FIELDS_COLUMN]);
        names.all(|name| self.exact_index(name).is_some())
    }

    /// The fields that krasa's own table holds in one cell.
    fn stored_fields(&self) -> Option<Fields> {
        serde_json::from_str(self.get(FIELDS_COLUMN)?).ok()
    }

    /// The record's fields, which are all the cells.
    ///
    /// In krasa's own table they are its `stored_fields` instead, with the cells that a user has
    /// added or changed.
    fn to_fields(&self, stored_fields: Option<Fields>) -> Fields {
        let is_computed = stored_fields.as_ref().map(|_| self.computed_columns());
        let mut fields = stored_fields.unwrap_or_default();
        for (index, cell) in self.cells.iter().enumerate() {
            let name = self
                .columns
                .names
                .get(index)
                .filter(|name| !name.is_empty());
            match (name, &is_computed) {
                (_, Some(is_computed)) if is_computed.get(index) == Some(&true) => {}
                (Some(name), Some(_)) => update_stored_field(&mut fields, name, cell),
                (Some(name), None) => fields.insert(name, cell),
                (None, _) if cell.is_empty() => {}
                (None, _) => fields.insert(format!("column{}", index + 1), cell),
            }
        }
        fields
    }

    /// For each column of krasa's own table, whether krasa wrote it. A user added the others.
    fn computed_columns(&self) -> Vec<bool> {
        let names = &self.columns.names;
        let mut is_computed = vec![false; names.len()];
        for name in LEADING_COLUMNS.into_iter().chain([FIELDS_COLUMN]) {
            if let Some(index) = self.exact_index(name) {
                is_computed[index] = true;
            }
        }
        // These names are common, so they count only as a whole group.
        for group in [&GAME_COLUMNS[..], &VERDICT_COLUMNS, &OUTCOME_COLUMNS] {
            if let Some(start) = names
                .windows(group.len())
                .position(|window| window == group)
            {
                is_computed[start..start + group.len()].fill(true);
            }
        }
        // The motifs have no fixed names. They stand between the link and the fields, and are told
        // from a user's columns by the form of their numbers.
        let start = self.exact_index("link").map_or(0, |link| link + 1);
        let end = self
            .exact_index(FIELDS_COLUMN)
            .unwrap_or(0)
            .min(self.cells.len());
        let candidates: Vec<usize> = (start..end).filter(|&index| !is_computed[index]).collect();
        let are_reformatted = self.are_reformatted_points(&candidates);
        for index in candidates {
            is_computed[index] = self.cells[index].is_empty()
                || self.has_krasa_decimals(index)
                || (are_reformatted && self.number(index).is_some());
        }
        is_computed
    }

    /// Whether the numbers in these columns are points that a spreadsheet has saved in its own
    /// form.
    ///
    /// Then no zero has kept its decimals, and the numbers still add up to the score.
    fn are_reformatted_points(&self, indices: &[usize]) -> bool {
        let Some(score_index) = self.exact_index("score") else {
            return false;
        };
        let Some(score) = self.number(score_index) else {
            return false;
        };
        let is_untouched_zero =
            |&index: &usize| self.number(index) == Some(0.0) && self.has_krasa_decimals(index);
        let has_untouched_zero = indices.iter().chain([&score_index]).any(is_untouched_zero);
        let sum: f64 = indices.iter().filter_map(|&index| self.number(index)).sum();
        !has_untouched_zero && (sum - score).abs() < SUM_TOLERANCE
    }

    /// The index of the column with exactly this name.
    fn exact_index(&self, name: &str) -> Option<usize> {
        self.columns.names.iter().position(|other| other == name)
    }

    /// The number in a cell, which may have a decimal comma.
    fn number(&self, index: usize) -> Option<f64> {
        self.cells.get(index)?.replace(',', ".").parse().ok()
    }

    /// Whether a cell is a number with as many decimals as krasa writes.
    fn has_krasa_decimals(&self, index: usize) -> bool {
        let parts = self.cells[index].split_once('.');
        self.number(index).is_some()
            && parts.is_some_and(|(_, decimals)| decimals.len() == DECIMALS)
    }
}
