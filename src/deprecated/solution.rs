//! The old `Solution` is today's `Explorer`. Method calls reach the plain solution through `Deref`,
//! but a path such as `Solution::keys` does not, so these forward.

use shakmaty::{Chess, Color, Move};

use crate::solver::{Explorer, Solution};
use crate::task::Stipulation;

#[doc(hidden)]
impl Explorer {
    pub fn position(&self) -> &Chess {
        Solution::position(self)
    }

    pub fn attacker(&self) -> Color {
        Solution::attacker(self)
    }

    pub fn stipulation(&self) -> Stipulation {
        Solution::stipulation(self)
    }

    pub fn moves(&self) -> u32 {
        Solution::moves(self)
    }

    pub fn shortest(&self) -> u32 {
        Solution::shortest(self)
    }

    pub fn keys(&self) -> &[Move] {
        Solution::keys(self)
    }

    pub fn help_lines(&self) -> &[Vec<Move>] {
        Solution::help_lines(self)
    }

    pub fn count(&self) -> usize {
        Solution::count(self)
    }

    pub fn intended(&self) -> usize {
        Solution::intended(self)
    }
}
