//! The part of the text report that explains a score: the main line ply by ply, then two tables.

use shakmaty::{Chess, Move, Position};

use super::style::{FAINT, GOOD, HEADING, paint};
use super::{caption, table, text_board};
use crate::scoring::{Evaluation, Finding};
use crate::task::notation::Numbering;
use crate::task::{Letters, Stipulation, notation};
use crate::text;

const MEAN_DECIMALS: usize = 3;
const MAIN_LINE_DECIMALS: usize = 2;
/// Scores that differ by no more than this are the same but for rounding.
const SCORE_TOLERANCE: f64 = 1e-9;
/// A score that exceeds the sum of its points by more than this was raised to the profile's floor.
const FLOOR_TOLERANCE: f64 = 1e-6;

/// Explains the score of the problem that starts at `start`.
pub fn write(
    start: &Chess,
    stipulation: Option<Stipulation>,
    evaluation: &Evaluation,
    letters: Letters,
) -> String {
    let mut report = String::new();
    let findings = &evaluation.findings;
    if findings.iter().any(|finding| finding.ply.is_none()) {
        report += &heading("The position as a whole");
        report += &list_findings(findings, None);
    }
    report += &main_line_boards(start, stipulation, evaluation, letters);
    report += &heading("Points along the main line");
    report += &main_line_table(start, stipulation, evaluation, letters);

    let (_, scored_lines) = evaluation.line_counts;
    let differs_from_main_line =
        (evaluation.score - evaluation.main_line_score).abs() > SCORE_TOLERANCE;
    if scored_lines > 1 || differs_from_main_line {
        report += &mean_table(evaluation);
    }
    report
}

/// A title on a line of its own, after a blank line.
fn heading(title: &str) -> String {
    format!("\n{}\n", paint(HEADING, title))
}

/// The table of each motif's points from all the scored lines, with its heading.
fn mean_table(evaluation: &Evaluation) -> String {
    let (lines, scored_lines) = evaluation.line_counts;
    let title = if lines == 1 {
        "Points from the only line of play".to_owned()
    } else if evaluation.has_themes {
        format!("Points from all {lines} lines of play")
    } else if lines == scored_lines {
        format!("Mean points over all {lines} lines of play")
    } else {
        format!("Mean points over the {scored_lines} longest of the {lines} lines of play")
    };
    let mut rows = Vec::new();
    let mut ply_count = evaluation.main_line.len();
    for motif in &evaluation.motifs {
        ply_count = ply_count.max(motif.by_ply.len().saturating_sub(1));
        rows.push(PointsRow {
            name: &motif.title,
            by_ply: motif.by_ply.clone(),
        });
    }
    let ply_names = (1..=ply_count).map(|ply| format!("ply {ply}")).collect();
    heading(&title) + &*points_table(ply_names, rows, MEAN_DECIMALS, evaluation.score)
}

/// The table of the points that each motif gives to each move of the main line.
fn main_line_table(
    start: &Chess,
    stipulation: Option<Stipulation>,
    evaluation: &Evaluation,
    letters: Letters,
) -> String {
    let mut rows = Vec::new();
    for motif in &evaluation.motifs {
        let is_own = |finding: &&Finding| finding.motif == motif.id;
        let findings: Vec<&Finding> = evaluation.findings.iter().filter(is_own).collect();
        if findings.is_empty() {
            continue;
        }
        let mut by_ply = vec![0.0; evaluation.main_line.len() + 1];
        for finding in findings {
            by_ply[finding.ply.unwrap_or(WHOLE_POSITION)] += finding.points;
        }
        rows.push(PointsRow {
            name: &motif.title,
            by_ply,
        });
    }
    // Where some plies get no column, the others need their numbers.
    let is_long = evaluation.main_line.len() > MAX_PLIES_IN_FULL;
    let name = |(index, (before, played))| {
        let name = if is_long {
            move_name(start, stipulation, &before, played, index)
        } else {
            notation::san(&before, played)
        };
        notation::in_letters(&name, letters)
    };
    let plies = notation::replay(start, &evaluation.main_line).enumerate();
    let move_names = plies.map(name).collect();
    points_table(
        move_names,
        rows,
        MAIN_LINE_DECIMALS,
        evaluation.main_line_score,
    )
}

/// A move with its number. It is played in `before`, so many plies after the diagram at `start`.
fn move_name(
    start: &Chess,
    stipulation: Option<Stipulation>,
    before: &Chess,
    played: Move,
    plies: usize,
) -> String {
    match stipulation {
        Some(stipulation) if stipulation.is_open() => {
            notation::problem_line(before, &[played], plies)
        }
        Some(stipulation) => Numbering::new(start, stipulation).line(before, &[played], plies),
        None => notation::san_line(before, &[played]),
    }
}

