//! The order in which one thread of a team tries the moves of a position.

use super::table::Key;
use super::team::{BusyMark, Team};
use crate::solver::board::PackedMove;
use crate::solver::board::movegen::MoveList;

/// Gives out some moves in their order, and then those of them that it has put off because another
/// thread was busy with them. No move is put off twice.
pub struct MoveQueue<'a, I> {
    moves: I,
    team: Option<&'a Team>,
    put_off: MoveList,
    /// The move that was given out last, unless it must be searched now.
    may_wait: Option<PackedMove>,
    is_next_shared: bool,
    /// Shows other threads the move that is being searched.
    mark: Option<BusyMark<'a>>,
}

impl<'a, I: Iterator<Item = PackedMove>> MoveQueue<'a, I> {
    /// A queue for moves that must all be searched. Without a team, none is put off.
    #[inline]
    pub fn new(moves: I, team: Option<&'a Team>) -> Self {
        MoveQueue {
            moves,
            team,
            put_off: MoveList::new(),
            may_wait: None,
            is_next_shared: false,
            mark: None,
        }
    }

    /// A queue whose first move may well decide the position. Work on the others would then be
    /// wasted, so all threads search that move together.
    #[inline]
    pub fn sharing_first(moves: I, team: Option<&'a Team>) -> Self {
        MoveQueue {
            is_next_shared: true,
            ..MoveQueue::new(moves, team)
        }
    }

    /// The next move to try.
    #[inline]
    pub fn pop(&mut self) -> Option<PackedMove> {
        self.mark = None;
        let new_move = self.moves.next();
        self.may_wait = new_move.filter(|_| !self.is_next_shared);
        self.is_next_shared = false;
        new_move.or_else(|| self.put_off.pop_at(0))
    }

    /// Takes on the move that was given out last, or puts it off and returns false. The key is that
    /// of the position after it.
    #[inline]
    pub fn claim(&mut self, key: impl FnOnce() -> Key) -> bool {
        let Some(team) = self.team else {
            return true;
        };
        let tag = key().tag();
        if let Some(mv) = self.may_wait
            && team.threads_below(tag) > 0
        {
            self.put_off.push(mv);
            return false;
        }
        self.mark = Some(team.mark_busy(tag));
        true
    }

    /// How many moves have not been given out, or will be again.
    pub fn moves_left(&self) -> usize
    where
        I: ExactSizeIterator,
    {
        self.moves.len() + self.put_off.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The moves 1 to 3 in the order in which they are searched, while others are busy with some.
    fn order(shares_first: bool, busy: &[u16]) -> Vec<u16> {
        let key = |number: u16| Key::of_words([number.into(); 8]);
        let team = Team::new();
        team.add_helper();
        let mark = |&number: &u16| team.mark_busy(key(number).tag());
        let _marks: Vec<_> = busy.iter().map(mark).collect();
        let moves = (1..=3).map(PackedMove);
        let mut queue = if shares_first {
            MoveQueue::sharing_first(moves, Some(&team))
        } else {
            MoveQueue::new(moves, Some(&team))
        };
        let mut searched = Vec::new();
        while let Some(PackedMove(number)) = queue.pop() {
            if queue.claim(|| key(number)) {
                assert!(team.threads_below(key(number).tag()) > 0);
                searched.push(number);
            }
        }
        searched
    }

    #[test]
    fn busy_moves_come_last_and_none_is_lost() {
        assert_eq!(order(false, &[]), [1, 2, 3]);
        assert_eq!(order(false, &[1, 2]), [3, 1, 2]);
        assert_eq!(order(false, &[1, 2, 3]), [1, 2, 3]);
        assert_eq!(order(true, &[1, 2]), [1, 3, 2]);
    }
}
