//! How alike two problems are, wherever on the board they stand and whichever way round.

use shakmaty::{Chess, Color, Move, Position, Role, Square};

use super::play::{self, Arrival};
use crate::hash::{mix64, stable_hash};

/// A man as seen from a king: whether he is of the side that starts, his kind, and his offset.
type Man = (bool, Role, i32, i32);

/// Positions this many edits apart share a fragment, unless they have very few men.
pub const MAX_EDITS: usize = 2;
const LEAST_FRAGMENT: usize = 5;

/// A position with the side that starts playing up the board.
#[derive(Clone, Debug)]
pub struct Shape {
    men: Vec<Man>,
    turn: Color,
    has_pawns: bool,
}

/// How one position becomes another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    pub edits: usize,
    pub is_turned: bool,
    pub is_shifted: bool,
}

/// One of the eight symmetries of the board. The first two keep pawns going up.
fn turned((x, y): (i32, i32), symmetry: u8) -> (i32, i32) {
    let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
    (
        if symmetry & 1 == 0 { x } else { 7 - x },
        if symmetry & 2 == 0 { y } else { 7 - y },
    )
}

fn place(square: Square, turn: Color) -> (i32, i32) {
    (
        square.file() as i32,
        turn.relative_rank(square.rank()) as i32,
    )
}

impl Shape {
    pub fn of(position: &Chess) -> Shape {
        let turn = position.turn();
        let man = |(square, piece): (Square, shakmaty::Piece)| {
            (
                piece.color == turn,
                piece.role,
                place(square, turn).0,
                place(square, turn).1,
            )
        };
        Shape {
            men: position.board().iter().map(man).collect(),
            turn,
            has_pawns: position.board().pawns().any(),
        }
    }

    fn king(&self, starts: bool, symmetry: u8) -> (i32, i32) {
        let king = self
            .men
            .iter()
            .find(|man| (man.0, man.1) == (starts, Role::King))
            .expect("each side has a king");
        turned((king.2, king.3), symmetry)
    }

    fn seen_from(&self, starts: bool, symmetry: u8) -> Vec<Man> {
        let (king_x, king_y) = self.king(starts, symmetry);
        let seen = |&(side, role, x, y): &Man| {
            (
                side,
                role,
                turned((x, y), symmetry).0 - king_x,
                turned((x, y), symmetry).1 - king_y,
            )
        };
        self.men.iter().map(seen).collect()
    }

    /// Hashes of the men without any one or two of them, in each symmetry that is asked for.
    pub fn fragments(&self, all_symmetries: bool) -> Vec<u64> {
        let mut fragments = Vec::new();
        // One edit may take away the last pawn, and then the other position can be turned.
        let pawns = self.men.iter().filter(|man| man.1 == Role::Pawn).count();
        for symmetry in 0..if !all_symmetries {
            1
        } else if pawns > 1 {
            2
        } else {
            8
        } {
            for starts in [false, true] {
                let men: Vec<u64> = self
                    .seen_from(starts, symmetry)
                    .iter()
                    .map(|man| mix64(stable_hash(man)))
                    .collect();
                let whole = men.iter().fold(0, |all, man| all ^ man);
                fragments.push(whole);
                for (index, man) in men.iter().enumerate() {
                    fragments.push(whole ^ man);
                    let others = men[..index]
                        .iter()
                        .filter(|_| men.len() >= LEAST_FRAGMENT + MAX_EDITS);
                    fragments.extend(others.map(|other| whole ^ man ^ other));
                }
            }
        }
        fragments
    }

    pub fn distance(&self, other: &Shape) -> Distance {
        let symmetries = if self.has_pawns && other.has_pawns {
            2
        } else {
            8
        };
        let ways =
            (0..symmetries).flat_map(|symmetry| [false, true].map(|starts| (symmetry, starts)));
        let distance = |(symmetry, starts): (u8, bool)| Distance {
            edits: edits(
                &self.seen_from(starts, symmetry),
                other.seen_from(starts, 0),
            ),
            is_turned: symmetry != 0 || self.turn != other.turn,
            is_shifted: self.king(starts, symmetry) != other.king(starts, 0),
        };
        ways.map(distance).min().expect("there is a way")
    }

    /// The same for problems with the same key and answers. A single answer is too little to tell.
    pub fn idea(&self, key: Move, content: &[Arrival]) -> Option<u64> {
        let view = |symmetry: u8| {
            let king = self.king(false, symmetry);
            let seen = |(role, square): Arrival| {
                let (x, y) = turned(place(square, self.turn), symmetry);
                (role, x - king.0, y - king.1)
            };
            let mut answers: Vec<_> = content.iter().copied().map(seen).collect();
            answers.sort_unstable();
            stable_hash((seen(play::arrival(key)), answers))
        };
        (0..8).map(view).min().filter(|_| content.len() > 1)
    }
}

/// A man who is moved, or replaced on his square, is one edit.
fn edits(one: &[Man], mut other: Vec<Man>) -> usize {
    let mut lone = one.to_vec();
    lone.retain(|man| {
        other
            .iter()
            .position(|same| same == man)
            .map(|index| other.swap_remove(index))
            .is_none()
    });
    for man in &lone {
        let is_paired =
            |new: &Man| new.0 == man.0 && (new.1 == man.1 || (new.2, new.3) == (man.2, man.3));
        other
            .iter()
            .position(is_paired)
            .map(|index| other.swap_remove(index));
    }
    lone.len() + other.len()
}
