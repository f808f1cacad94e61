//! Whether a proved mate comes before the fifty-move rule or a repetition can stop it.

use shakmaty::{Chess, Color, Move, Position};

use super::game::Game;
use crate::error::Error;
use crate::solver::Oracle;
use crate::solver::Solver;
use crate::task::Stipulation;
use crate::task::notation;
use crate::task::position::hash;

/// The plies without a capture or a pawn move after which the fifty-move rule draws the game.
pub const FIFTY_MOVE_PLIES: u32 = 100;

/// A depth-first search for a mate that keeps to the rules for draws, among the moves that win
/// without them.
struct DrawAwareSearch<'a> {
    solver: &'a Solver,
    oracle: Oracle<'a>,
    attacker: Color,
    /// The positions so far, the present one last.
    history: Vec<u64>,
}

/// A mating line that starts like `line`, is no longer, and holds under the rules for draws.
/// `None` if there is none, or a limit was reached.
pub fn mate_before_draw(game: &Game, line: &[Move], solver: &Solver) -> Option<Vec<Move>> {
    let position = &game.current;
    let moves = line.len().div_ceil(2) as u32;
    let attacker = position.turn() ^ line.len().is_multiple_of(2);
    let history = game
        .earlier()
        .chain([position.clone()])
        .map(|position| hash(&position))
        .collect();
    let oracle = solver.oracle(attacker, Stipulation::mate(moves).ok()?);
    let mut search = DrawAwareSearch {
        solver,
        oracle,
        attacker,
        history,
    };
    match search.is_safe(position, moves) {
        true => Some(line.to_vec()),
        false if attacker == position.turn() => search.mate_after(position, line[0], moves).ok()?,
        false => search.find_mate(position, moves).ok()?,
    }
}

impl DrawAwareSearch<'_> {
    /// Whether no draw can come before a mate in so many moves. The quickest mate repeats no
    /// position, so only those that have stood twice are a danger.
    fn is_safe(&self, position: &Chess, moves: u32) -> bool {
        let start = self
            .history
            .len()
            .saturating_sub(position.halfmoves() as usize + 1);
        let recent = &self.history[start..];
        let plies = 2 * moves - u32::from(position.turn() == self.attacker);
        position.halfmoves().saturating_add(plies) <= FIFTY_MOVE_PLIES
            && recent
                .iter()
                .enumerate()
                .all(|(index, earlier)| !recent[..index].contains(earlier))
    }

    /// A mating line that starts with this move and allows no draw.
    fn mate_after(
        &mut self,
        position: &Chess,
        played: Move,
        moves: u32,
    ) -> Result<Option<Vec<Move>>, Error> {
        let next = notation::after(position, played);
        let hash = hash(&next);
        let left = moves - u32::from(position.turn() == self.attacker);
        if next.is_checkmate() {
            return Ok(Some(vec![played]));
        }
        let times_seen = self
            .history
            .iter()
            .filter(|&&earlier| earlier == hash)
            .count();
        if next.halfmoves() >= FIFTY_MOVE_PLIES || times_seen > 1 {
            return Ok(None);
        }
        self.history.push(hash);
        let rest = self.find_mate(&next, left);
        self.history.pop();
        Ok(rest?.map(|rest| [vec![played], rest].concat()))
    }

    /// A mating line that allows no draw, from a position that is won within `moves` if draws are
    /// ignored.
    fn find_mate(&mut self, position: &Chess, moves: u32) -> Result<Option<Vec<Move>>, Error> {
        if !self.solver.is_within_limits() {
            return Ok(None);
        } else if self.is_safe(position, moves) {
            return Ok(self
                .solver
                .prove(position, self.attacker, moves)?
                .map(|proof| proof.line));
        }
        let mut longest = None::<Vec<Move>>;
        for played in position.legal_moves() {
            let attacks = position.turn() == self.attacker;
            if attacks && !self.oracle.wins(position, played, moves as u8)? {
                continue;
            }
            match self.mate_after(position, played, moves)? {
                Some(line) if attacks => return Ok(Some(line)),
                None if !attacks => return Ok(None),
                Some(line)
                    if longest
                        .as_ref()
                        .is_none_or(|other| line.len() >= other.len()) =>
                {
                    longest = Some(line)
                }
                _ => {}
            }
        }
        Ok(longest)
    }
}
