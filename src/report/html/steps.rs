//! The one tree of moves that a page plays on its board: the solution, the tries, the threats and
//! the set play. It is a list of steps, each of which names the step before it.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value, json};
use shakmaty::{Board, Chess, Move, Position, Square};

use crate::batch::results::annotated_tree::Branch;
use crate::report::line::{Line, Span};
use crate::report::style;
use crate::scoring::Finding;
use crate::task::Stipulation;
use crate::task::notation::{self, Numbering};

/// The index of the step that stands for the diagram.
pub const DIAGRAM: usize = 0;
/// Once a tree has so many steps for each printed line, a name stands for only its first path.
const STEPS_PER_LINE: usize = 20;

/// One move, or the diagram.
#[derive(Default, Serialize)]
pub struct Step {
    parent: usize,
    uci: String,
    san: String,
    /// Such as `2.` or `2…`.
    number: String,
    /// Each square that changes, with the letter of its new piece or a dot: `a1.a6R`.
    edits: String,
    /// The square of a king that is in check.
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<String>,
    /// The findings that a line earns by this move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    found: Vec<usize>,
    /// The findings of the whole problem that the play up to here shows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shows: Vec<usize>,
    #[serde(skip_serializing_if = "String::is_empty")]
    remark: String,
    /// Whether the side to move then has no move.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    ends: bool,
    /// Whether it is a move that one who solves may play, or the defence that he then meets.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    right: bool,
    /// The legal moves, where one who solves is asked for the next.
    #[serde(skip_serializing_if = "String::is_empty")]
    legal: String,
}

/// What is needed to add the steps that follow one.
struct Node {
    position: Chess,
    numbering: Numbering,
    /// The plies that the numbering has counted, passes included.
    plies: usize,
    children: Vec<(Move, usize)>,
}

/// Who makes the moves of a puzzle.
#[derive(Clone, Copy, PartialEq)]
pub enum PuzzleKind {
    /// The reader attacks, and any of the attacker's moves in the tree is right.
    Forced,
    /// The reader makes every move.
    Helped,
    /// The reader attacks along the main line. Of other moves, only a mate is known to be right.
    MainLine,
}

pub struct StepTree {
    steps: Vec<Step>,
    nodes: Vec<Node>,
    /// Each different finding, keyed by its JSON text. One recurs in many lines, so steps hold
    /// indices.
    findings: IndexMap<String, Value>,
    stipulation: Option<Stipulation>,
}

impl StepTree {
    /// A tree with only the diagram. With no stipulation, moves are numbered as in a game.
    pub fn new(start: &Chess, stipulation: Option<Stipulation>) -> StepTree {
        let diagram = Step {
            check: checked_king(start),
            ..Step::default()
        };
        let node = Node {
            position: start.clone(),
            numbering: Numbering::new(start, stipulation.unwrap_or(Stipulation::WIN)),
            plies: 0,
            children: Vec::new(),
        };
        StepTree {
            steps: vec![diagram],
            nodes: vec![node],
            findings: IndexMap::new(),
            stipulation,
        }
    }

    /// The steps and the findings.
    pub fn finish(self) -> (Vec<Step>, Vec<Value>) {
        (self.steps, self.findings.into_values().collect())
    }

    /// The step at the end of `moves` from the step `from`. Those that are missing are added.
    pub fn add_path(&mut self, from: usize, moves: &[Move]) -> usize {
        moves
            .iter()
            .fold(from, |step, &played| self.add_move(step, played))
    }

    fn add_move(&mut self, parent: usize, played: Move) -> usize {
        let node = &self.nodes[parent];
        if let Some(&(_, known)) = node.children.iter().find(|(other, _)| *other == played) {
            return known;
        }
        let before = &node.position;
        let after = notation::after(before, played);
        let (numbering, plies) = self.numbering_of(parent, played);
        let index = self.steps.len();
        self.steps.push(Step {
            parent,
            uci: notation::uci(before, played),
            san: notation::san(before, played),
            number: numbering.label_of(!after.turn(), plies).replace("...", "…"),
            edits: board_edits(before.board(), after.board()),
            check: checked_king(&after),
            ends: after.legal_moves().is_empty(),
            ..Step::default()
        });
        self.nodes[parent].children.push((played, index));
        self.nodes.push(Node {
            position: after,
            numbering,
            plies: plies + 1,
            children: Vec::new(),
        });
        index
    }

    /// The numbering of a move from this step, and the plies before it.
    fn numbering_of(&self, parent: usize, played: Move) -> (Numbering, usize) {
        let node = &self.nodes[parent];
        let follows_pass = notation::is_out_of_turn(&node.position, played);
        match self
            .stipulation
            .filter(|stipulation| stipulation.genre().is_help())
        {
            Some(help) if follows_pass && parent == DIAGRAM => (Numbering::of_set_play(help), 0),
            Some(_) => (node.numbering, node.plies),
            None => (node.numbering, node.plies + usize::from(follows_pass)),
        }
    }

    /// The index of a finding, which is added if it is new. Its play starts at the step `from`.
    pub fn add_finding(&mut self, from: usize, finding: &Finding) -> usize {
        let mut variations = Vec::new();
        for variation in finding.variations.iter().filter(|_| finding.ply.is_none()) {
            let moves: Vec<Move> = variation.iter().flatten().copied().collect();
            variations.push(self.add_path(from, &moves));
        }
        let squares: Vec<String> = finding.squares.iter().map(Square::to_string).collect();
        let arrows = finding
            .arrows
            .iter()
            .map(|(from, to)| format!("{from}{to}"));
        let value = json!({
            "motif": finding.motif,
            "ply": self.nodes[from].plies + finding.ply.unwrap_or(0),
            "text": finding.text,
            "amounts": finding.amounts,
            "squares": squares,
            "arrows": arrows.collect::<Vec<_>>(),
            "variations": variations,
        });
        let (index, _) = self.findings.insert_full(value.to_string(), value);
        for step in variations {
            add_once(&mut self.steps[step].shows, index);
        }
        index
    }

