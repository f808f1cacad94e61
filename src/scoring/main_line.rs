//! The one line that a report follows.

use shakmaty::{Chess, Move, Position};

use super::profile::Profile;
use super::variations::ScoredPlay;
use crate::error::Error;
use crate::solver::Explorer;
use crate::task::notation;

impl Profile {
    /// Follows `start`, which must be part of the solution, and completes it with best play: the
    /// attacker hurries and the defender holds out. The profile's `[main-line]` table breaks ties.
    pub fn main_line(&self, solution: &Explorer, start: &[Move]) -> Result<Vec<Move>, Error> {
        let stray = |ply: usize| {
            let given = notation::san_line(solution.position(), &start[..=ply]);
            Error::Line(match solution.stipulation() {
                mate if mate.is_directmate() => {
                    format!("{given} does not mate in {}", mate.moves())
                }
                other => format!("{given} does not solve the {other}"),
            })
        };
        let plays = notation::replay(solution.position(), start);
        if let Some(ply) = plays
            .into_iter()
            .position(|(at, played)| !at.is_legal(played))
        {
            return Err(Error::Line(format!(
                "ply {} of the line is not legal",
                ply + 1
            )));
        } else if let Some(lines) = solution.only_lines() {
            let fitting = lines.iter().rev().filter(|line| line.starts_with(start));
            return fitting
                .max_by_key(|line| line.len())
                .cloned()
                .ok_or_else(|| stray(start.len() - 1));
        }
        let (mut guide, mut left) = (solution.guide(), solution.moves() as u8);
        let (mut position, mut line) = (solution.position().clone(), Vec::new());
        loop {
            let attacks = position.turn() == solution.attacker();
            let mut options = match line.is_empty() {
                true => solution.keys().to_vec(),
                false if attacks => position.legal_moves().to_vec(),
                false => guide.defences(&position),
            };
            let played = match start.get(line.len()) {
                _ if options.is_empty() => return Ok(line),
                Some(&given) if attacks && guide.wins(&position, given, left)? => given,
                Some(given) if !attacks && options.contains(given) => *given,
                Some(_) => return Err(stray(line.len())),
                None => {
                    self.sort_by_appeal(&position, &mut options);
                    let heeds_threat = self.scored_play == ScoredPlay::Variations;
                    let best = match attacks {
                        true => guide.quickest_attack(&position, &options, left)?,
                        false => guide.longest_defence(&position, &options, left, heeds_threat)?,
                    };
                    best.expect("a proved solution goes on")
                }
            };
            left -= u8::from(attacks);
            position.play_unchecked(*line.push_mut(played));
        }
    }

    /// The most appealing first, and equal ones in the order of their UCI text.
    pub(crate) fn sort_by_appeal(&self, position: &Chess, moves: &mut Vec<Move>) {
        let rate = |&played: &Move| {
            let checks = notation::after(position, played).is_check();
            let captured = played
                .capture()
                .map_or(0.0, |role| *self.piece_values.get(role));
            let appeal = f64::from(checks) * self.check_appeal + captured * self.capture_appeal;
            (appeal, notation::uci(position, played), played)
        };
        let mut rated: Vec<(f64, String, Move)> = moves.iter().map(rate).collect();
        rated.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
        *moves = rated.into_iter().map(|(_, _, played)| played).collect();
    }
}
