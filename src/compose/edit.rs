//! The smallest changes to a position, and which of their results a composer would consider.

use std::fmt;

use shakmaty::{Board, CastlingMode, Chess, Color, Piece, Position, Role, Setup, Square};

use crate::rng::Rng;
use crate::task::legality::promoted_count;
use crate::task::{Change, Symmetry, rooks_at_home};
use crate::text;

/// One man added, removed, moved or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edit {
    Add(Piece, Square),
    Remove(Piece, Square),
    /// From the first square to the second.
    Move(Piece, Square, Square),
    /// The first piece with the second.
    Replace(Piece, Square, Piece),
}

#[derive(Clone, Copy)]
pub enum EditKind {
    Add,
    Remove,
    Move,
    Replace,
}

impl EditKind {
    pub const ALL: [EditKind; 4] = [
        EditKind::Add,
        EditKind::Remove,
        EditKind::Move,
        EditKind::Replace,
    ];
}

/// The changes of the whole board, each with its description.
pub const SHIFTS: [(Change, &str); 4] = [
    (Change::Shift(Square::A1, Square::B1), "shift the men right"),
    (Change::Shift(Square::B1, Square::A1), "shift the men left"),
    (Change::Shift(Square::A1, Square::A2), "shift the men up"),
    (Change::Shift(Square::A2, Square::A1), "shift the men down"),
];
pub const MIRROR: (Change, &str) = (Change::Transform(Symmetry::LEFT_RIGHT), "mirror the board");

pub const ROLES_BUT_KING: [Role; 5] = [
    Role::Pawn,
    Role::Knight,
    Role::Bishop,
    Role::Rook,
    Role::Queen,
];

/// Each kind of man that a search adds, with its weight.
const ROLE_WEIGHTS: [(Role, usize); 5] = [
    (Role::Pawn, 4),
    (Role::Knight, 2),
    (Role::Bishop, 2),
    (Role::Rook, 2),
    (Role::Queen, 1),
];

/// A kind of man for a search to add.
pub fn random_role(rng: &mut Rng) -> Role {
    rng.choose_weighted(&ROLE_WEIGHTS)
}

impl Edit {
    /// The man that it puts on the board, and where.
    pub fn arrival(self) -> Option<(Piece, Square)> {
        match self {
            Edit::Add(piece, square)
            | Edit::Move(piece, _, square)
            | Edit::Replace(_, square, piece) => Some((piece, square)),
            Edit::Remove(..) => None,
        }
    }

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

    /// A random edit of this kind, unless the choices that are drawn do not make one.
    pub fn random(kind: EditKind, board: &Board, rng: &mut Rng) -> Option<Edit> {
        let role = ROLES_BUT_KING[rng.below(ROLES_BUT_KING.len())];
        let empty = rng.choose_square(!board.occupied())?;
        let any_man = rng.choose_square(board.occupied())?;
        let non_king = rng.choose_square(board.occupied() & !board.kings());
        Some(match kind {
            EditKind::Add => Edit::Add(role.of(Color::from_white(rng.one_in(2))), empty),
            EditKind::Remove => Edit::Remove(board.piece_at(non_king?)?, non_king?),
            EditKind::Move => Edit::Move(board.piece_at(any_man)?, any_man, empty),
            EditKind::Replace => {
                let old = board.piece_at(non_king?).filter(|old| old.role != role)?;
                Edit::Replace(old, non_king?, role.of(old.color))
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

/// Whether either side has more promoted men than it has on the original board.
pub fn adds_promoted_force(edited: &Board, original: &Board) -> bool {
    let has_more = |side| promoted_count(edited, side) > promoted_count(original, side);
    Color::ALL.into_iter().any(has_more)
}

/// The position with these men, if it is legal and nobody is in check. As the Codex has it, kings
/// and rooks on their home squares may castle.
pub fn new_position(board: Board, turn: Color) -> Option<Chess> {
    let setup = Setup {
        castling_rights: rooks_at_home(&board),
        board,
        turn,
        ..Setup::empty()
    };
    let position = setup.position::<Chess>(CastlingMode::Standard);
    position.ok().filter(|position| !position.is_check())
}
