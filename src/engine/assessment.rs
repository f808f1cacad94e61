//! What a search says about a position.

use std::fmt;

use shakmaty::{Chess, Move, Position};

/// A mate counts as this many centipawns, less its length.
const MATE_CENTIPAWNS: i32 = 10_000;
/// The lead in centipawns at which the odds of winning are e to 1. It is about what Lichess found
/// for its games.
const LOGISTIC_SCALE: f64 = 270.0;

/// How good a line is for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Mate in so many moves; negative where it is the one mated.
    Mate(i32),
    /// Hundredths of a pawn.
    Centipawns(i32),
}

impl Score {
    /// A number by which scores can be compared. Any mate is beyond any lead.
    pub fn centipawns(self) -> i32 {
        match self {
            Score::Mate(moves @ 1..) => MATE_CENTIPAWNS - moves,
            Score::Mate(moves) => -MATE_CENTIPAWNS - moves,
            Score::Centipawns(lead) => lead.clamp(-MATE_CENTIPAWNS / 2, MATE_CENTIPAWNS / 2),
        }
    }

    /// The result that the side can expect, from 0 for a sure loss to 1 for a sure win.
    pub fn chances(self) -> f64 {
        1.0 / (1.0 + (-f64::from(self.centipawns()) / LOGISTIC_SCALE).exp())
    }

    /// The same position's score for the other side.
    pub(crate) fn for_opponent(self) -> Score {
        match self {
            Score::Mate(0) => Score::Mate(1),
            Score::Mate(moves) => Score::Mate(-moves),
            Score::Centipawns(lead) => Score::Centipawns(-lead),
        }
    }

    /// The score of the move that led to this position, for the side that made it.
    pub(crate) fn before(self) -> Score {
        match self {
            Score::Mate(moves @ 1..) => Score::Mate(-moves),
            Score::Mate(moves) => Score::Mate(1 - moves),
            Score::Centipawns(lead) => Score::Centipawns(-lead),
        }
    }
}

impl fmt::Display for Score {
    /// Writes `+1.25`, `#3`, or `#-3` where the side is the one mated.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Score::Mate(moves) => write!(f, "#{moves}"),
            Score::Centipawns(0) => f.write_str("0.00"),
            Score::Centipawns(lead) => write!(f, "{:+.2}", f64::from(lead) / 100.0),
        }
    }
}

impl Score {
    /// Parses what `Display` writes.
    pub(crate) fn parse(text: &str) -> Option<Score> {
        match text.strip_prefix('#') {
            Some(moves) => moves
                .parse::<i16>()
                .ok()
                .map(|moves| Score::Mate(moves.into())),
            None => text
                .replace('.', "")
                .parse()
                .ok()
                .filter(|&lead| lead != i32::MIN)
                .map(Score::Centipawns),
        }
    }
}

/// The worth of a position for the side to move, with the play that leads to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assessment {
    /// Its worth. A proved draw is 0 centipawns.
    pub score: Score,
    /// Best play. It is empty only where the game is over.
    pub line: Vec<Move>,
    /// Whether it comes from the rules, the solver or the tables, and not from an engine.
    pub is_proved: bool,
}

impl Assessment {
    /// The assessment of a position in which the game is over, by mate, stalemate or lack of
    /// material.
    pub(crate) fn of_finished_game(position: &Chess) -> Option<Assessment> {
        let score = if position.is_checkmate() {
            Score::Mate(0)
        } else if position.is_game_over() {
            Score::Centipawns(0)
        } else {
            return None;
        };
        Some(Assessment {
            score,
            line: Vec::new(),
            is_proved: true,
        })
    }

    /// The assessment of the move that led to this position.
    pub(crate) fn before(mut self, played: Move) -> Assessment {
        self.score = self.score.before();
        self.line.insert(0, played);
        self
    }
}
