//! The changes that make one position of another.

use std::fmt;

use shakmaty::{Board, File, Piece, Rank, Role, Square};

use super::letters::Letters;
use crate::error::Error;
use crate::text;

/// One of the seven other ways to set up a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// Anticlockwise, by so many quarters.
    Rotate(u8),
    /// The mirror that exchanges these two corners.
    Mirror(Square, Square),
}

impl Symmetry {
    pub const LEFT_RIGHT: Symmetry = Symmetry::Mirror(Square::A1, Square::H1);

    pub fn of(self, square: Square) -> Square {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Move(Square, Square),
    Exchange(Square, Square),
    /// It replaces what stood there.
    Add(Piece, Square),
    Remove(Square),
    Substitute(Role, Role),
    Turn(Symmetry),
    /// Every man goes as far as from the first square to the second.
    Shift(Square, Square),
    /// Every man changes colour.
    Polish,
}

pub fn shifted(square: Square, files: i32, ranks: i32) -> Option<Square> {
    let (file, rank): (File, Rank) = (square.file().offset(files)?, square.rank().offset(ranks)?);
    Some(Square::from_coords(file, rank))
}

impl Change {
    /// Where it takes what stood on a square, if it moves the whole board.
    pub fn image(self, square: Square) -> Option<Square> {
        match self {
            Change::Turn(symmetry) => Some(symmetry.of(square)),
            Change::Shift(a, b) => shifted(square, b.file() - a.file(), b.rank() - a.rank()),
            _ => Some(square),
        }
    }

    pub fn apply(self, board: &Board) -> Result<Board, Error> {
        let fault = |cause: String| Error::Position(format!("cannot {self}: {cause}"));
        let man = |at| {
            board
                .piece_at(at)
                .ok_or_else(|| fault(format!("no man stands on {at}")))
        };
        let mut next = board.clone();
        match self {
            Change::Move(from, to) => {
                next.discard_piece_at(from);
                next.set_piece_at(to, man(from)?);
            }
            Change::Exchange(a, b) => {
                next.set_piece_at(a, man(b)?);
                next.set_piece_at(b, man(a)?);
            }
            Change::Add(piece, square) => next.set_piece_at(square, piece),
            Change::Remove(square) => man(square).map(|_| next.discard_piece_at(square))?,
            _ => {
                next = Board::empty();
                for (square, mut piece) in board {
                    match self {
                        Change::Substitute(old, new) if piece.role == old => piece.role = new,
                        Change::Polish => piece.color = !piece.color,
                        _ => {}
                    }
                    let lost = || fault(format!("the man on {square} would leave the board"));
                    next.set_piece_at(self.image(square).ok_or_else(lost)?, piece);
                }
            }
        }
        Ok(next)
    }
}

/// In the words of Popeye and Olive.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letter = |role| Letters::PROBLEMIST.of(role);
        match *self {
            Change::Move(from, to) => write!(f, "move {from} {to}"),
            Change::Exchange(a, b) => write!(f, "exchange {a} {b}"),
            Change::Add(Piece { color, role }, square) => {
                write!(
                    f,
                    "add {} {}{square}",
                    text::side(color).to_lowercase(),
                    letter(role)
                )
            }
            Change::Remove(square) => write!(f, "remove {square}"),
            Change::Substitute(old, new) => write!(f, "substitute {} {}", letter(old), letter(new)),
            Change::Turn(Symmetry::Rotate(quarters)) => {
                write!(f, "rotate {}", 90 * u32::from(quarters))
            }
            Change::Turn(Symmetry::Mirror(a, b)) => write!(f, "mirror {a}<-->{b}"),
            Change::Shift(from, to) => write!(f, "shift {from} {to}"),
            Change::Polish => write!(f, "PolishType"),
        }
    }
}
