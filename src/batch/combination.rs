//! Finds where a game's finishing combination began, by working back from its end.

use shakmaty::{Chess, Color, Position};

use super::judge::{self, Judge};
use super::mine;
use super::outcome::Outcome;
use crate::error::{Error, Limit, MAX_MATE};
use crate::input::{Content, Provenance};
use crate::solver::Proof;
use crate::solver::Solver;
use crate::status::GameOutcome;
use crate::task::Stipulation;
use crate::task::notation;

/// Positions, not seconds, and a table of its own, so that a game gives the same on every machine.
const NODES_FOR_A_GAME: u64 = 40_000_000;
const NODES_FOR_A_MOVE: u64 = 4_000_000;
const HASH: usize = 32;
/// The longest mate that is sought where the loser resigned.
const AFTER_RESIGNATION: u32 = 8;
/// How much longer than the game's own defence another may hold out.
const SLACK: u32 = 2;
/// Up to this length every key is found.
const SETTLED_MOVES: u32 = 4;

/// `None` if it is disproved, or not proved within the nodes for one move.
fn attempt(
    solver: &Solver,
    position: &Chess,
    winner: Color,
    moves: u32,
) -> Result<Option<Proof>, Error> {
    match solver
        .for_nodes(NODES_FOR_A_MOVE)
        .prove(position, winner, moves.min(MAX_MATE - 1))
    {
        Err(Error::Limit(Limit::Nodes)) => Ok(None),
        other => other,
    }
}

/// The quickest mate that can be proved within the nodes.
fn quickest(
    solver: &Solver,
    position: &Chess,
    winner: Color,
    moves: u32,
) -> Result<Option<Proof>, Error> {
    let mut best = attempt(solver, position, winner, moves)?;
    while let Some(moves) = best
        .as_ref()
        .map(|proof| proof.moves)
        .filter(|&moves| moves > 1)
        && let Some(shorter) = attempt(solver, position, winner, moves - 1)?
    {
        best = Some(shorter);
    }
    Ok(best)
}

impl Judge<'_> {
    pub(super) fn combination(&self, from: &Provenance, game: &Content) -> Option<Outcome> {
        let winner = mine::winner(game)
            .filter(|&side| self.job.selection.admits_player(&from.fields, side))?;
        self.work_back(from, game, winner).unwrap_or_else(|error| {
            let mut outcome = self.occasion(from, game, game.first.moves.len());
            outcome.fail(error);
            Some(outcome)
        })
    }

    fn work_back(
        &self,
        from: &Provenance,
        game: &Content,
        winner: Color,
    ) -> Result<Option<Outcome>, Error> {
        let (start, moves) = (&game.first.position, &game.first.moves);
        let solver = self
            .solver
            .within(self.job.limits)
            .alone(HASH)?
            .tables(false)
            .threads(1)
            .for_nodes(NODES_FOR_A_GAME);
        let end = notation::end_of(start, moves);
        let (mut length, ending) = match end.is_checkmate() {
            true => (0, Vec::new()),
            false => match quickest(&solver, &end, winner, AFTER_RESIGNATION)? {
                Some(proof) => (proof.moves, proof.line),
                None => return Ok(None),
            },
        };
        let mut first = moves.len();
        let plays: Vec<(usize, (Chess, _))> = notation::replay(start, moves).enumerate().collect();
        for (ply, (position, played)) in plays
            .iter()
            .rev()
            .filter(|(_, (at, _))| at.turn() == winner)
        {
            let after = notation::after(position, *played);
            let proof = match after.is_checkmate() {
                true => Some(0),
                false => attempt(&solver, &after, winner, length + SLACK)?.map(|proof| proof.moves),
            };
            let Some(rest) = proof else { break };
            (first, length) = (*ply, rest + 1);
        }
        let line = [&moves[first..], &ending].concat();
        let position = notation::end_of(start, &moves[..first]);
        if position.turn() != winner
            || (line.len() == 1 && self.job.limits.max_mate > 1)
            || line.len() > 2 * MAX_MATE as usize
        {
            return Ok(None);
        }
        let mut outcome = self.occasion(from, game, first);
        let timed = self.solver.within(self.job.limits);
        self.describe(&timed.along(&position, line.clone())?, &[], &mut outcome)?;
        if length > 1
            && let Some(proof) = quickest(&solver, &position, winner, length - 1)?
        {
            length = proof.moves;
        }
        match (length <= SETTLED_MOVES)
            .then(|| timed.solve_shortest(&position, length))
            .transpose()?
            .flatten()
        {
            Some(solution) => judge::record_keys(&solution, &mut outcome),
            None => {
                let stipulation = Stipulation::mate(length)?;
                outcome
                    .task
                    .iter_mut()
                    .for_each(|task| task.stipulation = Some(stipulation));
                (outcome.shortest, outcome.proof) = (None, Some(line));
            }
        }
        let in_time = outcome
            .stipulation()
            .is_some_and(|mate| moves.len() - first <= mate.plies() as usize);
        let fate = match (end.is_checkmate(), in_time) {
            (true, true) => GameOutcome::Mated,
            (true, false) => GameOutcome::Slower,
            _ if first == moves.len() => GameOutcome::Unplayed,
            _ => GameOutcome::Resigned,
        };
        if let Some(game) = &mut outcome.game {
            (game.played, game.fate, game.is_whole) =
                (fate == GameOutcome::Mated, Some(fate), true);
        }
        Ok(Some(outcome))
    }
}
