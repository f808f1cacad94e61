//! Finds where a game's finishing combination began, by working back from its end.
//!
//! The combination starts at the winner's earliest move from which each of his moves can be proved
//! to force mate.

use shakmaty::{Chess, Color, Position};

use super::played_game::PlayedGame;
use crate::batch::judge::answering::Judge;
use crate::batch::judge::question::Depth;
use crate::batch::options::filters::Filters;
use crate::batch::results::answer::Answer;
use crate::error::{Error, Limit, MAX_MATE};
use crate::solver::{Proof, Solver};
use crate::status::GameOutcome;
use crate::task::{Stipulation, notation};

/// The search is limited by nodes and has a hash table of its own, so that a game gives the same
/// result on every machine.
const NODES_PER_GAME: u64 = 40_000_000;
const NODES_PER_MOVE: u64 = 4_000_000;
const HASH_MIB: usize = 32;
/// The longest mate that is sought where the loser resigned.
const MAX_MATE_AFTER_RESIGNATION: u32 = 8;
/// How much longer than the game's own defence another may hold out.
const SLACK: u32 = 2;
/// Up to this length every key is found.
const MAX_FULLY_SOLVED: u32 = 4;

/// The finishing combination of a game, if it has one and the filters want its winner.
pub fn find(judge: &Judge, game: &PlayedGame, filters: &Filters) -> Option<Answer> {
    let winner = game.winner()?;
    if !filters.admits_player(game.fields(), winner) {
        return None;
    }
    score_combination(judge, game, winner).unwrap_or_else(|error| {
        let mut answer = game.answer_at(game.moves.len());
        answer.fail(error);
        Some(answer)
    })
}

/// Finds the winner's combination, and scores it along the game's line. After a resignation, a
/// proof completes that line.
fn score_combination(
    judge: &Judge,
    game: &PlayedGame,
    winner: Color,
) -> Result<Option<Answer>, Error> {
    let solver = judge.solver.within(judge.limits).with_own_table(HASH_MIB)?;
    let prover = Prover {
        solver: solver.tables(false).threads(1).for_nodes(NODES_PER_GAME),
        winner,
    };
    let end = game.position_at(game.moves.len());
    let mut moves_after_end = 0;
    let mut unplayed_line = Vec::new();
    if !end.is_checkmate() {
        let Some(proof) = prover.quickest_mate(&end, MAX_MATE_AFTER_RESIGNATION)? else {
            return Ok(None);
        };
        moves_after_end = proof.moves;
        unplayed_line = proof.line;
    }
    let Start { ply, mut length } = prover.work_back(game, moves_after_end)?;
    let line = [&game.moves[ply..], &unplayed_line].concat();
    let position = game.position_at(ply);
    let is_too_short = line.len() == 1 && judge.limits.max_mate > 1;
    let is_too_long = line.len() > 2 * MAX_MATE as usize;
    if position.turn() != winner || is_too_short || is_too_long {
        return Ok(None);
    }

    let mut answer = game.answer_at(ply);
    let timed_solver = judge.solver.within(judge.limits);
    let along_game = timed_solver.along(&position, line.clone())?;
    judge.describe(&along_game, &[], Depth::Score, &mut answer)?;
    if length > 1
        && let Some(proof) = prover.quickest_mate(&position, length - 1)?
    {
        length = proof.moves;
    }
    if length <= MAX_FULLY_SOLVED
        && let Some(solution) = timed_solver.solve_shortest(&position, length)?
    {
        answer.set_solution(&solution);
    } else {
        answer.set_stipulation(Stipulation::mate(length)?);
        answer.solution.shortest = None;
        answer.solution.proof = Some(line);
    }

    let plies_played = game.moves.len() - ply;
    let is_in_time = |mate: Stipulation| plies_played <= mate.plies() as usize;
    let outcome = if end.is_checkmate() && answer.stipulation().is_some_and(is_in_time) {
        GameOutcome::Mated
    } else if end.is_checkmate() {
        GameOutcome::Slower
    } else if plies_played == 0 {
        GameOutcome::Unplayed
    } else {
        GameOutcome::Resigned
    };
    if let Some(context) = &mut answer.origin.game {
        context.set_outcome(outcome);
        context.is_whole = true;
    }
    Ok(Some(answer))
}

/// Where a combination starts.
struct Start {
    /// The plies of the game before it.
    ply: usize,
    /// The length of the mate that was proved from there.
    length: u32,
}

/// Proves mates by the winner of one game.
struct Prover {
    solver: Solver,
    winner: Color,
}

impl Prover {
    /// Goes back through the winner's moves until one cannot be proved to force mate. At the end of
    /// the game, mate is `moves_after_end` away.
    fn work_back(&self, game: &PlayedGame, moves_after_end: u32) -> Result<Start, Error> {
        let mut start = Start {
            ply: game.moves.len(),
            length: moves_after_end,
        };
        let plies: Vec<_> = notation::replay(game.start, game.moves).collect();
        for (ply, (position, played)) in plies.iter().enumerate().rev() {
            if position.turn() != self.winner {
                continue;
            }
            let after = notation::after(position, *played);
            let moves_left = if after.is_checkmate() {
                0
            } else if let Some(proof) = self.try_prove(&after, start.length + SLACK)? {
                proof.moves
            } else {
                break;
            };
            start.ply = ply;
            start.length = moves_left + 1;
        }
        Ok(start)
    }

    /// The quickest mate, of at most so many moves, that can be proved within the nodes.
    fn quickest_mate(&self, position: &Chess, moves: u32) -> Result<Option<Proof>, Error> {
        let Some(mut best) = self.try_prove(position, moves)? else {
            return Ok(None);
        };
        while best.moves > 1
            && let Some(shorter) = self.try_prove(position, best.moves - 1)?
        {
            best = shorter;
        }
        Ok(Some(best))
    }

    /// A mate of at most so many moves. It is `None` if that is disproved, or not proved within the
    /// nodes for one move.
    fn try_prove(&self, position: &Chess, moves: u32) -> Result<Option<Proof>, Error> {
        let solver = self.solver.for_nodes(NODES_PER_MOVE);
        match solver.prove(position, self.winner, moves.min(MAX_MATE - 1)) {
            Err(Error::Limit(Limit::Nodes)) => Ok(None),
            result => result,
        }
    }
}
