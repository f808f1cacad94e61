//! Finds a study's main line in the tables, where no author gives one.
//!
//! The defence that holds out longest often just gives in to a long, dull ending. A composer chooses
//! the one that makes the attacker find the most only moves, and so does this search.

use shakmaty::{Chess, Move, Position, Role};

use super::study::reaches;
use crate::engine::Analyser;
use crate::error::Error;
use crate::task::{Aim, notation, position};

/// The line ends where the attacker has more good moves than this. One dual is let pass.
const MAX_CHOICES: usize = 2;
const MAX_PLIES: usize = 25;
/// The search deepens until it has visited this many of the attacker's turns.
const MAX_NODES: usize = 20_000;
/// An underpromotion that is the only move counts as this many only moves.
const UNDERPROMOTION_MOVES: usize = 10;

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
    for plies in (1..=MAX_PLIES).step_by(2) {
        let line = search.best_attack(start, &keys, plies)?;
        if search.nodes > MAX_NODES {
            break;
        }
        if best.moves.is_empty() || line.only_moves > best.only_moves {
            best = line;
        }
    }
    Ok(best.moves)
}

#[derive(Default)]
struct Line {
    moves: Vec<Move>,
    only_moves: usize,
}

struct Search<'a> {
    aim: Aim,
    analyser: &'a Analyser<'a>,
    /// The hashes of the positions that the line has been through, with the attacker to move.
    path: Vec<u64>,
    nodes: usize,
}

impl Search<'_> {
    /// The attacker's moves that reach the aim, the quickest first. A move that lets the defender
    /// go back to an earlier position only loses time, and is left out.
    fn good_moves(&self, position: &Chess) -> Result<Vec<Move>, Error> {
        let mut good = Vec::new();
        for played in position.legal_moves() {
            let after = notation::after(position, played);
            let Some(score) = self.analyser.probe(&after)? else {
                continue;
            };
            let goes_back = |reply: Move| {
                let hash = position::hash(&notation::after(&after, reply));
                self.path.contains(&hash)
            };
            if reaches(self.aim, score.before(), true) == Some(true)
                && !after.legal_moves().into_iter().any(goes_back)
            {
                good.push((played, score.centipawns()));
            }
        }
        good.sort_by_key(|&(_, defenders_score)| defenders_score);
        Ok(good.into_iter().map(|(played, _)| played).collect())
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
                line.only_moves += worth_as_only_move(position, played);
            }
            if best.moves.is_empty() || line.only_moves > best.only_moves {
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
            if choices.len() > MAX_CHOICES {
                continue;
            }
            let mut line = self.best_attack(&after, &choices, plies - 1)?;
            if line.only_moves > best.only_moves {
                line.moves.insert(0, defence);
                best = line;
            }
        }
        Ok(best)
    }
}

/// What a move counts if it is the only good one. Taking a man or making the one legal move is
/// nothing to find.
fn worth_as_only_move(position: &Chess, played: Move) -> usize {
    match played.promotion() {
        Some(Role::Queen) | None if played.is_capture() || position.legal_moves().len() == 1 => 0,
        Some(Role::Queen) | None => 1,
        Some(_) => UNDERPROMOTION_MOVES,
    }
}
