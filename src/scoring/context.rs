//! What motifs are shown: a problem, one of its lines, one ply of a line.

use std::cell::{Cell, OnceCell};

use shakmaty::{Board, ByRole, Chess, Color, Move, Position, Role, Square};

use super::alignment::{self, Alignment};
use crate::{Analysis, Error, Solution, notation};

/// A position with its solution.
pub struct Problem<'a> {
    solution: &'a Solution,
    piece_values: ByRole<f64>,
    /// A limit that a motif ran into. It spoils the whole evaluation.
    pub(super) failure: Cell<Option<Error>>,
}

impl<'a> Problem<'a> {
    pub(super) fn new(solution: &'a Solution, piece_values: ByRole<f64>) -> Problem<'a> {
        Problem { solution, piece_values, failure: Cell::new(None) }
    }

    /// The position, the stipulation and the keys.
    pub fn solution(&self) -> &'a Solution {
        self.solution
    }

    /// The diagram.
    pub fn board(&self) -> &'a Board {
        self.solution.position().board()
    }

    /// The side that mates.
    pub fn attacker(&self) -> Color {
        self.solution.attacker()
    }

    /// Threats, variations, tries and set play, worked out once for all motifs.
    /// On `None` just return: a limit was reached, and the evaluation ends with that error.
    pub fn analysis(&self) -> Option<&'a Analysis> {
        self.solution.analysis().map_err(|error| self.failure.set(Some(error))).ok()
    }

    /// The profile's value of a man. The king's is infinite.
    pub fn value(&self, role: Role) -> f64 {
        *self.piece_values.get(role)
    }
}

pub(super) struct Frame {
    played: Move,
    after: Chess,
    new_alignments: OnceCell<Vec<Alignment>>,
}

impl Frame {
    pub fn new(played: Move, after: Chess) -> Frame {
        Frame { played, after, new_alignments: OnceCell::new() }
    }
}

/// One move of either side, with the moves that led to it.
#[derive(Clone, Copy)]
pub struct Ply<'a> {
    pub(super) problem: &'a Problem<'a>,
    /// Never empty: this ply is the last.
    pub(super) frames: &'a [Frame],
}

impl<'a> Ply<'a> {
    fn frame(&self) -> &'a Frame {
        &self.frames[self.frames.len() - 1]
    }

    /// The problem that this ply belongs to.
    pub fn problem(&self) -> &'a Problem<'a> {
        self.problem
    }

    /// The place in the line: 1 for the key, 2 for the defence, and so on.
    pub fn number(&self) -> usize {
        self.frames.len()
    }

    /// The move.
    pub fn played(&self) -> Move {
        self.frame().played
    }

    /// The side that moves.
    pub fn mover(&self) -> Color {
        !self.after().turn()
    }

    /// Whether the attacker moves.
    pub fn is_attack(&self) -> bool {
        self.number() % 2 == 1
    }

    /// The square that the moved man leaves. In castling that man is the king.
    pub fn from(&self) -> Square {
        notation::origin(self.played())
    }

    /// The square that the moved man lands on. In castling that man is the king.
    pub fn to(&self) -> Square {
        notation::landing(self.played())
    }

    /// The kind of the moved man, after any promotion.
    pub fn role(&self) -> Role {
        self.played().promotion().unwrap_or(self.played().role())
    }

    /// The position before the move.
    pub fn before(&self) -> &'a Chess {
        self.previous().map_or(self.problem.solution.position(), |ply| ply.after())
    }

    /// The position after the move.
    pub fn after(&self) -> &'a Chess {
        &self.frame().after
    }

    /// The ply before this one.
    pub fn previous(&self) -> Option<Ply<'a>> {
        let frames = &self.frames[..self.frames.len() - 1];
        (!frames.is_empty()).then_some(Ply { frames, ..*self })
    }

    /// Whether the move puts a man on this square: the moved man, or the rook in castling.
    pub fn lands_on(&self, square: Square) -> bool {
        let rook = self.played().castling_side().map(|side| side.rook_to(self.mover()));
        square == self.to() || Some(square) == rook
    }

    /// The latest move of the man that stood on `square` before this ply, if it has moved.
    pub fn last_move_of(&self, square: Square) -> Option<Ply<'a>> {
        std::iter::successors(self.previous(), Ply::previous).find(|ply| ply.lands_on(square))
    }

    /// The alignments, of either colour's sliders, that were not there before the move.
    pub fn new_alignments(&self) -> &'a [Alignment] {
        let find = || alignment::new_alignments(self.before().board(), self.after().board());
        self.frame().new_alignments.get_or_init(find)
    }
}

/// A line of play from the key to mate.
pub struct Line<'a> {
    pub(super) mate: Ply<'a>,
}

impl<'a> Line<'a> {
    /// The mating ply.
    pub fn mate(&self) -> Ply<'a> {
        self.mate
    }

    /// All the plies, the key first.
    pub fn plies(&self) -> impl Iterator<Item = Ply<'a>> + use<'a> {
        let mate = self.mate;
        (1..=mate.number()).map(move |number| Ply { frames: &mate.frames[..number], ..mate })
    }

    /// The board at the end.
    pub fn board(&self) -> &'a Board {
        self.mate.after().board()
    }

    /// The square of the mated king.
    pub fn king(&self) -> Square {
        self.board().king_of(!self.mate.mover()).expect("each side has a king")
    }
}
