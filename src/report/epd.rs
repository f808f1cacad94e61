//! EPD that reads back to the same problem.

use crate::entry::Entry;
use crate::{notation, text};

/// What the line itself says, so that the record's own must not repeat it.
const WRITTEN: [&str; 10] =
    ["dm", "bm", "pv", "id", "hmvc", "fmvn", "krasa_score", "krasa_status", "FEN", "fen"];

pub fn line(entry: &Entry) -> String {
    let (Some(fen), Some(position)) = (&entry.fen, entry.position()) else {
        let why = format!(
            "{}: {}: {}",
            entry.id,
            entry.status.name(),
            entry.message.as_deref().unwrap_or("")
        );
        return format!("# {}\n", text::one_line(&why));
    };
    let fields: Vec<&str> = fen.split_whitespace().collect();
    let line = entry.line(&position);
    let line: Vec<_> =
        notation::replay(&position, &line).map(|(at, played)| notation::san(&at, played)).collect();
    let own = [
        ("dm", entry.mate.map(|mate| mate.to_string())),
        ("bm", Some(entry.key_names().join(" "))),
        ("pv", Some(line.join(" "))),
        ("id", Some(text::quoted(&entry.id))),
        ("hmvc", fields.get(4).filter(|&&clock| clock != "0").map(|clock| clock.to_string())),
        ("fmvn", fields.get(5).filter(|&&number| number != "1").map(|number| number.to_string())),
        ("krasa_score", entry.score().map(|score| format!("{score:.4}"))),
        ("krasa_status", entry.message.as_ref().map(|_| text::quoted(entry.status.name()))),
    ];
    let own = own.into_iter().filter_map(|(opcode, operand)| {
        Some((opcode.to_owned(), operand.filter(|o| !o.is_empty())?))
    });
    let meta = entry
        .meta
        .iter()
        .filter(|(key, _)| !WRITTEN.contains(&key.as_str()) && !key.starts_with('#'));
    let meta = meta.map(|(key, value)| (text::identifier(key), text::quoted(value)));
    let operations: String =
        own.chain(meta).map(|(opcode, operand)| format!(" {opcode} {operand};")).collect();
    format!("{}{operations}\n", fields[..fields.len().min(4)].join(" "))
}
