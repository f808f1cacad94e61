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
    pub fn defender_moves_last(self) -> bool {
        !matches!(self.genre, Genre::Direct | Genre::Help)
    }

    /// The hash of a position. It includes the rules, since what is proved under one stipulation
    /// says nothing of another.
    pub fn key(self, board: &Board, side: usize) -> Key {
        let side_and_rules = side | (self.aim as usize) << 1 | (self.genre as usize) << 2;
        Key::new(board, side_and_rules)
    }

    /// Whether `SIDE`, to move, is mated or stalemated as the aim asks.
    #[inline]
    pub fn has_ended_for<const SIDE: usize>(self, board: &Board) -> bool {
        match (self.aim, board.is_in_check::<SIDE>()) {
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
            Aim::Win | Aim::Draw => false,
            Aim::Stalemate => board.has_stalemate_in_one(),
        }
    }

    /// Whether the attacker, to move, is obliged by the reflex rule to end the play, and so fails.
    pub fn attacker_must_end(self, board: &Board) -> bool {
        self.genre == Genre::Reflex && self.can_end::<ATTACKER>(board)
    }

    /// Whether the defender, to move, is obliged by the reflex rule to end the play.
    pub fn defender_must_end(self, board: &Board) -> bool {
        matches!(self.genre, Genre::Reflex | Genre::SemiReflex) && self.can_end::<DEFENDER>(board)
    }
}
