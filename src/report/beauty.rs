//! The body of the text report: two tables, then the main line ply by ply.

use shakmaty::{Chess, Position};

use super::style::{FAINT, GOOD, HEADING, paint};
use super::{board, caption, table};
use crate::scoring::Evaluation;
use crate::scoring::Finding;
use crate::task::Letters;
use crate::task::Stipulation;
use crate::task::notation;
use crate::text;

pub fn write(
    start: &Chess,
    stipulation: Option<Stipulation>,
    evaluation: &Evaluation,
    letters: Letters,
) -> String {
    let mut report = String::new();
    let Evaluation {
        line_counts: (lines, scored_lines),
        main_line,
        findings,
        motifs,
        ..
    } = evaluation;
    let plies = motifs
        .iter()
        .map(|motif| motif.by_ply.len().saturating_sub(1))
        .fold(main_line.len(), usize::max);
    if *scored_lines > 1 || (evaluation.score - evaluation.main_line_score).abs() > 1e-9 {
        let title = match lines == scored_lines {
            true => format!("Mean points over all {lines} lines of play"),
            false => {
                format!("Mean points over the {scored_lines} longest of the {lines} lines of play")
            }
        };
        let columns = (1..=plies).map(|ply| format!("ply {ply}")).collect();
        let rows = motifs
            .iter()
            .map(|motif| (&*motif.id, motif.by_ply.clone()))
            .collect();
        report += &format!(
            "\n{}\n{}",
            paint(HEADING, title),
            points_table(columns, rows, 3, evaluation.score)
        );
    }

    let of_motif = |id: &str| {
        let mut by_ply = vec![0.0; main_line.len() + 1];
        let found = findings.iter().filter(|finding| finding.motif == id);
        let count = found
            .map(|finding| by_ply[finding.ply.unwrap_or(0)] += finding.points)
            .count();
        (count > 0).then_some(by_ply)
    };
    let rows = motifs
        .iter()
        .filter_map(|motif| Some((&*motif.id, of_motif(&motif.id)?)))
        .collect();
    let columns = notation::replay(start, main_line)
        .map(|(at, played)| notation::in_letters(&notation::san(&at, played), letters));
    let title = paint(
        HEADING,
        format!(
            "Main line: {}",
            caption::line_name(start, stipulation, main_line, letters)
        ),
    );
    report += &format!(
        "\n{title}\n{}",
        points_table(columns.collect(), rows, 2, evaluation.main_line_score)
    );

    let sentences = |ply: Option<usize>| -> String {
        let width = findings
            .iter()
            .map(|finding| finding.motif.len())
            .max()
            .unwrap_or(0);
        findings
            .iter()
            .filter(|finding| finding.ply == ply)
            .map(|finding| sentence(finding, width))
            .collect()
    };
    if findings.iter().any(|finding| finding.ply.is_none()) {
        report += &format!(
            "\n{}\n{}",
            paint(HEADING, "The position as a whole"),
            sentences(None)
        );
    }
    report += &format!(
        "\n{}\n",
        paint(
            FAINT,
            "On the boards, capital letters are White's men; N is a knight."
        )
    );
    for (index, (before, played)) in notation::replay(start, main_line).enumerate() {
        let name = match stipulation.filter(|stipulation| !stipulation.is_directmate()) {
            Some(other) => {
                notation::problem_line(&before, &[played], index + other.skipped_plies())
            }
            None => notation::san_line(&before, &[played]),
        };
        let title = paint(HEADING, notation::in_letters(&name, letters));
        let boards = board::pair(
            before.board(),
            notation::after(&before, played).board(),
            caption::viewer(start, stipulation),
        );
        report += &format!("\n{title}\n{boards}{}", sentences(Some(index + 1)));
    }
    report
}

fn sentence(finding: &Finding, width: usize) -> String {
    let points = paint(GOOD, format!("{:+7.2}", finding.points));
    format!(
        "{points}  {:width$}  {}\n",
        finding.motif,
        text::one_line(&finding.text)
    )
}

/// Each row has the whole position's points first, then those of each ply.
fn points_table(
    columns: Vec<String>,
    mut rows: Vec<(&str, Vec<f64>)>,
    places: usize,
    score: f64,
) -> String {
    if rows.is_empty() {
        return "  No motif is found.\n".into();
    }
    let at = |points: &[f64], ply: usize| points.get(ply).copied().unwrap_or(0.0);
    let totals: Vec<f64> = (0..=columns.len())
        .map(|ply| rows.iter().map(|row| at(&row.1, ply)).sum())
        .collect();
    let first = usize::from(rows.iter().all(|row| at(&row.1, 0) == 0.0));
    let is_floored = totals.iter().sum::<f64>() < score - 1e-6;
    rows.push(("total", totals));
    let names = ["position".to_owned()]
        .into_iter()
        .chain(columns.iter().cloned())
        .skip(first);
    let mut cells = vec![
        [String::new()]
            .into_iter()
            .chain(names)
            .chain(["total".into()])
            .collect(),
    ];
    for (name, points) in &rows {
        let cell = |points: f64| {
            if points == 0.0 {
                ".".into()
            } else {
                format!("{points:.places$}")
            }
        };
        let by_ply = (first..=columns.len()).map(|ply| cell(at(points, ply)));
        let total = format!("{:.places$}", points.iter().sum::<f64>() + 0.0);
        cells.push(
            [name.to_string()]
                .into_iter()
                .chain(by_ply)
                .chain([total])
                .collect(),
        );
    }
    let floor = if is_floored {
        format!("  No score is below {score}.\n")
    } else {
        String::new()
    };
    table::write(&cells) + &*floor
}
