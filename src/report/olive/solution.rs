//! Lays out the solution of an entry. What krasa has to say besides the moves stands in braces.

use shakmaty::Chess;

use super::notation::{comment, line_text, move_text, number, twin_heading};
use crate::batch::results::annotated_tree::Branch;
use crate::batch::results::answer::Answer;
use crate::input::popeye;
use crate::input::twinning::TwinLabel;
use crate::play::VariationKind;
use crate::scoring::phase;
use crate::solver::{Analysis, Attack, Defence};
use crate::status::{Fault, Status};
use crate::task::notation::Numbering;
use crate::task::{notation, position};

/// The most lines that are written for the solution of one part.
const MAX_LINES: usize = 1000;

/// The solution of all the parts, unless nothing is known of any.
pub fn write(parts: &[&Answer]) -> Option<String> {
    let diagram = parts[0].printed_board()?;
    let has_twins = parts[1..].iter().any(|part| !part.is_duplex());
    let mut lines: Vec<String> = parts
        .iter()
        .filter_map(|part| missing_solution_note(part))
        .collect();
    let mut changes = Vec::new();
    for (index, twin) in parts.chunk_by(|_, next| next.is_duplex()).enumerate() {
        if let Ok(twinning) = popeye::parse_lone_twin(twin[0].change()) {
            if !twinning.is_continued {
                changes.clear();
            }
            changes.extend(twinning.changes);
        }
        let play: Vec<String> = twin.iter().flat_map(|part| play_lines(part)).collect();
        // Olive's grammar has no twin without moves.
        if has_twins && !play.is_empty() {
            lines.push(twin_heading(TwinLabel(index), &diagram, &changes));
        }
        lines.extend(play);
    }
    (!lines.is_empty()).then(|| lines.join("\n") + "\n")
}

fn missing_solution_note(part: &Answer) -> Option<String> {
    let has_none = matches!(part.status, Status::NoMate | Status::NoSolution);
    let name = part.twin_name().map(|name| format!(" in {name}"));
    has_none.then(|| comment(&format!("No solution{}", name.unwrap_or_default())))
}

fn indentation(depth: usize) -> String {
    "  ".repeat(depth)
}

/// The play of one part. It is empty if that has no solution.
fn play_lines(answer: &Answer) -> Vec<String> {
    let Some(start) = answer
        .position()
        .filter(|_| !answer.solution.keys.is_empty())
    else {
        return Vec::new();
    };
    let mut lines = Vec::from_iter(answer.is_duplex().then(|| comment("Duplex:")));
    lines.extend(heading(answer));
    let tree_analysis = answer.tree.as_ref().and_then(|tree| tree.analysis.as_ref());
    if answer.play.is_some() {
        add_branches(start, &answer.main_line_and_variations(), 0, 0, &mut lines);
    } else if answer.is_help_play() {
        lines.extend(help_lines(answer, start));
    } else if let Some(analysis) = answer.analysis.as_ref().or(tree_analysis) {
        lines.extend(forced_lines(answer, start, analysis));
    } else {
        lines.extend(key_lines(answer, start));
    }
    lines
}

/// What the reader must know before the moves. A heading of cooks keeps them from being read back
/// as the author's.
fn heading(answer: &Answer) -> Option<String> {
    let faults = answer
        .verdict
        .as_ref()
        .map_or(&[][..], |verdict| &verdict.faults);
    if answer.status == Status::Unproved {
        Some(comment(
            &answer.message_as_sentence().unwrap_or("Not proved.".into()),
        ))
    } else if answer.solution.proof.is_some() {
        Some(comment("Other keys and shorter mates were not looked for."))
    } else if answer.play.is_none() && faults.contains(&Fault::Cook) {
        Some(comment("Cooked, with these solutions:"))
    } else {
        faults
            .contains(&Fault::Short)
            .then(|| comment("There is a shorter solution."))
    }
}

fn help_lines(answer: &Answer, start: &Chess) -> Vec<String> {
    let Some(stipulation) = answer.stipulation() else {
        return Vec::new();
    };
    let numbering = Numbering::new(start, stipulation);
    let mut lines = Vec::new();
    if let Some(passed) = position::after_pass(start) {
        let set_play = answer.solution.set_play.iter().flatten().take(MAX_LINES);
        let numbering = Numbering::alternating(stipulation.skipped_plies());
        lines.extend(set_play.map(|line| line_text(numbering, &passed, line, 1)));
    }
    let solutions = &answer.solution.help_lines;
    lines.extend(
        solutions
            .iter()
            .take(MAX_LINES)
            .map(|line| line_text(numbering, start, line, 0)),
    );
    if solutions.len() > MAX_LINES {
        lines.push(comment(&format!(
            "And {} more.",
            solutions.len() - MAX_LINES
        )));
    }
    lines
}

