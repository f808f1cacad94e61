//! Whether a proved mate comes before the fifty-move rule or a repetition can stop it.

use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, Color, EnPassantMode, Move, Position};

use super::game::Game;
use crate::error::Error;
use crate::solver::Guide;
use crate::solver::Solver;
use crate::task::Stipulation;
use crate::task::notation;

/// The plies without a capture or a pawn move after which the fifty-move rule draws the game.
pub const FIFTY_MOVE_PLIES: u32 = 100;

pub fn hash(position: &Chess) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0
}

struct Referee<'a> {
    solver: &'a Solver,
    guide: Guide<'a>,
    attacker: Color,
    /// The positions so far, the present one last.
    history: Vec<u64>,
}

/// A mating line that starts like `line`, is no longer, and holds under the rules for draws.
/// `None` if there is none, or a limit was reached.
pub fn in_time(game: &Game, line: &[Move], solver: &Solver) -> Option<Vec<Move>> {
    let (position, moves) = (&game.current, line.len().div_ceil(2) as u32);
    let attacker = position.turn() ^ line.len().is_multiple_of(2);
    let history = game
        .earlier()
        .chain([position.clone()])
        .map(|position| hash(&position))
        .collect();
    let guide = solver.guide(attacker, Stipulation::mate(moves).ok()?);
    let mut referee = Referee {
        solver,
        guide,
        attacker,
        history,
    };
    match referee.is_safe(position, moves) {
        true => Some(line.to_vec()),
        false if attacker == position.turn() => referee.after(position, line[0], moves).ok()?,
        false => referee.mate(position, moves).ok()?,
    }
}

impl Referee<'_> {
    /// The quickest mate repeats no position, so only those that have stood twice are a danger.
    fn is_safe(&self, position: &Chess, moves: u32) -> bool {
        let recent = &self.history[self
            .history
            .len()
            .saturating_sub(position.halfmoves() as usize + 1)..];
        let plies = 2 * moves - u32::from(position.turn() == self.attacker);
        position.halfmoves().saturating_add(plies) <= FIFTY_MOVE_PLIES
            && recent
                .iter()
                .enumerate()
                .all(|(index, earlier)| !recent[..index].contains(earlier))
    }

    fn after(
        &mut self,
        position: &Chess,
        played: Move,
        moves: u32,
    ) -> Result<Option<Vec<Move>>, Error> {
        let next = notation::after(position, played);
        let (hash, left) = (
            hash(&next),
            moves - u32::from(position.turn() == self.attacker),
        );
        if next.is_checkmate() {
            return Ok(Some(vec![played]));
        } else if next.halfmoves() >= FIFTY_MOVE_PLIES
            || self
                .history
                .iter()
                .filter(|&&earlier| earlier == hash)
                .count()
                > 1
        {
            return Ok(None);
        }
        self.history.push(hash);
        let rest = self.mate(&next, left);
        self.history.pop();
        Ok(rest?.map(|rest| [vec![played], rest].concat()))
    }

    /// For a position that is known to be won within `moves` if draws are ignored.
    fn mate(&mut self, position: &Chess, moves: u32) -> Result<Option<Vec<Move>>, Error> {
        if !self.solver.may_go_on() {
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
            if attacks && !self.guide.wins(position, played, moves as u8)? {
                continue;
            }
            match (self.after(position, played, moves)?, attacks) {
                (line @ Some(_), true) | (line @ None, false) => return Ok(line),
                (line, _) => longest = longest.into_iter().chain(line).max_by_key(Vec::len),
            }
        }
        Ok(longest)
    }
}
