//! What a motif finds when it is tried, as entries that the workbench shows on its board.

use shakmaty::Position;

use super::entry::{PageEntry, PageSection};
use super::steps::{DIAGRAM, StepTree};
use crate::batch::commands::try_motif::{Example, MotifReport};
use crate::report::caption;
use crate::report::line::Line;
use crate::task::{Letters, position};

/// The most findings that are listed of one position.
const MAX_FINDINGS: usize = 40;

/// An entry for each example of the report.
pub fn entries(report: &MotifReport) -> Vec<PageEntry> {
    report.examples.iter().map(example_entry).collect()
}

/// An entry whose one section has each finding, after the moves that lead to it.
fn example_entry(example: &Example) -> PageEntry {
    let start = &example.position;
    let stipulation = example.result.stipulation;
    let mut entry = PageEntry::of_record(&example.from);
    let mut tree = StepTree::new(start, Some(stipulation));
    let mut lines = Vec::new();
    for occurrence in example.result.occurrences.iter().take(MAX_FINDINGS) {
        let moves = &occurrence.line;
        if occurrence.finding.ply.is_some() {
            tree.add_finding_at(DIAGRAM, moves, &occurrence.finding);
        } else {
            entry
                .whole
                .push(tree.add_finding(DIAGRAM, &occurrence.finding));
        }
        let text = caption::format_line_from(start, Some(stipulation), moves, Letters::ENGLISH);
        let mut line = Line::of_moves(&text, &[], moves);
        line.append(": ", Line::of_text(&occurrence.finding.text));
        lines.push(line);
    }
    let first_line = example.result.occurrences.first().map(|first| &first.line);
    entry.main_line = tree.add_path(DIAGRAM, first_line.unwrap_or(&example.result.line));
    entry.fen = Some(position::write_fen(start));
    entry.flipped = caption::viewer(start, Some(stipulation)).is_black();
    entry.task = Some(stipulation.in_words(start.turn()));
    if !lines.is_empty() {
        let lines = tree.add_lines(DIAGRAM, &lines);
        entry.sections.push(PageSection {
            title: "What it finds".into(),
            lines,
        });
    }
    (entry.steps, entry.findings) = tree.finish();
    entry
}
