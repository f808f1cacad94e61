//! A proved mate, and what can be asked about it.

use std::sync::OnceLock;

use shakmaty::{Chess, Color, Move, Position};

use super::analysis::{self, Analysis, Idle};
use super::board::{ATTACKER, Board, DEFENDER, Step};
use super::{Limit, Solver, Tree};
use crate::{Error, notation};

/// Which lines of play count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lines {
    #[default]
    All,
    /// The quickest mates after the defences that meet the threat, and the threat once.
    Variations,
}

/// A proved mate with all its keys. Its tree and analysis are worked out on first use.
pub struct Solution {
    pub(super) solver: Solver,
    position: Chess,
    pub(super) moves: u8,
    shortest: u8,
    keys: Vec<Move>,
    tree: OnceLock<Result<Tree, Limit>>,
    analysis: OnceLock<Result<Analysis, Limit>>,
}

impl Solution {
    pub(super) fn new(
        solver: &Solver,
        position: &Chess,
        moves: u8,
        shortest: u8,
        keys: &[Step],
    ) -> Solution {
        let mut keys: Vec<Move> =
            keys.iter().map(|key| key.to_move(position, position.turn())).collect();
        keys.sort_by_cached_key(|&key| notation::uci(position, key));
        let (tree, analysis) = (OnceLock::new(), OnceLock::new());
        let (solver, position) = (solver.clone(), position.clone());
        Solution { solver, position, moves, shortest, keys, tree, analysis }
    }

    /// The position that was solved.
    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// The side that mates.
    pub fn attacker(&self) -> Color {
        self.position.turn()
    }

    /// The stipulation: mate in at most this many moves.
    pub fn moves(&self) -> u32 {
        self.moves.into()
    }

    /// The length of the quickest forced mate.
    pub fn shortest(&self) -> u32 {
        self.shortest.into()
    }

    /// Every first move that forces mate in time, in the order of their UCI text.
    pub fn keys(&self) -> &[Move] {
        &self.keys
    }

    /// Every attacker's move that still mates in time, against every defence.
    pub fn tree(&self) -> Result<&Tree, Error> {
        Ok(self.tree.get_or_init(|| Tree::whole(self)).as_ref().map_err(|limit| *limit)?)
    }

    /// Threats, variations, tries and set play.
    pub fn analysis(&self) -> Result<&Analysis, Error> {
        let analysis = self.analysis.get_or_init(|| analysis::analyse(self, Idle::Sample));
        Ok(analysis.as_ref().map_err(|limit| *limit)?)
    }

    /// The analysis with play after every defence, even those that ignore the threat.
    pub(crate) fn unfolded_analysis(&self) -> Result<Analysis, Limit> {
        analysis::analyse(self, Idle::All)
    }

    /// The part of the solution that starts with one key.
    pub(crate) fn through(&self, key: Move) -> Solution {
        let key = Step::from_move(key, self.attacker());
        Solution::new(&self.solver, &self.position, self.moves, self.shortest, &[key])
    }

    /// Does any further work under this solver's limits.
    pub(crate) fn continue_with(&mut self, solver: &Solver) {
        self.solver = solver.clone();
    }

    pub(crate) fn max_lines(&self) -> u32 {
        self.solver.max_lines
    }

    pub(crate) fn check_limits(&self) -> Result<(), Limit> {
        self.solver.budget.check()
    }

    /// In a position of the solution, with `left` moves allowed: the attacker's moves that mate in
    /// time or all the defender's, each with the moves that the quickest mate then takes.
    pub(crate) fn choices(&self, position: &Chess, left: u8) -> Result<Vec<(Move, u8)>, Limit> {
        let (mut search, board) =
            (self.solver.search(self.moves), Board::new(position, self.attacker()));
        let mut choices = Vec::new();
        for played in position.legal_moves() {
            let step = Step::from_move(played, self.attacker());
            if position.turn() != self.attacker() {
                choices.extend(
                    search
                        .shortest(&board.play::<DEFENDER>(step), left)?
                        .map(|length| (played, length)),
                );
            } else if search.attack_wins(&board, step, left)? {
                choices.push((played, search.length_after(&board, step, left)?));
            }
        }
        Ok(choices)
    }

    /// Follows `start`, which must keep the mate in time, and completes it with best play:
    /// the attacker mates soonest and the defender holds out longest. Ties go to the move that
    /// `appeal` rates highest, then to the first in UCI text order.
    pub(crate) fn best_line(
        &self,
        start: &[Move],
        lines: Lines,
        appeal: &dyn Fn(&Chess, Move) -> f64,
    ) -> Result<Vec<Move>, Error> {
        let mut search = self.solver.search(self.moves);
        let (mut position, mut line) = (self.position.clone(), Vec::new());
        let step = |played| Step::from_move(played, self.attacker());
        // The attacker's moves that the stipulation still allows.
        let mut left = self.moves;
        while !position.is_checkmate() {
            let board = Board::new(&position, self.attacker());
            let attacks = position.turn() == self.attacker();
            let played = if let Some(&given) = start.get(line.len()) {
                if !position.is_legal(given) {
                    let ply = line.len() + 1;
                    return Err(Error::Line(format!("ply {ply} of the line is not legal")));
                }
                if attacks && !search.attack_wins(&board, step(given), left)? {
                    let given = notation::san_line(&self.position, &start[..=line.len()]);
                    return Err(Error::Line(format!("{given} does not mate in {}", self.moves)));
                }
                given
            } else {
                let mut options = if line.is_empty() {
                    self.keys.clone()
                } else {
                    position.legal_moves().to_vec()
                };
                options.sort_by_cached_key(|&option| notation::uci(&position, option));
                let mut rated: Vec<(f64, Step)> =
                    options.iter().map(|&o| (appeal(&position, o), step(o))).collect();
                rated.sort_by(|a, b| b.0.total_cmp(&a.0));
                let options: Vec<Step> = rated.into_iter().map(|(_, option)| option).collect();
                let best = if attacks {
                    search.quickest_attack(&board, &options, left)?
                } else {
                    search.longest_defence(&board, &options, left, lines)?
                };
                best.expect("a proved mate goes on").to_move(&position, self.attacker())
            };
            left -= u8::from(attacks);
            position.play_unchecked(played);
            line.push(played);
        }
        Ok(line)
    }
}

impl super::Search<'_> {
    fn quickest_attack(
        &mut self,
        board: &Board,
        options: &[Step],
        moves: u8,
    ) -> Result<Option<Step>, Limit> {
        for length in 1..=moves {
            for &attack in options {
                if self.defender_loses(&board.play::<ATTACKER>(attack), attack, length - 1)? {
                    return Ok(Some(attack));
                }
            }
        }
        Ok(None)
    }

    fn longest_defence(
        &mut self,
        board: &Board,
        options: &[Step],
        moves: u8,
        lines: Lines,
    ) -> Result<Option<Step>, Limit> {
        let threat = if lines == Lines::Variations { self.threat(board, moves)? } else { None };
        let mut best = (None, (None, false));
        for &defence in options {
            let next = board.play::<DEFENDER>(defence);
            let length = self.shortest(&next, moves)?;
            let merit = (length, self.meets(threat.as_ref(), &next, length)?);
            if merit > best.1 {
                best = (Some(defence), merit);
            }
        }
        Ok(best.0)
    }
}
