//! The ranking as a table of text, with a row for each entry.
//!
//! The widths are fixed, so that each row can be written as soon as it is known.

use shakmaty::Position;

use super::style::{FAINT, GOOD, HEADING, paint};
use super::table::padded;
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::status::Status;
use crate::task::{Letters, position};
use crate::text;

const KEY_WIDTH: usize = 14;
const MOTIFS_WIDTH: usize = 44;
const MAX_MOTIFS: usize = 3;

/// The line with the names of the columns.
pub fn header() -> String {
    let names = format!(
        "{:>5}   score  mate  {:KEY_WIDTH$}  {:MOTIFS_WIDTH$}  source",
        "no.", "key", "leading motifs"
    );
    paint(HEADING, names) + "\n"
}

/// The first column of a row, which is written apart from the rest.
pub fn number(number: usize) -> String {
    format!("{number:>5}")
}

/// A row without its number: the score, stipulation, key, leading motifs and source.
pub fn row(answer: &Answer, letters: Letters) -> String {
    let score = paint(GOOD, format!("{:8.2}", answer.score().unwrap_or(0.0)));
    let stipulation = answer
        .stipulation()
        .map(|stipulation| stipulation.to_string())
        .unwrap_or_default();
    let key = key_column(answer, letters);
    let motifs = padded(&motifs_column(answer), MOTIFS_WIDTH);
    let source = source_column(answer);
    format!("{score}  {stipulation:>4}  {key:KEY_WIDTH$}  {motifs}  {source}\n")
}

/// The line below the row of a problem that krasa has composed: its men, its position and its twins.
pub fn new_position(entry: &Entry) -> String {
    let Some(position) = entry.answer.position().filter(|_| entry.is_composed) else {
        return String::new();
    };
    let mut parts = vec![position::write_fen(position)];
    parts.extend(entry.twins.iter().filter_map(Answer::twin_name));
    let men = format!("{} men", position.board().occupied().count());
    format!("{men:>13}  {}\n", parts.join("  "))
}

/// The first move of play, or else the first key with the number of any others.
fn key_column(answer: &Answer, letters: Letters) -> String {
    if let Some(play) = &answer.play {
        return answer.format_line(&play.main_line[..1], letters);
    }
    let Some((&first, others)) = answer.solution.keys.split_first() else {
        return String::new();
    };
    let key = answer.format_line(&[first], letters);
    if others.is_empty() {
        key
    } else {
        format!("{key} (+{})", others.len())
    }
}

/// Whether it is unproved, the record's id or the outcome and number of its game, and then its
/// credit and its link.
fn source_column(answer: &Answer) -> String {
    let name = match &answer.origin.game {
        Some(game) => format!("{}, game {}", game.outcome_name(), game.game),
        None => answer.origin.record.id.clone(),
    };
    let status = if answer.status == Status::Unproved {
        "unproved, "
    } else {
        ""
    };
    let mut parts = vec![
        format!("{status}{name}"),
        answer.origin.record.fields.credit(),
    ];
    parts.retain(|part| !part.is_empty());
    let mut source = text::one_line(&parts.join(": "));
    if let Some(link) = answer.link() {
        source += &format!("  {}", paint(FAINT, text::one_line(&link)));
    }
    source
}

/// The motifs with the most points, as many of them as fit into the column.
fn motifs_column(answer: &Answer) -> String {
    let Some(evaluation) = &answer.evaluation else {
        return String::new();
    };
    let mut motifs: Vec<_> = evaluation
        .motifs
        .iter()
        .filter(|motif| motif.points > 0.0)
        .collect();
    motifs.sort_by(|a, b| b.points.total_cmp(&a.points));
    let mut names: Vec<String> = motifs
        .iter()
        .take(MAX_MOTIFS)
        .map(|motif| format!("{} {:.1}", motif.title, motif.points))
        .collect();
    while names.len() > 1 && names.join(", ").len() > MOTIFS_WIDTH {
        names.pop();
    }
    text::one_line(&names.join(", "))
}
