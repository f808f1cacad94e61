//! The answer to a task, as plain data.

use shakmaty::{Chess, Color, Move, Position};

use crate::solver::board::PackedMove;
use crate::task::{Stipulation, notation};

/// A proved solution with all its keys. [`Solver::explore`](crate::solver::Solver::explore) works out
/// the play after them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    position: Chess,
    stipulation: Stipulation,
    shortest: u8,
    pub(crate) intended: usize,
    keys: Vec<Move>,
    /// Not empty where the solution is just these lines, as in help play.
    lines: Vec<Vec<Move>>,
}

impl Solution {
    /// The solution of forced play with these keys.
    pub(crate) fn from_keys(
        position: &Chess,
        stipulation: Stipulation,
        shortest: u8,
        keys: &[PackedMove],
    ) -> Solution {
        let mut keys: Vec<Move> = keys
            .iter()
            .map(|key| key.to_move(position, position.turn()))
            .collect();
        keys.sort_by_cached_key(|&key| notation::uci(position, key));
        Solution {
            position: position.clone(),
            stipulation,
            shortest,
            intended: 1,
            keys,
            lines: Vec::new(),
        }
    }

    /// A solution that is just these lines.
    pub(crate) fn from_lines(
        position: &Chess,
        stipulation: Stipulation,
        mut lines: Vec<Vec<Move>>,
    ) -> Solution {
        let uci_order = |&played: &Move| notation::uci_order(position, played);
        lines.sort_by(|one, other| {
            // Lines start alike, and only the first moves that differ need a place in the order.
            let shared = one.iter().zip(other).take_while(|(a, b)| a == b).count();
            let next = |line: &[Move]| line.get(shared).map(uci_order);
            next(one).cmp(&next(other))
        });
        let shortest = lines
            .iter()
            .map(|line| stipulation.moves_in(line.len()))
            .min()
            .unwrap_or(0);
        let mut keys: Vec<Move> = lines.iter().map(|line| line[0]).collect();
        keys.dedup();
        Solution {
            keys,
            lines,
            ..Solution::from_keys(position, stipulation, shortest as u8, &[])
        }
    }

    /// The position that was solved.
    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// The side that starts. In a directmate it is the side that mates.
    pub fn attacker(&self) -> Color {
        self.position.turn()
    }

    /// What was asked for.
    pub fn stipulation(&self) -> Stipulation {
        self.stipulation
    }

    /// The stipulation's length: at most this many moves.
    pub fn moves(&self) -> u32 {
        self.stipulation.moves()
    }

    /// The length of the quickest solution.
    pub fn shortest(&self) -> u32 {
        self.shortest.into()
    }

    /// Every first move that solves it in time, in the order of their UCI text.
    pub fn keys(&self) -> &[Move] {
        &self.keys
    }

    /// Every solution of help play, in the order of their UCI text. Forced play has none.
    pub fn help_lines(&self) -> &[Vec<Move>] {
        if self.stipulation.genre().is_help() {
            &self.lines
        } else {
            &[]
        }
    }

    /// How many solutions a problemist counts: keys, or lines up to the last free move.
    pub fn count(&self) -> usize {
        let genre = self.stipulation.genre();
        if genre.is_help() {
            let is_same = |a: &Vec<Move>, b: &Vec<Move>| genre.free_moves(a) == genre.free_moves(b);
            self.lines.chunk_by(is_same).count()
        } else {
            self.keys.len()
        }
    }

    /// How many solutions its record means it to have: one, unless it says otherwise.
    pub fn intended(&self) -> usize {
        self.intended
    }

    /// The lines, where the solution is nothing more.
    pub(crate) fn only_lines(&self) -> Option<&[Vec<Move>]> {
        Some(&self.lines[..]).filter(|lines| !lines.is_empty())
    }
}
