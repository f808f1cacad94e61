//! Depth-first search for a mate in three, the last level at which a long search uses the table.
//!
//! Nearly all such positions have no mate, so the attacks are not ordered. The table is asked about
//! the position after each attack, and not after each defence. All its slots can then be fetched
//! ahead, and a hit spares the list of defences.

use arrayvec::ArrayVec;

use super::state::Search;
use super::table::{Bounds, Key};
use crate::error::Limit;
use crate::solver::board::movegen::{MAX_MOVES, MoveList};
use crate::solver::board::{ATTACKER, Board, DEFENDER, PackedMove};

impl Search<'_> {
    /// Whether the attacker mates within three moves.
    #[inline(never)]
    pub fn mates_in_three(&mut self, board: &Board) -> Result<bool, Limit> {
        let mut attacks = MoveList::new();
        board.list_moves::<ATTACKER>(&mut attacks);
        let killer = self.killers.attack(3);
        if let Some(index) = attacks.iter().position(|&attack| attack == killer) {
            attacks.swap(0, index);
        }
        let mut keys = ArrayVec::<Key, MAX_MOVES>::new();
        for &attack in &attacks {
            let key = Key::new(&board.play::<ATTACKER>(attack), DEFENDER);
            self.table.prefetch(key);
            keys.push(key);
        }
        for (&attack, &key) in attacks.iter().zip(&keys) {
            self.count_node()?;
            let wins = self.table.bounds(key).decide(2).unwrap_or_else(|| {
                let wins = self.is_mated_in_two(&board.play::<ATTACKER>(attack), attack);
                let bounds = if wins {
                    Bounds::mate(2)
                } else {
                    Bounds::no_mate(2)
                };
                self.table.store(key, bounds);
                wins
            });
            if wins {
                self.killers.remember_attack(3, attack);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the defender, to move after `attack`, is mated within two more moves.
    #[inline]
    fn is_mated_in_two(&mut self, board: &Board, attack: PackedMove) -> bool {
        let mut defences = self.defences(board, attack, 2);
        if defences.is_exhausted() {
            return board.is_in_check::<DEFENDER>();
        }
        for defence in &mut defences {
            if !self.mates_in_two(&board.play::<DEFENDER>(defence)) {
                self.killers.remember_defence(2, attack, defence);
                return false;
            }
        }
        true
    }
}
