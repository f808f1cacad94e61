//! Selfmates, reflexmates and direct stalemates.

use super::depth_first::Search;
use super::table::Bounds;
use crate::error::Limit;
use crate::solver::board::movegen::Steps;
use crate::solver::board::{ATTACKER, Board, DEFENDER, Step};
use crate::task::Genre;

impl Search<'_> {
    /// Whether the attacker, to move, forces the aim within `moves`, or it has been reached.
    pub fn forces_aim(&mut self, board: &Board, moves: u8) -> Result<bool, Limit> {
        let rules = self.rules;
        if rules.is_reversed() && rules.has_ended_for::<ATTACKER>(board) {
            return Ok(true);
        } else if moves == 0 || rules.binds_attacker(board) {
            return Ok(false);
        }
        let key = rules.key(board, ATTACKER);
        let known = if self.caches_short_mates || moves > 1 {
            self.table.bounds(key)
        } else {
            Bounds::UNKNOWN
        };
        if known.mate_within <= moves || known.none_within >= moves {
            return Ok(known.mate_within <= moves);
        }
        let mut found = Bounds {
            none_within: moves,
            ..Bounds::UNKNOWN
        };
        for depth in known.none_within + 1..=moves {
            if self.some_move_forces(board, depth)? {
                found = Bounds {
                    none_within: depth - 1,
                    mate_within: depth,
                };
                break;
            }
        }
        if self.caches_short_mates || moves > 1 {
            self.table.store(key, found);
        }
        Ok(found.mate_within <= moves)
    }

    fn some_move_forces(&mut self, board: &Board, moves: u8) -> Result<bool, Limit> {
        self.poll()?;
        let mut steps = Steps::new();
        if moves > 1 {
            steps.extend(self.hints.attacks(board, moves, moves == self.reversed_at));
        } else {
            board.generate::<ATTACKER>(&mut steps);
        }
        for &step in &steps {
            let next = board.play::<ATTACKER>(step);
            let forces = match moves {
                1 => self.ends_at_once(&next, step),
                _ => self.cannot_avoid_aim(&next, step, moves - 1)?,
            };
            if forces {
                self.hints.remember_attack(moves, step);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the aim is reached, or will be by the defender's move, after the last attack.
    #[inline(always)]
    pub fn ends_at_once(&mut self, board: &Board, attack: Step) -> bool {
        let rules = self.rules;
        self.nodes += 1;
        match rules.genre {
            Genre::Direct => return rules.has_ended_for::<DEFENDER>(board),
            Genre::Reflex | Genre::SemiReflex => return rules.can_end::<DEFENDER>(board),
            _ => {}
        }
        let escapes = |next: Board| !rules.has_ended_for::<ATTACKER>(&next);
        let [_, recent] = self.hints.guesses(0, attack);
        if board.try_play::<DEFENDER>(recent).is_some_and(escapes) {
            return false;
        }
        let mut defences = Steps::new();
        board.generate::<DEFENDER>(&mut defences);
        // Pawns come last, and their moves are the hardest to disturb.
        let escape = defences
            .iter()
            .rev()
            .find(|&&step| escapes(board.play::<DEFENDER>(step)));
        escape.inspect(|&&step| self.hints.remember_last_defence(step));
        escape.is_none() && !defences.is_empty()
    }

    /// Whether the defender, to move after `attack`, fails within `moves` more.
    pub fn cannot_avoid_aim(
        &mut self,
        board: &Board,
        attack: Step,
        moves: u8,
    ) -> Result<bool, Limit> {
        if moves == 0 {
            return Ok(self.ends_at_once(board, attack));
        } else if self.rules.binds_defender(board) {
            return Ok(true);
        }
        let [guess, recent] = self.hints.guesses(moves, attack);
        for defence in [guess, recent]
            .into_iter()
            .skip(usize::from(guess == recent))
        {
            if let Some(next) = board.try_play::<DEFENDER>(defence)
                && !self.forces_aim(&next, moves)?
            {
                self.hints.remember_defence(moves, attack, defence);
                return Ok(false);
            }
        }
        let mut defences = self.defences(board, attack, moves);
        if defences.is_spent() {
            return Ok(!self.rules.is_reversed() && self.rules.has_ended_for::<DEFENDER>(board));
        }
        for defence in &mut defences {
            if !self.forces_aim(&board.play::<DEFENDER>(defence), moves)? {
                self.hints.remember_defence(moves, attack, defence);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The defender's moves that the rules allow.
    pub fn allowed_defences(&self, board: &Board) -> Steps {
        let mut steps = board.steps::<DEFENDER>();
        if self.rules.binds_defender(board) {
            steps.retain(|step| {
                self.rules
                    .has_ended_for::<ATTACKER>(&board.play::<DEFENDER>(*step))
            });
        }
        steps
    }
}
