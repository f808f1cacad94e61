//! Depth-first enumeration of the lines of help play and series-movers, with a table of dead ends.

use std::iter::Copied;
use std::slice::Iter;

use super::play::Play;
use super::solutions::Solutions;
use crate::error::Limit;
use crate::solver::board::movegen::MoveList;
use crate::solver::board::{ATTACKER, Board, DEFENDER, PackedMove};
use crate::solver::search::move_queue::MoveQueue;
use crate::solver::search::state::Search;
use crate::solver::search::table::{Bounds, Key};

/// Closer to the end than this, a position is too little work to be shared among threads.
const MIN_PLIES_TO_SHARE: u8 = 4;

type Queue<'a> = MoveQueue<'a, Copied<Iter<'a, PackedMove>>>;

/// Spares a search some moves. `()` spares it none, and so makes the plain search.
pub trait Guide {
    /// Removes some of the moves of `SIDE` that lead nowhere.
    fn narrow<const SIDE: usize>(&mut self, _moves: &mut MoveList) {}

    /// Follows a move from `board` to `next`, after which each side has so many moves left. If it
    /// leads nowhere, the guide returns false and stays where it is.
    fn enter<const SIDE: usize>(
        &mut self,
        _board: &Board,
        _mv: PackedMove,
        _next: &Board,
        _moves: [i32; 2],
    ) -> bool {
        true
    }

    /// Takes back the move that it followed last.
    fn leave(&mut self) {}

    /// The key under which the current position is stored as a dead end.
    fn key(&self, of_board: Key) -> Key {
        of_board
    }

    /// The work that it has done since the last call, in nodes.
    fn take_work(&mut self) -> u64 {
        0
    }
}

impl Guide for () {}

pub struct LineSearch<'s, 'a, G> {
    search: &'s mut Search<'a>,
    play: Play,
    guide: G,
    /// The moves from the root to the current position.
    path: Vec<PackedMove>,
    solutions: &'s Solutions,
    /// The lines that this search has found, whether or not they were known.
    line_count: u64,
    /// After a limit, the share of the tree that it had searched, if all moves are equal work.
    pub share_done: f64,
}

impl<'s, 'a, G: Guide> LineSearch<'s, 'a, G> {
    pub fn new(search: &'s mut Search<'a>, play: Play, guide: G, solutions: &'s Solutions) -> Self {
        LineSearch {
            search,
            play,
            guide,
            path: Vec::new(),
            solutions,
            line_count: 0,
            share_done: 0.0,
        }
    }

    /// Adds to the solutions every line from `board` that the guide allows.
    pub fn run(&mut self, board: &Board) -> Result<(), Limit> {
        let plies = self.play.plies;
        if self.play.first_side() == DEFENDER {
            return self.try_moves::<DEFENDER>(board, plies);
        }
        // A last move is forced by the move before it, so it cannot be the first.
        if !self.play.is_end_forced() {
            self.record_ends(board)?;
        }
        if plies > 1 {
            self.try_moves::<ATTACKER>(board, plies)?;
        }
        Ok(())
    }

    /// Records a solution for each move with which the attacker can end the play now.
    #[inline]
    fn record_ends(&mut self, board: &Board) -> Result<(), Limit> {
        let Some(last_moves) = self.play.last_moves(board) else {
            return Ok(());
        };
        for last_move in last_moves {
            self.line_count += 1;
            self.path.push(last_move);
            self.solutions.add(&self.path, self.search.watcher)?;
            self.path.pop();
        }
        Ok(())
    }

    /// Records the solutions in which `SIDE` now makes a move that is not the last.
    fn try_moves<const SIDE: usize>(&mut self, board: &Board, plies: u8) -> Result<(), Limit> {
        let mut moves = MoveList::new();
        board.list_moves::<SIDE>(&mut moves);
        self.guide.narrow::<SIDE>(&mut moves);
        self.search.nodes += moves.len() as u64 + self.guide.take_work();
        self.search.count_node()?;
        let plies = plies - 1;
        let team = self.search.team.filter(|_| plies >= MIN_PLIES_TO_SHARE);
        let mut queue = MoveQueue::new(moves.iter().copied(), team);
        while let Some(mv) = queue.pop() {
            self.try_move::<SIDE>(board, mv, plies, &mut queue)
                .inspect_err(|_| self.note_share(queue.moves_left(), moves.len()))?;
        }
        Ok(())
    }

    /// On the way back from a limit, turns the share done of a move into that of its position.
    #[cold]
    fn note_share(&mut self, moves_left: usize, move_count: usize) {
        let moves_done = move_count - moves_left - 1;
        self.share_done = (moves_done as f64 + self.share_done) / move_count as f64;
    }

    /// Records the solutions that go on with this move, after which so many plies are left, unless
    /// the queue that it comes from puts it off.
    #[inline(always)]
    fn try_move<const SIDE: usize>(
        &mut self,
        board: &Board,
        mv: PackedMove,
        plies: u8,
        queue: &mut Queue,
    ) -> Result<(), Limit> {
        let is_series = self.play.series_side().is_some();
        let mut next = board.play::<SIDE>(mv);
        if is_series && SIDE == ATTACKER {
            // Only the last move of a series may give check.
            if next.is_in_check::<DEFENDER>() {
                return Ok(());
            }
            next = next.pass();
        }
        self.path.push(mv);
        if plies == 1 {
            self.record_ends(&next)?;
        } else if self
            .guide
            .enter::<SIDE>(board, mv, &next, self.play.moves(plies))
        {
            if is_series || SIDE == DEFENDER {
                self.record_ends(&next)?;
            }
            match (SIDE, is_series) {
                (ATTACKER, false) => self.visit::<DEFENDER>(&next, plies, queue)?,
                (ATTACKER, true) | (_, false) => self.visit::<ATTACKER>(&next, plies, queue)?,
                _ if next.is_in_check::<ATTACKER>() => {}
                _ => self.visit::<DEFENDER>(&next.pass(), plies, queue)?,
            }
            self.guide.leave();
        }
        self.path.pop();
        Ok(())
    }

    /// Tries the moves of `SIDE`, unless the position is a known dead end. If it turns out to be
    /// one, the table remembers that.
    fn visit<const SIDE: usize>(
        &mut self,
        board: &Board,
        plies: u8,
        queue: &mut Queue,
    ) -> Result<(), Limit> {
        let key = self.guide.key(self.play.rules.key(board, SIDE));
        let moves = self.play.moves(plies)[SIDE] as u8;
        if self.search.table.bounds(key).none_within >= moves || !queue.claim(|| key) {
            return Ok(());
        }
        let count_before = self.line_count;
        self.try_moves::<SIDE>(board, plies)?;
        if self.line_count == count_before {
            self.search.table.store(key, Bounds::no_mate(moves));
        }
        Ok(())
    }
}
