//! The smallest changes to a position, and which of their results a composer would consider.

use std::fmt;

use shakmaty::{Bitboard, Board, CastlingMode, Chess, Color, Piece, Position, Role, Setup, Square};

use crate::rng::Rng;
use crate::task::Change;
use crate::task::rooks_at_home;
use crate::text;

/// One man added, removed, moved or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edit {
    Add(Piece, Square),
    Remove(Piece, Square),
    Move(Piece, Square, Square),
    Replace(Piece, Square, Piece),
}

pub const KINDS: usize = 4;
pub const SHIFTS: [Change; 4] = [
    Change::Shift(Square::A1, Square::B1),
    Change::Shift(Square::B1, Square::A1),
    Change::Shift(Square::A1, Square::A2),
    Change::Shift(Square::A2, Square::A1),
];

impl Edit {
    pub fn apply(self, board: &mut Board) {
        match self {
            Edit::Add(piece, square) | Edit::Replace(_, square, piece) => {
                board.set_piece_at(square, piece)
            }
            Edit::Remove(_, square) => board.discard_piece_at(square),
            Edit::Move(piece, from, to) => {
                board.discard_piece_at(from);
                board.set_piece_at(to, piece);
            }
        }
    }

    /// An edit of the kind with this number, if the board allows one.
    pub fn random(kind: usize, board: &Board, rng: &mut Rng) -> Option<Edit> {
        let role = Role::ALL[rng.below(5)];
        let (empty, anyone) = (
            rng.choose_square(!board.occupied())?,
            rng.choose_square(board.occupied())?,
        );
        let man = rng.choose_square(board.occupied() & !board.kings());
        Some(match kind {
            0 => Edit::Add(role.of(Color::from_white(rng.below(2) == 0)), empty),
            1 => Edit::Remove(board.piece_at(man?)?, man?),
            2 => Edit::Move(board.piece_at(anyone)?, anyone, empty),
            _ => {
                let old = board.piece_at(man?).filter(|old| old.role != role)?;
                Edit::Replace(old, man?, role.of(old.color))
            }
        })
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = |piece: Piece| format!("{} {}", piece.color, text::role(piece.role));
        match *self {
            Edit::Add(piece, square) => write!(f, "add a {} on {square}", name(piece)),
            Edit::Remove(piece, square) => write!(f, "remove the {} from {square}", name(piece)),
            Edit::Move(piece, from, to) => {
                write!(f, "move the {} from {from} to {to}", name(piece))
            }
            Edit::Replace(old, square, new) => {
                write!(
                    f,
                    "replace the {} on {square} with a {}",
                    name(old),
                    name(new)
                )
            }
        }
    }
}

/// The men of a side beyond those of a full set.
pub fn promoted(board: &Board, side: Color) -> usize {
    let bishops = [Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES]
        .map(|squares| (board.bishops() & squares, 1));
    let kinds = [
        (board.queens(), 1),
        (board.rooks(), 2),
        (board.knights(), 2),
        (board.pawns(), 8),
    ]
    .into_iter()
    .chain(bishops);
    kinds
        .map(|(men, usual)| (men & board.by_color(side)).count().saturating_sub(usual))
        .sum()
}

/// The position with these men, if it is legal and nobody is in check. Castling follows the Codex.
pub fn setting(board: Board, turn: Color, allows_promoted: bool) -> Option<Chess> {
    let setup = Setup {
        castling_rights: rooks_at_home(&board),
        board,
        turn,
        ..Setup::empty()
    };
    let position = setup.position::<Chess>(CastlingMode::Standard);
    let position = match position {
        Err(error) if allows_promoted => error.ignore_too_much_material(),
        other => other,
    };
    position.ok().filter(|position| !position.is_check())
}

/// The same, with the original's side to move, and without the castling rights that it denies.
/// It may start in check if the original does.
pub fn like(board: Board, original: &Chess) -> Option<Chess> {
    let denied = rooks_at_home(original.board()) & !original.castles().castling_rights();
    let setup = Setup {
        castling_rights: rooks_at_home(&board) & !denied,
        board,
        turn: original.turn(),
        ..Setup::empty()
    };
    let position = setup
        .position::<Chess>(CastlingMode::Standard)
        .or_else(shakmaty::PositionError::ignore_too_much_material);
    position
        .ok()
        .filter(|position| original.is_check() || !position.is_check())
}

/// One of the shifts, or else the mirror, in words.
pub fn describe(turn: Change) -> &'static str {
    let shifts = [
        "shift the men right",
        "shift the men left",
        "shift the men up",
        "shift the men down",
    ];
    SHIFTS
        .iter()
        .position(|&shift| shift == turn)
        .map_or("mirror the board", |index| shifts[index])
}
