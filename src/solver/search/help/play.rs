//! Who moves when in play that nobody resists, and how it ends.

use crate::solver::board::movegen::MoveList;
use crate::solver::board::{ATTACKER, Board, DEFENDER};
use crate::solver::search::rules::Rules;
use crate::task::{Genre, Stipulation};

/// Help play or a series-mover. The attacker is the side that makes the last move, even in a
/// helpselfmate, where he is forced to.
#[derive(Clone, Copy)]
pub struct Play {
    pub rules: Rules,
    /// The most moves of both sides together.
    pub plies: u8,
}

impl Play {
    pub fn of(stipulation: Stipulation) -> Play {
        Play {
            rules: Rules::of(stipulation),
            plies: stipulation.plies() as u8,
        }
    }

    /// The side that plays several moves in a row, if one does.
    #[inline]
    pub fn series_side(self) -> Option<usize> {
        match self.rules.genre {
            Genre::Series => Some(ATTACKER),
            Genre::SeriesHelp | Genre::SeriesSelf => Some(DEFENDER),
            _ => None,
        }
    }

    /// The side that makes the first move.
    pub fn first_side(self) -> usize {
        let alternating = if self.plies % 2 == 1 {
            ATTACKER
        } else {
            DEFENDER
        };
        self.series_side().unwrap_or(alternating)
    }

    /// The most moves that each side has in so many plies.
    #[inline]
    pub fn moves(self, plies: u8) -> [i32; 2] {
        let plies = i32::from(plies);
        match self.series_side() {
            Some(ATTACKER) => [plies, 0],
            Some(_) => [1, plies - 1],
            None => [plies - plies / 2, plies / 2],
        }
    }

    /// Whether the attacker's last move counts only if he has no other.
    #[inline]
    pub fn is_end_forced(self) -> bool {
        self.rules.genre.ends_with_forced_move()
    }

    /// The moves with which the attacker ends the play, if he has any.
    #[inline]
    pub fn last_moves(self, board: &Board) -> Option<MoveList> {
        if !self.rules.can_end::<ATTACKER>(board) {
            return None;
        }
        let mut moves = board.legal_moves::<ATTACKER>();
        let legal_count = moves.len();
        moves.retain(|mv| {
            self.rules
                .has_ended_for::<DEFENDER>(&board.play::<ATTACKER>(*mv))
        });
        (!self.is_end_forced() || moves.len() == legal_count).then_some(moves)
    }
}