/// Each key, where the play is too large to analyse. One has the main line, if there is one.
fn key_lines(answer: &Answer, start: &Chess) -> Vec<String> {
    let mut lines = Vec::new();
    for &key in &answer.solution.keys {
        let after = notation::after(start, key);
        lines.push(format!("1.{} !", move_text(key, &after)));
        if let Some(rest) = answer
            .line()
            .strip_prefix(&[key])
            .filter(|rest| !rest.is_empty())
        {
            lines.push(indentation(1) + &*line_text(Numbering::alternating(0), &after, rest, 1));
        }
    }
    lines
}

/// The keys with their play, after the set play and the tries if those were asked for. It is cut to
/// as many moves as fit.
fn forced_lines(answer: &Answer, start: &Chess, analysis: &Analysis) -> Vec<String> {
    let is_tree_asked_for = answer.analysis.is_some();
    let is_shown = |attack: &&Attack| {
        is_tree_asked_for && (answer.is_unfolded || phase::is_thematic(start, attack))
    };
    let mut lines = Vec::new();
    if is_tree_asked_for || answer.stated.intent.set_play {
        add_defences(&analysis.set_play, 1, usize::MAX, &mut lines);
    }
    for attack in analysis.tries.iter().filter(is_shown) {
        add_attack(attack, " ?", 0, usize::MAX, &mut lines);
    }
    let all_moves = analysis.keys.iter().map(Attack::length).max().unwrap_or(1) as usize;
    for moves in (1..=all_moves).rev() {
        let mut solution = Vec::new();
        for key in &analysis.keys {
            add_attack(key, " !", 0, 2 * moves, &mut solution);
        }
        if solution.len() <= MAX_LINES || moves == 1 {
            lines.extend(solution);
            lines.extend((moves < all_moves).then(|| comment("The later moves are left out.")));
            break;
        }
    }
    lines
}

/// Adds an attack with this `sign`, and the play after it up to the ply `end`.
fn add_attack(attack: &Attack, sign: &str, ply: usize, end: usize, lines: &mut Vec<String>) {
    let goes_on = ply + 2 < end;
    let threats = if goes_on { &attack.threats[..] } else { &[] };
    let remark = match threats {
        [] if goes_on && attack.is_zugzwang() => " zugzwang.",
        [] => "",
        _ => " threat:",
    };
    let written = move_text(attack.played, &attack.after);
    lines.push(format!(
        "{}{}{written}{sign}{remark}",
        indentation(ply),
        number(ply)
    ));
    for threat in threats {
        add_attack(threat, "", ply + 2, end, lines);
    }
    // The last defence of a selfmate needs no answer.
    let is_last = |defence: &Defence| defence.continuations.is_empty();
    if goes_on || attack.variations.iter().all(is_last) {
        add_defences(&attack.variations, ply + 1, end, lines);
    }
    if let Some(refutation) = attack.refutation {
        let written = move_text(refutation, &notation::after(&attack.after, refutation));
        lines.push(format!(
            "{}but {}{written} !",
            indentation(ply + 1),
            number(ply + 1)
        ));
    }
}

fn add_defences(defences: &[Defence], ply: usize, end: usize, lines: &mut Vec<String>) {
    for defence in defences {
        let written = move_text(defence.played, &defence.after);
        lines.push(format!("{}{}{written}", indentation(ply), number(ply)));
        for attack in &defence.continuations {
            add_attack(attack, "", ply + 1, end, lines);
        }
    }
}

/// Adds the lines of a combination or a study, each main line before its variations. A line of text
/// holds one move of each side, and `depth` counts the variations that it is inside.
fn add_branches(
    position: &Chess,
    branches: &[Branch],
    ply: usize,
    depth: usize,
    lines: &mut Vec<String>,
) {
    for (index, branch) in branches.iter().enumerate() {
        let depth = depth + usize::from(index > 0);
        let after = notation::after(position, branch.played);
        let mut written = move_text(branch.played, &after);
        if branch
            .remarks
            .iter()
            .any(|remark| remark.kind == VariationKind::Try)
        {
            written += " ?";
        }
        for remark in branch
            .remarks
            .iter()
            .filter(|remark| !remark.text.is_empty())
        {
            written += &format!(" {}", comment(&remark.text));
        }
        match lines.last_mut() {
            Some(line) if index == 0 && ply % 2 == 1 => *line += &format!(" {written}"),
            _ => lines.push(format!("{}{}{written}", indentation(depth), number(ply))),
        }
        add_branches(&after, &branch.replies, ply + 1, depth, lines);
    }
}
