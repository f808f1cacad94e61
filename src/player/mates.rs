//! The engine's searches for mate.

use shakmaty::{Chess, Move, Position};

use crate::error::{Error, Limit};
use crate::scoring::Profile;
use crate::solver::Explorer;
use crate::solver::Solver;
use crate::task::notation;

/// Enough to settle most short mates completely before a long one is looked for.
const NODES_FOR_SHORT_MATES: u64 = 400_000;
/// The least effort spent on shortening a mate, and on listing keys.
const NODES_FOR_SHORTENING: u64 = 4_000_000;
/// Of the effort to find the mover's mate, one part in so many goes into finding the opponent's.
const OPPONENT_SHARE: u64 = 16;

/// A proved mate, as UCI counts it: negative where the side to move is the one mated.
#[derive(Clone)]
pub struct MateLine {
    pub moves: i32,
    pub line: Vec<Move>,
}

impl MateLine {
    /// The side that makes the last move of `line` is the one that mates.
    pub fn new(line: Vec<Move>) -> MateLine {
        let moves = line.len().div_ceil(2) as i32;
        MateLine {
            moves: if line.len() % 2 == 1 { moves } else { -moves },
            line,
        }
    }
}

/// The search for mates from one position.
pub struct MateSearch<'a> {
    pub solver: &'a Solver,
    pub profile: &'a Profile,
    pub position: &'a Chess,
    /// The first moves that may be played.
    pub allowed: &'a [Move],
    /// How many lines are wanted.
    pub lines: usize,
}

