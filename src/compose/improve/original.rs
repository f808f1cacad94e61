//! The problem that is to be improved, and what of it must stay.

use shakmaty::{Bitboard, Chess, Move, Position};

use crate::compose::play::Arrival;
use crate::compose::scheme::Scheme;
use crate::task::notation;

/// What an improvement must leave as it is.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Keep {
    /// Whether the key may change, and with it all the play.
    pub any_key: bool,
    /// Whether the key's variations may change.
    pub any_play: bool,
    /// The squares whose men stay.
    pub squares: Bitboard,
    /// The motifs that it must show, written as for [`ComposeSpec`](crate::compose::ComposeSpec).
    pub motifs: Vec<String>,
    /// The lists of squares and of kinds of men that it may not add.
    pub(crate) forbidden: Vec<String>,
}

/// A solution that a part is meant to have, or may keep.
#[derive(Clone, Debug)]
pub struct IntendedSolution {
    /// Its key, or the first moves of its line of help play.
    pub moves: Vec<Move>,
    /// Whether its first move gives check.
    pub is_check: bool,
    /// The play after its key. See [`continuations`](crate::compose::play::continuations).
    pub continuations: Vec<Arrival>,
}

impl IntendedSolution {
    /// Whether a first move is no stronger than its own: it captures or checks only if that does.
    pub fn allows_kind_of(&self, start: &Chess, key: Move) -> bool {
        (self.moves[0].is_capture() || !key.is_capture())
            && (self.is_check || !notation::after(start, key).is_check())
    }
}

/// A problem with all its parts.
#[derive(Clone, Debug)]
pub struct Original {
    pub diagram: Chess,
    /// Whether every part is as its author meant.
    pub is_sound: bool,
    /// Its lines are the solutions that must stay.
    pub scheme: Scheme,
    /// For each part, the solutions that it may keep. A cooked part has more than it is meant to.
    pub solutions: Vec<Vec<IntendedSolution>>,
}
