//! One row of text for each entry. The widths are fixed, so that rows can be streamed.

use super::style::{FAINT, GOOD, HEADING, paint};
use super::table::padded;
use crate::entry::Entry;
use crate::{notation, text};

const KEY_WIDTH: usize = 14;
const MOTIFS_WIDTH: usize = 44;
const LEADING_MOTIFS: usize = 3;

pub fn header() -> String {
    let names = format!(
        "{:>5}   score  mate  {:KEY_WIDTH$}  {:MOTIFS_WIDTH$}  source",
        "no.", "key", "leading motifs"
    );
    paint(HEADING, names) + "\n"
}

pub fn number(number: usize) -> String {
    format!("{number:>5}")
}

pub fn row(entry: &Entry) -> String {
    let keys = entry.key_names();
    let number =
        entry.position().map(|position| notation::move_number(&position)).unwrap_or_default();
    let others = if keys.len() > 1 { format!(" (+{})", keys.len() - 1) } else { String::new() };
    let key = format!("{number}{}{others}", keys.first().map_or("", String::as_str));
    let source = match entry.origin {
        Some(origin) => {
            format!("{}, game {}", if origin.played { "played" } else { "missed" }, origin.game)
        }
        None => entry.id.clone(),
    };
    let source =
        [source, entry.credit()].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>();
    let link = entry.link().map(|link| format!("  {}", paint(FAINT, text::one_line(&link))));
    format!(
        "{}  {:>4}  {key:KEY_WIDTH$}  {}  {}{}\n",
        paint(GOOD, format!("{:8.2}", entry.score().unwrap_or(0.0))),
        format!("#{}", entry.mate.unwrap_or(0)),
        padded(&leading_motifs(entry), MOTIFS_WIDTH),
        text::one_line(&source.join(": ")),
        link.unwrap_or_default(),
    )
}

fn leading_motifs(entry: &Entry) -> String {
    let motifs = entry.beauty.iter().flat_map(|beauty| &beauty.motifs);
    let mut motifs: Vec<_> = motifs.filter(|(_, points)| **points > 0.0).collect();
    motifs.sort_by(|a, b| b.1.total_cmp(a.1));
    let mut names: Vec<_> = motifs
        .iter()
        .take(LEADING_MOTIFS)
        .map(|(id, points)| format!("{id} {points:.1}"))
        .collect();
    while names.len() > 1 && names.join(", ").len() > MOTIFS_WIDTH {
        names.pop();
    }
    text::one_line(&names.join(", "))
}
