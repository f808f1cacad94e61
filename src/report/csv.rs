//! Writes CSV for a spreadsheet, with a column for each motif and a row for each twin.

use crate::batch::results::answer::Answer;
use crate::batch::results::game_context::GameContext;
use crate::input::Fields;
use crate::input::csv_schema::{
    self, DECIMALS, FIELDS_COLUMN, FORMULA_STARTS, GAME_COLUMNS, LEADING_COLUMNS, OUTCOME_COLUMNS,
    VERDICT_COLUMNS,
};
use crate::input::extras::{Extra, Extras};
use crate::scoring::{Evaluation, Profile};
use crate::task::Letters;
use crate::text;

/// The most solutions of help play in one cell, which in a spreadsheet holds 32,767 characters.
const MAX_SOLUTIONS: usize = 200;

/// The columns that differ from table to table.
pub struct Columns {
    /// Whether the rows are mates from games, and not problems.
    pub is_of_games: bool,
    /// The ids of the motifs whose points get a column.
    pub motifs: Vec<String>,
    /// The names of all the profile's terms, if their amounts get columns.
    pub terms: Vec<String>,
    /// The names of the record's own fields that get a column.
    pub fields: Vec<String>,
}

impl Columns {
    /// The first line. A field that is named like one of krasa's columns gets the prefix `meta.`.
    pub fn header(&self) -> String {
        let mut names = LEADING_COLUMNS.to_vec();
        if self.is_of_games {
            names.extend(GAME_COLUMNS);
        }
        names.extend(self.motifs.iter().chain(&self.terms).map(String::as_str));
        names.push(FIELDS_COLUMN);
        if self.is_of_games {
            names.extend(OUTCOME_COLUMNS);
        } else {
            names.extend(VERDICT_COLUMNS);
        }
        let mut cells: Vec<String> = names.iter().map(|name| text_cell(name)).collect();
        for field in &self.fields {
            if names.contains(&field.as_str()) {
                cells.push(text_cell(&format!("{FIELDS_COLUMN}.{field}")));
            } else {
                cells.push(text_cell(field));
            }
        }
        write_line(cells)
    }

    /// The line for one diagram or twin.
    pub fn row(&self, answer: &Answer, extras: &Extras, profile: &Profile) -> String {
        let game = answer.origin.game.as_ref();
        let fields = &answer.origin.record.fields;
        let mut cells = Vec::from(leading_cells(answer));
        if self.is_of_games {
            cells.extend(game.map(game_cells).unwrap_or_default());
        }
        match &answer.evaluation {
            Some(evaluation) => cells.extend(self.motif_and_term_cells(evaluation, profile)),
            None => cells.extend(vec![String::new(); self.motifs.len() + self.terms.len()]),
        }
        cells.push(stored_fields_cell(fields, extras));
        if self.is_of_games {
            cells.extend(game.map(outcome_cells).unwrap_or_default());
        } else {
            cells.extend(verdict_cells(answer));
        }
        for name in &self.fields {
            cells.push(optional_cell(fields.get(name).map(field_cell)));
        }
        write_line(cells)
    }

    /// The points of each motif, and then the amount of each term.
    fn motif_and_term_cells(&self, evaluation: &Evaluation, profile: &Profile) -> Vec<String> {
        let mut cells = Vec::new();
        for id in &self.motifs {
            let motif = evaluation.motifs.iter().find(|motif| motif.id == *id);
            cells.push(points_cell(motif.map_or(0.0, |motif| motif.points)));
        }
        if !self.terms.is_empty() {
            let amounts = profile.amounts(evaluation);
            for &(_, amount) in &amounts[..self.terms.len()] {
                cells.push(points_cell(amount));
            }
        }
        cells
    }
}

/// The cells under [`LEADING_COLUMNS`].
fn leading_cells(answer: &Answer) -> [String; LEADING_COLUMNS.len()] {
    let evaluation = answer.evaluation.as_ref();
    let (lines, scored_lines) = evaluation.map(|evaluation| evaluation.line_counts).unzip();
    let main_line_score = evaluation.map(|evaluation| evaluation.main_line_score);
    [
        text_cell(&answer.origin.record.id),
        optional_cell(answer.fen()),
        answer.status.name().into(),
        optional_cell(answer.message.as_deref().map(text_cell)),
        optional_cell(answer.mate()),
        optional_cell(answer.solution.shortest),
        answer.key_names().join(" "),
        optional_cell(answer.score().map(points_cell)),
        answer.format_line(answer.line(), Letters::ENGLISH),
        optional_cell(main_line_score.map(points_cell)),
        optional_cell(lines),
        optional_cell(scored_lines),
        text_cell(&answer.origin.record.fields.credit()),
        optional_cell(answer.link().as_deref().map(text_cell)),
    ]
}

/// The cell under [`FIELDS_COLUMN`]. The extras replace any that an earlier run left in the fields.
fn stored_fields_cell(fields: &Fields, extras: &Extras) -> String {
    let mut stored = fields.clone();
    for extra in Extra::ALL {
        stored.remove(extra.name());
        if let Some(value) = extras.get(extra) {
            stored.insert(extra.name(), value);
        }
    }
    text::to_json(&stored)
}

/// The cells under [`GAME_COLUMNS`].
fn game_cells(game: &GameContext) -> [String; GAME_COLUMNS.len()] {
    [
        game.game.to_string(),
        game.ply.to_string(),
        game.played.to_string(),
    ]
}

/// The cells under [`OUTCOME_COLUMNS`].
fn outcome_cells(game: &GameContext) -> [String; OUTCOME_COLUMNS.len()] {
    [game.outcome_name().into(), text_cell(&game.continuation)]
}

/// The cells under [`VERDICT_COLUMNS`].
fn verdict_cells(answer: &Answer) -> [String; VERDICT_COLUMNS.len()] {
    let verdict = answer.verdict.as_ref();
    let faults = verdict.iter().flat_map(|verdict| &verdict.faults);
    let fault_names: Vec<&str> = faults.map(|fault| fault.name()).collect();
    let solutions: Vec<String> = answer
        .format_help_lines(Letters::ENGLISH)
        .take(MAX_SOLUTIONS)
        .collect();
    [
        text_cell(&optional_cell(answer.stipulation())),
        text_cell(&optional_cell(answer.twin_name())),
        optional_cell(verdict.map(|verdict| verdict.is_sound())),
        fault_names.join(" "),
        solutions.join("; "),
    ]
}

/// The value as text, or an empty cell.
fn optional_cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn points_cell(points: f64) -> String {
    format!("{points:.DECIMALS$}")
}

/// The cell for one of a record's own fields. A number stays one, even with a sign.
fn field_cell(text: &str) -> String {
    if text.parse::<f64>().is_ok_and(f64::is_finite) {
        text.into()
    } else {
        text_cell(text)
    }
}

/// The cell for any text, made safe to open.
///
/// A spreadsheet would run text that starts like a formula, so that gets an apostrophe before it.
/// A terminal would obey control characters, so all but tabs and line feeds become spaces.
fn text_cell(text: &str) -> String {
    let text = csv_schema::without_commands(text);
    let is_formula = text.trim_start().starts_with(FORMULA_STARTS) || text.starts_with('\t');
    if is_formula { format!("'{text}") } else { text }
}

/// Joins cells into a line of CSV, with quotes where they are needed.
fn write_line(cells: Vec<String>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer
        .write_record(cells)
        .expect("memory can be written to");
    let bytes = writer.into_inner().expect("memory can be written to");
    String::from_utf8_lossy(&bytes).into_owned()
}
