//! Turns a setting that a search has found into the content of a record.

use shakmaty::Chess;

use crate::compose::SchemePart;
use crate::input::statement::SolutionCount;
use crate::input::twinning::{DUPLEX_LABEL, TwinLabel, Twinning};
use crate::input::{Content, Part, Twin};

/// The problem with these parts, and a position for each.
pub fn content(parts: &[SchemePart], positions: &[Chess]) -> Content {
    let part_at = |index: usize| {
        let wanted = &parts[index];
        let mut part = Part::new(
            positions[index].clone(),
            Some(wanted.stipulation),
            Vec::new(),
        );
        if wanted.solutions > 1 {
            part.intent.solutions = Some(SolutionCount::Exactly(wanted.solutions as u32));
        }
        part
    };
    let mut content = Content::problem(part_at(0));
    for index in 1..parts.len() {
        let (label, change) = label_and_change(parts, index);
        content.twins.push(Twin {
            label,
            change,
            is_duplex: is_duplex(parts, index),
            part: Ok(part_at(index)),
            warnings: Vec::new(),
        });
    }
    content
}

/// The name of each twin, such as "b) move a1 a2".
pub fn twin_names(parts: &[SchemePart]) -> Vec<String> {
    let name = |index| match label_and_change(parts, index) {
        (label, _) if is_duplex(parts, index) => label,
        (label, change) => format!("{label}) {change}"),
    };
    (1..parts.len()).map(name).collect()
}

/// Whether a part is the one before it, with the roles of the sides exchanged.
fn is_duplex(parts: &[SchemePart], index: usize) -> bool {
    let part = &parts[index];
    let previous = &parts[index - 1];
    part.stipulation == previous.stipulation
        && part.changes == previous.changes
        && part.turn != previous.turn
}

fn label_and_change(parts: &[SchemePart], index: usize) -> (String, String) {
    if is_duplex(parts, index) {
        return (DUPLEX_LABEL.into(), String::new());
    }
    let part = &parts[index];
    let twinning = Twinning {
        changes: part.changes.clone().unwrap_or_default(),
        stipulation: Some(part.stipulation).filter(|&own| own != parts[0].stipulation),
        ..Twinning::default()
    };
    (TwinLabel(index).to_string(), twinning.describe())
}
