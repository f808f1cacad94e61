//! Gathers the data for the HTML page, which is one self-contained file.
//!
//! Users' text reaches the page only as JSON, and its script sets that as text, never as markup.

use indexmap::IndexMap;
use serde_json::{Value, json};
use shakmaty::{Board, Chess, Position, Square};

use super::solution::Section;
use super::writer::Writer;
use super::{caption, motifs, play, saved_page, solution, style, verdict};
use crate::batch::results::annotated_tree::Branch;
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::batch::results::verdict::Verdict;
use crate::hash::stable_hash;
use crate::scoring::{Finding, Profile, WeightedMotif};
use crate::status::Status;
use crate::task::notation::Numbering;
use crate::task::{Letters, Stipulation, notation};
use crate::text;

/// The lines of printed solutions on a page, which its entries share.
const LINES_PER_PAGE: usize = 20_000;
/// The bounds on an entry's share, which holds for each section of its solution.
const MIN_LINES_PER_SECTION: usize = 30;
const MAX_LINES_PER_SECTION: usize = 400;
/// An answer's id on the page has this many bits of a hash.
const ID_BITS: u32 = 40;

/// The page for `entries`, which were chosen from `offered` many. A bare writer gets only its JSON.
pub fn page(entries: &[Entry], profile: &Profile, offered: usize, writer: &Writer) -> String {
    let share = LINES_PER_PAGE / entries.len().max(1);
    let max_lines = share.clamp(MIN_LINES_PER_SECTION, MAX_LINES_PER_SECTION);
    let answers: Vec<Value> = entries
        .iter()
        .flat_map(Entry::diagrams)
        .map(|answer| answer_json(answer, max_lines))
        .collect();
    // The page counts each twin as an entry.
    let twin_count = answers.len() - entries.len();
    let data = json!({
        "offered": offered + twin_count,
        "profile": profile_json(profile),
        "puzzle": writer.puzzle,
        "entries": answers,
    });
    if writer.bare {
        return crate::text::to_json(&data);
    }
    saved_page::render(&data)
}

/// The motifs and their weights, from which the page computes scores as its sliders move.
fn profile_json(profile: &Profile) -> Value {
    let motif_json = |weighted: &WeightedMotif| {
        json!({
            "id": weighted.about.id,
            "title": weighted.about.title,
            "description": weighted.about.description,
            "enabled": weighted.enabled,
            "terms": motifs::terms_json(weighted),
            "toml": weighted.to_toml(),
        })
    };
    json!({
        "name": profile.name(),
        "floor": profile.floor,
        "toml": profile.settings_toml(),
        "motifs": profile.motifs.iter().map(motif_json).collect::<Vec<_>>(),
    })
}

/// All that the page shows of one diagram or twin.
fn answer_json(answer: &Answer, max_lines: usize) -> Value {
    let record = &answer.origin.record;
    let game = answer.origin.game.as_ref();
    let stipulation = answer.stipulation();
    let is_flipped = answer
        .position()
        .is_some_and(|start| caption::viewer(start, stipulation).is_black());
    let faults: Vec<String> = verdict::faults(answer, Letters::ENGLISH)
        .iter()
        .map(|fault| format!("{fault}."))
        .collect();
    let sections = printed_sections(answer, max_lines);
    let solution_section = sections
        .iter()
        .position(|(section, _)| *section == Section::Solution);
    let titled_sections: Vec<_> = sections
        .into_iter()
        .map(|(section, lines)| (section.title(), lines))
        .collect();
    let mut object = json!({
        "id": stable_id(answer),
        "name": record.title().filter(|_| !record.is_nameless()).unwrap_or(""),
        "sound": answer.verdict.as_ref().map(Verdict::is_sound),
        "sections": titled_sections,
        "solutionSection": solution_section,
        "move": game.and(answer.position()).map(|start| start.fullmoves()),
        "twin": answer.twin_name(),
        "credit": record.fields.credit(),
        "link": answer.link(),
        "fen": answer.fen(),
        "flipped": is_flipped,
        "task": answer.task_in_words(),
        "stipulation": stipulation.map(|stipulation| stipulation.to_string()),
        "helped": answer.is_help_play(),
        "message": answer.plain_message(),
        "mate": answer.mate(),
        "keys": answer.key_names(),
        "faults": faults,
        "outcome": game.map(|game| game.outcome_name()),
        "story": answer.game_story(),
        "unproved": answer.status == Status::Unproved,
        "open": answer.play.is_some(),
        "assessment": play::assessment(answer),
    });
    if let Some(solution) = solution_json(answer) {
        object["solution"] = solution;
    }
    object
}

/// An id that depends only on the position, the stipulation and the credit.
fn stable_id(answer: &Answer) -> String {
    let stipulation = answer.stipulation().as_ref().map(Stipulation::to_string);
    let credit = answer.origin.record.fields.credit();
    let hash = stable_hash((answer.fen(), stipulation, credit));
    format!("{:x}", hash >> (u64::BITS - ID_BITS))
}

/// The sections of the printed solution as plain text, each cut off after `max_lines` lines.
fn printed_sections(answer: &Answer, max_lines: usize) -> Vec<(Section, Vec<String>)> {
    let mut sections = solution::sections(answer, Letters::ENGLISH);
    if !answer.solution.help_lines.is_empty() {
        let lines = answer.format_help_lines(Letters::ENGLISH).collect();
        sections.push((Section::Solution, lines));
    }
    for (_, lines) in &mut sections {
        let omitted = lines.len().saturating_sub(max_lines);
        *lines = lines
            .iter()
            .take(max_lines)
            .map(|line| style::strip(line))
            .collect();
        if omitted > 0 {
            lines.push(format!("and {} more", text::counted(omitted, "line")));
        }
    }
    sections
}

