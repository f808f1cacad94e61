//! Writes the moves of PGN, with their variations, comments and arrows.

use shakmaty::{Chess, Color, Move, Position};

use super::pgn_tags::LINE_WIDTH;
use crate::batch::results::annotated_tree::Branch;
use crate::play::VariationKind;
use crate::scoring::Finding;
use crate::task::notation;
use crate::text;

/// The longest word of a comment, which leaves room on its line for an opening brace.
const MAX_WORD_BYTES: usize = LINE_WIDTH - "{ ".len();
/// A pass, as most programs write it.
const NULL_MOVE: &str = "--";
/// The glyph of PGN for `?`.
pub const MISTAKE: &str = "$2";

/// A line of moves as a tree without variations or findings.
pub fn line_to_tree(line: &[Move]) -> Vec<Branch> {
    let Some((&played, rest)) = line.split_first() else {
        return Vec::new();
    };
    vec![Branch {
        replies: line_to_tree(rest),
        ..Branch::new(played, 0)
    }]
}

/// Collects the words of a game's moves and comments.
pub struct Movetext {
    /// No line is broken inside one of these.
    pub words: Vec<String>,
    /// The highest [`Branch::order`] that a variation may have to be written.
    max_order: usize,
    /// The highest order that has been written.
    pub highest_order: usize,
    /// Whether a variation has been left out because of `max_order`.
    pub is_pruned: bool,
}

impl Movetext {
    pub fn new(max_order: usize) -> Movetext {
        Movetext {
            words: Vec::new(),
            max_order,
            highest_order: 0,
            is_pruned: false,
        }
    }

    /// The words on lines of at most [`LINE_WIDTH`] bytes.
    pub fn wrapped(&self) -> String {
        let mut lines: Vec<String> = Vec::new();
        for word in &self.words {
            match lines.last_mut() {
                Some(line) if line.len() + word.len() < LINE_WIDTH => line.extend([" ", word]),
                _ => lines.push(word.clone()),
            }
        }
        lines.join("\n")
    }

    /// Writes a branch in brackets, as a variation of the move before.
    pub fn push_variation(&mut self, position: &Chess, branch: &Branch) {
        self.words.push("(".into());
        self.push_branches(position, std::slice::from_ref(branch), true, None);
        self.words.push(")".into());
    }

    /// Writes the first branch as the line, and the others and `game_line` as its variations.
    ///
    /// `needs_number` says that the first move gets its number even if it is Black's.
    pub fn push_branches(
        &mut self,
        position: &Chess,
        branches: &[Branch],
        needs_number: bool,
        game_line: Option<&[Move]>,
    ) {
        let Some((first, others)) = branches.split_first() else {
            return;
        };
        if notation::is_out_of_turn(position, first.played) {
            return self.push_null_move(position, branches, needs_number);
        }
        self.highest_order = self.highest_order.max(first.order);
        self.push_move(
            position,
            notation::san(position, first.played),
            needs_number,
        );
        let count_after_move = self.words.len();
        if first
            .remarks
            .iter()
            .any(|remark| remark.kind == VariationKind::Try)
        {
            self.words.push(MISTAKE.into());
        }
        self.push_notes(first);
        for other in others {
            self.push_variation_unless_pruned(position, other);
        }
        if let Some(line) = game_line {
            self.words.push("(".into());
            self.push_branches(position, &line_to_tree(line), true, None);
            self.push_comment("Played in the game.", &[]);
            self.words.push(")".into());
        }
        let is_interrupted = self.words.len() > count_after_move;
        let after = notation::after(position, first.played);
        self.push_branches(&after, &first.replies, is_interrupted, None);
    }

    fn push_move(&mut self, position: &Chess, written: String, needs_number: bool) {
        if needs_number || position.turn() == Color::White {
            self.words.push(notation::move_number(position));
        }
        self.words.push(written);
    }

    fn push_variation_unless_pruned(&mut self, position: &Chess, branch: &Branch) {
        if branch.order > self.max_order {
            self.is_pruned = true;
        } else {
            self.push_variation(position, branch);
        }
    }

