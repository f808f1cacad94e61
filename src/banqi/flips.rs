//! Expectimax at chance nodes, with Ballard's Star1 and Star2 pruning. A flip is worth the mean
//! over the men that it can show.

use arrayvec::ArrayVec;

use super::board::{Board, Move, Moves, squares};
use super::men::KINDS;
use super::search::{FEW_HIDDEN, Halt, Search, WON, Window};

/// One man that a flip can show.
struct FlipOutcome {
    /// The position after it.
    board: Board,
    /// How many such men are face down.
    count: i32,
    /// The most that the flipper can get from it.
    upper_bound: i32,
}

impl Search<'_> {
    /// The best flip with its score. `depth` is what is left after the flip.
    pub fn best_flip(
        &mut self,
        board: &Board,
        depth: i32,
        (alpha, beta): Window,
        ply: i32,
    ) -> Result<(i32, Move), Halt> {
        let mut best_score = -WON;
        let mut best_move = Move::default();
        for square in squares(board.hidden) {
            let score =
                self.search_flip(board, square, depth, (alpha.max(best_score), beta), ply)?;
            if score > best_score {
                best_score = score;
                best_move = Move::flip(square);
            }
            if score >= beta {
                break;
            }
        }
        Ok((best_score, best_move))
    }

    /// The score of one flip. Star2 first bounds each outcome from above by one reply. Star1 then
    /// searches each with just the window in which it can still move the mean into ours.
    pub fn search_flip(
        &mut self,
        board: &Board,
        square: u8,
        depth: i32,
        (alpha, beta): Window,
        ply: i32,
    ) -> Result<i32, Halt> {
        let total = board.hidden.count_ones() as i32;
        let outcome = |(man, count): (usize, u8)| FlipOutcome {
            board: board.after_flip(square, man),
            count: count.into(),
            upper_bound: WON,
        };
        let mut outcomes: ArrayVec<FlipOutcome, { 2 * KINDS }> =
            board.outcomes().map(outcome).collect();
        // The mean is rounded down, so these sums are the first that reach beyond the window's ends.
        let too_low = (alpha + 1) * total - 1;
        let too_high = beta * total;
        // The sum of all the outcomes' scores lies between these.
        let mut max_sum = WON * total;
        let mut min_sum = -WON * total;
        if outcomes.len() > 1 && depth > 0 && alpha > -WON {
            for outcome in &mut outcomes {
                outcome.upper_bound = self.bound_by_one_reply(&outcome.board, depth, ply + 1)?;
                max_sum -= outcome.count * (WON - outcome.upper_bound);
                if max_sum <= too_low {
                    return Ok(max_sum.div_euclid(total));
                }
            }
        }
        for FlipOutcome {
            board,
            count,
            upper_bound,
        } in outcomes
        {
            max_sum -= count * upper_bound;
            min_sum += count * WON;
            let low = (too_low - max_sum).div_euclid(count).max(-WON - 1);
            let high = (too_high - min_sum + count - 1)
                .div_euclid(count)
                .min(WON + 1);
            let score = -self.negamax(&board, depth, (-high, -low), ply + 1)?;
            // A selective search may disagree with its own bound.
            let score = score.min(upper_bound);
            max_sum += count * score;
            min_sum += count * score;
            if score <= low {
                return Ok(max_sum.div_euclid(total));
            }
            if score >= high {
                return Ok(min_sum.div_euclid(total));
            }
        }
        Ok(max_sum.div_euclid(total))
    }

    /// The most that the flipper gets in the position after his flip, if the likeliest reply is played.
    fn bound_by_one_reply(&mut self, board: &Board, depth: i32, ply: i32) -> Result<i32, Halt> {
        if self.memory.endings.value(board).is_some() {
            return Ok(WON);
        }
        let mut replies = Moves::new();
        board.add_captures(&mut replies);
        let capture = replies.first().copied();
        board.add_steps(&mut replies);
        let entry = self.memory.table.get(self.table_key(board));
        let hash_move = entry
            .map(|entry| entry.best)
            .filter(|reply| replies.contains(reply));
        if let Some(reply) = hash_move.or(capture) {
            return self.negamax(&board.after(reply), depth - 1, (-WON, WON), ply + 1);
        }
        if self.is_selective && board.hidden.count_ones() > FEW_HIDDEN {
            return Ok(-self.search_null_move(board, depth - 2, (-WON, WON), ply)?);
        }
        Ok(WON)
    }
}
