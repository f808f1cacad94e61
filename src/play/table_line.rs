//! Finds a study's main line in the tables, where no author gives one.
//!
//! The defence that holds out longest often just gives in to a long, dull ending. A composer chooses
//! the one that makes the attacker find the most only moves, and so does this search.

use shakmaty::{Chess, Move, Position, Role};

use super::lost_time::Detour;
use super::verdict::reaches;
use crate::engine::Analyser;
use crate::error::Error;
use crate::task::{Aim, notation, position};

/// The line ends where the attacker has more good moves than this.
const MAX_CHOICES: usize = 2;
/// Where more moves than this work, it is not asked which of them only lose time.
const MAX_WORKING_MOVES: usize = 4;
const MAX_PLIES: usize = 25;
/// The search deepens until it has visited this many of the attacker's turns.
const MAX_NODES: usize = 1000;
/// An underpromotion that is the only move counts as this many only moves.
const UNDERPROMOTION_MOVES: i32 = 10;
/// A dual cancels this many.
const DUAL_MOVES: i32 = 2;

/// The line with the most only moves, which starts with `first` if that is given. It is empty if
/// that move, or every move, fails.
pub fn most_exacting(
    start: &Chess,
    aim: Aim,
    first: Option<Move>,
    analyser: &Analyser,
) -> Result<Vec<Move>, Error> {
    let mut search = Search {
        aim,
        analyser,
        path: Vec::new(),
        nodes: 0,
    };
    let mut keys = search.good_moves(start)?;
    keys.retain(|&key| first.is_none_or(|first| key == first));
    keys.truncate(MAX_CHOICES);
    let mut best = Line::default();
    // Once a deeper search visits no more turns than the last, every line has ended.
    let mut last_nodes = 0;
    for plies in (1..=MAX_PLIES).step_by(2) {
        let nodes_before = search.nodes;
        let line = search.best_attack(start, &keys, plies)?;
        let nodes = search.nodes - nodes_before;
        if search.nodes > MAX_NODES || nodes == last_nodes {
            break;
        }
        last_nodes = nodes;
        if best.moves.is_empty() || line.merit > best.merit {
            best = line;
        }
    }
    Ok(best.moves)
}

#[derive(Default)]
struct Line {
    moves: Vec<Move>,
    /// Its only moves, less what its duals cost.
    merit: i32,
}

struct Search<'a> {
    aim: Aim,
    analyser: &'a Analyser<'a>,
    /// The hashes of the positions that the line has been through, with the attacker to move.
    path: Vec<u64>,
    nodes: usize,
}

impl Search<'_> {
    /// The attacker's moves that reach the aim, the quickest first, without those that only lose time.
    /// The list stops once it is longer than [`MAX_CHOICES`].
    fn good_moves(&self, position: &Chess) -> Result<Vec<Move>, Error> {
        let mut working = Vec::new();
        for played in position.legal_moves() {
            let after = notation::after(position, played);
            if let Some(score) = self.analyser.probe(&after)?
                && reaches(self.aim, score.before(), true) == Some(true)
            {
                working.push((played, after, score.centipawns()));
            }
        }
        working.sort_by_key(|&(_, _, defenders_score)| defenders_score);
        if working.len() > MAX_WORKING_MOVES {
            return Ok(working.into_iter().map(|(played, ..)| played).collect());
        }
        let own_hash = position::hash(position);
        let is_late = |other: &Chess, _| {
            let hash = position::hash(other);
            hash == own_hash || self.path.contains(&hash)
        };
        let detour = Detour {
            aim: self.aim,
            analyser: self.analyser,
            is_late: &is_late,
        };
        let mut good = Vec::new();
        for (played, after, _) in working {
            // The quickest win never goes back.
            let makes_progress = played.is_zeroing() || (good.is_empty() && self.aim == Aim::Win);
            if good.len() <= MAX_CHOICES && (makes_progress || !detour.is_forced(&after)?) {
                good.push(played);
            }
        }
        Ok(good)
    }

    /// The best line of at most so many plies that starts with one of these good moves.
    fn best_attack(
        &mut self,
        position: &Chess,
        choices: &[Move],
        plies: usize,
    ) -> Result<Line, Error> {
        self.analyser.solver().check_limits()?;
        self.nodes += 1;
        self.path.push(position::hash(position));
        let mut best = Line::default();
        for &played in choices {
            let mut line = self.best_defence(&notation::after(position, played), plies - 1)?;
            line.moves.insert(0, played);
            if choices.len() == 1 {
                line.merit += worth_as_only_move(position, played);
            } else {
                line.merit -= DUAL_MOVES;
            }
            if best.moves.is_empty() || line.merit > best.merit {
                best = line;
            }
        }
        self.path.pop();
        Ok(best)
    }

    /// The defence that asks for the most only moves, with what follows. It is empty if none does.
    fn best_defence(&mut self, position: &Chess, plies: usize) -> Result<Line, Error> {
        let mut best = Line::default();
        if plies == 0 || self.nodes > MAX_NODES {
            return Ok(best);
        }
        for defence in position.legal_moves() {
            let after = notation::after(position, defence);
            if after.is_game_over() || self.path.contains(&position::hash(&after)) {
                continue;
            }
            let choices = self.good_moves(&after)?;
            // A defence that also lets the attacker just take or promote has given up.
            let gives_up = choices.len() > 1 && choices.iter().any(|choice| choice.is_zeroing());
            if choices.len() > MAX_CHOICES || gives_up {
                continue;
            }
            let mut line = self.best_attack(&after, &choices, plies - 1)?;
            if line.merit > best.merit {
                line.moves.insert(0, defence);
                best = line;
            }
        }
        Ok(best)
    }
}

/// What a move counts if it is the only good one. Taking a man or making the one legal move is
/// nothing to find.
fn worth_as_only_move(position: &Chess, played: Move) -> i32 {
    match played.promotion() {
        Some(Role::Queen) | None if played.is_capture() || position.legal_moves().len() == 1 => 0,
        Some(Role::Queen) | None => 1,
        Some(_) => UNDERPROMOTION_MOVES,
    }
}
