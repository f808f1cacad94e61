//! Finds the faults of a part of help play, or of a series-mover.

use super::faults::{Faults, PackedLine, Stop, play_if_legal};
use crate::compose::fault::FaultKind;
use crate::solver::{DEFENDER, PackedMove, Search, SolverBoard};
use crate::task::Stipulation;

/// The forced last move of a helpselfmate may be any of so many, in what is still one solution.
const MAX_LAST_MOVES: usize = 32;
/// The moves of so many further solutions are kept for edits to aim at.
const COOKS_AIMED_AT: usize = 8;

/// The inspection of one position.
pub struct HelpPlay<'a, 's> {
    pub search: &'a mut Search<'s>,
    pub faults: &'a mut Faults,
    pub stipulation: Stipulation,
}

impl HelpPlay<'_, '_> {
    /// Plays the lines, and then solves the position. It returns the lines of the intended solutions
    /// that it has: those that are given, and then any others of full length.
    pub fn inspect(
        &mut self,
        board: &SolverBoard,
        lines: &[PackedLine],
        solutions: usize,
    ) -> Result<Vec<Vec<PackedMove>>, Stop> {
        let mut missing = Vec::new();
        for line in lines {
            if self.plays_well(board, line)? {
                missing.push(&line.moves);
            }
        }
        let genre = self.stipulation.genre();
        let mut limit = solutions + self.faults.affordable_cooks();
        if genre.ends_with_forced_move() {
            limit *= MAX_LAST_MOVES;
        }
        let found = self
            .search
            .first_help_lines(board, self.stipulation, limit as u32)?;
        let is_complete = found.len() <= limit;

        let mut free = solutions.saturating_sub(lines.len());
        let mut intended = Vec::new();
        let mut cooks = Vec::new();
        for alike in found.chunk_by(|a, b| genre.free_moves(a) == genre.free_moves(b)) {
            let is_full_length =
                self.stipulation.moves_in(alike[0].len()) == self.stipulation.moves();
            let is_shown =
                |given: &&Vec<PackedMove>| alike.iter().any(|line| line.starts_with(given));
            match missing.iter().position(is_shown) {
                Some(index) if is_full_length => drop(missing.swap_remove(index)),
                None if is_full_length && free > 0 => free -= 1,
                _ => {
                    cooks.push(&alike[0]);
                    continue;
                }
            }
            intended.extend_from_slice(alike);
        }
        if !cooks.is_empty() || !is_complete {
            let moves = cooks.iter().take(COOKS_AIMED_AT).copied().flatten();
            let moves = moves.copied().collect();
            self.faults.line = cooks.first().copied().cloned().unwrap_or_default();
            self.faults
                .add_counted(FaultKind::Cook, cooks.len(), board, moves)?;
        }
        if is_complete {
            for line in missing.into_iter().cloned().chain(vec![Vec::new(); free]) {
                self.faults.line = line;
                self.faults
                    .add(FaultKind::MissingSolution, board, Vec::new())?;
            }
        }
        self.faults.line.clear();
        Ok(intended)
    }

    /// Whether a line can be played and, if it is whole, ends as it should. If not, that is a fault.
    fn plays_well(&mut self, start: &SolverBoard, line: &PackedLine) -> Result<bool, Stop> {
        let earlier = self.faults.list.len();
        let mut board = *start;
        for &mv in &line.moves {
            let is_in_series = self.stipulation.is_series()
                && self.stipulation.moves_left_after(self.faults.line.len()) > 0;
            if is_in_series && !self.faults.line.is_empty() {
                board = board.pass();
            }
            let Some(next) = play_if_legal(&board, mv) else {
                self.faults.add(FaultKind::Unplayable, &board, Vec::new())?;
                break;
            };
            board = next;
            self.faults.line.push(mv);
        }
        if self.faults.line.len() == self.stipulation.plies() as usize {
            self.faults
                .expect_end::<DEFENDER>(&board, self.stipulation.aim())?;
        }
        self.faults.line.clear();
        Ok(self.faults.list.len() == earlier)
    }
}
