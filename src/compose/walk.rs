//! Simulated annealing over sound problems. One walk has two phases.
//!
//! It first explores for the motifs of the spec. That heeds only them, the duals and the number of
//! variations, and so is quick. Once it has them, it refines the problem by the whole profile.

use std::sync::Arc;

use shakmaty::{Bitboard, Board, Chess, Move, Position};

use super::spec::ComposeSpec;
use super::{edit, legality, mutation, neighbours, play};
use crate::error::{Error, Limit};
use crate::rng::Rng;
use crate::scoring::{Profile, Worker};
use crate::solver::Solver;
use crate::task::{Limits, Task, notation};

/// The positions that one walk tries.
pub const LENGTH: u64 = 50_000;
/// The most of them that go to refining.
const REFINING_STEPS: u64 = 6_000;
/// Exploring ends after this many positions that are no better than its best.
const PATIENCE: u64 = 10_000;
/// A position with more lines is passed over. The limit is not a time, so that a seed repeats.
const MAX_LINES: u32 = 3_000;

// How exploring weighs what it meets, in variations.
const PER_MISSING_MOTIF: f64 = 6.0;
const PER_POINT: f64 = 0.5;
const PER_DUAL: f64 = 0.6;
const PER_MAN: f64 = 0.12;
const EXPLORING_TEMPERATURE: f64 = 0.45;
/// The temperature of refining falls to 0 from this share of a typical step's change of score.
const REFINING_TEMPERATURE: f64 = 0.35;
/// That typical change is a moving average over about so many steps.
const AVERAGED_STEPS: f64 = 16.0;

/// A sound problem that the search has made.
#[derive(Clone, Debug)]
pub struct Composition {
    pub position: Chess,
    pub score: f64,
    pub key: Move,
    pub continuations: Vec<play::Arrival>,
}

/// A sound problem, with how far it is from the spec.
#[derive(Clone)]
struct Candidate {
    composition: Composition,
    missing_motifs: usize,
    /// What the motifs of the spec earn.
    points: f64,
    duals: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// Problems are not scored.
    Exploring,
    /// Problems are scored, and those with duals are rejected.
    Refining,
}

impl Candidate {
    fn meets_spec(&self) -> bool {
        self.missing_motifs == 0 && self.duals == 0
    }

    /// The value that exploring maximises.
    fn fitness(&self) -> f64 {
        let men = self.composition.position.board().occupied().count() as f64;
        self.composition.continuations.len() as f64 + PER_POINT * self.points.max(0.0)
            - PER_MISSING_MOTIF * self.missing_motifs as f64
            - PER_DUAL * self.duals as f64
            - PER_MAN * men
    }
}

pub struct Walker<'a> {
    spec: &'a ComposeSpec,
    /// Solves, and looks for the motifs of the spec alone.
    spec_worker: Worker,
    /// Scores by the whole profile.
    scoring_worker: Worker,
    rng: Rng,
    /// A checking key is easy to find and hard to refine away, so most walks pass it over.
    avoids_checking_keys: bool,
    length: u64,
    steps_left: u64,
}