/// Each move of the main line, with the boards before and after it and with its findings. Of a
/// series it shows only the moves that have findings, and the last.
fn main_line_boards(
    start: &Chess,
    stipulation: Option<Stipulation>,
    evaluation: &Evaluation,
    letters: Letters,
) -> String {
    let legend = "On the boards, capital letters are White's men; N is a knight.";
    let mut text = format!("\n{}\n", paint(FAINT, legend));
    let viewer = caption::viewer(start, stipulation);
    let is_series = stipulation.is_some_and(Stipulation::is_series);
    for (index, (before, played)) in notation::replay(start, &evaluation.main_line).enumerate() {
        let findings = list_findings(&evaluation.findings, Some(index + 1));
        if is_series && findings.is_empty() && index + 1 < evaluation.main_line.len() {
            continue;
        }
        let name = move_name(start, stipulation, &before, played, index);
        let after = notation::after(&before, played);
        text += &heading(&notation::in_letters(&name, letters));
        text += &text_board::before_and_after(before.board(), after.board(), viewer);
        text += &findings;
    }
    text
}

/// A line for each finding at `ply`. The columns are aligned with those of all the other plies.
fn list_findings(findings: &[Finding], ply: Option<usize>) -> String {
    let id_lengths = findings.iter().map(|finding| finding.motif.len());
    let width = id_lengths.max().unwrap_or(0);
    let mut list = String::new();
    for finding in findings.iter().filter(|finding| finding.ply == ply) {
        let points = paint(GOOD, format!("{:+7.2}", finding.points));
        let sentence = text::one_line(&finding.text);
        list += &format!("{points}  {:width$}  {sentence}\n", finding.motif);
    }
    list
}

/// In the table of a longer line, a ply has a column only if it has points.
const MAX_PLIES_IN_FULL: usize = 15;
/// The index in [`PointsRow::by_ply`] of the points that belong to no ply.
const WHOLE_POSITION: usize = 0;

/// One row of a table of points.
struct PointsRow<'a> {
    name: &'a str,
    /// The points for the whole position, then those for each ply. Zeros at the end may be missing.
    by_ply: Vec<f64>,
}

impl PointsRow<'_> {
    fn at(&self, ply: usize) -> f64 {
        self.by_ply.get(ply).copied().unwrap_or(0.0)
    }

    fn total(&self) -> f64 {
        // The sum of no numbers is -0.0, and adding 0.0 drops that sign.
        self.by_ply.iter().sum::<f64>() + 0.0
    }
}

/// A table with a column for each ply, and totals. It notes if `score` is more than the points
/// make.
fn points_table(
    ply_names: Vec<String>,
    mut rows: Vec<PointsRow>,
    decimals: usize,
    score: f64,
) -> String {
    if rows.is_empty() {
        return "  No motif is found.\n".into();
    }
    let last_ply = ply_names.len();
    let column_total = |ply| rows.iter().map(|row| row.at(ply)).sum();
    let totals = PointsRow {
        name: "Total",
        by_ply: (0..=last_ply).map(column_total).collect(),
    };
    let is_floored = totals.total() < score - FLOOR_TOLERANCE;
    let is_shown = |&ply: &usize| {
        let has_points = rows.iter().any(|row| row.at(ply) != 0.0);
        has_points || (ply != WHOLE_POSITION && last_ply <= MAX_PLIES_IN_FULL)
    };
    let columns: Vec<usize> = (0..=last_ply).filter(is_shown).collect();
    rows.push(totals);

    let mut header = vec![String::new()];
    header.extend(columns.iter().map(|&ply| match ply {
        WHOLE_POSITION => "position".into(),
        _ => ply_names[ply - 1].clone(),
    }));
    header.push("total".into());

    let format_points = |points: f64| {
        if points == 0.0 {
            ".".into()
        } else {
            format!("{points:.decimals$}")
        }
    };
    let mut cells = vec![header];
    for row in &rows {
        let mut line = vec![row.name.to_owned()];
        line.extend(columns.iter().map(|&ply| format_points(row.at(ply))));
        line.push(format!("{:.decimals$}", row.total()));
        cells.push(line);
    }
    let mut table = table::write(&cells);
    if is_floored {
        table += &format!("  No score is below {score}.\n");
    }
    table
}
