//! Finds every key, on several threads if the position is hard and cores are spare.
//!
//! Each thread takes first moves of its own. When none is left it joins those that are under way,
//! and the threads then part deeper in the tree.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::state::Search;
use crate::error::Limit;
use crate::solver::board::movegen::MoveList;
use crate::solver::board::{ATTACKER, Board, PackedMove};

/// A mate this short is solved before a thread has started.
const MAX_MOVES_ON_ONE_THREAD: u8 = 3;

/// The work that the threads share.
struct Root<'a> {
    board: &'a Board,
    moves: u8,
    first_moves: MoveList,
    /// Whether each of them is a key, once a thread has found out.
    verdicts: Vec<OnceLock<bool>>,
    /// The index of the first move that no thread has taken.
    next_move: AtomicUsize,
}

/// Every first move that wins within `moves`.
pub fn find_keys(search: &mut Search, board: &Board, moves: u8) -> Result<Vec<PackedMove>, Limit> {
    if moves <= MAX_MOVES_ON_ONE_THREAD {
        return search.winning_attacks(board, moves);
    }
    let first_moves = board.legal_moves::<ATTACKER>();
    let root = Root {
        board,
        moves,
        verdicts: vec![OnceLock::new(); first_moves.len()],
        first_moves,
        next_move: AtomicUsize::new(0),
    };
    search.in_parallel(&|search| root.work(search))?;
    let verdicts = root.first_moves.iter().zip(&root.verdicts);
    let keys = verdicts.filter(|(_, is_key)| is_key.get() == Some(&true));
    Ok(keys.map(|(&key, _)| key).collect())
}

impl Root<'_> {
    /// One thread's work, which ends when every first move has a verdict.
    fn work(&self, search: &mut Search) -> Result<(), Limit> {
        let count = self.first_moves.len();
        let untaken = std::iter::repeat_with(|| self.next_move.fetch_add(1, Relaxed));
        for index in untaken.take_while(|&index| index < count).chain(0..count) {
            if self.verdicts[index].get().is_none() {
                self.decide(index, search)?;
            }
        }
        Ok(())
    }

    /// Searches one first move, and tells the watcher if no other thread has been quicker.
    fn decide(&self, index: usize, search: &mut Search) -> Result<(), Limit> {
        let attack = self.first_moves[index];
        let is_key = search.attack_wins(self.board, attack, self.moves)?;
        if self.verdicts[index].set(is_key).is_ok() {
            if is_key {
                search.watcher.find(&[attack]);
            }
            let decided = self.verdicts.iter().filter_map(OnceLock::get).count();
            search
                .watcher
                .advance(decided as f64 / self.verdicts.len() as f64);
        }
        Ok(())
    }
}
