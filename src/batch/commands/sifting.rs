//! Finds the combinations of a game, played or missed.
//!
//! A short search of every position sifts the moves: each is scored with the profile, on what that
//! search says. Only the few that promise most are then examined in full.

use shakmaty::{Chess, Move, Position};

use super::played_game::PlayedGame;
use crate::batch::judge::answering::Judge;
use crate::batch::judge::question::Depth;
use crate::batch::options::filters::Filters;
use crate::batch::results::answer::Answer;
use crate::engine::{Analyser, Assessment, Effort, Score};
use crate::error::Error;
use crate::play::combination::is_refuted;
use crate::play::forcing::{forcing_length, is_forcing};
use crate::play::{Evidence, Play, Variation, VariationKind};
use crate::scoring::Evaluation;
use crate::scoring::open_play::scored_stipulation;
use crate::status::{GameOutcome, Status};
use crate::task::{WrittenPlay, notation};

/// The most moves of one game that are examined in full.
const MAX_EXAMINED: usize = 4;
/// A move is examined if the sift gives it this share of the profile's threshold.
const SIFT_SHARE: f64 = 0.75;
/// The first move of a combination must earn this share of the threshold by itself.
const FIRST_MOVE_SHARE: f64 = 0.75;
/// A sacrifice that comes later than this, and after a pause, is a combination of its own.
const MAX_PAUSE_PLIES: usize = 8;
/// The sift judges a played move by the best that it sees in so many plies after it, since a short
/// search takes any deep sacrifice for a blunder.
const HINDSIGHT_PLIES: usize = 4;
/// The same first move within so many plies is the same combination, put off or missed again.
const SAME_CHANCE_PLIES: usize = 8;

/// The combinations in a game, in its order, of the players whom the filters want. After an error,
/// the last answer says what it was.
pub fn find(judge: &Judge, game: &PlayedGame, filters: &Filters) -> Vec<Answer> {
    let mut sifter = Sifter::new(judge, game);
    let mut found = Vec::new();
    let result = sifter.find(filters, &mut found);
    found.sort_by_key(|(combination, _)| combination.ply);
    // Where one combination turns out to lead into another, they are one, from the first move.
    let mut kept: Vec<(Combination, Answer)> = Vec::new();
    for (combination, answer) in found {
        let mut earlier = kept.iter();
        if !earlier.any(|(earlier, _)| sifter.includes(earlier, &combination)) {
            kept.push((combination, answer));
        }
    }
    let mut answers: Vec<Answer> = kept.into_iter().map(|(_, answer)| answer).collect();
    if let Err(error) = result {
        answers.push_mut(game.answer_at(sifter.ply)).fail(error);
    }
    answers
}

/// A line from a position of the game.
#[derive(Clone)]
struct Combination {
    /// The plies of the game before it.
    ply: usize,
    line: Vec<Move>,
    outcome: GameOutcome,
    merit: Merit,
}

/// What a line earns.
#[derive(Clone, Copy)]
struct Merit {
    score: f64,
    /// The part of it that the position and the first move earn.
    first_move: f64,
}

impl Merit {
    fn of(evaluation: &Evaluation) -> Merit {
        let findings = evaluation.findings.iter();
        let own = findings.filter(|finding| finding.ply.is_none_or(|ply| ply == 1));
        Merit {
            score: evaluation.score,
            first_move: own.map(|finding| finding.points).sum(),
        }
    }

    /// Whether it makes a combination. A move that only comes before one has that combination in its
    /// line, but earns little itself.
    fn reaches(self, threshold: f64) -> bool {
        self.score >= threshold && self.first_move >= threshold * FIRST_MOVE_SHARE
    }
}

struct Sifter<'a> {
    judge: &'a Judge<'a>,
    game: &'a PlayedGame<'a>,
    /// The position before each move, and the one at the end.
    positions: Vec<Chess>,
    /// What the short search says of each of those.
    assessments: Vec<Assessment>,
    /// The ply that is being worked on, for an error to name.
    ply: usize,
}

