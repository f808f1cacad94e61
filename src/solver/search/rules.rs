//! What a stipulation means on the solver's board.

use super::table::Key;
use crate::solver::board::{ATTACKER, Board, DEFENDER};
use crate::task::{Aim, Genre, Stipulation};

/// The attacker is the side that forces the play. In help play he is the one who ends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub genre: Genre,
    pub aim: Aim,
}

impl Rules {
    pub const DIRECTMATE: Rules = Rules {
        genre: Genre::Direct,
        aim: Aim::Mate,
    };

    pub fn of(stipulation: Stipulation) -> Rules {
        Rules {
            genre: stipulation.genre(),
            aim: stipulation.aim(),
        }
    }

    /// Whether the defender makes the last move.
    pub fn is_reversed(self) -> bool {
        !matches!(self.genre, Genre::Direct | Genre::Help)
    }

    /// What is proved under one stipulation says nothing of another.
    pub fn key(self, board: &Board, side: usize) -> Key {
        Key::new(
            board,
            side | (self.aim as usize) << 1 | (self.genre as usize) << 2,
        )
    }

    /// Whether `SIDE`, to move, is mated or stalemated as the aim asks.
    #[inline]
    pub fn has_ended_for<const SIDE: usize>(self, board: &Board) -> bool {
        match (self.aim, board.checkers::<SIDE>() != 0) {
            (Aim::Mate, true) if SIDE == DEFENDER => board.is_mate(),
            (Aim::Mate, true) => board.flipped().is_mate(),
            (Aim::Stalemate, false) => board.mobility::<SIDE>() == 0,
            _ => false,
        }
    }

    /// Whether `SIDE` can reach the aim with its move.
    #[inline]
    pub fn can_end<const SIDE: usize>(self, board: &Board) -> bool {
        let board = if SIDE == ATTACKER {
            *board
        } else {
            board.flipped()
        };
        match self.aim {
            Aim::Mate => board.has_mate_in_one(),
            Aim::Stalemate => (board.steps::<ATTACKER>().into_iter())
                .any(|step| self.has_ended_for::<DEFENDER>(&board.play::<ATTACKER>(step))),
        }
    }

    /// Whether the attacker, to move, must end the play himself and so fails.
    pub fn binds_attacker(self, board: &Board) -> bool {
        self.genre == Genre::Reflex && self.can_end::<ATTACKER>(board)
    }

    /// Whether the defender, to move, must end the play.
    pub fn binds_defender(self, board: &Board) -> bool {
        matches!(self.genre, Genre::Reflex | Genre::SemiReflex) && self.can_end::<DEFENDER>(board)
    }
}
