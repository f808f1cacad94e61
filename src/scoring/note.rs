//! The sentence and the marks that explain a finding, and phrases that name men.

use shakmaty::{Bitboard, Board, Move, Square};

use crate::text;

/// A sentence about a finding, and what to draw for it.
#[derive(Clone, Debug)]
pub struct Note {
    pub(super) text: String,
    pub(super) squares: Vec<Square>,
    pub(super) arrows: Vec<(Square, Square)>,
    pub(super) gist: Option<String>,
    pub(super) shown_by: Vec<Move>,
}

impl Note {
    /// A note with this sentence, which is given a capital letter and a full stop.
    pub fn new(sentence: impl Into<String>) -> Note {
        let mut text = text::capitalised(sentence.into());
        if !text.ends_with(['.', '!', '?']) {
            text.push('.');
        }
        Note {
            text,
            squares: Vec::new(),
            arrows: Vec::new(),
            gist: None,
            shown_by: Vec::new(),
        }
    }

    /// A few words for the summary, such as "a quiet key". By default the summary uses the motif's
    /// id. An empty string leaves the finding out of the summary.
    #[must_use]
    pub fn gist(self, words: impl Into<String>) -> Note {
        Note {
            gist: Some(words.into()),
            ..self
        }
    }

    /// The first moves of a line that shows the theme. It may become the main line.
    #[must_use]
    pub fn shown_by(self, line: impl IntoIterator<Item = Move>) -> Note {
        Note {
            shown_by: line.into_iter().collect(),
            ..self
        }
    }

    /// Marks squares.
    #[must_use]
    pub fn squares(mut self, squares: impl IntoIterator<Item = Square>) -> Note {
        for square in squares {
            if !self.squares.contains(&square) {
                self.squares.push(square);
            }
        }
        self
    }

    /// Draws an arrow to each target, and marks the squares at both ends.
    #[must_use]
    pub fn arrows(mut self, from: Square, targets: impl IntoIterator<Item = Square>) -> Note {
        for to in targets {
            if from != to {
                self.arrows.push((from, to));
            }
            self = self.squares([from, to]);
        }
        self
    }
}

/// Names the man on a square: "the rook on e8".
pub fn man(board: &Board, square: Square) -> String {
    let role = board.role_at(square).map_or("man", text::role);
    format!("the {role} on {square}")
}

/// Names the men on these squares: "the rook on e8 and the king on h8".
pub fn men(board: &Board, squares: Bitboard) -> String {
    text::list(squares.into_iter().map(|square| man(board, square)))
}

/// Names the man on a square with its side: "White's rook on e8".
pub fn owned_man(board: &Board, square: Square) -> String {
    let Some(piece) = board.piece_at(square) else {
        return man(board, square);
    };
    let side = text::side(piece.color);
    let role = text::role(piece.role);
    format!("{side}'s {role} on {square}")
}
