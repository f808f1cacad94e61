//! The opening of a text report: the position, its keys and its score.

use super::style::{FAINT, GOOD, HEADING, WARNING, paint};
use crate::entry::{Answer, Entry, Status};
use crate::{Profile, notation, text};

pub fn write(answer: &Answer, profile: &Profile) -> String {
    let entry = &answer.entry;
    let mut lines = Vec::new();
    if !entry.id.is_empty() && !entry.id.starts_with("argument:") {
        let about =
            [Some(entry.credit()), entry.link()].into_iter().flatten().filter(|s| !s.is_empty());
        let about = about.map(|part| format!("  {}", text::one_line(&part))).collect::<String>();
        lines.push(paint(HEADING, text::one_line(&entry.id)) + &*about);
    }
    lines.extend(entry.fen.as_ref().map(|fen| paint(FAINT, fen)));
    if !entry.keys.is_empty() {
        lines.extend(entry.task());
        lines.extend(keys(entry));
    }
    if let Some(message) = &entry.message {
        let label = match entry.status {
            Status::Mate | Status::NoMate => "No mate",
            Status::Unknown => "Unknown",
            Status::Skipped => "Skipped",
            Status::Error => "Error",
        };
        lines.push(format!("{} {}.", paint(WARNING, format!("{label}:")), text::one_line(message)));
    }
    if let Some(score) = entry.score() {
        let (score, name) = (paint(GOOD, format!("{score:.2}")), text::one_line(&profile.name));
        lines.push(format!("Beauty: {score} by the {name} weights"));
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

fn keys(entry: &Entry) -> Vec<String> {
    let Some(position) = entry.position() else { return Vec::new() };
    let number = notation::move_number(&position);
    let names = entry.key_names();
    let keys = text::list(names.iter().map(|key| paint(GOOD, format!("{number}{key}"))));
    let mut lines = match names.len() {
        _ if entry.complete == Some(false) => vec![
            format!("Key: {keys}, proved against every defence"),
            format!("Line: {}", notation::san_line(&position, &entry.line(&position))),
            paint(WARNING, "Not complete: other keys and shorter mates were not looked for"),
        ],
        1 => vec![format!("Key: {keys}, the only first move that forces it")],
        count => vec![
            format!("Keys: {keys}"),
            format!(
                "{} {count} first moves force it, where a sound problem has one",
                paint(WARNING, "Cooked:")
            ),
        ],
    };
    if let Some(shortest) = entry.shortest.filter(|&shortest| Some(shortest) < entry.mate) {
        lines.push(format!("{} it can be forced in {shortest}", paint(WARNING, "Shorter mate:")));
    }
    lines
}
