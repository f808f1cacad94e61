//! Chooses the defence that is tried first, where the search below it is long enough to repay that.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::move_queue::MoveQueue;
use super::ordering::{DefencePicker, ScoredMoves};
use super::refutation_cost::{FAR_FROM_THE_END, NEAR_THE_END};
use super::state::Search;
use super::table::Key;
use crate::error::Limit;
use crate::solver::board::movegen::MAX_MOVES;
use crate::solver::board::{ATTACKER, Board, DEFENDER, PackedMove};

/// With at least this many moves left, it pays to spend time on ordering the defences.
pub const FAR_FROM_MATE: u8 = 3;
/// The first defence refutes some 98 times in 100, so no quick mate is sought after it. With more
/// moves left than this, overlooking one would cost too much.
const MAX_MOVES_WITHOUT_DEEPENING: u8 = 4;

// What is added to the ease of a refutation, for the defence that begins it.
/// It has refuted lately, or is known to refute a shorter mate.
const HAS_REFUTED: i32 = 10;
/// It takes back the defence before. Such lines often transpose.
const GOES_BACK: i32 = 40;
/// Its score as a move counts for so many hundredths.
const MOVE_SCORE_PERCENT: i32 = 25;

/// Near the end, a defence is not evaluated if another has this much more as a move. So where there
/// is a check, most other moves are left out.
const MOVE_SCORE_MARGIN: i32 = 60;
/// The score of a defence that is not worth evaluating. It is tried last.
const UNEVALUATED: i32 = -2000;

impl Search<'_> {
    /// Whether all these defences lose. The one whose refutation looks cheapest is tried first.
    #[inline(never)]
    pub fn evaluated_defences_lose(
        &mut self,
        board: &Board,
        attack: PackedMove,
        defences: &mut DefencePicker,
        moves: u8,
    ) -> Result<bool, Limit> {
        let mut undecided = ScoredMoves::new();
        if self
            .evaluate_defences(board, attack, defences, moves, &mut undecided)
            .is_break()
        {
            return Ok(false);
        }
        let last_defence = self.last_defence;
        let mut all_lose = true;
        let mut first_depth = if moves <= MAX_MOVES_WITHOUT_DEEPENING {
            moves
        } else {
            1
        };
        let mut undecided = MoveQueue::sharing_first(undecided, self.team_for(moves));
        while let Some(defence) = undecided.pop() {
            let next = board.play::<DEFENDER>(defence);
            if !undecided.claim(|| self.rules.key(&next, ATTACKER)) {
                continue;
            }
            self.last_defence = defence;
            all_lose = self.deepen(&next, first_depth, moves)?;
            if !all_lose {
                self.killers.remember_defence(moves, attack, defence);
                break;
            }
            first_depth = 1;
        }
        self.last_defence = last_defence;
        Ok(all_lose)
    }

    /// Scores the defences that are not known to lose. It breaks off if the table knows one that
    /// refutes (an enhanced transposition cutoff).
    #[inline(always)]
    fn evaluate_defences(
        &self,
        board: &Board,
        attack: PackedMove,
        defences: &mut DefencePicker,
        moves: u8,
        undecided: &mut ScoredMoves,
    ) -> ControlFlow<()> {
        // A selfmate has one ply more than a directmate of its length, and costs about a move more.
        let is_near_end = moves + u8::from(self.rules.defender_moves_last()) <= FAR_FROM_MATE;
        let going_back = PackedMove::normal(self.last_defence.to(), self.last_defence.from());
        let mut with_keys = ArrayVec::<(PackedMove, i32, Key), MAX_MOVES>::new();
        for (defence, move_score) in defences.drain_scored() {
            if is_near_end && move_score == 0 && defence != going_back {
                undecided.push(defence, UNEVALUATED);
                continue;
            }
            let key = self.rules.key(&board.play::<DEFENDER>(defence), ATTACKER);
            self.table.prefetch(key);
            with_keys.push((defence, move_score, key));
        }
        let refutes = |&(_, _, key): &(_, _, Key)| self.table.bounds(key).none_within >= moves;
        if with_keys.iter().any(refutes) {
            return ControlFlow::Break(());
        }
        let weights = if is_near_end {
            &NEAR_THE_END
        } else {
            &FAR_FROM_THE_END
        };
        let likely = self.killers.defences(moves, attack);
        let best_move_score = with_keys.iter().map(|&(_, score, _)| score).max();
        let least_move_score = best_move_score.unwrap_or(0) - MOVE_SCORE_MARGIN;
        for &(defence, move_score, key) in &with_keys {
            let known = self.table.bounds(key);
            if known.mate_within <= moves {
                continue;
            }
            if is_near_end && move_score < least_move_score && defence != going_back {
                undecided.push(defence, UNEVALUATED + move_score);
                continue;
            }
            let is_likely = defence == likely.counter_move || defence == likely.killer;
            let mut score = weights.ease(&board.play::<DEFENDER>(defence));
            score += move_score * MOVE_SCORE_PERCENT / 100;
            score += HAS_REFUTED * i32::from(is_likely);
            score += HAS_REFUTED * i32::from(known.none_within + 2 >= moves);
            score += GOES_BACK * i32::from(defence == going_back);
            undecided.push(defence, score);
        }
        ControlFlow::Continue(())
    }
}