impl<'a> Walker<'a> {
    /// A walk that tries about `length` positions.
    pub fn new(
        spec: &'a ComposeSpec,
        solver: &Solver,
        profile: &Arc<Profile>,
        seed: u64,
        length: u64,
    ) -> Walker<'a> {
        let mut required = (**profile).clone();
        required
            .motifs
            .retain(|weighted| spec.motifs.contains(&weighted.about.id));
        Walker {
            spec,
            spec_worker: Worker::new(solver.clone(), required),
            scoring_worker: Worker::new(solver.clone(), profile.clone()),
            rng: Rng::new(seed),
            avoids_checking_keys: !(seed >> 32).is_multiple_of(4),
            length,
            steps_left: length,
        }
    }

    /// The best problem of the walk. A limit of time ends it early with what it has.
    /// Given a start, it only refines that further.
    pub fn walk(mut self, start: Option<&Composition>) -> Result<Option<Composition>, Error> {
        let start = match start {
            Some(start) => Ok(Some(start.clone())),
            None => self.explore(),
        };
        let mut best = None;
        let result = match start {
            Ok(Some(start)) => self.refine(&start, &mut best),
            other => other.map(drop),
        };
        match result {
            Ok(()) | Err(Error::Limit(_)) => Ok(best),
            Err(error) => Err(error),
        }
    }

    /// The fittest problem that meets the spec, on a walk from a random board.
    fn explore(&mut self) -> Result<Option<Composition>, Error> {
        let mut current: Option<Candidate> = None;
        let mut best: Option<Candidate> = None;
        let mut stop_at = 0;
        while self.steps_left > stop_at {
            let board = match &current {
                Some(current) => self.mutate(&current.composition),
                None => mutation::random_board(self.spec, &mut self.rng),
            };
            let Some(next) = self.try_board(board, Phase::Exploring)? else {
                continue;
            };
            let fitness = next.fitness();
            if next.meets_spec() && best.as_ref().is_none_or(|best| fitness > best.fitness()) {
                let kept_for_refining = REFINING_STEPS.min(self.steps_left / 2);
                stop_at = kept_for_refining.max(self.steps_left.saturating_sub(PATIENCE));
                best = Some(next.clone());
            }
            // The Metropolis criterion.
            let min_gain = self.rng.next_f64().ln() * EXPLORING_TEMPERATURE;
            if current
                .as_ref()
                .is_none_or(|current| fitness - current.fitness() > min_gain)
            {
                current = Some(next);
            }
        }
        // What is found at the last moment is refined too.
        self.steps_left = self.steps_left.max(REFINING_STEPS.min(self.length / 3));
        Ok(best.map(|best| best.composition))
    }

    /// Walks on from `start` towards higher scores. It keeps `best` up to date, so that a limit
    /// loses nothing.
    fn refine(&mut self, start: &Composition, best: &mut Option<Composition>) -> Result<(), Error> {
        let Some(start) = self.try_board(start.position.board().clone(), Phase::Refining)? else {
            return Ok(());
        };
        let mut current = start.composition;
        *best = self.remove_idle_men(current.clone())?;
        let steps = self.steps_left.min(REFINING_STEPS);
        let mut typical_change = 0.0;
        let mut highest_score = current.score;
        for step in 0..steps {
            let board = self.mutate(&current);
            let Some(next) = self.scored_if_meets_spec(board)? else {
                continue;
            };
            let gain = next.score - current.score;
            typical_change += (gain.abs() - typical_change) / AVERAGED_STEPS;
            let cooling = 1.0 - step as f64 / steps as f64;
            let min_gain =
                self.rng.next_f64().ln() * typical_change * REFINING_TEMPERATURE * cooling;
            if gain < min_gain {
                continue;
            }
            if next.score > highest_score || best.is_none() {
                highest_score = next.score;
                if let Some(lighter) = self.remove_idle_men(next.clone())?
                    && best.as_ref().is_none_or(|best| lighter.score >= best.score)
                {
                    *best = Some(lighter);
                }
            }
            current = next;
        }
        Ok(())
    }

    /// Takes off, one by one, each man that the problem does not need. With a given force nothing may
    /// be taken off, so a problem that has such a man gives `None`.
    fn remove_idle_men(&mut self, mut problem: Composition) -> Result<Option<Composition>, Error> {
        while let Some(lighter) = self.without_one_man(&problem)? {
            if self.spec.force.is_some() {
                return Ok(None);
            }
            problem = lighter;
        }
        Ok(Some(problem))
    }

    /// The problem without the first man that can go: the key and the motifs must stay, and so must
    /// the number of variations or the score.
    fn without_one_man(&mut self, problem: &Composition) -> Result<Option<Composition>, Error> {
        let board = problem.position.board();
        for square in board.occupied() & !board.kings() {
            let mut lighter = board.clone();
            lighter.discard_piece_at(square);
            let Some(other) = self.scored_if_meets_spec(lighter)? else {
                continue;
            };
            let has_same_key =
                other.key.from() == problem.key.from() && other.key.to() == problem.key.to();
            let keeps_play = other.continuations.len() >= problem.continuations.len();
            if has_same_key && (keeps_play || other.score >= problem.score) {
                return Ok(Some(other));
            }
        }
        Ok(None)
    }

    fn mutate(&mut self, problem: &Composition) -> Board {
        mutation::mutate(problem.position.board(), self.spec, &mut self.rng)
    }

    fn scored_if_meets_spec(&mut self, board: Board) -> Result<Option<Composition>, Error> {
        let candidate = self.try_board(board, Phase::Refining)?;
        Ok(candidate
            .filter(Candidate::meets_spec)
            .map(|candidate| candidate.composition))
    }

    /// Spends one step on a board. It is `None` unless the board makes a legal and sound problem.
    fn try_board(&mut self, board: Board, phase: Phase) -> Result<Option<Candidate>, Error> {
        self.steps_left = self.steps_left.saturating_sub(1);
        let Some(position) = self.legal_position(board) else {
            return Ok(None);
        };
        let mut task = Task::new(position, Some(self.spec.stipulation));
        task.limits = Limits {
            time: None,
            max_lines: MAX_LINES,
            ..Limits::default()
        };
        match self.evaluate(task, phase) {
            Err(Error::Limit(Limit::Lines(_))) => Ok(None),
            result => result,
        }
    }

    /// The position with these men, if the spec allows them and it could have come from a game.
    fn legal_position(&self, board: Board) -> Option<Chess> {
        let spec = self.spec;
        let has_too_many = spec.force.is_none() && board.occupied().count() > spec.max_men;
        if has_too_many || board.pawns().intersects(Bitboard::BACKRANKS) {
            return None;
        }
        let turn = spec.stipulation.usual_first();
        let allows_promoted = spec.allows_promoted || spec.force.is_some();
        let position = edit::new_position(board, turn, allows_promoted)?;
        legality::seems_reachable(position.board(), turn, allows_promoted).then_some(position)
    }

    /// Solves a task, and measures it as far as this phase needs.
    fn evaluate(&mut self, task: Task, phase: Phase) -> Result<Option<Candidate>, Error> {
        self.spec_worker.check_limits()?;
        let Some(solution) = neighbours::sound_solution(&self.spec_worker, &task)? else {
            return Ok(None);
        };
        let key = solution.keys()[0];
        if phase == Phase::Exploring
            && self.avoids_checking_keys
            && notation::after(&task.position, key).is_check()
        {
            return Ok(None);
        }
        let duals = play::count_duals(&solution)?;
        if phase == Phase::Refining && duals > 0 {
            return Ok(None);
        }
        let (points, missing_motifs) = if self.spec.motifs.is_empty() {
            (0.0, 0)
        } else {
            self.spec_worker.score_with_missing_count(&solution)?
        };
        let score = if phase == Phase::Refining && missing_motifs == 0 {
            self.scoring_worker.score(&solution)?
        } else {
            0.0
        };
        let composition = Composition {
            position: task.position,
            score,
            key,
            continuations: play::continuations(&solution)?,
        };
        Ok(Some(Candidate {
            composition,
            missing_motifs,
            points,
            duals,
        }))
    }
}
