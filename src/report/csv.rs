//! CSV for a spreadsheet, with a column for each motif and a row for each twin.

use crate::batch::results::answer::Answer;
use crate::input::csv_schema::{
    DECIMALS, FIELDS_COLUMN, GAME_COLUMNS, LEADING_COLUMNS, OUTCOME_COLUMNS, VERDICT_COLUMNS,
};
use crate::scoring::Profile;
use crate::task::Letters;

/// The columns that differ from table to table.
pub struct Columns {
    pub of_games: bool,
    pub motifs: Vec<String>,
    pub terms: Vec<String>,
    pub fields: Vec<String>,
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn points(points: Option<f64>) -> String {
    cell(points.map(|points| format!("{points:.DECIMALS$}")))
}

impl Columns {
    pub fn header(&self) -> String {
        let (game, last) = if self.of_games {
            (&GAME_COLUMNS[..], &OUTCOME_COLUMNS[..])
        } else {
            (&[][..], &VERDICT_COLUMNS[..])
        };
        let scored = self.motifs.iter().chain(&self.terms).map(String::as_str);
        let own: Vec<&str> = LEADING_COLUMNS
            .iter()
            .chain(game)
            .copied()
            .chain(scored)
            .chain([FIELDS_COLUMN])
            .chain(last.iter().copied())
            .collect();
        let field = |name: &String| {
            if own.contains(&&**name) {
                format!("{FIELDS_COLUMN}.{name}")
            } else {
                name.clone()
            }
        };
        write(
            own.iter()
                .map(|name| inert(name))
                .chain(self.fields.iter().map(|name| inert(&field(name)))),
        )
    }

    pub fn row(&self, answer: &Answer, profile: &Profile) -> String {
        let (evaluation, game, fields) = (
            answer.evaluation.as_ref(),
            answer.origin.game.as_ref(),
            &answer.origin.record.fields,
        );
        let line_name = |line| answer.name_line(line, Letters::ENGLISH);
        let mut cells = vec![
            inert(&answer.origin.record.id),
            cell(answer.fen()),
            answer.status.name().into(),
            cell(answer.message.as_deref().map(inert)),
            cell(answer.mate()),
            cell(answer.solution.shortest),
            answer.key_names().join(" "),
            points(answer.score()),
            line_name(answer.line()),
            points(evaluation.map(|evaluation| evaluation.main_line_score)),
            cell(evaluation.map(|evaluation| evaluation.line_counts.0)),
            cell(evaluation.map(|evaluation| evaluation.line_counts.1)),
            inert(&fields.credit()),
            cell(answer.link().as_deref().map(inert)),
        ];
        if self.of_games {
            cells.extend([
                cell(game.map(|g| g.game)),
                cell(game.map(|g| g.ply)),
                cell(game.map(|g| g.played)),
            ]);
        }
        let share = |id: &String| {
            evaluation.map(|e| {
                e.motifs
                    .iter()
                    .find(|motif| motif.id == *id)
                    .map_or(0.0, |motif| motif.points)
            })
        };
        cells.extend(self.motifs.iter().map(|id| points(share(id))));
        let amounts = evaluation
            .filter(|_| !self.terms.is_empty())
            .map(|evaluation| profile.amounts(evaluation));
        cells.extend(
            (0..self.terms.len())
                .map(|term| points(amounts.as_ref().map(|amounts| amounts[term].1))),
        );
        cells.push(serde_json::to_string(fields).expect("text is plain data"));
        let verdict = answer.verdict.as_ref();
        cells.extend(match self.of_games {
            true => vec![
                cell(game.map(|game| game.outcome_name())),
                cell(game.map(|game| inert(&game.continuation))),
            ],
            false => vec![
                cell(
                    answer
                        .stipulation()
                        .map(|stipulation| inert(&stipulation.to_string())),
                ),
                cell(answer.twin_name().as_deref().map(inert)),
                cell(verdict.map(|verdict| verdict.is_sound())),
                cell(verdict.map(|verdict| {
                    verdict
                        .faults
                        .iter()
                        .map(|fault| fault.name())
                        .collect::<Vec<_>>()
                        .join(" ")
                })),
                answer
                    .solution
                    .help_lines
                    .iter()
                    .take(MAX_SOLUTIONS)
                    .map(|line| line_name(line))
                    .collect::<Vec<_>>()
                    .join("; "),
            ],
        });
        cells.extend(
            self.fields
                .iter()
                .map(|name| cell(fields.get(name).map(inert_unless_number))),
        );
        write(cells)
    }
}

/// A spreadsheet's cell holds 32,767 characters.
const MAX_SOLUTIONS: usize = 200;

fn inert_unless_number(text: &str) -> String {
    if text.parse::<f64>().is_ok_and(f64::is_finite) {
        text.into()
    } else {
        inert(text)
    }
}

/// A spreadsheet would run text that starts like a formula, and a terminal would obey an escape.
fn inert(text: &str) -> String {
    let text = text.replace('\x1b', " ");
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

fn write(cells: impl IntoIterator<Item = String>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer
        .write_record(cells)
        .expect("memory can be written to");
    String::from_utf8_lossy(&writer.into_inner().expect("memory can be written to")).into_owned()
}
