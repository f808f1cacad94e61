//! The two sources whose answers are proofs: the endgame tables and the solver.

use shakmaty::{Chess, Move, Position};

use super::assessment::{Assessment, Score};
use super::request::{Engine, Request};
use crate::error::Error;
use crate::retro::solve::Value;
use crate::solver::Solver;
use crate::task::{Stipulation, notation};

/// The plies that are given of a line from the tables. A drawn one has no end of its own.
const MAX_TABLE_PLIES: usize = 16;
/// The longest mate that the solver is asked for. It takes about a millisecond.
const SHORT_MATE: u8 = 3;

/// The endgame tables.
pub struct Tables;

impl Engine for Tables {
    fn search(&mut self, request: &Request) -> Result<Option<Assessment>, Error> {
        let solver = request.solver;
        if solver.probe(request.position)?.is_none() {
            return Ok(None);
        }
        let Some((first, value)) = best_in_tables(solver, request.position, request.moves)? else {
            return Ok(None);
        };
        let mut line = vec![first];
        let mut position = notation::after(request.position, first);
        while line.len() < MAX_TABLE_PLIES
            && !position.is_game_over()
            && let Some((played, _)) = best_in_tables(solver, &position, &position.legal_moves())?
        {
            line.push(played);
            position.play_unchecked(played);
        }
        Ok(Some(Assessment {
            score: score_of(value),
            line,
            is_proved: true,
        }))
    }
}

/// The move that wins soonest or holds out longest, with its value. Of equals it is the one that
/// takes most, so that a drawn line makes its point. It is `None` if a table is lacking.
fn best_in_tables(
    solver: &Solver,
    position: &Chess,
    moves: &[Move],
) -> Result<Option<(Move, Value)>, Error> {
    let mut values = Vec::new();
    for &played in moves {
        let Some(after) = solver.probe(&notation::after(position, played))? else {
            return Ok(None);
        };
        values.push((played, after.before()));
    }
    let merit =
        |(played, value): &(Move, Value)| (value.merit(), played.capture(), played.promotion());
    Ok(values.into_iter().max_by_key(merit))
}

/// A table's value as a score.
pub fn score_of(value: Value) -> Score {
    let Some(plies) = value.plies() else {
        return Score::Centipawns(0);
    };
    let moves = i32::from(plies.div_ceil(2));
    Score::Mate(if value.is_win() { moves } else { -moves })
}

/// The solver, which knows only whether the side to move has a short mate.
pub struct ShortMates;

impl Engine for ShortMates {
    fn search(&mut self, request: &Request) -> Result<Option<Assessment>, Error> {
        let attacker = request.position.turn();
        let stipulation = Stipulation::mate(SHORT_MATE.into())?;
        let mut oracle = request.solver.oracle(attacker, stipulation);
        let mut position = request.position.clone();
        let mut options = request.moves.to_vec();
        let mut moves_left = SHORT_MATE;
        let mut line = Vec::new();
        while !options.is_empty() {
            let best = if position.turn() == attacker {
                moves_left -= 1;
                oracle.quickest_attack(&position, &options, moves_left + 1)?
            } else {
                oracle.longest_defence(&position, &options, moves_left, false)?
            };
            let Some(best) = best else {
                return Ok(None);
            };
            line.push(best);
            position.play_unchecked(best);
            options = position.legal_moves().to_vec();
        }
        Ok(Some(Assessment {
            score: Score::Mate(line.len().div_ceil(2) as i32),
            line,
            is_proved: true,
        }))
    }
}
