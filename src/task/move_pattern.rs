//! Matches what a written move says against the moves that can be played.

use shakmaty::{CastlingSide, File, Move, Rank, Role, Square};

use super::notation;

/// A square of which the file, the rank or both may be left out, as the origin is in `Nbd7`.
#[derive(Clone, Copy, Default)]
pub struct PartialSquare {
    pub file: Option<File>,
    pub rank: Option<Rank>,
}

impl PartialSquare {
    /// Takes a rank and then a file off the end of `coordinates`, each only if it stands there.
    pub fn pop_from(coordinates: &mut Vec<char>) -> PartialSquare {
        let rank = coordinates.last().copied().and_then(Rank::from_char);
        if rank.is_some() {
            coordinates.pop();
        }
        let file = coordinates.last().copied().and_then(File::from_char);
        if file.is_some() {
            coordinates.pop();
        }
        PartialSquare { file, rank }
    }

    /// Whether both the file and the rank are given.
    pub fn is_complete(self) -> bool {
        self.file.is_some() && self.rank.is_some()
    }

    fn matches(self, square: Square) -> bool {
        self.file.is_none_or(|file| file == square.file())
            && self.rank.is_none_or(|rank| rank == square.rank())
    }
}

/// What a written move says. Whatever it leaves out is `None`.
#[derive(Default)]
pub struct MovePattern {
    pub role: Option<Role>,
    pub from: PartialSquare,
    pub to: PartialSquare,
    /// Whether it has a sign for a capture.
    pub is_capture: bool,
    pub promotion: Option<Role>,
    /// The side, if it is written as `O-O` or `O-O-O`. The other fields are then empty.
    pub castling: Option<CastlingSide>,
}

impl MovePattern {
    /// Those of the `candidates` that the pattern may stand for.
    pub fn matching_moves(&self, candidates: &[Move]) -> Vec<Move> {
        let mut moves = candidates.to_vec();
        moves.retain(|played| self.matches(*played));
        // In Chess960 a king's step and castling can have the same squares. The step is meant.
        if moves.len() > 1 {
            moves.retain(|played| !played.is_castle());
        }
        moves
    }

    fn matches(&self, played: Move) -> bool {
        if self.castling.is_some() {
            return played.castling_side() == self.castling;
        }
        self.matches_destination(played)
            && self.from.matches(notation::origin(played))
            && self.implied_role().is_none_or(|role| role == played.role())
            && self
                .promotion
                .is_none_or(|role| Some(role) == played.promotion())
            && self.matches_capture(played)
    }

    /// The piece that moves. A move without a letter is a pawn's, unless it has a whole square
    /// of origin, as in UCI notation.
    fn implied_role(&self) -> Option<Role> {
        match self.role {
            None if !self.from.is_complete() => Some(Role::Pawn),
            role => role,
        }
    }

    /// Castling may be written as the king's move to its new square (`e1g1`) or the rook's
    /// (`e1h1`).
    fn matches_destination(&self, played: Move) -> bool {
        if played.is_castle() {
            self.from.is_complete()
                && (self.to.matches(played.to()) || self.to.matches(notation::destination(played)))
        } else {
            self.to.matches(played.to())
        }
    }

    /// The sign for a capture may be left out, but a bare `e4` is always a pawn's push.
    fn matches_capture(&self, played: Move) -> bool {
        if !played.is_capture() {
            return !self.is_capture;
        }
        let is_pawn = self.implied_role() == Some(Role::Pawn);
        let is_push = is_pawn && self.from.file.is_none() && !self.is_capture;
        !is_push
    }
}
