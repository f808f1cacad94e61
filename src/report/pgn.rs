//! Writes PGN, with the solution as variations and the findings as comments and arrows.

use shakmaty::{Chess, Color, Move, Position};

use super::pgn_tags::{self, LINE_WIDTH};
use super::verdict;
use crate::batch::results::annotated_tree::Branch;
use crate::batch::results::answer::Answer;
use crate::scoring::Finding;
use crate::task::{Letters, MoveReader, notation};
use crate::text;

/// Lichess takes 100,000 characters for a chapter of a study.
const MAX_GAME_BYTES: usize = 95_000;
/// With this many squares or arrows, a command such as `[%cal …]` still fits on a line.
const MAX_MARKS_PER_COMMAND: usize = 10;
/// The longest word of a comment, which leaves room on its line for an opening brace.
const MAX_WORD_BYTES: usize = LINE_WIDTH - "{ ".len();

/// One answer as a game. If that is too long for Lichess, the less important variations are left
/// out.
///
/// An answer without a position becomes lines that start with `%`, which readers skip.
pub fn game(answer: &Answer) -> String {
    let Some(start) = answer.position() else {
        let failure = answer.failure_line();
        let lines = textwrap::wrap(&failure, LINE_WIDTH / 2);
        let escaped: String = lines.iter().map(|line| format!("% {line}\n")).collect();
        return escaped + "\n";
    };
    let tags = pgn_tags::write(answer);
    let mut max_order = usize::MAX;
    loop {
        let mut movetext = Movetext::new(max_order);
        movetext.push_game(answer, start);
        let game = format!("{tags}\n{}\n\n", wrap(&movetext.words));
        if game.len() <= MAX_GAME_BYTES || movetext.highest_order == 0 {
            return game;
        }
        max_order = movetext.highest_order * MAX_GAME_BYTES / game.len();
    }
}

/// Joins words into lines of at most [`LINE_WIDTH`] bytes.
fn wrap(words: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < LINE_WIDTH => line.extend([" ", word]),
            _ => lines.push(word.clone()),
        }
    }
    lines.join("\n")
}

/// A line of moves as a tree without variations or findings.
fn line_to_tree(line: &[Move]) -> Vec<Branch> {
    let Some((&played, rest)) = line.split_first() else {
        return Vec::new();
    };
    vec![Branch {
        played,
        findings: Vec::new(),
        replies: line_to_tree(rest),
        order: 0,
    }]
}

/// The moves that were played in the game, if the first of them is not a key.
fn played_instead_of_key(answer: &Answer, start: &Chess) -> Option<Vec<Move>> {
    let game = answer.origin.game.as_ref()?;
    let (line, _) = MoveReader::default().read_line(start, &game.continuation);
    let is_key = answer.solution.keys.contains(line.first()?);
    (!is_key).then_some(line)
}

/// The comment before the first move: the source, the task, the score and the faults.
fn introduction(answer: &Answer, is_pruned: bool) -> String {
    let is_from_game = answer.origin.game.is_some();
    let mut sentences = Vec::new();
    if is_from_game {
        let fields = &answer.origin.record.fields;
        let credit = fields.credit();
        let mut source = vec![&*credit, fields.known("Event").unwrap_or("")];
        source.retain(|part| !part.is_empty());
        if !source.is_empty() {
            sentences.push(source.join(", ") + ".");
        }
    }
    sentences.extend(answer.twin_name().map(|twin| twin + "."));
    sentences.extend(answer.task_in_words().map(|task| task + "."));
    sentences.extend(answer.score().map(|score| format!("Beauty {score:.2}.")));
    if let Some(evaluation) = &answer.evaluation {
        sentences.extend(evaluation.summary.clone());
    }
    if let Some(message) = &answer.message {
        sentences.push(format!("{}: {message}.", answer.status.name()));
    }
    if is_from_game {
        sentences.extend(answer.game_story());
        sentences.extend(answer.link());
    } else {
        let faults = verdict::faults(answer, Letters::ENGLISH);
        sentences.extend(faults.iter().map(|fault| format!("{fault}.")));
    }
    if is_pruned {
        sentences.push("Some variations are left out.".into());
    }
    let of_whole_problem = answer
        .findings()
        .iter()
        .filter(|finding| finding.ply.is_none());
    sentences.extend(of_whole_problem.map(describe_finding));
    sentences.join(" ")
}