/// The score and the tree of moves to play through, if the answer has both.
fn solution_json(answer: &Answer) -> Option<Value> {
    let start = answer.position()?;
    let evaluation = answer.evaluation.as_ref()?;
    let tree = answer.shown_tree()?;

    let series = answer
        .stipulation()
        .filter(|stipulation| stipulation.is_series());
    let mut builder = TreeBuilder {
        findings: IndexMap::new(),
        is_help_play: answer.is_help_play(),
        series_numbering: series.map(|series| Numbering::new(start, series)),
    };
    let whole_problem_findings: Vec<usize> = evaluation
        .findings
        .iter()
        .filter(|finding| finding.ply.is_none())
        .map(|finding| builder.intern(finding))
        .collect();
    let mut root = json!({ "uci": "", "san": "", "edits": "" });
    builder.add_branches(&mut root, start, &tree.branches, 0);

    let amounts = evaluation
        .motifs
        .iter()
        .map(|motif| (motif.id.clone(), json!(motif.amounts)));
    let (lines, scored_lines) = evaluation.line_counts;
    Some(json!({
        "score": evaluation.score,
        "percentile": evaluation.percentile,
        "lines": lines,
        "scoredLines": scored_lines,
        "summary": evaluation.summary,
        "idea": answer.idea(),
        "amounts": Value::Object(amounts.collect()),
        "mainLine": notation::uci_line(start, &evaluation.main_line),
        "firstPly": first_ply(start, answer.stipulation()),
        "whole": whole_problem_findings,
        "root": root,
        "pruned": tree.is_pruned,
        "findings": builder.findings.values().collect::<Vec<_>>(),
    }))
}

/// Twice the number of the first move, plus 1 if that move is written with an ellipsis, as in
/// `1...`.
fn first_ply(start: &Chess, stipulation: Option<Stipulation>) -> u64 {
    match stipulation {
        Some(stipulation) if stipulation.is_numbered_from_one() => {
            2 + stipulation.skipped_plies() as u64
        }
        _ => 2 * u64::from(start.fullmoves().get()) + u64::from(start.turn().is_black()),
    }
}

/// Turns a tree of moves into JSON.
struct TreeBuilder {
    /// Each different finding, keyed by its JSON text. One recurs in many lines, so nodes hold
    /// indices.
    findings: IndexMap<String, Value>,
    is_help_play: bool,
    /// The numbers of a series, which the page cannot tell from the plies alone.
    series_numbering: Option<Numbering>,
}

impl TreeBuilder {
    /// The index of a finding, which is added if it is new.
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
        let (index, _) = self.findings.insert_full(value.to_string(), value);
        index
    }

    /// Adds to `node` the moves from its position, which is so many plies after the diagram, and all
    /// that follows them.
    fn add_branches(
        &mut self,
        node: &mut Value,
        position: &Chess,
        branches: &[Branch],
        plies: usize,
    ) {
        let Some(first) = branches.first() else {
            return;
        };
        // Where a reader who solves the problem is asked for a move, the page needs the legal ones.
        let is_main_line = first.order == 0;
        if self.is_help_play || (plies.is_multiple_of(2) && is_main_line) {
            // After a move of a series, either side may be the one to go on.
            let mut legal_moves = Vec::new();
            for is_out_of_turn in [false, true] {
                let mut moves = branches.iter().map(|branch| branch.played);
                if let Some(played) = moves
                    .find(|&played| notation::is_out_of_turn(position, played) == is_out_of_turn)
                {
                    let before = notation::before(position, played);
                    legal_moves.extend(notation::uci_line(&before, &before.legal_moves()));
                }
            }
            node["legal"] = legal_moves.join(" ").into();
        }
        node["next"] = branches
            .iter()
            .map(|branch| self.branch_json(position, branch, plies))
            .collect();
    }

    /// The node for one move that is played in `before`.
    fn branch_json(&mut self, before: &Chess, branch: &Branch, plies: usize) -> Value {
        let after = notation::after(before, branch.played);
        let mut node = json!({
            "uci": notation::uci(before, branch.played),
            "san": notation::san(before, branch.played),
            "edits": board_edits(before.board(), after.board()),
        });
        if let Some(numbering) = self.series_numbering {
            let label = numbering.label_of(!after.turn(), plies);
            node["number"] = label.replace("...", "…").into();
        }
        if !branch.findings.is_empty() {
            let findings = branch.findings.iter();
            node["found"] = findings.map(|finding| self.intern(finding)).collect();
        }
        if !branch.remarks.is_empty() {
            let texts = branch.remarks.iter().map(|remark| &*remark.text);
            node["remark"] = texts.collect::<Vec<_>>().join(" ").trim().into();
        }
        if branch.replies.is_empty() && after.legal_moves().is_empty() {
            node["ends"] = true.into();
        }
        self.add_branches(&mut node, &after, &branch.replies, plies + 1);
        node
    }
}

/// Each square that differs, with the letter of its new piece or a dot if it is empty: `a1.a6R`.
fn board_edits(before: &Board, after: &Board) -> String {
    let mut edits = String::new();
    for square in Square::ALL {
        let piece = after.piece_at(square);
        if piece != before.piece_at(square) {
            edits += &format!("{square}{}", piece.map_or('.', |piece| piece.char()));
        }
    }
    edits
}
