//! How alike two problems are, wherever on the board they stand and whichever way round.

use shakmaty::{Chess, Color, Move, Piece, Position, Role, Square};

use super::play::{self, Arrival};
use crate::hash::{mix64, stable_hash};

/// Positions this many edits apart share a fragment, unless they have very few men.
pub const MAX_EDITS: usize = 2;
/// Two men are left out of a fragment only if so many remain.
const MIN_FRAGMENT_MEN: usize = 5;
/// The board has eight symmetries. Only the first two keep pawns going up.
const ALL_SYMMETRIES: u8 = 8;
const PAWN_SYMMETRIES: u8 = 2;

/// A square, or the offset of one square from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Point {
    x: i32,
    y: i32,
}

impl Point {
    /// A square as the side that starts sees it, playing up the board.
    fn of(square: Square, starter: Color) -> Point {
        Point {
            x: square.file() as i32,
            y: starter.relative_rank(square.rank()) as i32,
        }
    }

    /// Its image under a symmetry, whose bits mirror the files, mirror the ranks and transpose.
    fn transformed(self, symmetry: u8) -> Point {
        let Point { mut x, mut y } = self;
        if symmetry & 4 != 0 {
            std::mem::swap(&mut x, &mut y);
        }
        if symmetry & 1 != 0 {
            x = 7 - x;
        }
        if symmetry & 2 != 0 {
            y = 7 - y;
        }
        Point { x, y }
    }

    fn offset_from(self, origin: Point) -> Point {
        Point {
            x: self.x - origin.x,
            y: self.y - origin.y,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Man {
    /// Whether he belongs to the side that starts.
    is_starters: bool,
    role: Role,
    point: Point,
}

/// One way to look at a position: transformed, and with one king as the origin.
#[derive(Clone, Copy)]
struct Frame {
    symmetry: u8,
    /// Whether the origin is the king of the side that starts.
    at_starters_king: bool,
}

impl Frame {
    /// Both frames for each of the first so many symmetries.
    fn all(symmetry_count: u8) -> impl Iterator<Item = Frame> {
        (0..symmetry_count).flat_map(|symmetry| {
            [false, true].map(|at_starters_king| Frame {
                symmetry,
                at_starters_king,
            })
        })
    }
}

/// A position with the side that starts playing up the board.
#[derive(Clone, Debug)]
pub struct Shape {
    men: Vec<Man>,
    turn: Color,
    has_pawns: bool,
}

/// How one position becomes another. The least is the nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    pub edits: usize,
    /// Whether it is mirrored or rotated, or has its colours exchanged.
    pub is_mirrored: bool,
    pub is_shifted: bool,
}

impl Shape {
    pub fn of(position: &Chess) -> Shape {
        let turn = position.turn();
        let man = |(square, piece): (Square, Piece)| Man {
            is_starters: piece.color == turn,
            role: piece.role,
            point: Point::of(square, turn),
        };
        Shape {
            men: position.board().iter().map(man).collect(),
            turn,
            has_pawns: position.board().pawns().any(),
        }
    }

    /// The square of the king that is this frame's origin, on the transformed board.
    fn origin(&self, frame: Frame) -> Point {
        let is_origin =
            |man: &&Man| man.role == Role::King && man.is_starters == frame.at_starters_king;
        let king = self
            .men
            .iter()
            .find(is_origin)
            .expect("each side has a king");
        king.point.transformed(frame.symmetry)
    }

    /// The men, each with his offset from the frame's origin.
    fn men_in(&self, frame: Frame) -> Vec<Man> {
        let origin = self.origin(frame);
        let relative = |&man: &Man| Man {
            point: man.point.transformed(frame.symmetry).offset_from(origin),
            ..man
        };
        self.men.iter().map(relative).collect()
    }

    /// Hashes of all the men, and of all but any one or two of them, as seen from each king. Two
    /// positions are compared by those of one in all symmetries, and those of the other as it is.
    pub fn fragments(&self, in_all_symmetries: bool) -> Vec<u64> {
        let pawn_count = self.men.iter().filter(|man| man.role == Role::Pawn).count();
        let symmetry_count = if !in_all_symmetries {
            1
        } else if pawn_count > 1 {
            PAWN_SYMMETRIES
        } else {
            // One edit may take away the last pawn, and then the other position can be turned.
            ALL_SYMMETRIES
        };
        let may_drop_two = self.men.len() >= MIN_FRAGMENT_MEN + MAX_EDITS;
        let mut fragments = Vec::new();
        for frame in Frame::all(symmetry_count) {
            let men = self.men_in(frame);
            let hashes: Vec<u64> = men.iter().map(|man| mix64(stable_hash(man))).collect();
            let whole = hashes.iter().fold(0, |all, hash| all ^ hash);
            fragments.push(whole);
            for (index, hash) in hashes.iter().enumerate() {
                fragments.push(whole ^ hash);
                if may_drop_two {
                    fragments.extend(hashes[..index].iter().map(|other| whole ^ hash ^ other));
                }
            }
        }
        fragments
    }

    /// The least distance to another position, over all symmetries and with either king matched.
    pub fn distance(&self, other: &Shape) -> Distance {
        let symmetry_count = if self.has_pawns && other.has_pawns {
            PAWN_SYMMETRIES
        } else {
            ALL_SYMMETRIES
        };
        let distance = |frame: Frame| {
            let untransformed = Frame {
                symmetry: 0,
                ..frame
            };
            Distance {
                edits: count_edits(&self.men_in(frame), other.men_in(untransformed)),
                is_mirrored: frame.symmetry != 0 || self.turn != other.turn,
                is_shifted: self.origin(frame) != other.origin(untransformed),
            }
        };
        Frame::all(symmetry_count)
            .map(distance)
            .min()
            .expect("there is a frame")
    }

    /// A hash that is the same for problems whose key and continuations land on the same squares
    /// round the defender's king. A single continuation is too little to tell, and gives `None`.
    pub fn play_hash(&self, key: Move, continuations: &[Arrival]) -> Option<u64> {
        if continuations.len() <= 1 {
            return None;
        }
        let hash = |symmetry: u8| {
            let origin = self.origin(Frame {
                symmetry,
                at_starters_king: false,
            });
            let relative = |(role, square): Arrival| {
                let point = Point::of(square, self.turn).transformed(symmetry);
                (role, point.offset_from(origin))
            };
            let mut arrivals: Vec<_> = continuations.iter().copied().map(relative).collect();
            arrivals.sort_unstable();
            stable_hash((relative(play::arrival(key)), arrivals))
        };
        (0..ALL_SYMMETRIES).map(hash).min()
    }
}

/// The edits that turn one set of men into another. A man who is added, removed, moved, or replaced
/// on his square is one edit.
fn count_edits(old: &[Man], mut new: Vec<Man>) -> usize {
    let mut changed = Vec::new();
    for man in old {
        match new.iter().position(|same| same == man) {
            Some(index) => _ = new.swap_remove(index),
            None => changed.push(man),
        }
    }
    for man in &changed {
        let is_successor = |other: &Man| {
            other.is_starters == man.is_starters
                && (other.role == man.role || other.point == man.point)
        };
        if let Some(index) = new.iter().position(is_successor) {
            new.swap_remove(index);
        }
    }
    changed.len() + new.len()
}

/// How one diagram was moved onto another, as the end of a sentence, such as ", mirrored".
pub fn transformation_text(is_mirrored: bool, is_shifted: bool) -> &'static str {
    match (is_mirrored, is_shifted) {
        (true, true) => ", mirrored and shifted",
        (true, false) => ", mirrored",
        (false, true) => ", shifted",
        (false, false) => "",
    }
}
