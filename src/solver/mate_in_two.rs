//! The last two moves, where most of the time goes.
//!
//! Which moves are tried here depends on the processor. The count of nodes does not.

use super::board::{ATTACKER, Board, DEFENDER, Step};
use super::cpu::Sieve;
use super::mate_in_one::mate_in_one;
use super::moves::Steps;
use super::search::Search;
use super::sieve::LANES;

/// Fewer attacks are quicker one by one.
const WORTH_SIFTING: usize = LANES;

impl Search<'_> {
    /// Whether the attacker mates in one or two.
    #[inline(never)]
    pub fn mates_in_two(&mut self, board: &Board) -> bool {
        let recent = self.hints.attack(2);
        if mate_in_one(board)
            || board
                .try_play::<ATTACKER>(recent)
                .is_some_and(|next| self.mated_next_move(&next, recent))
        {
            return true;
        }
        let mut attacks = Steps::new();
        board.generate::<ATTACKER>(&mut attacks);
        let count = attacks.len() as u64;
        let (mut sifted_with, mut is_worth_it) = (Step::NONE, true);
        while let Some(attack) = attacks.pop() {
            let earlier = self.hints.guesses(1, attack)[1];
            if self.mated_next_move(&board.play::<ATTACKER>(attack), attack) {
                self.hints.remember_attack(2, attack);
                return true;
            }
            // What has just refuted one attack often refutes a whole set of them.
            let (refutation, left) = (self.hints.guesses(1, attack)[1], attacks.len());
            if let Some(sieve) = self.sieve.filter(|_| {
                is_worth_it
                    && left >= WORTH_SIFTING
                    && refutation != sifted_with
                    && earlier == refutation
            }) {
                self.drop_refuted(sieve, board, &mut attacks, refutation);
                (sifted_with, is_worth_it) = (refutation, 4 * (left - attacks.len()) >= left);
            }
        }
        self.nodes += 2 * count;
        false
    }

    #[inline(always)]
    fn drop_refuted(&mut self, sieve: Sieve, board: &Board, attacks: &mut Steps, reply: Step) {
        let (mut kept, last) = (0, attacks.len() - 1);
        for start in (0..=last).step_by(LANES) {
            let lanes = std::array::from_fn(|lane| attacks[last.min(start + lane)].0.into());
            for (at, doubts) in (start..=last).zip(sieve.sift(board, &lanes, reply)) {
                let attack = attacks[at];
                attacks[kept] = attack;
                kept += usize::from(doubts != 0);
                self.hints.remember_reply_if(doubts == 0, attack, reply);
            }
        }
        attacks.truncate(kept);
    }

    /// Whether the defender, to move after `attack`, is mated now or next move.
    #[inline(never)]
    pub fn mated_next_move(&mut self, board: &Board, attack: Step) -> bool {
        self.withstands(board, attack, usize::MAX)
    }

    /// The same as far as so many of the likeliest defences go.
    #[inline(always)]
    pub fn withstands(&mut self, board: &Board, attack: Step, most: usize) -> bool {
        let guesses = self.hints.guesses(1, attack);
        for (index, &guess) in guesses.iter().enumerate() {
            if (index == 0 || guess != guesses[0])
                && let Some(next) = board.try_play::<DEFENDER>(guess)
                && !mate_in_one(&next)
            {
                self.hints.remember_defence(1, attack, guess);
                return false;
            }
        }
        self.defences_allow_mate(board, attack, most)
    }

    #[inline(never)]
    fn defences_allow_mate(&mut self, board: &Board, attack: Step, most: usize) -> bool {
        let mut defences = self.defences(board, attack, 1);
        if defences.is_spent() {
            return board.checkers::<DEFENDER>() != 0;
        }
        for defence in defences.by_ref().take(most) {
            if !mate_in_one(&board.play::<DEFENDER>(defence)) {
                self.hints.remember_defence(1, attack, defence);
                return false;
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{Chess, Position};

    use super::*;
    use crate::chance::Chance;

    /// Random games soon bare the kings, so mates in one are common.
    #[test]
    fn what_a_sieve_calls_refuted_is_refuted() {
        let (mut chance, mut position, mut counts) = (Chance(1), Chess::new(), [0; 2]);
        for _ in 0..std::env::var("KRASA_POSITIONS")
            .map_or(100_000, |count| 20 * count.parse::<u64>().unwrap())
        {
            let moves = position.legal_moves();
            if moves.is_empty() || position.halfmoves() > 30 {
                position = Chess::new();
                continue;
            }
            let board = Board::new(&position, position.turn());
            let (attacks, replies) = (board.steps::<ATTACKER>(), board.pass().steps::<DEFENDER>());
            let any = Step(chance.below(4096) as u16);
            let reply = replies.get(chance.below(replies.len() + 2)).copied().unwrap_or(any);
            let attacks = [(); LANES].map(|()| attacks[chance.below(attacks.len())]);
            let lanes = attacks.map(|attack| attack.0.into());
            let doubts = super::super::sieve::sift(&board, &lanes, reply);
            assert!(Sieve::available().all(|sieve| sieve.sift(&board, &lanes, reply) == doubts));
            for (attack, doubts) in attacks.into_iter().zip(doubts) {
                let before = board.play::<ATTACKER>(attack);
                let legal = before
                    .steps::<DEFENDER>()
                    .into_iter()
                    .find(|step| step.route() == reply.route());
                let after = legal.map(|reply| before.play::<DEFENDER>(reply));
                let mates = after.map(|after| {
                    after.steps::<ATTACKER>().iter().any(|&step| after.mates_with(step))
                });
                assert!(
                    doubts != 0 || mates == Some(false),
                    "{:?} {:?}",
                    (attack.0, reply.0),
                    position.board()
                );
                counts[0] += usize::from(doubts == 0);
                counts[1] += usize::from(mates == Some(true));
            }
            position.play_unchecked(moves[chance.below(moves.len())]);
        }
        assert!(counts[0] > 50_000 && counts[1] > 1000, "{counts:?}");
    }
}