impl<'a> Sifter<'a> {
    fn new(judge: &'a Judge<'a>, game: &'a PlayedGame<'a>) -> Sifter<'a> {
        let plies = notation::replay(game.start, game.moves);
        let mut positions: Vec<Chess> = plies.map(|(position, _)| position).collect();
        positions.push(game.position_at(game.moves.len()));
        Sifter {
            judge,
            game,
            positions,
            assessments: Vec::new(),
            ply: 0,
        }
    }

    /// Adds each combination that passes to `found`, the most promising first.
    fn find(
        &mut self,
        filters: &Filters,
        found: &mut Vec<(Combination, Answer)>,
    ) -> Result<(), Error> {
        let is_wanted = |side| filters.admits_player(self.game.fields(), side);
        if !shakmaty::Color::ALL.into_iter().any(is_wanted) {
            return Ok(());
        }
        self.assess_positions()?;
        let mut candidates = Vec::new();
        for ply in 0..self.game.moves.len() {
            if is_wanted(self.positions[ply].turn()) {
                self.ply = ply;
                candidates.extend(self.played_at(ply)?);
                candidates.extend(self.missed_at(ply)?);
            }
        }
        let threshold = self.judge.profile.mining_threshold;
        candidates.retain(|candidate| candidate.merit.reaches(threshold * SIFT_SHARE));
        candidates.sort_by(|a, b| b.merit.score.total_cmp(&a.merit.score));
        let mut examined = 0;
        for candidate in candidates {
            let is_known = |(known, _): &(Combination, Answer)| {
                self.includes(known, &candidate) || is_same_chance(known, &candidate)
            };
            if examined < MAX_EXAMINED && !found.iter().any(is_known) {
                examined += 1;
                self.ply = candidate.ply;
                found.extend(self.examine(candidate)?);
            }
        }
        Ok(())
    }

    /// Searches every position briefly, from the last to the first, so that the engine knows how the
    /// game went on.
    fn assess_positions(&mut self) -> Result<(), Error> {
        let timed_solver = || self.judge.solver.within(self.judge.limits).tables(false);
        let mut analyser = self.judge.analyser(timed_solver(), true);
        for (ply, position) in self.positions.iter().enumerate().rev() {
            self.ply = ply;
            analyser.set_solver(timed_solver());
            // So few nodes may not finish even the first depth. The next position's score then stands.
            let later = self.assessments.last();
            let fallback = later.map(|later| later.clone().before(self.game.moves[ply]));
            let assessment = analyser.assess(position, Effort::Sift)?.or(fallback);
            self.assessments.push(assessment.unwrap_or(Assessment {
                score: Score::Centipawns(0),
                line: Vec::new(),
                is_proved: false,
            }));
        }
        self.assessments.reverse();
        Ok(())
    }

    /// The best score that the sift sees for the game's move at this ply, then or soon after.
    fn with_hindsight(&self, ply: usize) -> Score {
        let later = self.assessments[ply + 1..].iter().take(HINDSIGHT_PLIES);
        let own_turns = later.skip(1).step_by(2).map(|later| later.score);
        let at_once = self.assessments[ply + 1].score.before();
        let scores = own_turns.chain([at_once]);
        scores
            .max_by_key(|score| score.centipawns())
            .unwrap_or(at_once)
    }

    /// Whether the sift takes the game's move at this ply for a mistake.
    fn seems_wrong(&self, ply: usize) -> bool {
        is_refuted(self.with_hindsight(ply), Some(self.assessments[ply].score))
    }

    /// The game's own move at this ply with the play after it, unless it is a plain mistake.
    fn played_at(&self, ply: usize) -> Result<Option<Combination>, Error> {
        if self.seems_wrong(ply) {
            return Ok(None);
        }
        let line = self.forcing_part(ply, &self.game.moves[ply..], 1);
        // If the engine would play the same, the other moves are guessed from the turn before.
        let best = &self.assessments[ply];
        let is_best = best.line.first() == Some(&line[0]);
        let other = &self.assessments[if is_best && ply >= 2 { ply - 2 } else { ply }];
        let longer = [&line[..], &self.assessments[ply + line.len()].line].concat();
        let sifted = self.forcing_part(ply, &longer, line.len());
        let merit = self.sifted_merit(ply, sifted, self.with_hindsight(ply), other.score)?;
        Ok(Some(Combination {
            ply,
            line,
            outcome: GameOutcome::Played,
            merit,
        }))
    }

    /// The engine's move at this ply, if the game's own was much worse.
    fn missed_at(&self, ply: usize) -> Result<Option<Combination>, Error> {
        let best = &self.assessments[ply];
        let played = self.assessments[ply + 1].score.before();
        let first = best
            .line
            .first()
            .filter(|&&first| first != self.game.moves[ply]);
        let Some(&first) = first.filter(|_| is_refuted(played, Some(best.score))) else {
            return Ok(None);
        };
        let sifted = self.forcing_part(ply, &best.line, 1);
        Ok(Some(Combination {
            ply,
            line: vec![first],
            outcome: GameOutcome::Missed,
            merit: self.sifted_merit(ply, sifted, best.score, played)?,
        }))
    }

    /// As much of a line from this ply as is one combination, but at least `min_plies`.
    fn forcing_part(&self, ply: usize, line: &[Move], min_plies: usize) -> Vec<Move> {
        let values = self.judge.profile.values();
        let length = forcing_length(&self.positions[ply], line, values);
        line[..length.max(min_plies)].to_vec()
    }

    /// What a line earns if its first move and the best other move have these scores.
    fn sifted_merit(
        &self,
        ply: usize,
        line: Vec<Move>,
        score: Score,
        other: Score,
    ) -> Result<Merit, Error> {
        let start = &self.positions[ply];
        let alternative = Variation {
            kind: VariationKind::Alternative,
            moves: vec![self.game.moves[ply]],
            branch: 0,
            score: Some(other),
            is_proved: false,
        };
        let play = Play {
            main_line: line,
            variations: vec![alternative],
            evidence: Evidence::Line,
            score: Some(score),
            last_capture: self.game.capture_before(ply),
        };
        let blind = Analyser::blind(self.judge.solver.within(self.judge.limits));
        let stipulation = scored_stipulation(start, None, &play);
        let evaluation = self
            .judge
            .profile
            .score_play(start, stipulation, &play, &blind)?;
        Ok(Merit::of(&evaluation))
    }

    /// Examines a candidate in full. It passes if its first move is sound and earns the profile's
    /// threshold. One that was missed must also be clearly better than the game's move.
    fn examine(&self, mut candidate: Combination) -> Result<Option<(Combination, Answer)>, Error> {
        let judge = self.judge;
        let ply = candidate.ply;
        let start = &self.positions[ply];
        let analyser = judge.analyser(judge.solver_with_tables(start, &[])?, true);
        if candidate.outcome == GameOutcome::Played {
            self.cut_at_slip(&mut candidate, &analyser)?;
        }
        let mut line = candidate.line.clone();
        let end = ply + line.len();
        let is_cut_short =
            candidate.outcome == GameOutcome::Spoiled || end == self.game.moves.len();
        if is_cut_short
            && line.len() > 1
            && let Some(best) = analyser.assess(&self.positions[end], Effort::Side)?
        {
            line = self.forcing_part(ply, &[&line[..], &best.line].concat(), line.len());
        }
        let examiner = judge.examiner(start, &analyser);
        let Some(mut play) = examiner.examine(&WrittenPlay::of_line(line))? else {
            return Ok(None);
        };
        play.last_capture = self.game.capture_before(ply);
        if play.variation(VariationKind::Refutation).is_some() {
            return Ok(None);
        }
        if candidate.outcome == GameOutcome::Missed {
            let played = analyser.assess_move(start, self.game.moves[ply], Effort::Side)?;
            if !played.is_some_and(|played| is_refuted(played.score, play.score)) {
                return Ok(None);
            }
        }
        let mut answer = self.game.answer_at(ply);
        if let Some(game) = &mut answer.origin.game {
            game.set_outcome(candidate.outcome);
        }
        judge.describe_play(start, play, &analyser, Depth::Score, &mut answer)?;
        let merit = answer.evaluation.as_ref().map(Merit::of);
        let passes = merit.is_some_and(|merit| merit.reaches(judge.profile.mining_threshold));
        let is_lost = answer.status == Status::NoSolution;
        Ok((passes && !is_lost).then_some((candidate, answer)))
    }

    /// Ends a played line before the player's first mistake that a longer search confirms.
    fn cut_at_slip(&self, candidate: &mut Combination, analyser: &Analyser) -> Result<(), Error> {
        for index in (2..candidate.line.len()).step_by(2) {
            let ply = candidate.ply + index;
            if !self.seems_wrong(ply) {
                continue;
            }
            let position = &self.positions[ply];
            let own = self.game.moves[ply];
            let played = analyser.assess_move(position, own, Effort::Full)?;
            let other = analyser.best_but(position, &[own], Effort::Side)?;
            if played.is_some_and(|played| is_refuted(played.score, other.map(|other| other.score)))
            {
                candidate.line.truncate(index);
                candidate.outcome = GameOutcome::Spoiled;
                break;
            }
        }
        Ok(())
    }

    /// Whether `later` is a part of the played combination `earlier`. A new offer by a player who
    /// has got back all that he gave, or long after he gave it, starts a combination of its own.
    fn includes(&self, earlier: &Combination, later: &Combination) -> bool {
        let start = &self.positions[earlier.ply];
        let position = &self.positions[later.ply];
        let is_in_line = earlier.outcome != GameOutcome::Missed
            && later.outcome != GameOutcome::Missed
            && (earlier.ply + 1..earlier.ply + earlier.line.len()).contains(&later.ply);
        if !is_in_line {
            return false;
        }
        // What the defender gives back under pressure is no idea of his, unless it turns the tables.
        if start.turn() != position.turn() {
            return self.with_hindsight(later.ply).centipawns() <= 0;
        }
        let values = self.judge.profile.values();
        let lead = |position: &Chess| values.lead(position.board(), position.turn());
        let pawn = values.of(shakmaty::Role::Pawn);
        let is_behind = lead(start) - lead(position) > pawn;
        let offer = values.offer(position, later.line[0]);
        // After a capture that stays unanswered, a more striking move is news, as Marshall's Qg3 was.
        let is_more_striking = later.merit.first_move > earlier.merit.first_move;
        let has_gained = lead(position) - lead(start) > pawn;
        let follows_at_once = later.ply == earlier.ply + 2 && !(has_gained && is_more_striking);
        let is_near = later.ply <= earlier.ply + MAX_PAUSE_PLIES;
        let mut between = (earlier.ply + 2..later.ply).step_by(2);
        let has_no_pause =
            between.all(|ply| is_forcing(&self.positions[ply], self.game.moves[ply], values));
        let goes_on = follows_at_once || (is_behind && (is_near || has_no_pause));
        goes_on || offer.is_none_or(|offer| offer.size <= pawn)
    }
}

fn is_same_chance(one: &Combination, other: &Combination) -> bool {
    one.line[0] == other.line[0] && one.ply.abs_diff(other.ply) <= SAME_CHANCE_PLIES
}
