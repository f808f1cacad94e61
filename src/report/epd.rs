//! EPD that reads back to the same problem.

use crate::entry::Entry;
use crate::{notation, text};

/// What the line itself says, so that the record's own must not repeat it.
const WRITTEN: [&str; 12] = [
    "dm",
    "bm",
    "pv",
    "id",
    "hmvc",
    "fmvn",
    "krasa_mate",
    "krasa_score",
    "krasa_status",
    "krasa_complete",
    "FEN",
    "fen",
];

pub fn line(entry: &Entry) -> String {
    let (Some(fen), Some(position)) = (&entry.fen, entry.position()) else {
        return format!("# {}\n", entry.excuse());
    };
    let fields: Vec<&str> = fen.split_whitespace().collect();
    let line = entry.line(&position);
    let line: Vec<_> =
        notation::replay(&position, &line).map(|(at, played)| notation::san(&at, played)).collect();
    // To other programs `dm` says that there is such a mate.
    let stipulation = if entry.keys.is_empty() { "krasa_mate" } else { "dm" };
    let own = [
        (stipulation, entry.mate.map(|mate| mate.to_string())),
        ("bm", Some(entry.key_names().join(" "))),
        ("pv", Some(line.join(" "))),
        ("id", Some(text::quoted(&entry.id))),
        ("hmvc", fields.get(4).filter(|&&clock| clock != "0").map(|clock| clock.to_string())),
        ("fmvn", fields.get(5).filter(|&&number| number != "1").map(|number| number.to_string())),
        ("krasa_score", entry.score().map(|score| format!("{score:.4}"))),
        ("krasa_complete", entry.complete.map(|complete| complete.to_string())),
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
