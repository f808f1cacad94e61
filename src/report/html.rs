//! One self-contained page. Users' text reaches it only as JSON, and the script sets it as text.

use serde_json::{Value, json};
use shakmaty::Position;

use super::html_tree::DisplayTree;
use crate::entry::Answer;
use crate::scoring::Priced;
use crate::{Error, Profile, notation};

/// The moves on a page are shared among its entries, within these bounds for each.
const MOVES_PER_PAGE: usize = 30_000;
const MOVES_PER_ENTRY: (usize, usize) = (100, 5000);

const SCRIPT: &str = concat!(
    include_str!("page/model.js"),
    include_str!("page/board.js"),
    include_str!("page/scores.js"),
    include_str!("page/study.js"),
    include_str!("page/app.js"),
);

pub fn item(answer: &Answer, profile: &Profile, entries_on_page: usize) -> Result<String, Error> {
    let entry = &answer.entry;
    let mut item = json!({
        "name": if entry.id.starts_with("argument:") { "" } else { &entry.id },
        "credit": entry.credit(),
        "link": entry.link(),
        "fen": entry.fen,
        "task": entry.task(),
        "message": entry.message,
        "mate": entry.mate,
        "shortest": entry.shortest,
        "keys": entry.key_names(),
        "played": entry.origin.map(|origin| origin.played),
    });
    if let Some((solution, evaluation)) = answer.scored() {
        let room =
            (MOVES_PER_PAGE / entries_on_page.max(1)).clamp(MOVES_PER_ENTRY.0, MOVES_PER_ENTRY.1);
        let mut tree = DisplayTree::grow(solution, profile, &evaluation.main_line, room)?;
        let whole = evaluation.findings.iter().filter(|finding| finding.ply.is_none());
        let amounts =
            evaluation.motifs.iter().map(|motif| (motif.id.clone(), json!(motif.amounts)));
        item["solution"] = json!({
            "lines": evaluation.lines,
            "scoredLines": evaluation.scored_lines,
            "amounts": Value::Object(amounts.collect()),
            "mainLine": notation::uci_line(solution.position(), &evaluation.main_line),
            "firstNumber": solution.position().fullmoves(),
            "whole": whole.map(|finding| tree.intern(finding)).collect::<Vec<_>>(),
            "root": tree.explained_json()?,
            "pruned": tree.is_pruned,
            "findings": tree.findings(),
        });
    }
    Ok(item.to_string())
}

pub fn page(items: &[String], profile: &Profile, offered: usize) -> String {
    let motif = |priced: &Priced| {
        let terms = priced.about.terms.iter().zip(&priced.weights);
        let terms: Vec<Value> = terms
            .map(|(t, weight)| json!({ "key": t.key, "meaning": t.meaning, "weight": weight }))
            .collect();
        let about = &priced.about;
        json!({ "id": about.id, "description": about.description, "enabled": priced.enabled, "terms": terms, "toml": priced.to_toml() })
    };
    let taste = json!({
        "name": profile.name,
        "floor": profile.floor,
        "toml": profile.settings_toml(),
        "motifs": profile.motifs.iter().map(motif).collect::<Vec<_>>(),
    });
    let data = format!(
        "{{\"offered\":{offered},\"profile\":{taste},\"entries\":[{}]}}",
        items.join(",\n")
    );
    // The data goes in last, so that nothing in it is taken for a slot.
    include_str!("page/page.html")
        .replacen("/*style*/", include_str!("page/page.css"), 1)
        .replacen("<!--pieces-->", super::svg::PIECES, 1)
        .replacen("/*script*/", SCRIPT, 1)
        .replacen("/*data*/", &data.replace('<', "\\u003c"), 1)
}
