//! Chance nodes. A flip is worth the mean over the men that it can show.

use arrayvec::ArrayVec;

use super::board::{Board, Move, Moves, squares};
use super::men::KINDS;
use super::search::{Halt, Search, WON, Window};

impl Search<'_> {
    /// `depth` is what is left after the flip.
    pub fn best_flip(
        &mut self,
        board: &Board,
        depth: i32,
        (alpha, beta): Window,
        ply: i32,
    ) -> Result<(i32, Move), Halt> {
        let mut best = (-WON, Move::default());
        for square in squares(board.hidden) {
            let score = self.flip(board, square, depth, (alpha.max(best.0), beta), ply)?;
            best = if score > best.0 {
                (
                    score,
                    Move {
                        from: square,
                        to: square,
                    },
                )
            } else {
                best
            };
            if score >= beta {
                break;
            }
        }
        Ok(best)
    }

    /// Star2 first bounds each outcome from above by one reply. Star1 then searches each with just
    /// the window in which it can still move the mean into ours.
    pub fn flip(
        &mut self,
        board: &Board,
        square: u8,
        depth: i32,
        (alpha, beta): Window,
        ply: i32,
    ) -> Result<i32, Halt> {
        let total = board.hidden.count_ones() as i32;
        let mut outcomes: ArrayVec<(Board, i32, i32), { 2 * KINDS }> = board
            .outcomes()
            .map(|(man, count)| (board.after_flip(square, man), count.into(), WON))
            .collect();
        // The mean is rounded down, so these sums are the first that reach beyond the window's ends.
        let (too_low, too_high) = ((alpha + 1) * total - 1, beta * total);
        let (mut most, mut least) = (WON * total, -WON * total);
        if outcomes.len() > 1 && depth > 0 && alpha > -WON {
            for (next, count, upper) in &mut outcomes {
                *upper = self.bound_by_one_reply(next, depth, ply + 1)?;
                most -= *count * (WON - *upper);
                if most <= too_low {
                    return Ok(most.div_euclid(total));
                }
            }
        }
        for (next, count, upper) in outcomes {
            (most, least) = (most - count * upper, least + count * WON);
            let low = (too_low - most).div_euclid(count).max(-WON - 1);
            let high = (too_high - least + count - 1)
                .div_euclid(count)
                .min(WON + 1);
            let score = -self.value(&next, depth, (-high, -low), ply + 1)?;
            // A selective search may disagree with its own bound.
            let score = score.min(upper);
            (most, least) = (most + count * score, least + count * score);
            if score <= low || score >= high {
                return Ok(if score <= low { most } else { least }.div_euclid(total));
            }
        }
        Ok(most.div_euclid(total))
    }

    /// The most that the flipper gets, if the likeliest reply is played.
    fn bound_by_one_reply(&mut self, board: &Board, depth: i32, ply: i32) -> Result<i32, Halt> {
        let (remembered, mut replies) = (
            self.memory
                .table
                .get(self.key(board))
                .map(|entry| entry.best),
            Moves::new(),
        );
        board.add_captures(&mut replies);
        let capture = replies.first().copied();
        board.add_steps(&mut replies);
        match remembered
            .filter(|reply| replies.contains(reply))
            .or(capture)
        {
            _ if self.memory.endings.value(board).is_some() => Ok(WON),
            Some(reply) => self.value(&board.after(reply), depth - 1, (-WON, WON), ply + 1),
            None if self.is_selective && board.hidden.count_ones() > super::search::FEW_HIDDEN => {
                Ok(-self.pass(board, depth - 2, (-WON, WON), ply)?)
            }
            None => Ok(WON),
        }
    }
}
