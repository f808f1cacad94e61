//! One self-contained page. Users' text reaches it only as JSON, and the script sets it as text.

use indexmap::IndexMap;
use serde_json::{Value, json};
use shakmaty::{Chess, Position, Square};

use super::solution::Section;
use super::writer::Writer;
use super::{caption, saved_page, solution, style, verdict};
use crate::batch::results::annotated_tree::Branch;
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::batch::results::verdict::Verdict;
use crate::hash::stable_hash;
use crate::scoring::Finding;
use crate::scoring::{Priced, Profile};
use crate::task::Letters;
use crate::task::notation;
use crate::text;

/// The lines of printed solutions are shared among the entries, within these bounds for each.
const LINES_PER_PAGE: usize = 20_000;
const LINES_PER_ENTRY: (usize, usize) = (30, 400);

/// The same finding recurs in many lines, and is stored once.
#[derive(Default)]
struct Findings(IndexMap<String, Value>);

impl Findings {
    fn intern(&mut self, finding: &Finding) -> usize {
        let squares: Vec<String> = finding.squares.iter().map(Square::to_string).collect();
        let arrows: Vec<String> = finding
            .arrows
            .iter()
            .map(|(from, to)| format!("{from}{to}"))
            .collect();
        let value = json!([
            finding.motif,
            finding.ply.unwrap_or(0),
            finding.text,
            finding.amounts,
            squares,
            arrows
        ]);
        self.0.insert_full(value.to_string(), value).0
    }

    /// `is_asked` tells whether one who solves it may be asked for a move here.
    fn node(
        &mut self,
        mut node: Value,
        position: &Chess,
        branches: &[Branch],
        is_asked: bool,
        is_helped: bool,
    ) -> Value {
        if branches.is_empty() {
            return node;
        } else if is_helped || (is_asked && branches[0].order == 0) {
            node["legal"] = notation::uci_line(position, &position.legal_moves())
                .join(" ")
                .into();
        }
        let step = |branch: &Branch| {
            let after = notation::after(position, branch.played);
            let changed = Square::ALL.into_iter().filter(|&square| {
                position.board().piece_at(square) != after.board().piece_at(square)
            });
            let edits = changed.map(|square| {
                format!(
                    "{square}{}",
                    after
                        .board()
                        .piece_at(square)
                        .map_or('.', |piece| piece.char())
                )
            });
            let (uci, san) = (
                notation::uci(position, branch.played),
                notation::san(position, branch.played),
            );
            let mut step = json!({ "uci": uci, "san": san, "edits": edits.collect::<String>() });
            if !branch.findings.is_empty() {
                step["found"] = branch
                    .findings
                    .iter()
                    .map(|finding| self.intern(finding))
                    .collect();
            }
            if branch.replies.is_empty() && after.legal_moves().is_empty() {
                step["ends"] = true.into();
            }
            self.node(step, &after, &branch.replies, !is_asked, is_helped)
        };
        node["next"] = branches.iter().map(step).collect();
        node
    }
}

/// The solution as a column prints it: titles, each with its lines.
fn sections(answer: &Answer, room: usize) -> Vec<(Section, Vec<String>)> {
    let mut sections = solution::sections(answer, Letters::ENGLISH);
    let helped = answer
        .solution
        .help_lines
        .iter()
        .map(|line| answer.name_line(line, Letters::ENGLISH));
    sections.extend(
        (!answer.solution.help_lines.is_empty()).then(|| (Section::Solution, helped.collect())),
    );
    for (_, lines) in &mut sections {
        let rest = lines.len().saturating_sub(room);
        *lines = lines
            .drain(..)
            .take(room)
            .map(|line| style::finish(line, false))
            .collect();
        lines.extend((rest > 0).then(|| format!("and {} more", text::counted(rest, "line"))));
    }
    sections
}

