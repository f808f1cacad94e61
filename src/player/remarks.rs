//! What the coach says in words: the solution, what is found in it, and why a wrong move fails.

use std::cmp::Reverse;

use shakmaty::{Chess, Move, Position};

use crate::error::Error;
use crate::scoring::{Evaluation, Finding};
use crate::solver::Solver;
use crate::task::{Stipulation, notation};
use crate::text;

/// The most findings that are told at once.
const MAX_FINDINGS: usize = 20;

/// A whole line from the set-up position, in SAN.
pub fn solution(start: &Chess, line: &[Move]) -> String {
    format!("solution: {}", notation::san_line(start, line))
}

/// What is found in the main line from the last of the `plies_played` on. Up to the key, that
/// includes what is found in the problem as a whole.
pub fn findings(start: &Chess, evaluation: &Evaluation, plies_played: usize) -> Vec<String> {
    let plies: Vec<(Chess, Move)> = notation::replay(start, &evaluation.main_line).collect();
    let is_current = |finding: &&Finding| finding.ply.unwrap_or(1) >= plies_played;
    let sentence = |finding: &Finding| {
        let subject = match finding.ply.and_then(|ply| plies.get(ply - 1)) {
            Some((before, played)) => notation::san_line(before, &[*played]),
            None => "position".into(),
        };
        format!("{subject} ({:+.2}): {}", finding.points, finding.text)
    };
    let current = evaluation.findings.iter().filter(is_current);
    current.take(MAX_FINDINGS).map(sentence).collect()
}

/// Why the last move of `line`, which is the attacker's, does not keep the stipulated mate.
pub fn refutation(
    start: &Chess,
    line: &[Move],
    stipulation: Stipulation,
    solver: &Solver,
) -> Result<Option<String>, Error> {
    let Some((before, wrong_move)) = notation::replay(start, line).last() else {
        return Ok(None);
    };
    let name = notation::san_line(&before, &[wrong_move]);
    let position = notation::after(&before, wrong_move);
    let length = stipulation.moves();
    let moves_left = length.saturating_sub(line.len().div_ceil(2) as u32);
    if position.is_stalemate() {
        return Ok(Some(format!("{name}? is stalemate")));
    }
    if moves_left == 0 {
        return Ok(Some(format!("{name}? is not mate, and was the last move")));
    }
    let mut oracle = solver.oracle(start.turn(), stipulation);
    let defences = oracle.refutations(&position, moves_left as u8)?;
    // A pupil sees the point soonest in a capture or a check.
    let plainness = |&&defence: &&Move| {
        let gives_check = notation::after(&position, defence).is_check();
        Reverse((defence.capture(), gives_check))
    };
    let Some(&defence) = defences.iter().min_by_key(plainness) else {
        return Ok(None);
    };
    let defence = notation::san_line(&position, &[defence]);
    let mut text = format!("{name}? fails to {defence}!, which leaves no mate in {moves_left}");
    if defences.len() > 1 {
        let others = text::counted(defences.len() - 1, "other defence");
        text += &format!("; it also fails to {others}");
    }
    Ok(Some(text))
}
