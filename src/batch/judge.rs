//! Turns a record into its answer.

use std::time::{Duration, Instant};

use shakmaty::{Chess, Move, Position};

use crate::entry::{Answer, Beauty, Entry, Status};
use crate::input::{Kind, Play, Record, Refusal};
use crate::{Error, Limit, Profile, Solution, Solver, notation, position};

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// One proof.
    First,
    Keys,
    /// Keys with threats, variations and tries; `unfolded` follows idle defences too.
    Tree {
        unfolded: bool,
    },
    Score,
}

#[derive(Clone)]
pub struct Judge {
    pub solver: Solver,
    pub goal: Goal,
    profile: Profile,
    fingerprint: String,
    /// Overrides each record's stipulation.
    pub mate: Option<u32>,
    /// The longest mate sought where there is no stipulation.
    pub max_mate: u32,
    /// Overrides each record's own solution.
    pub line: Option<String>,
    pub time: Option<Duration>,
}

impl Judge {
    pub fn new(solver: Solver, goal: Goal, profile: Profile, max_mate: u32) -> Judge {
        let fingerprint = profile.fingerprint();
        Judge { solver, goal, profile, fingerprint, mate: None, max_mate, line: None, time: None }
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Whether an earlier run scored this entry with the same weights.
    pub fn agrees_with(&self, beauty: &Beauty) -> bool {
        beauty.weights == self.fingerprint
    }

    pub fn answer(&self, record: Record) -> Answer {
        let mut answer = blank_answer(&record);
        match record.content {
            Ok(Play { kind: Kind::Game, .. }) => {
                let advice =
                    "this is a whole game, not a problem: `krasa mine` finds the mates in games";
                answer.refuse(&Refusal::skipped(advice));
            }
            Ok(play) => {
                answer.entry.fen = Some(position::write_fen(&play.position));
                if let Err(error) = self.solve(&play, &mut answer) {
                    answer.fail(&error);
                }
            }
            Err(refusal) => answer.refuse(&refusal),
        }
        answer
    }

    /// A solver with the time for one position.
    pub(super) fn timed_solver(&self) -> Solver {
        match self.time.and_then(|time| Instant::now().checked_add(time)) {
            Some(deadline) => self.solver.clone().deadline(deadline),
            None => self.solver.clone(),
        }
    }

    fn solve(&self, play: &Play, answer: &mut Answer) -> Result<(), Error> {
        let (solver, position) = (self.timed_solver(), &play.position);
        let stipulation = self.mate.or(play.mate);
        answer.entry.mate = stipulation;
        // A record's own mating line tells how far to look, even beyond the usual limit.
        let longest = stipulation.unwrap_or_else(|| self.max_mate.max(length_of_mate(play)));
        if self.goal == Goal::First {
            match solver.first_mate(position, longest)? {
                Some(proof) => answer.prove(position, &proof),
                None => answer.deny(position, longest),
            }
            return Ok(());
        }
        let solution = match stipulation {
            Some(moves) => solver.solve(position, moves)?,
            None => solver.solve_shortest(position, longest)?,
        };
        let Some(solution) = solution else {
            answer.deny(position, longest);
            return Ok(());
        };
        self.describe(solution, &play.moves, answer)
    }

    /// Fills in the keys and, as the goal asks, the analysis or the score.
    pub fn describe(
        &self,
        solution: Solution,
        own_line: &[Move],
        answer: &mut Answer,
    ) -> Result<(), Error> {
        let (solution, entry) = (&*answer.solution.insert(solution), &mut answer.entry);
        let position = solution.position();
        entry.status = Status::Mate;
        (entry.mate, entry.shortest) = (Some(solution.moves()), Some(solution.shortest()));
        entry.keys = notation::uci_line(position, solution.keys());
        match self.goal {
            Goal::First | Goal::Keys => {}
            Goal::Tree { unfolded: true } => answer.analysis = Some(solution.unfolded_analysis()?),
            Goal::Tree { unfolded: false } => answer.analysis = Some(solution.analysis()?.clone()),
            Goal::Score => {
                let asked =
                    self.line.as_ref().map(|line| crate::parse_line(position, line)).transpose()?;
                let evaluation = match self
                    .profile
                    .score_with_line(solution, asked.as_deref().unwrap_or(own_line))
                {
                    Err(Error::Line(cause)) => {
                        entry.warnings.push(format!("{cause}, so the main line is best play"));
                        self.profile.score(solution)?
                    }
                    other => other?,
                };
                entry.beauty = Some(Beauty::new(position, &evaluation, &self.fingerprint));
                answer.evaluation = Some(evaluation);
            }
        }
        Ok(())
    }
}

/// The attacker's moves in the record's own line if that ends in mate, else 0.
fn length_of_mate(play: &Play) -> u32 {
    let last = notation::replay(&play.position, &play.moves).last();
    let mates =
        last.is_some_and(|(position, played)| notation::after(&position, played).is_checkmate());
    let moves = if mates && play.moves.len() % 2 == 1 { play.moves.len().div_ceil(2) } else { 0 };
    moves.min(crate::MAX_MATE as usize) as u32
}

pub(super) fn blank_answer(record: &Record) -> Answer {
    let entry = Entry {
        id: record.id.clone().unwrap_or_else(|| record.place.clone()),
        meta: record.meta.clone(),
        warnings: record.warnings.clone(),
        origin: record.answered.as_ref().and_then(|entry| entry.origin),
        ..Entry::default()
    };
    Answer { entry, place: record.place.clone(), ..Answer::default() }
}

impl Answer {
    pub(super) fn refuse(&mut self, refusal: &Refusal) {
        (self.entry.status, self.entry.message) = (refusal.status, Some(refusal.cause.clone()));
    }

    pub fn fail(&mut self, error: &Error) {
        let max_lines = self.solution.as_ref().map(Solution::max_lines);
        let (status, advice) = match error {
            Error::Limit(Limit::Time) => (Status::Unknown, "; --time raises it"),
            Error::Limit(Limit::Lines(lines)) if Some(*lines) == max_lines => {
                (Status::Unknown, "; --max-lines raises that")
            }
            Error::Limit(Limit::Lines(_)) => (Status::Unknown, ", the most that are analysed"),
            Error::Limit(_) => (Status::Unknown, ""),
            _ => (Status::Error, ""),
        };
        self.refuse(&Refusal { status, cause: format!("{error}{advice}") });
    }

    fn prove(&mut self, position: &Chess, proof: &crate::Proof) {
        let entry = &mut self.entry;
        (entry.status, entry.complete) = (Status::Mate, Some(false));
        entry.mate.get_or_insert(proof.moves);
        entry.keys = notation::uci_line(position, &proof.line[..1]);
        entry.pv = Some(notation::uci_line(position, &proof.line));
    }

    fn deny(&mut self, position: &Chess, moves: u32) {
        let side = crate::text::side(position.turn());
        let cause = if position.is_checkmate() {
            format!("{side} is already checkmated")
        } else if position.is_stalemate() {
            format!("{side} is already stalemated")
        } else {
            format!("{side} has no forced mate in {moves} or fewer")
        };
        self.entry.mate = Some(moves);
        self.refuse(&Refusal { status: Status::NoMate, cause });
    }
}
