//! Depth-first AND/OR search, with iterative deepening at each node and a transposition table.
//!
//! Every move of the attacker's is tried, and a refutation of each is sought. `moves` is always the
//! number of moves that the attacker has left. Other genres than directmates are passed on to
//! `forced_play`, and "mate" then stands for their aim.

use super::defence_choice::FAR_FROM_MATE;
use super::move_queue::MoveQueue;
use super::ordering::DefencePicker;
use super::rules::Rules;
use super::state::Search;
use super::table::{Bounds, Key};
use super::team::Team;
use crate::error::Limit;
use crate::solver::board::movegen::MoveList;
use crate::solver::board::{ATTACKER, Board, DEFENDER, PackedMove};

/// The depths at which a position is searched in turn, of those that are not `known` to fail.
///
/// Deepening finds the quick mates that answer most defences. Where there is no mate it is wasted,
/// so after the first depth it goes in steps of two.
pub fn depths(first_depth: u8, moves: u8, known: Bounds) -> impl Iterator<Item = u8> {
    let untried = first_depth.max(known.none_within + 1)..=moves;
    untried.filter(move |&depth| depth == first_depth || (moves - depth).is_multiple_of(2))
}

impl Search<'_> {
    /// Whether the attacker, to move, mates within `moves`.
    #[inline]
    pub fn attacker_wins(&mut self, board: &Board, moves: u8) -> Result<bool, Limit> {
        self.deepen(board, 1, moves)
    }

    /// Like [`Search::attacker_wins`], with no search shallower than `first_depth`. That changes
    /// only the cost, since a search also finds the mates that are shorter than its depth.
    pub fn deepen(&mut self, board: &Board, first_depth: u8, moves: u8) -> Result<bool, Limit> {
        self.count_node()?;
        if self.rules != Rules::DIRECTMATE {
            return self.forces_aim(board, first_depth, moves);
        }
        if moves <= 1 {
            return Ok(moves == 1 && board.has_mate_in_one());
        }
        if moves == 2 && !self.caches_short_mates {
            return Ok(self.mates_in_two(board));
        }
        let key = Key::new(board, ATTACKER);
        let known = self.table.bounds(key);
        if let Some(wins) = known.decide(moves) {
            return Ok(wins);
        }
        if moves > 2
            && let Some(length) = self.endings.length::<ATTACKER>(board, self.budget)?
        {
            return Ok(length <= moves);
        }
        for depth in depths(first_depth.max(2), moves, known) {
            let wins = match depth {
                2 => self.mates_in_two(board),
                3 => self.mates_in_three(board)?,
                _ => self.some_attack_wins(board, depth)?,
            };
            if wins {
                self.table.store(key, Bounds::mate(depth));
                return Ok(true);
            }
            if depth > 2 || depth == moves {
                // It is stored at once, so that a line that comes back to this position ends here.
                self.table.store(key, Bounds::no_mate(depth));
            }
        }
        Ok(false)
    }

    /// The length of the attacker's quickest mate, if it is at most `moves`.
    pub fn shortest_win(&mut self, board: &Board, moves: u8) -> Result<Option<u8>, Limit> {
        // Where the defender makes the last move, the play may have ended already.
        let least = if self.rules.defender_moves_last() {
            0
        } else {
            1
        };
        for depth in least..=moves {
            if self.attacker_wins(board, depth)? {
                return Ok(Some(depth));
            }
        }
        Ok(None)
    }

    /// Whether some move wins within `moves`.
    pub fn some_attack_wins(&mut self, board: &Board, moves: u8) -> Result<bool, Limit> {
        let rules = self.rules;
        let team = self.team_for(moves);
        let key = rules.key(board, ATTACKER);
        let mut attacks = MoveQueue::sharing_first(self.attacks(board, moves), team);
        while let Some(attack) = attacks.pop() {
            // Another thread may have decided this position meanwhile.
            if team.is_some_and(Team::has_helpers)
                && let Some(wins) = self.table.bounds(key).decide(moves)
            {
                return Ok(wins);
            }
            if attacks.claim(|| rules.key(&board.play::<ATTACKER>(attack), DEFENDER))
                && self.attack_wins(board, attack, moves)?
            {
                self.killers.remember_attack(moves, attack);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// How soon an attack mates, given that it does within `moves`.
    pub fn length_after(
        &mut self,
        board: &Board,
        attack: PackedMove,
        mut moves: u8,
    ) -> Result<u8, Limit> {
        while moves > 1 && self.attack_wins(board, attack, moves - 1)? {
            moves -= 1;
        }
        Ok(moves)
    }

    /// Every move that forces mate within `moves`.
    pub fn winning_attacks(&mut self, board: &Board, moves: u8) -> Result<Vec<PackedMove>, Limit> {
        self.first_winning_attacks(board, moves, usize::MAX)
    }

    /// The first `limit` moves that force mate within `moves`, in the generator's order. That is
    /// the order in which solutions are printed.
    pub fn first_winning_attacks(
        &mut self,
        board: &Board,
        moves: u8,
        limit: usize,
    ) -> Result<Vec<PackedMove>, Limit> {
        let is_directmate = self.rules == Rules::DIRECTMATE;
        if is_directmate && moves == 1 {
            self.count_node()?;
            let mates = board.mates_in_one();
            if mates.len() <= 1 {
                return Ok(mates.to_vec());
            }
            let in_order = board.legal_moves::<ATTACKER>().into_iter();
            return Ok(in_order
                .filter(|mv| mates.contains(mv))
                .take(limit)
                .collect());
        }
        let mut attacks = MoveList::new();
        if is_directmate && moves == 2 {
            self.list_candidates(board, &mut attacks);
        } else {
            board.list_moves::<ATTACKER>(&mut attacks);
        }
        let mut winners = Vec::new();
        for &attack in &attacks {
            if winners.len() < limit && self.attack_wins(board, attack, moves)? {
                winners.push(attack);
            }
        }
        Ok(winners)
    }

    /// Whether `attack` forces mate within `moves`, itself included.
    pub fn attack_wins(
        &mut self,
        board: &Board,
        attack: PackedMove,
        moves: u8,
    ) -> Result<bool, Limit> {
        if self.rules.attacker_must_end(board) {
            return Ok(false);
        }
        self.defender_loses(&board.play::<ATTACKER>(attack), attack, moves - 1)
    }

    /// Whether the defender, to move after `attack`, is mated within `moves` more.
    pub fn defender_loses(
        &mut self,
        board: &Board,
        attack: PackedMove,
        moves: u8,
    ) -> Result<bool, Limit> {
        self.count_node()?;
        if self.rules != Rules::DIRECTMATE {
            return self.cannot_avoid_aim(board, attack, moves);
        }
        match moves {
            0 => return Ok(board.is_mate()),
            1 => return Ok(self.all_defences_lose(board, attack)),
            _ => {}
        }
        let mut defences = self.defences(board, attack, moves);
        if defences.is_exhausted() {
            return Ok(board.is_in_check::<DEFENDER>());
        }
        if moves >= FAR_FROM_MATE {
            return self.evaluated_defences_lose(board, attack, &mut defences, moves);
        }
        self.listed_defences_lose(board, attack, &mut defences, moves)
    }

    /// Whether all these defences lose. They are tried as they come.
    #[inline(always)]
    pub fn listed_defences_lose(
        &mut self,
        board: &Board,
        attack: PackedMove,
        defences: &mut DefencePicker,
        moves: u8,
    ) -> Result<bool, Limit> {
        for defence in defences {
            if !self.attacker_wins(&board.play::<DEFENDER>(defence), moves)? {
                self.killers.remember_defence(moves, attack, defence);
                return Ok(false);
            }
        }
        Ok(true)
    }
}
