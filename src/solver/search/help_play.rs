//! Helpmates, helpstalemates and helpselfmates. The table remembers the positions that lead nowhere.

use super::depth_first::Search;
use super::table::Bounds;
use crate::error::Limit;
use crate::solver::board::movegen::Steps;
use crate::solver::board::{ATTACKER, Board, DEFENDER, Step};
use crate::task::Genre;

pub struct Helper<'s, 'a> {
    search: &'s mut Search<'a>,
    line: Vec<Step>,
    lines: Vec<Vec<Step>>,
    max_lines: u32,
}

/// Every line that reaches the aim within so many moves of the attacker's.
pub fn lines(
    search: &mut Search,
    board: &Board,
    attacker_starts: bool,
    moves: u8,
    max_lines: u32,
) -> Result<Vec<Vec<Step>>, Limit> {
    let mut helper = Helper {
        search,
        line: Vec::new(),
        lines: Vec::new(),
        max_lines,
    };
    match attacker_starts {
        true => helper.attack(board, moves)?,
        false => helper.help(board, moves)?,
    }
    Ok(helper.lines)
}

impl Helper<'_, '_> {
    fn record(&mut self, ending: &[Step]) -> Result<(), Limit> {
        self.lines.push([&self.line[..], ending].concat());
        let is_within = self.lines.len() <= self.max_lines as usize;
        if is_within {
            Ok(())
        } else {
            Err(Limit::Lines(self.max_lines))
        }
    }

    /// Runs `explore` unless the position is known to lead nowhere, and notes it if it does.
    #[inline(always)]
    fn unless_barren(
        &mut self,
        board: &Board,
        side: usize,
        moves: u8,
        explore: impl FnOnce(&mut Self) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let (key, before) = (self.search.rules.key(board, side), self.lines.len());
        if self.search.table.bounds(key).none_within >= moves {
            return Ok(());
        }
        self.search.poll()?;
        explore(self)?;
        if self.lines.len() == before {
            self.search.table.store(
                key,
                Bounds {
                    none_within: moves,
                    ..Bounds::UNKNOWN
                },
            );
        }
        Ok(())
    }

    fn help(&mut self, board: &Board, moves: u8) -> Result<(), Limit> {
        self.unless_barren(board, DEFENDER, moves, |helper| {
            let (rules, mut steps) = (helper.search.rules, Steps::new());
            board.generate::<DEFENDER>(&mut steps);
            helper.search.nodes += steps.len() as u64;
            for &step in &steps {
                let next = board.play::<DEFENDER>(step);
                if moves > 1 || rules.genre != Genre::Help || rules.can_end::<ATTACKER>(&next) {
                    helper.line.push(step);
                    helper.attack(&next, moves)?;
                    helper.line.pop();
                }
            }
            Ok(())
        })
    }

    fn attack(&mut self, board: &Board, moves: u8) -> Result<(), Limit> {
        self.unless_barren(board, ATTACKER, moves, |helper| {
            let (rules, mut steps) = (helper.search.rules, Steps::new());
            board.generate::<ATTACKER>(&mut steps);
            if moves > 1 {
                let key = |step: &Step| rules.key(&board.play::<ATTACKER>(*step), DEFENDER);
                steps
                    .iter()
                    .for_each(|step| helper.search.table.prefetch(key(step)));
            }
            let may_end = rules.genre == Genre::Help && rules.can_end::<ATTACKER>(board);
            for &step in &steps {
                let next = board.play::<ATTACKER>(step);
                if may_end && rules.has_ended_for::<DEFENDER>(&next) {
                    helper.record(&[step])?;
                } else if rules.is_reversed() && helper.search.ends_at_once(&next, step) {
                    for last in next.steps::<DEFENDER>() {
                        helper.record(&[step, last])?;
                    }
                } else if moves > 1 {
                    helper.line.push(step);
                    helper.help(&next, moves - 1)?;
                    helper.line.pop();
                }
            }
            Ok(())
        })
    }
}
