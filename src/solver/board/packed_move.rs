//! The solver's own moves, and their conversion to and from shakmaty's.

use shakmaty::{Chess, Color, File, Move, Position, Role, Square};

use crate::solver::bitboards::square_at;
use crate::task::notation;

/// What a move does besides going from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Normal,
    DoublePush,
    EnPassant,
    Castle,
    KnightPromotion,
    BishopPromotion,
    RookPromotion,
    QueenPromotion,
}

/// A move in 16 bits: six for its origin, six for its target, and three for its kind.
/// Castling is written as the king taking its rook.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackedMove(pub u16);

impl PackedMove {
    /// A move from a1 to a1, which is never legal.
    pub const NONE: PackedMove = PackedMove(0);
    /// How many values [`PackedMove::butterfly_index`] has.
    pub const BUTTERFLY_SIZE: usize = 64 * 64;

    #[inline(always)]
    pub const fn new(from: Square, to: Square, kind: MoveKind) -> PackedMove {
        PackedMove(from as u16 | (to as u16) << 6 | (kind as u16) << 12)
    }

    #[inline(always)]
    pub const fn normal(from: Square, to: Square) -> PackedMove {
        PackedMove::new(from, to, MoveKind::Normal)
    }

    /// The pawn's move that reaches `to` by adding `delta` to the number of its square.
    #[inline(always)]
    pub const fn of_pawn(to: Square, delta: i32, kind: MoveKind) -> PackedMove {
        PackedMove::new(square_at((to as i32 - delta) as u32), to, kind)
    }

    #[inline(always)]
    pub const fn from(self) -> Square {
        square_at(self.0 as u32)
    }

    #[inline(always)]
    pub const fn to(self) -> Square {
        square_at(self.0 as u32 >> 6)
    }

    #[inline(always)]
    pub const fn kind(self) -> MoveKind {
        match self.0 >> 12 & 7 {
            0 => MoveKind::Normal,
            1 => MoveKind::DoublePush,
            2 => MoveKind::EnPassant,
            3 => MoveKind::Castle,
            4 => MoveKind::KnightPromotion,
            5 => MoveKind::BishopPromotion,
            6 => MoveKind::RookPromotion,
            _ => MoveKind::QueenPromotion,
        }
    }

    /// The square of the man that it captures, if it captures one.
    #[inline]
    pub fn captured_square(self) -> Square {
        if self.kind() == MoveKind::EnPassant {
            Square::from_coords(self.to().file(), self.from().rank())
        } else {
            self.to()
        }
    }

    /// Its place in a table that is indexed by origin and target.
    #[inline(always)]
    pub const fn butterfly_index(self) -> usize {
        self.0 as usize % PackedMove::BUTTERFLY_SIZE
    }

    /// Where the king and the rook land, if this move is castling.
    #[inline(always)]
    pub fn castling_targets(self) -> (Square, Square) {
        let on_file = |file| Square::from_coords(file, self.from().rank());
        if self.to() > self.from() {
            (on_file(File::G), on_file(File::F))
        } else {
            (on_file(File::C), on_file(File::D))
        }
    }

    /// The same move in shakmaty's terms, in the real position.
    pub fn to_move(self, position: &Chess, attacker: Color) -> Move {
        let from = oriented(self.from(), attacker);
        let to = oriented(self.to(), attacker);
        let promotion = match self.kind() {
            MoveKind::EnPassant => return Move::EnPassant { from, to },
            MoveKind::Castle => {
                return Move::Castle {
                    king: from,
                    rook: to,
                };
            }
            MoveKind::Normal | MoveKind::DoublePush => None,
            MoveKind::KnightPromotion => Some(Role::Knight),
            MoveKind::BishopPromotion => Some(Role::Bishop),
            MoveKind::RookPromotion => Some(Role::Rook),
            MoveKind::QueenPromotion => Some(Role::Queen),
        };
        let board = position.board();
        Move::Normal {
            role: board.role_at(from).expect("a move starts at a man"),
            from,
            capture: board.role_at(to),
            to,
            promotion,
        }
    }

    /// A line of play from `start`, in shakmaty's terms.
    pub fn to_line(moves: &[PackedMove], start: &Chess, attacker: Color) -> Vec<Move> {
        let mut position = start.clone();
        let mut line = Vec::with_capacity(moves.len());
        for packed in moves {
            let played = packed.to_move(&position, attacker);
            position = notation::after(&position, played);
            line.push(played);
        }
        line
    }

    /// Packs a shakmaty move, with its squares flipped if Black is the attacker.
    pub fn from_move(played: Move, attacker: Color) -> PackedMove {
        let from = notation::origin(played);
        let to = played.to();
        let kind = match played.promotion() {
            Some(Role::Knight) => MoveKind::KnightPromotion,
            Some(Role::Bishop) => MoveKind::BishopPromotion,
            Some(Role::Rook) => MoveKind::RookPromotion,
            Some(_) => MoveKind::QueenPromotion,
            None if played.is_en_passant() => MoveKind::EnPassant,
            None if played.is_castle() => MoveKind::Castle,
            None if played.role() == Role::Pawn && from.distance(to) == 2 => MoveKind::DoublePush,
            None => MoveKind::Normal,
        };
        PackedMove::new(oriented(from, attacker), oriented(to, attacker), kind)
    }
}

/// Maps a square of the real board to the solver's, on which the attacker plays up, or back again.
#[inline]
pub fn oriented(square: Square, attacker: Color) -> Square {
    attacker.fold_wb(square, square.flip_vertical())
}
