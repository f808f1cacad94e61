//! A setting that a search is working on.

use shakmaty::Board;

use super::scheme::{Scheme, SchemePart};
use crate::solver::PackedMove;
use crate::task::Change;

/// A diagram, with the choices that its scheme leaves open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub board: Board,
    /// For each part, the change that the search has chosen, unless the scheme gives the changes.
    pub twinnings: Vec<Option<Change>>,
    /// For each part, the keys of the setting that it was made from. They are kept if they can be.
    pub keys: Vec<Vec<PackedMove>>,
}

impl Draft {
    pub fn new(board: Board) -> Draft {
        Draft {
            board,
            twinnings: Vec::new(),
            keys: Vec::new(),
        }
    }

    pub fn man_count(&self) -> usize {
        self.board.occupied().count()
    }

    /// The parts of its scheme, with the changes that it has chosen.
    pub fn parts(&self, scheme: &Scheme) -> Vec<SchemePart> {
        let mut parts = scheme.parts.clone();
        for (part, twinning) in parts.iter_mut().zip(&self.twinnings) {
            part.changes
                .get_or_insert_with(|| twinning.iter().copied().collect());
        }
        parts
    }

    /// The men of a part, unless a change cannot be made, or a change of the search's own would take
    /// a man off the board.
    pub fn board_of(&self, scheme: &Scheme, part: usize) -> Option<Board> {
        if scheme.parts[part].changes.is_some() {
            return scheme.parts[part].board(&self.board);
        }
        let board = self.twinnings[part]?.apply(&self.board).ok()?;
        (board.occupied().count() == self.man_count()).then_some(board)
    }
}
