//! Tells a move that only loses time from another solution.

use shakmaty::{Chess, Position};

use super::verdict::reaches;
use crate::engine::Analyser;
use crate::error::Error;
use crate::task::{Aim, notation};

/// How many moves the defender may take to force the play back.
const MAX_DEFENCES: usize = 3;

/// Searches for a defence that leaves the attacker nothing but to go back.
pub struct Detour<'a> {
    pub aim: Aim,
    pub analyser: &'a Analyser<'a>,
    /// Whether a position, reached in so many plies, is one that the solution gets to sooner.
    pub is_late: &'a dyn Fn(&Chess, usize) -> bool,
}

impl Detour<'_> {
    /// Whether the defender, to move after the attacker's move, can force a late position. Outside
    /// the tables he must do it with his first reply.
    pub fn is_forced(&self, position: &Chess) -> Result<bool, Error> {
        self.search(position, 1)
    }

    /// [`Detour::is_forced`], so many plies after the attacker's turn.
    fn search(&self, position: &Chess, plies: usize) -> Result<bool, Error> {
        let replies = position.legal_moves();
        let after = |&reply| notation::after(position, reply);
        let mut next_positions = replies.iter().map(after);
        if (self.is_late)(position, plies)
            || next_positions.any(|next| (self.is_late)(&next, plies + 1))
        {
            return Ok(true);
        }
        if plies + 2 > 2 * MAX_DEFENCES || self.analyser.probe(position)?.is_none() {
            return Ok(false);
        }
        for next in replies.iter().map(after) {
            if self.must_go_back(&next, plies + 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the attacker has good moves here, and each lets the defender force a late position.
    fn must_go_back(&self, position: &Chess, plies: usize) -> Result<bool, Error> {
        let mut has_good_move = false;
        for played in position.legal_moves() {
            let after = notation::after(position, played);
            let score = self.analyser.probe(&after)?;
            if score.and_then(|score| reaches(self.aim, score.before(), true)) == Some(false) {
                continue;
            }
            // There is no way back from a capture or a pawn's move.
            if played.is_zeroing() || !self.search(&after, plies + 1)? {
                return Ok(false);
            }
            has_good_move = true;
        }
        Ok(has_good_move)
    }
}
