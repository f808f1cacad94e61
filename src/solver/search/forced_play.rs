//! Depth-first AND/OR search with iterative deepening, for selfmates, reflexmates and stalemates.
//!
//! The aim is the mate or stalemate that the stipulation asks for. The table's `mate_within` and
//! `none_within` then speak of that aim.

use super::state::Search;
use super::table::Bounds;
use crate::error::Limit;
use crate::solver::board::movegen::MoveList;
use crate::solver::board::{ATTACKER, Board, DEFENDER, PackedMove};
use crate::task::Genre;

impl Search<'_> {
    /// Whether the attacker, to move, forces the aim within `moves`, or it has been reached.
    pub fn forces_aim(&mut self, board: &Board, moves: u8) -> Result<bool, Limit> {
        let rules = self.rules;
        if rules.defender_moves_last() && rules.has_ended_for::<ATTACKER>(board) {
            return Ok(true);
        } else if moves == 0 || rules.attacker_must_end(board) {
            return Ok(false);
        }
        let key = rules.key(board, ATTACKER);
        let uses_table = self.caches_short_mates || moves > 1;
        let known = if uses_table {
            self.table.bounds(key)
        } else {
            Bounds::UNKNOWN
        };
        if let Some(wins) = known.decide(moves) {
            return Ok(wins);
        }
        let mut found = Bounds::no_mate(moves);
        for depth in known.none_within + 1..=moves {
            if self.some_move_forces(board, depth)? {
                found.none_within = depth - 1;
                found.mate_within = depth;
                break;
            }
        }
        if uses_table {
            self.table.store(key, found);
        }
        Ok(found.mate_within <= moves)
    }

    /// Whether some move of the attacker's forces the aim within `moves`.
    fn some_move_forces(&mut self, board: &Board, moves: u8) -> Result<bool, Limit> {
        self.count_node()?;
        let mut move_list = MoveList::new();
        if moves > 1 {
            move_list.extend(self.attacks(board, moves));
        } else {
            board.list_moves::<ATTACKER>(&mut move_list);
        }
        for &mv in &move_list {
            let next = board.play::<ATTACKER>(mv);
            let forces = match moves {
                1 => self.ends_at_once(&next, mv),
                _ => self.cannot_avoid_aim(&next, mv, moves - 1)?,
            };
            if forces {
                self.killers.remember_attack(moves, mv);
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
        let likely = self.killers.defences(moves, attack);
        let guesses = [likely.counter_move, likely.killer];
        let guess_count = if likely.counter_move == likely.killer {
            1
        } else {
            2
        };
        for &defence in &guesses[..guess_count] {
            if let Some(next) = board.try_play::<DEFENDER>(defence)
                && !self.forces_aim(&next, moves)?
            {
                self.killers.remember_defence(moves, attack, defence);
                return Ok(false);
            }
        }
        let mut defences = self.defences(board, attack, moves);
        if defences.is_exhausted() {
            return Ok(
                !self.rules.defender_moves_last() && self.rules.has_ended_for::<DEFENDER>(board)
            );
        }
        for defence in &mut defences {
            if !self.forces_aim(&board.play::<DEFENDER>(defence), moves)? {
                self.killers.remember_defence(moves, attack, defence);
                return Ok(false);
            }
        }
        Ok(true)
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