fn item(answer: &Answer, room: usize) -> Value {
    let stipulation = answer.stipulation();
    let is_helped = stipulation.is_some_and(|stipulation| stipulation.genre().is_help());
    let faults = verdict::faults(answer, Letters::ENGLISH)
        .into_iter()
        .map(|(label, text)| format!("{label}: {text}."));
    let sections = sections(answer, room);
    let solution_section = sections
        .iter()
        .position(|(section, _)| *section == Section::Solution);
    let titled_sections: Vec<_> = sections
        .into_iter()
        .map(|(section, lines)| (section.title(), lines))
        .collect();
    let mut item = json!({
        "id": format!("{:x}", stable_hash((answer.fen(), stipulation.map(|it| it.to_string()), answer.origin.record.fields.credit())) >> 24),
        "name": answer.origin.record.title().filter(|_| !answer.origin.record.is_nameless()).unwrap_or(""),
        "sound": answer.verdict.as_ref().map(Verdict::is_sound),
        "sections": titled_sections,
        "solutionSection": solution_section,
        "move": answer.origin.game.as_ref().and(answer.position()).map(|start| start.fullmoves()),
        "twin": answer.twin_name(),
        "credit": answer.origin.record.fields.credit(),
        "link": answer.link(),
        "fen": answer.fen(),
        "flipped": answer.position().is_some_and(|start| caption::viewer(start, stipulation).is_black()),
        "task": answer.task_in_words(),
        "stipulation": stipulation.map(|stipulation| stipulation.to_string()),
        "helped": is_helped,
        "message": answer.plain_message(),
        "mate": answer.mate(),
        "keys": answer.key_names(),
        "faults": faults.collect::<Vec<_>>(),
        "outcome": answer.origin.game.as_ref().map(|game| game.outcome_name()),
        "story": answer.game_story(),
    });
    if let (Some(start), Some(evaluation), Some(tree)) =
        (answer.position(), &answer.evaluation, &answer.tree)
    {
        let mut findings = Findings::default();
        let whole = evaluation
            .findings
            .iter()
            .filter(|finding| finding.ply.is_none());
        let amounts = evaluation
            .motifs
            .iter()
            .map(|motif| (motif.id.clone(), json!(motif.amounts)));
        let first_ply = match stipulation.filter(|stipulation| !stipulation.is_directmate()) {
            Some(other) => 2 + other.skipped_plies() as u64,
            None => 2 * u64::from(start.fullmoves().get()) + u64::from(start.turn().is_black()),
        };
        item["solution"] = json!({
            "score": evaluation.score,
            "percentile": evaluation.percentile,
            "lines": evaluation.line_counts.0,
            "scoredLines": evaluation.line_counts.1,
            "summary": evaluation.summary,
            "amounts": Value::Object(amounts.collect()),
            "mainLine": notation::uci_line(start, &evaluation.main_line),
            "firstPly": first_ply,
            "whole": whole.map(|finding| findings.intern(finding)).collect::<Vec<_>>(),
            "root": findings.node(json!({ "uci": "", "san": "", "edits": "" }), start, &tree.branches, true, is_helped),
            "pruned": tree.is_pruned,
            "findings": findings.0.values().collect::<Vec<_>>(),
        });
    }
    item
}

pub fn page(entries: &[Entry], profile: &Profile, offered: usize, writer: &Writer) -> String {
    let motif = |priced: &Priced| {
        let terms = priced.about.terms.iter().zip(&priced.weights);
        let terms: Vec<Value> = terms
            .map(|(t, weight)| json!({ "key": t.key, "meaning": t.meaning, "weight": weight }))
            .collect();
        let about = &priced.about;
        json!({ "id": about.id, "description": about.description, "enabled": priced.enabled, "terms": terms, "toml": priced.to_toml() })
    };
    let taste = json!({
        "name": profile.name(),
        "floor": profile.floor,
        "toml": profile.settings_toml(),
        "motifs": profile.motifs.iter().map(motif).collect::<Vec<_>>(),
    });
    let room = (LINES_PER_PAGE / entries.len().max(1)).clamp(LINES_PER_ENTRY.0, LINES_PER_ENTRY.1);
    let items: Vec<Value> = entries
        .iter()
        .flat_map(Entry::diagrams)
        .map(|answer| item(answer, room))
        .collect();
    let data = json!({ "offered": offered + items.len() - entries.len(), "profile": taste, "puzzle": writer.puzzle, "entries": items });
    if writer.bare {
        return data.to_string();
    }
    saved_page::render(&data)
}
