//! Depth-first enumeration of help play, with a transposition table of dead ends.
//!
//! It solves helpmates, helpstalemates and helpselfmates. The attacker is the side that mates, or in
//! a helpselfmate the side that forces the mate. `moves` is the number of moves that he has left.

use super::state::Search;
use super::table::Bounds;
use crate::error::Limit;
use crate::solver::board::movegen::MoveList;
use crate::solver::board::{ATTACKER, Board, DEFENDER, PackedMove};
use crate::task::Genre;

struct HelpSearch<'s, 'a> {
    search: &'s mut Search<'a>,
    /// The moves from the root to the current position.
    path: Vec<PackedMove>,
    solutions: Vec<Vec<PackedMove>>,
    max_solutions: u32,
}

/// Every line that reaches the aim within so many moves of the attacker's.
pub fn find_lines(
    search: &mut Search,
    board: &Board,
    attacker_starts: bool,
    moves: u8,
    max_lines: u32,
) -> Result<Vec<Vec<PackedMove>>, Limit> {
    let mut help = HelpSearch {
        search,
        path: Vec::new(),
        solutions: Vec::new(),
        max_solutions: max_lines,
    };
    if attacker_starts {
        help.visit::<ATTACKER>(board, moves)?;
    } else {
        help.visit::<DEFENDER>(board, moves)?;
    }
    Ok(help.solutions)
}

impl HelpSearch<'_, '_> {
    /// Records the current path, with its last moves, as a solution.
    fn record(&mut self, last_moves: &[PackedMove]) -> Result<(), Limit> {
        self.solutions.push([&self.path[..], last_moves].concat());
        if self.solutions.len() > self.max_solutions as usize {
            return Err(Limit::Lines(self.max_solutions));
        }
        Ok(())
    }

    /// Records the solutions from a position with `SIDE` to move, unless it is a known dead end.
    /// If it turns out to be one, the table remembers that.
    fn visit<const SIDE: usize>(&mut self, board: &Board, moves: u8) -> Result<(), Limit> {
        let key = self.search.rules.key(board, SIDE);
        if self.search.table.bounds(key).none_within >= moves {
            return Ok(());
        }
        self.search.count_node()?;
        let count_before = self.solutions.len();
        if SIDE == ATTACKER {
            self.try_attacks(board, moves)?;
        } else {
            self.try_helping_moves(board, moves)?;
        }
        if self.solutions.len() == count_before {
            self.search.table.store(key, Bounds::no_mate(moves));
        }
        Ok(())
    }

    /// Searches on after each move of the helping side. Before the last move of help play, it skips
    /// those after which the aim cannot be reached.
    #[inline(always)]
    fn try_helping_moves(&mut self, board: &Board, moves: u8) -> Result<(), Limit> {
        let rules = self.search.rules;
        let mut legal_moves = MoveList::new();
        board.list_moves::<DEFENDER>(&mut legal_moves);
        self.search.nodes += legal_moves.len() as u64;
        let must_end_next = moves <= 1 && rules.genre == Genre::Help;
        for &mv in &legal_moves {
            let next = board.play::<DEFENDER>(mv);
            if !must_end_next || rules.can_end::<ATTACKER>(&next) {
                self.path.push(mv);
                self.visit::<ATTACKER>(&next, moves)?;
                self.path.pop();
            }
        }
        Ok(())
    }

    /// Records a solution for each move of the attacker that ends the play, with the forced reply
    /// if the defender moves last. After any other move it searches on, while moves remain.
    #[inline(always)]
    fn try_attacks(&mut self, board: &Board, moves: u8) -> Result<(), Limit> {
        let rules = self.search.rules;
        let mut attacks = MoveList::new();
        board.list_moves::<ATTACKER>(&mut attacks);
        if moves > 1 {
            for &attack in &attacks {
                let key = rules.key(&board.play::<ATTACKER>(attack), DEFENDER);
                self.search.table.prefetch(key);
            }
        }
        let may_end = rules.genre == Genre::Help && rules.can_end::<ATTACKER>(board);
        for &attack in &attacks {
            let next = board.play::<ATTACKER>(attack);
            if may_end && rules.has_ended_for::<DEFENDER>(&next) {
                self.record(&[attack])?;
            } else if rules.defender_moves_last() && self.search.ends_at_once(&next, attack) {
                for forced_reply in next.legal_moves::<DEFENDER>() {
                    self.record(&[attack, forced_reply])?;
                }
            } else if moves > 1 {
                self.path.push(attack);
                self.visit::<DEFENDER>(&next, moves - 1)?;
                self.path.pop();
            }
        }
        Ok(())
    }
}
