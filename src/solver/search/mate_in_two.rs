//! The last two moves, where most of the time goes.

use super::depth_first::Search;
use super::ordering::Defences;
use crate::solver::bits::{self, squares};
use crate::solver::board::mate_in_one::mate_in_one;
use crate::solver::board::movegen::Steps;
use crate::solver::board::{ATTACKER, Board, DEFENDER, Step};

impl Search<'_> {
    /// Whether the attacker mates in one or two.
    #[inline(never)]
    pub fn mates_in_two(&mut self, board: &Board) -> bool {
        let recent = self.hints.attack(2);
        let tried = match board.try_play::<ATTACKER>(recent) {
            Some(next) if self.mated_next_move(&next, recent) => return true,
            Some(_) => recent,
            None => Step::NONE,
        };
        let mut attacks = Steps::new();
        let count = self.list_unrefuted(board, &mut attacks);
        for &attack in attacks.iter().rev().filter(|&&attack| attack != tried) {
            if self.mated_next_move(&board.play::<ATTACKER>(attack), attack) {
                self.hints.remember_attack(2, attack);
                return true;
            }
        }
        self.nodes += 2 * u64::from(count);
        false
    }

    /// Lists the attacks but for a set that one reply refutes, and counts them all.
    #[inline(always)]
    pub fn list_unrefuted(&mut self, board: &Board, attacks: &mut Steps) -> u32 {
        let passed = board.pass();
        if board.checkers::<ATTACKER>() == 0 {
            let mut serves = |reply: &Step| self.doubts.find(&passed, *reply);
            let reply = (self.hints.sweeping_replies().into_iter().find(&mut serves))
                .or_else(|| Defences::new(&passed, [Step::NONE; 2]).find(serves));
            if let Some(reply) = reply {
                self.hints.remember_sweeping_reply(reply);
                return self.doubts.list(board, attacks);
            }
        }
        board.generate::<ATTACKER>(attacks);
        attacks.len() as u32
    }

    /// Whether the defender, to move after `attack`, is mated now or next move.
    #[inline(never)]
    pub fn mated_next_move(&mut self, board: &Board, attack: Step) -> bool {
        self.withstands(board, attack, usize::MAX)
    }

    /// The same, though it may look at only so many of the likeliest defences.
    #[inline(always)]
    pub fn withstands(&mut self, board: &Board, attack: Step, most: usize) -> bool {
        let (checkers, guesses) = (board.checkers::<DEFENDER>(), self.hints.guesses(1, attack));
        let count = if checkers != 0 || guesses[0] == guesses[1] {
            1
        } else {
            2
        };
        let mut tried = [Step::NONE; 2];
        for (&guess, tried) in guesses[..count].iter().zip(&mut tried) {
            if let Some(next) = board.try_play::<DEFENDER>(guess) {
                if !mate_in_one(&next) {
                    if checkers == 0 {
                        self.hints.remember_defence(1, attack, guess);
                    }
                    return false;
                }
                *tried = guess;
            }
        }
        if checkers == 0 {
            return self.defences_allow_mate(board, attack, tried, most);
        }
        let escape = escape(board, bits::first(checkers), tried[0]);
        escape
            .inspect(|&escape| self.hints.remember_evasion(attack, escape))
            .is_none()
    }

    #[inline(never)]
    fn defences_allow_mate(
        &mut self,
        board: &Board,
        attack: Step,
        tried: [Step; 2],
        most: usize,
    ) -> bool {
        let mut defences = self.defences(board, attack, 1);
        if defences.is_spent() {
            return false;
        }
        // Most defences allow the same mate as the one before.
        let mut mate = Step::NONE;
        for defence in defences
            .by_ref()
            .take(most)
            .filter(|defence| !tried.contains(defence))
        {
            let next = board.play::<DEFENDER>(defence);
            if mate != Step::NONE
                && next
                    .try_play::<ATTACKER>(mate)
                    .is_some_and(|end| end.is_mate())
            {
                continue;
            }
            let Some(other) = next.some_mate_in_one() else {
                self.hints.remember_defence(1, attack, defence);
                return false;
            };
            mate = other;
        }
        true
    }
}

/// A way out of check that allows no mate in one. To take the checker is best, and needs no list.
#[inline(never)]
fn escape(board: &Board, checker: u8, tried: Step) -> Option<Step> {
    let promoters = board.pawns & bits::rank(1);
    let captors = board.attackers::<DEFENDER>(checker, board.occupied()) & !promoters;
    for capture in squares(captors).map(|from| Step::new(from, checker, Step::PLAIN)) {
        let next = board.play::<DEFENDER>(capture);
        if capture != tried && next.checkers::<DEFENDER>() == 0 && !mate_in_one(&next) {
            return Some(capture);
        }
    }
    let mut evasions = Steps::new();
    board.generate::<DEFENDER>(&mut evasions);
    let is_new = |step: Step| step != tried && step != Step::new(step.from(), checker, Step::PLAIN);
    evasions
        .iter()
        .copied()
        .find(|&step| is_new(step) && !mate_in_one(&board.play::<DEFENDER>(step)))
}
