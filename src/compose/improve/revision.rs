//! A board with the edits that made it from an original.

use shakmaty::{Bitboard, Board, Color, Move, Piece, Role, Square};

use crate::compose::edit::{self, Edit};
use crate::compose::scheme::Scheme;
use crate::task::{Change, notation};

#[derive(Clone, Debug)]
pub struct Revision {
    pub board: Board,
    /// Each is made after any transformation.
    pub edits: Vec<Edit>,
    /// A shift or a mirror of the whole board, with its description.
    pub transformation: Option<(Change, &'static str)>,
    /// The board before the edits.
    start: Board,
}

impl Revision {
    pub fn new(board: Board) -> Revision {
        Revision {
            start: board.clone(),
            board,
            edits: Vec::new(),
            transformation: None,
        }
    }

    pub fn edited(&self, edit: Edit) -> Revision {
        let mut next = self.clone();
        edit.apply(&mut next.board);
        next.edits.push(edit);
        next
    }

    /// The same without the edit of this index, unless a later edit has used the square that it freed.
    pub fn without_edit(&self, index: usize) -> Option<Revision> {
        let mut other = Revision {
            transformation: self.transformation,
            ..Revision::new(self.start.clone())
        };
        for (_, &edit) in self
            .edits
            .iter()
            .enumerate()
            .filter(|&(own, _)| own != index)
        {
            if let Edit::Add(_, square) | Edit::Move(_, _, square) = edit
                && other.board.occupied().contains(square)
            {
                return None;
            }
            other = other.edited(edit);
        }
        Some(other)
    }

    /// A revision that has only removed men, shifted or mirrored, unless a man would fall off the board.
    pub fn transformed(&self, transformation: (Change, &'static str)) -> Option<Revision> {
        let (change, _) = transformation;
        let mut other = Revision {
            transformation: Some(transformation),
            ..Revision::new(change.apply(&self.start).ok()?)
        };
        for &edit in &self.edits {
            let Edit::Remove(piece, square) = edit else {
                return None;
            };
            other = other.edited(Edit::Remove(piece, change.image(square)?));
        }
        Some(other)
    }

    /// The number of its changes, of which a transformation is one.
    pub fn change_count(&self) -> usize {
        self.edits.len() + usize::from(self.transformation.is_some())
    }

    /// Its changes in words, in the order in which they are made.
    pub fn descriptions(&self) -> Vec<String> {
        let transformation = self.transformation.map(|(_, words)| words.to_owned());
        let edits = self.edits.iter().map(Edit::to_string);
        transformation.into_iter().chain(edits).collect()
    }

    /// Where a square of the original is on this board.
    pub fn image(&self, square: Square) -> Option<Square> {
        match self.transformation {
            Some((change, _)) => change.image(square),
            None => Some(square),
        }
    }

    /// Whether a move on this board is the same as one of the original.
    pub fn is_same_move(&self, original: Move, new: Move) -> bool {
        self.image(notation::origin(original)) == Some(notation::origin(new))
            && self.image(original.to()) == Some(new.to())
            && original.promotion() == new.promotion()
    }

    /// Whether an edit keeps to the scheme, and does not rework an earlier edit.
    pub fn allows(&self, edit: Edit, scheme: &Scheme) -> bool {
        let arrivals = self.edits.iter().filter_map(|edit| edit.arrival());
        let touched: Bitboard = arrivals.map(|(_, square)| square).collect();
        let is_free = |square| (scheme.free_men(&self.board) & !touched).contains(square);
        match edit {
            Edit::Add(piece, square) => {
                scheme.allows(piece, square) && !self.start.occupied().contains(square)
            }
            Edit::Move(piece, from, to) => is_free(from) && scheme.has_room_for(piece, to),
            Edit::Remove(old, square) => is_free(square) && old.role != Role::King,
            Edit::Replace(old, square, new) => {
                is_free(square) && old.role != Role::King && scheme.allows(new, square)
            }
        }
    }

    /// Every edit that is allowed.
    pub fn single_edits(&self, scheme: &Scheme) -> Vec<Edit> {
        let empty = !self.board.occupied();
        let men_of = |color| edit::ROLES_BUT_KING.map(|role| Piece { color, role });
        let mut edits = Vec::new();
        for square in empty {
            for color in Color::ALL {
                edits.extend(men_of(color).map(|piece| Edit::Add(piece, square)));
            }
        }
        for (square, piece) in &self.board {
            edits.push(Edit::Remove(piece, square));
            let others = men_of(piece.color)
                .into_iter()
                .filter(|&other| other != piece);
            edits.extend(others.map(|other| Edit::Replace(piece, square, other)));
            edits.extend(empty.into_iter().map(|to| Edit::Move(piece, square, to)));
        }
        edits.retain(|&edit| self.allows(edit, scheme));
        edits
    }
}