impl MateSearch<'_> {
    /// Mates that a full-width search finds within `nodes`: the shortest first, and of those
    /// the most beautiful.
    pub fn short_mates(&self, max_moves: u32, nodes: u64) -> Result<Vec<MateLine>, Error> {
        let solver = self.solver.for_nodes(nodes);
        let mut mates = Vec::<MateLine>::new();
        for moves in 1..=max_moves {
            let solver = if mates.is_empty() {
                solver.clone()
            } else {
                self.solver.for_nodes(NODES_FOR_SHORTENING)
            };
            let mut solution = match solver.solve(self.position, moves) {
                Ok(Some(solution)) => solution,
                Ok(None) => continue,
                Err(error) if mates.is_empty() => return Err(error),
                Err(_) => break,
            };
            self.solver.with_grace().apply_limits_to(&mut solution);
            let is_new = |key: &&Move| {
                self.allowed.contains(key) && mates.iter().all(|mate| mate.line[0] != **key)
            };
            let keys: Vec<Move> = solution.keys().iter().filter(is_new).copied().collect();
            mates.extend(self.by_beauty(solution, &keys));
            if mates.len() >= self.lines.min(self.allowed.len()) {
                break;
            }
        }
        mates.truncate(self.lines);
        Ok(mates)
    }

    /// Where the mover is mated, adds his other moves, those that hold out longest first.
    pub fn add_other_defences(&self, mates: &mut Vec<MateLine>) {
        let Some(best) = mates
            .first()
            .filter(|mate| mate.moves < 0 && self.lines > 1)
            .cloned()
        else {
            return;
        };
        for &first in self.allowed.iter().filter(|&&first| first != best.line[0]) {
            let after = notation::after(self.position, first);
            let attacker = !self.position.turn();
            let quickest = (1..=best.moves.unsigned_abs())
                .find_map(|moves| self.solver.prove(&after, attacker, moves).transpose());
            mates.extend(
                quickest
                    .and_then(Result::ok)
                    .map(|proof| MateLine::new([vec![first], proof.line].concat())),
            );
        }
        mates.sort_by_key(|mate| mate.moves);
        mates.truncate(self.lines);
    }

    /// The nodes for listing every key. A user who asks for several lines will wait longer.
    fn nodes_for_keys(&self) -> u64 {
        NODES_FOR_SHORTENING * if self.lines > 1 { 10 } else { 1 }
    }

    /// The main line after each of these keys, the most beautiful first.
    fn by_beauty(&self, mut solution: Explorer, keys: &[Move]) -> Vec<MateLine> {
        // The lines come first, so that there is one to play if time runs out during the scoring.
        let main_line = |&key: &Move| self.profile.main_line(&solution, &[key]).ok();
        let lines: Vec<Vec<Move>> = keys.iter().filter_map(main_line).collect();
        self.solver.apply_limits_to(&mut solution);
        let mut rated = Vec::new();
        for line in lines {
            let mut beauty = f64::NEG_INFINITY;
            if keys.len() > 1
                && let Ok(evaluation) = self.profile.score(&solution.through(line[0]))
            {
                beauty = evaluation.score;
            }
            let moves = solution.moves() as i32;
            rated.push((beauty, MateLine { moves, line }));
        }
        rated.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        rated.into_iter().map(|(_, mate)| mate).collect()
    }

    /// A mate by either side, as `go mate` asks. After a search for short mates, proof-number
    /// searches for the two sides take turns, with twice the nodes each time. `on_mate` hears of
    /// each improvement.
    pub fn any_mate(&self, max_moves: u32, on_mate: &mut dyn FnMut(&MateLine)) -> Vec<MateLine> {
        let short = self.short_mates(max_moves, NODES_FOR_SHORT_MATES);
        let mut may_win = short.is_err();
        let mut may_lose = true;
        if let Some(mates) = short.ok().filter(|mates| !mates.is_empty()) {
            return mates;
        }
        let start = self.solver.nodes();
        let mut nodes = NODES_FOR_SHORT_MATES;
        while (may_win || may_lose) && self.solver.is_within_limits() {
            for (wins, is_open, nodes) in [
                (false, &mut may_lose, nodes / OPPONENT_SHARE),
                (true, &mut may_win, nodes),
            ] {
                if !*is_open {
                    continue;
                }
                match self.prove(&self.solver.for_nodes(nodes), wins, max_moves) {
                    Ok(Some(mate)) => {
                        return self.shorten(mate, self.solver.nodes() - start, on_mate);
                    }
                    Ok(None) => *is_open = false,
                    Err(Error::Limit(Limit::Nodes)) => {}
                    Err(_) => return Vec::new(),
                }
            }
            nodes = nodes.saturating_mul(2);
        }
        Vec::new()
    }

    /// A mate by the mover if he `wins`, else one that no allowed move escapes.
    fn prove(&self, solver: &Solver, wins: bool, moves: u32) -> Result<Option<MateLine>, Error> {
        let attacker = if wins {
            self.position.turn()
        } else {
            !self.position.turn()
        };
        if self.allowed.len() == self.position.legal_moves().len() {
            let proof = solver.prove(self.position, attacker, moves)?;
            return Ok(proof.map(|proof| MateLine::new(proof.line)));
        }
        let mut longest: Vec<Move> = Vec::new();
        let moves_left = moves.saturating_sub(wins.into());
        for &first in self.allowed.iter().filter(|_| moves_left > 0) {
            let proof =
                solver.prove(&notation::after(self.position, first), attacker, moves_left)?;
            match proof.map(|proof| [vec![first], proof.line].concat()) {
                Some(line) if wins => return Ok(Some(MateLine::new(line))),
                None if !wins => return Ok(None),
                Some(line) if line.len() > longest.len() => longest = line,
                _ => {}
            }
        }
        Ok((!longest.is_empty()).then(|| MateLine::new(longest)))
    }

    /// Looks for a shorter mate and for other keys, with about the effort that this one took.
    fn shorten(
        &self,
        mut mate: MateLine,
        effort: u64,
        on_mate: &mut dyn FnMut(&MateLine),
    ) -> Vec<MateLine> {
        let solver = self.solver.for_nodes(effort.max(NODES_FOR_SHORTENING));
        loop {
            on_mate(&mate);
            match self.prove(&solver, mate.moves > 0, mate.moves.unsigned_abs() - 1) {
                Ok(Some(shorter)) => mate = shorter,
                _ => break,
            }
        }
        let is_worth_listing = mate.moves > 0 && (solver.is_within_limits() || self.lines > 1);
        if is_worth_listing
            && let Ok(mates) = self.short_mates(mate.moves as u32, self.nodes_for_keys())
            && !mates.is_empty()
        {
            return mates;
        }
        vec![mate]
    }
}
