//! One row of text for each entry. The widths are fixed, so that rows can be streamed.

use super::style::{FAINT, GOOD, HEADING, paint};
use super::table::padded;
use crate::batch::results::answer::Answer;
use crate::task::Letters;
use crate::text;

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

pub fn row(answer: &Answer, letters: Letters) -> String {
    let keys = &answer.solution.keys;
    let others = if keys.len() > 1 {
        format!(" (+{})", keys.len() - 1)
    } else {
        String::new()
    };
    let key = answer.name_line(keys.get(..1).unwrap_or(&[]), letters) + &*others;
    let source = match &answer.origin.game {
        Some(game) => format!("{}, game {}", game.outcome_name(), game.game),
        None => answer.origin.record.id.clone(),
    };
    let source = [source, answer.origin.record.fields.credit()]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>();
    let link = answer
        .link()
        .map(|link| format!("  {}", paint(FAINT, text::one_line(&link))));
    format!(
        "{}  {:>4}  {key:KEY_WIDTH$}  {}  {}{}\n",
        paint(GOOD, format!("{:8.2}", answer.score().unwrap_or(0.0))),
        answer
            .stipulation()
            .map(|stipulation| stipulation.to_string())
            .unwrap_or_default(),
        padded(&leading_motifs(answer), MOTIFS_WIDTH),
        text::one_line(&source.join(": ")),
        link.unwrap_or_default(),
    )
}

fn leading_motifs(answer: &Answer) -> String {
    let motifs = answer
        .evaluation
        .iter()
        .flat_map(|evaluation| &evaluation.motifs)
        .map(|motif| (&motif.id, &motif.points));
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