/// Collects the words of a game's moves and comments.
struct Movetext {
    /// No line is broken inside one of these.
    words: Vec<String>,
    /// The highest [`Branch::order`] that a variation may have to be written.
    max_order: usize,
    /// The highest order that has been written.
    highest_order: usize,
    /// Whether a variation has been left out because of `max_order`.
    is_pruned: bool,
}

impl Movetext {
    fn new(max_order: usize) -> Movetext {
        Movetext {
            words: Vec::new(),
            max_order,
            highest_order: 0,
            is_pruned: false,
        }
    }

    /// Writes all that follows the tags: the introduction, the moves and the result.
    fn push_game(&mut self, answer: &Answer, start: &Chess) {
        // Without a tree there is the main line, or at least the first key.
        let line = match answer.line() {
            [] => answer.solution.keys.get(..1).unwrap_or(&[]),
            line => line,
        };
        let bare_tree = line_to_tree(line);
        let branches = answer
            .tree
            .as_ref()
            .map_or(&bare_tree, |tree| &tree.branches);
        let game_line = played_instead_of_key(answer, start);

        // The moves are written first, because the introduction says whether any were left out.
        self.push_branches(start, branches, true, game_line.as_deref());
        let moves = std::mem::take(&mut self.words);
        let is_pruned = self.is_pruned || answer.tree.as_ref().is_some_and(|tree| tree.is_pruned);
        self.push_comment(&introduction(answer, is_pruned), &[]);
        self.words.extend(moves);
        self.words.push("*".into());
    }

    /// Writes the first branch as the line, and the others and `game_line` as its variations.
    ///
    /// `needs_number` says that the first move gets its number even if it is Black's.
    fn push_branches(
        &mut self,
        position: &Chess,
        branches: &[Branch],
        needs_number: bool,
        game_line: Option<&[Move]>,
    ) {
        let Some((first, others)) = branches.split_first() else {
            return;
        };
        self.highest_order = self.highest_order.max(first.order);
        if needs_number || position.turn() == Color::White {
            self.words.push(notation::move_number(position));
        }
        self.words.push(notation::san(position, first.played));
        let count_after_move = self.words.len();
        self.push_findings(&first.findings);
        for other in others {
            if other.order > self.max_order {
                self.is_pruned = true;
                continue;
            }
            self.words.push("(".into());
            self.push_branches(position, std::slice::from_ref(other), true, None);
            self.words.push(")".into());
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

    /// Writes a comment with the findings' sentences, their squares in yellow and arrows in green.
    fn push_findings(&mut self, findings: &[Finding]) {
        if findings.is_empty() {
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
        let mut commands = drawing_commands("csl", squares);
        commands.extend(drawing_commands("cal", arrows));
        let sentences: Vec<String> = findings.iter().map(describe_finding).collect();
        self.push_comment(&sentences.join(" "), &commands);
    }

    /// Writes a comment with `text` and then `commands`. Brackets in the text become round ones.
    fn push_comment(&mut self, text: &str, commands: &[String]) {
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

/// The commands, such as `[%csl Ya1,Yb2]`, that draw each of the marks once.
fn drawing_commands(name: &str, mut marks: Vec<String>) -> Vec<String> {
    marks.sort();
    marks.dedup();
    marks
        .chunks(MAX_MARKS_PER_COMMAND)
        .map(|marks| format!("[%{name} {}]", marks.join(",")))
        .collect()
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
fn describe_finding(finding: &Finding) -> String {
    format!(
        "{} ({} {:+.1})",
        finding.text, finding.motif, finding.points
    )
}
