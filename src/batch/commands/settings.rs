//! Turns a setting that a search has found into the content of a record.

use shakmaty::Chess;

use crate::batch::results::answer::TwinName;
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
    for (index, name) in (1..).zip(twin_names(parts)) {
        content.twins.push(Twin {
            label: name.label,
            change: name.change,
            is_duplex: name.is_duplex,
            part: Ok(part_at(index)),
            warnings: Vec::new(),
        });
    }
    content
}

/// The name of each part after the first.
pub fn twin_names(parts: &[SchemePart]) -> Vec<TwinName> {
    let name = |index| {
        let (label, change) = label_and_change(parts, index);
        TwinName {
            label,
            change,
            is_duplex: is_duplex(parts, index),
        }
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