    /// Adds a finding that is made at the end of `moves` from the step `from`.
    pub fn add_finding_at(&mut self, from: usize, moves: &[Move], finding: &Finding) {
        let step = self.add_path(from, moves);
        let index = self.add_finding(from, finding);
        add_once(&mut self.steps[step].found, index);
    }

    /// Adds the play from the step `from`, with its findings and remarks.
    pub fn add_branches(&mut self, from: usize, branches: &[Branch]) {
        self.add_branches_after(from, &mut Vec::new(), branches);
    }

    fn add_branches_after(&mut self, from: usize, earlier: &mut Vec<Move>, branches: &[Branch]) {
        for branch in branches {
            earlier.push(branch.played);
            let step = self.add_path(from, earlier);
            for finding in &branch.findings {
                self.add_finding_at(from, earlier, finding);
            }
            for remark in &branch.remarks {
                self.add_remark(step, &remark.text);
            }
            self.add_branches_after(from, earlier, &branch.replies);
            earlier.pop();
        }
    }

    pub fn add_remark(&mut self, step: usize, sentence: &str) {
        let remark = &mut self.steps[step].remark;
        *remark = format!("{remark} {sentence}").trim().into();
    }

    /// Marks the moves that one who solves may play from a step, and the defences that he meets.
    pub fn add_puzzle(&mut self, from: usize, branches: &[Branch], kind: PuzzleKind) {
        let right = match kind {
            PuzzleKind::MainLine => branches.get(..1).unwrap_or_default(),
            _ => branches,
        };
        if right.is_empty() {
            return;
        }
        let position = self.nodes[from].position.clone();
        self.steps[from].legal = legal_moves(&position, right);
        for branch in right {
            let step = self.add_right_move(from, branch.played);
            // A variation may go on where the main line has ended.
            let goes_on = |reply: &&Branch| kind != PuzzleKind::MainLine || reply.order == 0;
            if kind == PuzzleKind::Helped {
                self.add_puzzle(step, &branch.replies, kind);
            } else if let Some(defence) = branch.replies.first().filter(goes_on) {
                let next = self.add_right_move(step, defence.played);
                if defence.replies.first().filter(goes_on).is_some() {
                    self.add_puzzle(next, &defence.replies, kind);
                }
            }
        }
        if kind != PuzzleKind::Helped {
            self.add_last_moves(from, &position, kind);
        }
    }

    /// Adds the moves that end the play at once, and that the solution may lack. A mate is as good
    /// as any main line, and a pupil should be told of a stalemate.
    fn add_last_moves(&mut self, from: usize, position: &Chess, kind: PuzzleKind) {
        for played in position.legal_moves() {
            let after = notation::after(position, played);
            if kind == PuzzleKind::MainLine && after.is_checkmate() {
                self.add_right_move(from, played);
            } else if after.is_stalemate() {
                self.add_move(from, played);
            }
        }
    }

    fn add_right_move(&mut self, parent: usize, played: Move) -> usize {
        let step = self.add_move(parent, played);
        self.steps[step].right = true;
        step
    }

    /// Printed lines as the page takes them, with the play of each from the step `from`.
    pub fn add_lines(&mut self, from: usize, lines: &[Line]) -> Vec<Value> {
        let max_steps = self.steps.len() + STEPS_PER_LINE * lines.len();
        let mut line_json = |line: &Line| {
            let spans = line.spans.iter();
            let spans: Vec<Value> = spans
                .map(|span| self.span_json(from, span, max_steps))
                .collect();
            json!({ "indent": line.indent, "faint": line.is_faint, "spans": spans })
        };
        lines.iter().map(&mut line_json).collect()
    }

    /// Plain words as a string, and the name of a move as a list of it and its steps.
    fn span_json(&mut self, from: usize, span: &Span, max_steps: usize) -> Value {
        let text = style::strip(&span.text);
        if span.paths.is_empty() {
            return text.into();
        }
        let has_room = self.steps.len() < max_steps;
        let paths = if has_room {
            &span.paths[..]
        } else {
            &span.paths[..1]
        };
        let steps: Vec<usize> = paths.iter().map(|path| self.add_path(from, path)).collect();
        json!([text, steps])
    }
}

fn add_once(indices: &mut Vec<usize>, index: usize) {
    if !indices.contains(&index) {
        indices.push(index);
    }
}

fn checked_king(position: &Chess) -> Option<String> {
    let king = position.board().king_of(position.turn())?;
    position.is_check().then(|| king.to_string())
}

/// The legal moves of each side that makes one of the `right` moves, in UCI notation. After a move
/// of a series, either side may be the one to go on.
fn legal_moves(position: &Chess, right: &[Branch]) -> String {
    let mut moves = Vec::new();
    for is_out_of_turn in [false, true] {
        let is_of_side =
            |branch: &&Branch| notation::is_out_of_turn(position, branch.played) == is_out_of_turn;
        if let Some(branch) = right.iter().find(is_of_side) {
            let before = notation::before(position, branch.played);
            moves.extend(notation::uci_line(&before, &before.legal_moves()));
        }
    }
    moves.join(" ")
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
