//! The changes to a board that make a twin of a problem.

use std::fmt;

use shakmaty::{Board, Piece, Role, Square};

use super::letters::Letters;
use crate::error::Error;
use crate::text;

/// A rotation or a reflection of the whole board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// An anticlockwise rotation by this many quarter turns.
    Rotate(u8),
    /// The mirror that exchanges these two corners.
    Mirror(Square, Square),
}

impl Symmetry {
    pub const LEFT_RIGHT: Symmetry = Symmetry::Mirror(Square::A1, Square::H1);

    /// The square to which this symmetry takes `square`.
    pub fn map_square(self, square: Square) -> Square {
        match self {
            Symmetry::Rotate(quarters) => {
                (0..quarters).fold(square, |square, _| square.flip_diagonal().flip_horizontal())
            }
            Symmetry::Mirror(a, b) if a.rank() == b.rank() => square.flip_horizontal(),
            Symmetry::Mirror(a, b) if a.file() == b.file() => square.flip_vertical(),
            Symmetry::Mirror(a, _) if a.is_dark() => square.flip_anti_diagonal(),
            Symmetry::Mirror(..) => square.flip_diagonal(),
        }
    }
}

/// One change to a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Moves the piece on the first square to the second.
    Move(Square, Square),
    /// Exchanges the pieces on two squares.
    Exchange(Square, Square),
    /// Puts a piece on a square, in the place of any that stood there.
    Add(Piece, Square),
    /// Takes the piece off a square.
    Remove(Square),
    /// Replaces every piece of the first kind by one of the second.
    Substitute(Role, Role),
    /// Rotates or mirrors the board.
    Transform(Symmetry),
    /// Moves every piece as far as it is from the first square to the second.
    Shift(Square, Square),
    /// Changes the colour of every piece, which problemists call a Polish twin.
    Polish,
}

/// The square that lies so many files and ranks away, if that is on the board.
fn shifted(square: Square, files: i32, ranks: i32) -> Option<Square> {
    let file = square.file().offset(files)?;
    let rank = square.rank().offset(ranks)?;
    Some(Square::from_coords(file, rank))
}

impl Change {
    /// Whether it is a rotation, a reflection or a shift.
    pub fn moves_every_man(self) -> bool {
        matches!(self, Change::Transform(_) | Change::Shift(..))
    }

    /// Where a rotation, a reflection or a shift takes `square`, or `None` if that is off the
    /// board. Any other change leaves the square as it is.
    pub fn image(self, square: Square) -> Option<Square> {
        match self {
            Change::Transform(symmetry) => Some(symmetry.map_square(square)),
            Change::Shift(a, b) => shifted(square, b.file() - a.file(), b.rank() - a.rank()),
            _ => Some(square),
        }
    }

    /// The board after this change. It fails if a piece is missing or would leave the board.
    pub fn apply(self, board: &Board) -> Result<Board, Error> {
        let piece_at = |square| {
            let piece = board.piece_at(square);
            piece.ok_or_else(|| self.error(format!("no man stands on {square}")))
        };
        let mut changed = board.clone();
        match self {
            Change::Move(from, to) if from == to => {
                return Err(self.error("the squares are the same".into()));
            }
            Change::Move(from, to) => {
                changed.discard_piece_at(from);
                changed.set_piece_at(to, piece_at(from)?);
            }
            Change::Exchange(a, b) => {
                changed.set_piece_at(a, piece_at(b)?);
                changed.set_piece_at(b, piece_at(a)?);
            }
            Change::Add(piece, square) => changed.set_piece_at(square, piece),
            Change::Remove(square) => {
                piece_at(square)?;
                changed.discard_piece_at(square);
            }
            Change::Substitute(..) | Change::Transform(_) | Change::Shift(..) | Change::Polish => {
                return self.apply_to_every_piece(board);
            }
        }
        Ok(changed)
    }

    /// The board after each of these changes in turn.
    pub fn apply_all(changes: &[Change], board: &Board) -> Result<Board, Error> {
        changes
            .iter()
            .try_fold(board.clone(), |board, change| change.apply(&board))
    }

    /// The changes of single men that make one board of another.
    pub fn between(old: &Board, new: &Board) -> Vec<Change> {
        let removed = old.occupied() & !new.occupied();
        let added = new
            .iter()
            .filter(|&(square, piece)| old.piece_at(square) != Some(piece));
        let added: Vec<(Square, Piece)> = added.collect();
        if let (Some(from), &[(to, piece)]) = (removed.single_square(), &added[..])
            && old.piece_at(from) == Some(piece)
        {
            return vec![Change::Move(from, to)];
        }
        let additions = added
            .into_iter()
            .map(|(square, piece)| Change::Add(piece, square));
        removed
            .into_iter()
            .map(Change::Remove)
            .chain(additions)
            .collect()
    }

    /// Applies a change of the whole board, such as a mirror, a shift or a substitution. It fails
    /// if a man would leave the board.
    fn apply_to_every_piece(self, board: &Board) -> Result<Board, Error> {
        let mut changed = Board::empty();
        for (square, mut piece) in board {
            match self {
                Change::Substitute(old, new) if piece.role == old => piece.role = new,
                Change::Polish => piece.color = !piece.color,
                _ => {}
            }
            let Some(target) = self.image(square) else {
                return Err(self.error(format!("the man on {square} would leave the board")));
            };
            changed.set_piece_at(target, piece);
        }
        Ok(changed)
    }

    /// The error that says why this change cannot be made.
    fn error(self, cause: String) -> Error {
        Error::Position(format!("cannot {self}: {cause}"))
    }
}

/// Writes the change in the words of Popeye and Olive.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letter = |role| Letters::PROBLEMIST.letter(role);
        match *self {
            Change::Move(from, to) => write!(f, "move {from} {to}"),
            Change::Exchange(a, b) => write!(f, "exchange {a} {b}"),
            Change::Add(Piece { color, role }, square) => {
                let side = text::side(color).to_lowercase();
                write!(f, "add {side} {}{square}", letter(role))
            }
            Change::Remove(square) => write!(f, "remove {square}"),
            Change::Substitute(old, new) => write!(f, "substitute {} {}", letter(old), letter(new)),
            Change::Transform(Symmetry::Rotate(quarters)) => {
                write!(f, "rotate {}", 90 * u32::from(quarters))
            }
            Change::Transform(Symmetry::Mirror(a, b)) => write!(f, "mirror {a}<-->{b}"),
            Change::Shift(from, to) => write!(f, "shift {from} {to}"),
            Change::Polish => write!(f, "PolishType"),
        }
    }
}
