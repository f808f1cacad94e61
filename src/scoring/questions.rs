//! What a motif can ask about play that ends in a win or a draw. The tables answer where they hold
//! the position, and else the engine of the run, if it has one.

use shakmaty::{Chess, Move, Position};

use super::context::{Ply, Problem};
use crate::engine::{Assessment, Effort, Score, builtin};
use crate::play::verdict::{believed, reaches};
use crate::play::{Play, VariationKind};
use crate::task::{Aim, notation};

/// A move is needed if every other gives up this much of the expected result. Near equality that
/// is most of a pawn.
const NEEDED_MARGIN: f64 = 0.07;
/// The plies of the search that stands for a player's first glance.
const GLANCE_DEPTH: i32 = 2;

/// A move's worth beside that of the best other move, both for the side that chooses.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The move that was played.
    pub played: Score,
    /// The best of the others.
    pub other: Score,
}

impl Choice {
    /// How much more of the expected result the move keeps than the best other. It is negative if
    /// that one is better.
    pub fn margin(self) -> f64 {
        self.played.chances() - self.other.chances()
    }

    /// Whether every other move is clearly worse, or misses a mate.
    pub fn is_needed(self) -> bool {
        let mates = |score| matches!(score, Score::Mate(1..));
        self.margin() >= NEEDED_MARGIN || (mates(self.played) && !mates(self.other))
    }
}

impl<'a> Problem<'a> {
    /// The main line, the variations and their evidence, if this is a combination or a study and
    /// not a problem that was solved.
    pub fn play(&self) -> Option<&'a Play> {
        Some(self.open_play?.play)
    }

    /// The worth of a position for the side to move. It is `None` if nothing can tell, as in a
    /// problem, or in a given line with no engine and too many men for the tables.
    pub fn assess(&self, position: &Chess) -> Option<Assessment> {
        let assessment = self.open_play?.analyser.assess(position, Effort::Check);
        self.ok_or_record_failure(assessment)?
    }

    /// Whether the attacker reaches his win or his draw from a position, whoever is to move. It is
    /// `None` unless the tables or a strong engine are clear about it.
    pub fn succeeds_in(&self, position: &Chess) -> Option<bool> {
        let analyser = self.open_play?.analyser;
        let assessment = self.ok_or_record_failure(analyser.assess(position, Effort::Full))??;
        let score = if position.turn() == self.attacker() {
            assessment.score
        } else {
            assessment.score.for_opponent()
        };
        let aim = self.solution().stipulation().aim();
        believed(aim, score, assessment.is_proved, analyser)
    }

    /// The best of these moves at first glance: to a search of two plies and the captures after
    /// them. It needs no engine.
    pub fn at_first_glance(&self, position: &Chess, moves: &[Move]) -> Option<Assessment> {
        builtin::shallow_search(position, moves, GLANCE_DEPTH)
    }

    /// The best of these moves to the engine in a moment: a search of 200 nodes. It is `None`
    /// where the run uses no engine.
    pub fn in_a_moment(&self, position: &Chess, moves: &[Move]) -> Option<Assessment> {
        let analyser = self.open_play?.analyser;
        analyser.engine()?;
        let best = self.ok_or_record_failure(analyser.best_of(position, moves, Effort::Moment))?;
        best.filter(|best| !best.is_proved)
    }

    /// The position after these legal moves from the diagram.
    pub fn position_after(&self, moves: &[Move]) -> Chess {
        notation::end_of(self.solution().position(), moves)
    }

    /// The notation of moves from any position, with the numbers of the game: "23...Qg3 24.hxg3".
    pub fn moves_name(&self, position: &Chess, moves: &[Move]) -> String {
        notation::san_line(position, moves)
    }
}

impl Ply<'_> {
    /// This move beside the best other. It is `None` if there is no other, or nothing can tell.
    pub fn choice(&self) -> Option<Choice> {
        let problem = self.problem();
        let open_play = problem.open_play?;
        let alternative = open_play.play.variation(VariationKind::Alternative);
        if self.number() == 1
            && let (Some(played), Some(alternative)) = (open_play.play.score, alternative)
        {
            let other = alternative.score?;
            return Some(Choice { played, other });
        }
        let analyser = open_play.analyser;
        let played = analyser.assess_move(self.before(), self.played(), Effort::Check);
        let played = problem.ok_or_record_failure(played)??.score;
        let other = analyser.best_but(self.before(), &[self.played()], Effort::Check);
        let other = problem.ok_or_record_failure(other)??.score;
        Some(Choice { played, other })
    }

    /// Whether the gain depends on this move: the engine or the tables find every other move
    /// clearly worse. Where they are not there to ask, the line is taken at its word.
    pub fn is_needed(&self) -> bool {
        self.choice().is_none_or(Choice::is_needed)
    }

    /// Whether the move is as good as any, or nearly so, and does not lose. In a lost game even a
    /// blunder is nearly as good as any move. Where nothing can tell, a move is sound.
    pub fn is_sound(&self) -> bool {
        self.choice().is_none_or(|choice| {
            let loses = reaches(Aim::Draw, choice.played, false) == Some(false);
            !loses && choice.margin() > -NEEDED_MARGIN
        })
    }
}
