//! Examines the first move of a combination: whether it is sound, whether it is needed, and what
//! follows if its offer is taken or declined.

use shakmaty::{Chess, Move, Position, Role};

use super::forcing::forcing_length;
use super::lines::{Evidence, Play, Variation, VariationKind};
use super::material::PieceValues;
use crate::engine::{Analyser, Assessment, Effort, Score};
use crate::error::Error;
use crate::task::{WrittenPlay, notation, position};

/// A move is refuted if it throws away this much of the expected result. Near equality that is
/// about two pawns.
const REFUTING_LOSS: f64 = 0.18;
/// The most ways to take an offer that are shown.
const MAX_ACCEPTANCES: usize = 3;
/// The end of an engine's line is searched too little to be shown, unless it is a mate.
const MAX_ENGINE_PLIES: usize = 13;
/// How far along a given line the engine looks before it judges the first move.
const PRIMED_PLIES: usize = 10;

/// Examines lines from one position.
pub struct Examiner<'a> {
    pub start: &'a Chess,
    pub analyser: &'a Analyser<'a>,
    pub values: PieceValues,
}

impl Examiner<'_> {
    /// Examines the written play. A main line of one move is continued with best play, and an empty
    /// one is all best play. It is `None` if there is no move to examine.
    pub fn examine(&self, written: &WrittenPlay) -> Result<Option<Play>, Error> {
        let mut play = Play::new(written, self.analyser);
        if play.main_line.is_empty() {
            let best = self.analyser.assess(self.start, Effort::Full)?;
            play.main_line
                .extend(best.and_then(|best| best.line.first().copied()));
        }
        let Some(&first) = play.main_line.first() else {
            return Ok(None);
        };
        self.prime(&play.main_line)?;
        let Some(played) = self.analyser.assess_move(self.start, first, Effort::Full)? else {
            self.add_replies_to_offer(&mut play, None)?;
            return Ok(Some(play));
        };
        play.score = Some(played.score);
        if self.analyser.probe(self.start)?.is_some() {
            play.evidence = Evidence::Proof;
        }
        if play.main_line.len() == 1 {
            play.main_line = self.trimmed(&played.line, played.score);
        }
        let other = self.best_other(first)?;
        let after = notation::after(self.start, first);
        let defence = self.analyser.assess(&after, Effort::Full)?;
        let defence = defence.filter(|defence| !defence.line.is_empty());
        if is_refuted(played.score, other.as_ref().map(|other| other.score)) {
            self.add(&mut play, VariationKind::Refutation, defence.as_ref());
        } else if self.values.en_prise(self.start, first).is_some() {
            self.add_replies_to_offer(&mut play, defence.as_ref())?;
        } else {
            let is_new = |defence: &Assessment| defence.line.first() != play.main_line.get(1);
            let defence = defence.filter(is_new);
            self.add(&mut play, VariationKind::Defence, defence.as_ref());
        }
        self.add(&mut play, VariationKind::Alternative, other.as_ref());
        Ok(Some(play))
    }

    /// The best of the other first moves. One that only repeats the position is no other way.
    fn best_other(&self, first: Move) -> Result<Option<Assessment>, Error> {
        let other = self.analyser.best_but(self.start, &[first], Effort::Full)?;
        let start = position::hash(self.start);
        let repeats = |other: &&Assessment| {
            let mut later = notation::replay(self.start, &other.line).skip(1);
            // With a score of 0, the repetition is itself the way to a draw.
            other.score != Score::Centipawns(0)
                && later.any(|(position, _)| position::hash(&position) == start)
        };
        match other.as_ref().filter(repeats) {
            Some(repeating) => {
                let excluded = [first, repeating.line[0]];
                self.analyser.best_but(self.start, &excluded, Effort::Full)
            }
            None => Ok(other),
        }
    }

    /// Shows an engine the line from its end backwards, so that it knows the idea when it judges
    /// the first move.
    fn prime(&self, line: &[Move]) -> Result<(), Error> {
        if self.analyser.engine().is_none() {
            return Ok(());
        }
        for plies in (2..=line.len().min(PRIMED_PLIES)).rev() {
            if plies % 2 == 1 {
                let position = notation::end_of(self.start, &line[..plies]);
                self.analyser.assess(&position, Effort::Check)?;
            }
        }
        Ok(())
    }

    /// Adds what follows if the first move's offer is taken, and the best way to decline it. The
    /// best `defence` of all is one of these, and is not searched for again.
    fn add_replies_to_offer(
        &self,
        play: &mut Play,
        defence: Option<&Assessment>,
    ) -> Result<(), Error> {
        let first = play.main_line[0];
        let Some(offer) = self.values.en_prise(self.start, first) else {
            return Ok(());
        };
        let after = notation::after(self.start, first);
        let mut captures = after.capture_moves();
        captures.retain(|capture| capture.to() == offer.square);
        captures.retain(|capture| capture.promotion().is_none_or(|role| role == Role::Queen));
        let mut acceptances = Vec::new();
        for &capture in captures.iter().take(MAX_ACCEPTANCES) {
            match defence.filter(|defence| defence.line[0] == capture) {
                Some(defence) => acceptances.push(defence.clone()),
                None => {
                    acceptances.extend(self.analyser.assess_move(&after, capture, Effort::Side)?)
                }
            }
        }
        acceptances.sort_by_key(|acceptance| -acceptance.score.centipawns());
        for acceptance in &acceptances {
            self.add(play, VariationKind::Accepted, Some(acceptance));
        }
        let declined = match defence.filter(|defence| !captures.contains(&defence.line[0])) {
            Some(defence) => Some(defence.clone()),
            None => self.analyser.best_but(&after, &captures, Effort::Side)?,
        };
        self.add(play, VariationKind::Declined, declined.as_ref());
        Ok(())
    }

    /// Adds an assessed line, if there is one. All kinds but the alternative start after the first
    /// move.
    fn add(&self, play: &mut Play, kind: VariationKind, assessment: Option<&Assessment>) {
        let Some(assessment) = assessment else {
            return;
        };
        let shared = usize::from(kind != VariationKind::Alternative);
        let mut variation = Variation::assessed(kind, &play.main_line[..shared], assessment);
        variation.moves = self.trimmed(&variation.moves, assessment.score);
        play.variations.push(variation);
    }

    /// An engine's line as far as it is worth showing.
    fn trimmed(&self, line: &[Move], score: Score) -> Vec<Move> {
        let is_short_mate = matches!(score, Score::Mate(_)) && line.len() <= MAX_ENGINE_PLIES;
        if is_short_mate {
            return line.to_vec();
        }
        let line = &line[..line.len().min(MAX_ENGINE_PLIES)];
        line[..forcing_length(self.start, line, self.values)].to_vec()
    }
}

/// Whether a move of this score is a mistake, beside the best other move.
pub fn is_refuted(played: Score, other: Option<Score>) -> bool {
    other.is_some_and(|other| other.chances() - played.chances() >= REFUTING_LOSS)
}