    /// Writes the pass of the side that waits for a series to end, and then the branches in which
    /// the series goes on. Those in which that side ends it instead are variations of the pass.
    fn push_null_move(&mut self, position: &Chess, branches: &[Branch], needs_number: bool) {
        let goes_on = |branch: &Branch| notation::is_out_of_turn(position, branch.played);
        let (series, endings): (Vec<Branch>, Vec<Branch>) =
            branches.iter().cloned().partition(goes_on);
        self.push_move(position, NULL_MOVE.into(), needs_number);
        for ending in &endings {
            self.push_variation_unless_pruned(position, ending);
        }
        let passed = notation::before(position, series[0].played);
        self.push_branches(&passed, &series, !endings.is_empty(), None);
    }

    /// Writes a comment with a move's remarks and the sentences of its findings, with their squares
    /// in yellow and their arrows in green.
    pub fn push_notes(&mut self, branch: &Branch) {
        let findings = &branch.findings;
        let remarks = branch.remarks.iter().map(|remark| remark.text.clone());
        let mut sentences: Vec<String> = remarks.filter(|text| !text.is_empty()).collect();
        sentences.extend(findings.iter().map(describe_finding));
        if sentences.is_empty() {
            return;
        }
        let mut squares = Vec::new();
        let mut arrows = Vec::new();
        for finding in findings {
            squares.extend(finding.squares.iter().map(|square| format!("Y{square}")));
            arrows.extend(
                finding
                    .arrows
                    .iter()
                    .map(|(from, to)| format!("G{from}{to}")),
            );
        }
        let mut commands = Vec::from_iter(drawing_command("csl", squares));
        commands.extend(drawing_command("cal", arrows));
        self.push_comment(&sentences.join(" "), &commands);
    }

    /// Writes a comment with `text` and then `commands`. Brackets in the text become round ones.
    pub fn push_comment(&mut self, text: &str, commands: &[String]) {
        let text = text::one_line(text)
            .replace(['{', '['], "(")
            .replace(['}', ']'], ")");
        self.words.push("{".into());
        for word in text.split_whitespace().flat_map(split_long_word) {
            self.push_comment_word(word);
        }
        for command in commands {
            self.push_comment_word(command);
        }
        self.words.push("}".into());
    }

    /// Adds a word to an open comment, so that no line can start with `[` or `%`.
    ///
    /// A reader would take such a line for a tag or skip it. So a word with that start is joined
    /// to the one before it, or else to the brace of a new comment.
    fn push_comment_word(&mut self, word: &str) {
        if !word.starts_with(['[', '%']) {
            self.words.push(word.into());
        } else if let Some(last) = self.words.last_mut()
            && last.len() + word.len() < LINE_WIDTH
        {
            last.extend([" ", word]);
        } else {
            self.words.extend(["}".into(), format!("{{ {word}")]);
        }
    }
}

/// The command, such as `[%csl Ya1,Yb2]`, that draws each of the marks once. Lichess reads only one
/// of each kind, so it stays whole even if its line becomes too long.
fn drawing_command(name: &str, mut marks: Vec<String>) -> Option<String> {
    marks.sort();
    marks.dedup();
    (!marks.is_empty()).then(|| format!("[%{name} {}]", marks.join(",")))
}

/// Splits a word into pieces of at most [`MAX_WORD_BYTES`].
fn split_long_word(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (piece, rest) = word.split_at(word.floor_char_boundary(MAX_WORD_BYTES));
        word = rest;
        (!piece.is_empty()).then_some(piece)
    })
}

/// A finding's sentence, with its motif and its points.
pub fn describe_finding(finding: &Finding) -> String {
    format!(
        "{} ({} {:+.1})",
        finding.text, finding.motif, finding.points
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn all_the_marks_of_a_kind_go_into_one_command() {
        let marks: Vec<String> = (10..40).map(|number| number.to_string()).collect();
        let command = super::drawing_command("cal", marks.clone());
        assert_eq!(command, Some(format!("[%cal {}]", marks.join(","))));
    }
}
