//! Depth-first search for a mate in two, where most of the solver's time goes.
//!
//! It is the general search unrolled for two moves: it uses no table and checks no limits, and the
//! candidate filter removes most attacks before they are played.

use shakmaty::{Rank, Square};

use super::killers::LikelyDefences;
use super::ordering::DefencePicker;
use super::state::Search;
use crate::solver::bitboards::{lowest, rank};
use crate::solver::board::movegen::MoveList;
use crate::solver::board::{ATTACKER, Board, DEFENDER, PackedMove};

impl Search<'_> {
    /// Whether the attacker mates in one or two.
    #[inline(never)]
    pub fn mates_in_two(&mut self, board: &Board) -> bool {
        let killer = self.killers.attack(2);
        let tried = match board.try_play::<ATTACKER>(killer) {
            Some(next) if self.all_defences_lose(&next, killer) => return true,
            Some(_) => killer,
            None => PackedMove::NONE,
        };
        let mut attacks = MoveList::new();
        let legal_count = self.list_candidates(board, &mut attacks);
        for &attack in attacks.iter().rev() {
            if attack != tried && self.all_defences_lose(&board.play::<ATTACKER>(attack), attack) {
                self.killers.remember_attack(2, attack);
                return true;
            }
        }
        // Each attack counts with its refutation, even if the filter has spared the work.
        self.nodes += 2 * u64::from(legal_count);
        false
    }

    /// Lists the attacks that may mate in two, and returns the number of all legal attacks.
    #[inline(always)]
    pub fn list_candidates(&mut self, board: &Board, attacks: &mut MoveList) -> u32 {
        if !board.is_in_check::<ATTACKER>() {
            let passed = board.pass();
            let mut is_usable = |reply: &PackedMove| self.filter.analyse(&passed, *reply);
            let mut reply = self
                .killers
                .filter_replies()
                .into_iter()
                .find(&mut is_usable);
            if reply.is_none() {
                reply = DefencePicker::new(&passed, LikelyDefences::default()).find(is_usable);
            }
            if let Some(reply) = reply {
                self.killers.remember_filter_reply(reply);
                return self.filter.list(board, attacks);
            }
        }
        board.list_moves::<ATTACKER>(attacks);
        attacks.len() as u32
    }

    /// Whether the defender, to move after `attack`, is mated now or by the next move.
    #[inline(never)]
    pub fn all_defences_lose(&mut self, board: &Board, attack: PackedMove) -> bool {
        self.likeliest_defences_lose(board, attack, usize::MAX)
    }

    /// Like [`Search::all_defences_lose`], but it may stop after `limit` generated defences, and then
    /// proves nothing.
    #[inline(always)]
    pub fn likeliest_defences_lose(
        &mut self,
        board: &Board,
        attack: PackedMove,
        limit: usize,
    ) -> bool {
        let checkers = board.checkers::<DEFENDER>();
        let likely = self.killers.defences(1, attack);
        let guesses = [likely.counter_move, likely.killer];
        // The killer is seldom a way out of check.
        let skips_killer = checkers.any() || likely.killer == likely.counter_move;
        let guess_count = if skips_killer { 1 } else { 2 };
        let mut tried = [PackedMove::NONE; 2];
        for (&guess, tried) in guesses[..guess_count].iter().zip(&mut tried) {
            if let Some(next) = board.try_play::<DEFENDER>(guess) {
                if !next.has_mate_in_one() {
                    if checkers.is_empty() {
                        self.killers.remember_defence(1, attack, guess);
                    }
                    return false;
                }
                *tried = guess;
            }
        }
        if checkers.is_empty() {
            return self.other_defences_lose(board, attack, tried, limit);
        }
        let Some(evasion) = find_safe_evasion(board, lowest(checkers), tried[0]) else {
            return true;
        };
        self.killers.remember_evasion(attack, evasion);
        false
    }

    /// Whether the first `limit` defences, other than those `tried`, all allow a mate in one. The
    /// defender is not in check, so it is false if he has no move.
    #[inline(never)]
    fn other_defences_lose(
        &mut self,
        board: &Board,
        attack: PackedMove,
        tried: [PackedMove; 2],
        limit: usize,
    ) -> bool {
        let mut defences = self.defences(board, attack, 1);
        if defences.is_exhausted() {
            return false;
        }
        // Most defences allow the same mate as the one before.
        let mut last_mate = PackedMove::NONE;
        for defence in defences.by_ref().take(limit) {
            if tried.contains(&defence) {
                continue;
            }
            let next = board.play::<DEFENDER>(defence);
            if last_mate != PackedMove::NONE
                && next
                    .try_play::<ATTACKER>(last_mate)
                    .is_some_and(|end| end.is_mate())
            {
                continue;
            }
            let Some(mate) = next.some_mate_in_one() else {
                self.killers.remember_defence(1, attack, defence);
                return false;
            };
            last_mate = mate;
        }
        true
    }
}

/// A way out of check, other than `tried`, that allows no mate in one. Capturing the checker is the
/// likeliest and needs no list, so it comes first.
#[inline(never)]
fn find_safe_evasion(board: &Board, checker: Square, tried: PackedMove) -> Option<PackedMove> {
    let promoting_pawns = board.pawns & rank(Rank::Second);
    for from in board.attackers::<DEFENDER>(checker, board.occupied()) & !promoting_pawns {
        let capture = PackedMove::normal(from, checker);
        let next = board.play::<DEFENDER>(capture);
        if capture != tried && !next.is_in_check::<DEFENDER>() && !next.has_mate_in_one() {
            return Some(capture);
        }
    }
    let mut evasions = MoveList::new();
    board.list_moves::<DEFENDER>(&mut evasions);
    evasions.iter().copied().find(|&evasion| {
        let is_new = evasion != tried && evasion != PackedMove::normal(evasion.from(), checker);
        is_new && !board.play::<DEFENDER>(evasion).has_mate_in_one()
    })
}
