//! A line of a printed solution, whose moves know where in the play they stand.

use std::fmt;

use shakmaty::Move;

use super::style::{FAINT, paint};

/// The spaces by which a line stands further in than the one that it belongs to.
const INDENT: usize = 4;

/// A piece of a line: plain words, or the name of a move.
#[derive(Clone, Debug)]
pub struct Span {
    pub text: String,
    /// For a move, the play from the diagram up to and including it. There are several paths where
    /// one name stands for several moves, or where several defences share an answer. A threat
    /// follows the move that makes it, with no pass between them.
    pub paths: Vec<Vec<Move>>,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    /// In spaces.
    pub indent: usize,
    pub is_faint: bool,
    pub spans: Vec<Span>,
}

impl Line {
    /// A line of plain words.
    pub fn of_text(text: impl Into<String>) -> Line {
        let mut line = Line::default();
        line.push_text(text);
        line
    }

    /// A line whose text has one word for each of `moves`, which follow the `earlier` ones.
    pub fn of_moves(text: &str, earlier: &[Move], moves: &[Move]) -> Line {
        let mut line = Line::default();
        let mut path = earlier.to_vec();
        for (word, &played) in text.split(' ').zip(moves) {
            line.separate(" ");
            path.push(played);
            line.push_move(word, path.clone());
        }
        line
    }

    pub fn push_text(&mut self, text: impl Into<String>) {
        self.spans.push(Span {
            text: text.into(),
            paths: Vec::new(),
        });
    }

    /// Adds the name of the move at the end of `path`.
    pub fn push_move(&mut self, name: impl Into<String>, path: Vec<Move>) {
        self.spans.push(Span {
            text: name.into(),
            paths: vec![path],
        });
    }

    /// Adds a separator, unless the line is still empty.
    pub fn separate(&mut self, separator: &str) {
        if !self.spans.is_empty() {
            self.push_text(separator);
        }
    }

    /// Adds a separator and then the spans of another line.
    pub fn append(&mut self, separator: &str, other: Line) {
        self.separate(separator);
        self.spans.extend(other.spans);
    }

    /// Puts a text, such as a move number, at the start of the first span.
    pub fn prefix(&mut self, text: &str) {
        if let Some(first) = self.spans.first_mut() {
            first.text.insert_str(0, text);
        }
    }

    /// The line without such a text.
    pub fn without_prefix(mut self, text: &str) -> Line {
        if let Some(first) = self.spans.first_mut()
            && let Some(rest) = first.text.strip_prefix(text)
        {
            first.text = rest.into();
        }
        self
    }

    /// Takes over the paths of a line that reads the same.
    pub fn merge(&mut self, same: Line) {
        for (own, other) in self.spans.iter_mut().zip(same.spans) {
            own.paths.extend(other.paths);
        }
    }

    pub fn indented(mut self) -> Line {
        self.indent += INDENT;
        self
    }

    pub fn faint(mut self) -> Line {
        self.is_faint = true;
        self
    }
}

/// Writes the text, with a terminal's styles.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text: String = self.spans.iter().map(|span| &*span.text).collect();
        if self.is_faint {
            text = paint(FAINT, text);
        }
        write!(f, "{}{text}", " ".repeat(self.indent))
    }
}

/// The line `head`, with the lines of `body` indented below it.
pub fn block(head: Line, body: Vec<Line>) -> Vec<Line> {
    let mut lines = vec![head];
    lines.extend(body.into_iter().map(Line::indented));
    lines
}

/// The path that goes on from `earlier` with one more move.
pub fn path_to(earlier: &[Move], played: Move) -> Vec<Move> {
    [earlier, &[played]].concat()
}
