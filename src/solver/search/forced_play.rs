//! Depth-first AND/OR search with iterative deepening, for selfmates, reflexmates and stalemates.
//!
//! The aim is the mate or stalemate that the stipulation asks for. The table's `mate_within` and
//! `none_within` then speak of that aim.

use super::depth_first::depths;
use super::state::Search;
use crate::error::Limit;
use crate::solver::board::movegen::MoveList;
use crate::solver::board::{ATTACKER, Board, DEFENDER, PackedMove};
use crate::task::{Aim, Genre};

impl Search<'_> {
    /// Whether the attacker, to move, forces the aim within `moves`, or it has been reached. It is
    /// [`Search::deepen`] for these genres.
    pub fn forces_aim(&mut self, board: &Board, first_depth: u8, moves: u8) -> Result<bool, Limit> {
        let rules = self.rules;
        if rules.defender_moves_last() && rules.has_ended_for::<ATTACKER>(board) {
            return Ok(true);
        } else if moves == 0 || rules.attacker_must_end(board) {
            return Ok(false);
        } else if moves == 1 {
            return Ok(self.forces_aim_in_one(board));
        }
        let key = rules.key(board, ATTACKER);
        let known = self.table.bounds(key);
        if let Some(wins) = known.decide(moves) {
            return Ok(wins);
        }
        let mut found = known;
        for depth in depths(first_depth, moves, known) {
            let forces = match depth {
                1 => self.forces_aim_in_one(board),
                2 => self.forces_aim_in_two(board)?,
                _ => self.some_attack_wins(board, depth)?,
            };
            if forces {
                found.mate_within = depth;
                break;
            }
            found.none_within = depth;
        }
        self.table.store(key, found);
        Ok(found.mate_within <= moves)
    }

    /// Whether the attacker can reach the aim with one move, or force the defender to reach it.
    fn forces_aim_in_one(&mut self, board: &Board) -> bool {
        self.nodes += 1;
        match (self.rules.genre, self.rules.aim) {
            (Genre::Direct, _) => self.rules.can_end::<ATTACKER>(board),
            (Genre::Selfmate, Aim::Mate) => board.has_selfmate_in_one(),
            _ => {
                let mut attacks = MoveList::new();
                board.list_moves::<ATTACKER>(&mut attacks);
                attacks
                    .iter()
                    .any(|&mv| self.ends_at_once(&board.play::<ATTACKER>(mv), mv))
            }
        }
    }

    /// Whether the attacker forces the aim in two moves. Most often all his moves fail, so they are
    /// not ordered.
    fn forces_aim_in_two(&mut self, board: &Board) -> Result<bool, Limit> {
        self.count_node()?;
        let mut attacks = MoveList::new();
        board.list_moves::<ATTACKER>(&mut attacks);
        for &attack in &attacks {
            if self.cannot_avoid_aim(&board.play::<ATTACKER>(attack), attack, 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the aim is reached, or will be by the defender's move, after the last attack.
    #[inline(always)]
    pub fn ends_at_once(&mut self, board: &Board, attack: PackedMove) -> bool {
        let rules = self.rules;
        self.nodes += 1;
        match rules.genre {
            Genre::Direct => return rules.has_ended_for::<DEFENDER>(board),
            Genre::Reflex | Genre::SemiReflex => return rules.can_end::<DEFENDER>(board),
            Genre::Selfmate if rules.aim == Aim::Mate => return board.is_forced_to_mate(),
            _ => {}
        }
        let escapes = |next: Board| !rules.has_ended_for::<ATTACKER>(&next);
        let killer = self.killers.defences(0, attack).killer;
        if board.try_play::<DEFENDER>(killer).is_some_and(escapes) {
            return false;
        }
        let mut defences = MoveList::new();
        board.list_moves::<DEFENDER>(&mut defences);
        // Pawns come last, and their moves are the hardest to disturb.
        let escape = defences
            .iter()
            .rev()
            .find(|&&mv| escapes(board.play::<DEFENDER>(mv)));
        if let Some(&escape) = escape {
            self.killers.remember_last_defence(escape);
            return false;
        }
        !defences.is_empty()
    }

    /// Whether the defender, to move after `attack`, fails within `moves` more.
    pub fn cannot_avoid_aim(
        &mut self,
        board: &Board,
        attack: PackedMove,
        moves: u8,
    ) -> Result<bool, Limit> {
        if moves == 0 {
            return Ok(self.ends_at_once(board, attack));
        } else if self.rules.defender_must_end(board) {
            return Ok(true);
        }
        let mut tried = PackedMove::NONE;
        if moves == 1 {
            // A guess that is right spares the list of defences.
            let likely = self.killers.defences(moves, attack);
            for guess in [likely.counter_move, likely.killer] {
                if guess != tried
                    && let Some(next) = board.try_play::<DEFENDER>(guess)
                    && !self.forces_aim(&next, 1, moves)?
                {
                    self.killers.remember_defence(moves, attack, guess);
                    return Ok(false);
                }
                tried = guess;
            }
        }
        let mut defences = self.defences(board, attack, moves);
        if defences.is_exhausted() {
            return Ok(
                !self.rules.defender_moves_last() && self.rules.has_ended_for::<DEFENDER>(board)
            );
        }
        if moves == 1 {
            self.listed_defences_lose(board, attack, &mut defences, moves)
        } else {
            self.evaluated_defences_lose(board, attack, &mut defences, moves)
        }
    }

    /// The defender's moves that the rules allow. In a reflexmate he must mate if he can.
    pub fn allowed_defences(&self, board: &Board) -> MoveList {
        let mut move_list = board.legal_moves::<DEFENDER>();
        if self.rules.defender_must_end(board) {
            move_list.retain(|mv| {
                self.rules
                    .has_ended_for::<ATTACKER>(&board.play::<DEFENDER>(*mv))
            });
        }
        move_list
    }
}
