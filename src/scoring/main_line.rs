//! Chooses the main line: the one line of a solution that a report follows.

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
        if let Some(index) = first_illegal_ply(solution, start) {
            let number = index + 1;
            return Err(Error::Line(format!(
                "ply {number} of the line is not legal"
            )));
        }
        let Some(lines) = solution.only_lines() else {
            return self.complete_with_best_play(solution, start);
        };
        // Reversed, so that the first of the longest lines is chosen.
        let matching = lines.iter().rev().filter(|line| line.starts_with(start));
        let longest = matching.max_by_key(|line| line.len());
        longest
            .cloned()
            .ok_or_else(|| not_a_solution(solution, start))
    }

    /// Checks each move of `start` against the solver, and then asks it for the best moves.
    fn complete_with_best_play(
        &self,
        solution: &Explorer,
        start: &[Move],
    ) -> Result<Vec<Move>, Error> {
        let mut oracle = solution.oracle();
        let mut moves_left = solution.moves() as u8;
        let mut position = solution.position().clone();
        let mut line = Vec::new();
        loop {
            let is_attack = position.turn() == solution.attacker();
            let mut options = if line.is_empty() {
                solution.keys().to_vec()
            } else if is_attack {
                position.legal_moves().to_vec()
            } else {
                oracle.defences(&position)
            };
            if options.is_empty() {
                return Ok(line);
            }
            let played = if let Some(&given) = start.get(line.len()) {
                let is_in_solution = if is_attack {
                    oracle.wins(&position, given, moves_left)?
                } else {
                    options.contains(&given)
                };
                if !is_in_solution {
                    return Err(not_a_solution(solution, &start[..=line.len()]));
                }
                given
            } else {
                self.sort_by_appeal(&position, &mut options);
                let best = if is_attack {
                    oracle.quickest_attack(&position, &options, moves_left)?
                } else {
                    let must_meet_threat = self.scored_play == ScoredPlay::Variations;
                    oracle.longest_defence(&position, &options, moves_left, must_meet_threat)?
                };
                best.expect("a proved solution goes on")
            };
            if is_attack {
                moves_left -= 1;
            }
            line.push(played);
            position.play_unchecked(played);
        }
    }

    /// Sorts moves by what the profile's `[main-line]` table pays for checks and captures, the
    /// highest first. Equal ones are in the order of their UCI text.
    pub(crate) fn sort_by_appeal(&self, position: &Chess, moves: &mut Vec<Move>) {
        let rate = |&played: &Move| {
            let checks = notation::after(position, played).is_check();
            let captured = played
                .capture()
                .map_or(0.0, |role| *self.piece_values.get(role));
            let appeal = f64::from(checks) * self.check_appeal + captured * self.capture_appeal;
            RatedMove {
                played,
                appeal,
                uci: notation::uci(position, played),
            }
        };
        let mut rated: Vec<RatedMove> = moves.iter().map(rate).collect();
        rated.sort_by(|a, b| {
            b.appeal
                .total_cmp(&a.appeal)
                .then_with(|| a.uci.cmp(&b.uci))
        });
        *moves = rated.into_iter().map(|rated| rated.played).collect();
    }
}

/// The index of the first move of a line that cannot be played.
fn first_illegal_ply(solution: &Explorer, line: &[Move]) -> Option<usize> {
    let is_series = solution.stipulation().is_series();
    let mut turn = solution.attacker();
    notation::replay(solution.position(), line).position(|(position, played)| {
        let is_in_turn = is_series || position.turn() == turn;
        turn = !turn;
        !is_in_turn || !position.is_legal(played)
    })
}

struct RatedMove {
    played: Move,
    appeal: f64,
    uci: String,
}

/// The error for legal moves that are not part of the solution.
fn not_a_solution(solution: &Explorer, moves: &[Move]) -> Error {
    let stipulation = solution.stipulation();
    let given = notation::numbered_line(solution.position(), Some(stipulation), moves);
    Error::Line(if stipulation.is_directmate() {
        format!("{given} does not mate in {}", stipulation.moves())
    } else {
        format!("{given} does not solve the {stipulation}")
    })
}
