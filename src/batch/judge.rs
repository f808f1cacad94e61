//! Answers one record.

use shakmaty::{Move, Position};

use super::job::{Goal, Job};
use super::outcome::Outcome;
use super::study::{AnnotatedTree, Detail};
use super::verdict::Verdict;
use crate::error::Error;
use crate::input::{Intent, Kind, Part, Provenance, Record};
use crate::scoring::{percentile, variations};
use crate::solver::Explorer;
use crate::solver::Solver;
use crate::status::Status;
use crate::task::MoveReader;
use crate::task::Stipulation;
use crate::task::Task;
use crate::task::{notation, position};
use crate::text;

pub struct Judge<'a> {
    pub job: &'a Job,
    pub solver: Solver,
    pub fingerprint: String,
}

impl<'a> Judge<'a> {
    pub fn new(job: &'a Job, solver: Solver) -> Judge<'a> {
        Judge {
            job,
            solver,
            fingerprint: job.profile.fingerprint(),
        }
    }

    pub fn answer(&self, record: Record) -> Outcome {
        let mut outcome = Outcome::of(record.from);
        let content = match record.content {
            Ok(content) if content.kind != Kind::Game => content,
            other => {
                let advice =
                    "this is a whole game, not a problem: `krasa mine` finds the mates in games";
                outcome.fail(other.err().unwrap_or(Error::Unsupported(advice.into())));
                return outcome;
            }
        };
        self.answer_part(&content.first, self.job.line.as_deref(), &mut outcome);
        for twin in content.twins {
            let mut part = Outcome::of(Provenance {
                warnings: Vec::new(),
                ..outcome.from.clone()
            });
            (part.twin, part.change) = (Some(twin.label), twin.change);
            match twin.part {
                Ok(twin) => self.answer_part(&twin, None, &mut part),
                Err(error) => part.fail(error),
            }
            outcome.twins.push(part);
        }
        outcome
    }

    fn answer_part(&self, part: &Part, line: Option<&str>, outcome: &mut Outcome) {
        let task = outcome.task.insert(part.task(self.job.limits)).clone();
        let solver = self.solver.within(task.limits);
        let answered = match task.stipulation {
            Some(other) if self.job.goal == Goal::Rank && !self.job.profile.covers(other) => {
                Err(self.job.profile.refusal())
            }
            other
                if self.job.goal == Goal::First && other.is_none_or(Stipulation::is_directmate) =>
            {
                self.prove(&task, &solver, outcome)
            }
            _ => self.solve(&task, part, line, &solver, outcome),
        };
        answered.unwrap_or_else(|error| outcome.fail(error));
    }

    fn prove(&self, task: &Task, solver: &Solver, outcome: &mut Outcome) -> Result<(), Error> {
        let longest = task
            .stipulation
            .map_or(task.limits.max_mate, Stipulation::moves);
        let Some(proof) = solver
            .alone(self.job.hash)?
            .first_mate(&task.position, longest)?
        else {
            return deny(task, &Intent::default(), solver, outcome);
        };
        let stipulation = task
            .stipulation
            .map_or(Stipulation::mate(proof.moves), Ok)?;
        outcome.task = Some(Task {
            stipulation: Some(stipulation),
            ..task.clone()
        });
        (outcome.status, outcome.keys, outcome.proof) =
            (Status::Mate, proof.line[..1].to_vec(), Some(proof.line));
        Ok(())
    }

    fn solve(
        &self,
        task: &Task,
        part: &Part,
        line: Option<&str>,
        solver: &Solver,
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        if let Some(help) = task
            .stipulation
            .filter(|s| part.intent.set_play && s.genre().is_help() && s.plies() > 2)
        {
            let passed = position::after_pass(&task.position);
            let shorter = help.with_plies(help.plies() as u8 - 1);
            let set = passed
                .map(|passed| solver.solve_for(&passed, shorter))
                .transpose()?
                .flatten();
            outcome.set_play = Some(set.map_or(Vec::new(), |set| set.help_lines().to_vec()));
        }
        let Some(solution) = solver.answer(task)? else {
            return deny(task, &part.intent, solver, outcome);
        };
        let solution = solution.intending(part.intent.solutions.unwrap_or(1) as usize);
        record_keys(&solution, outcome);
        let solved = Task {
            stipulation: Some(solution.stipulation()),
            ..task.clone()
        };
        let verdict = outcome.verdict.insert(Verdict::new(
            &solved,
            Some(&solution),
            &part.intent,
            solver,
        )?);
        if solution.shortest() < solution.moves() {
            let shortest = solution
                .help_lines()
                .iter()
                .min_by_key(|line| line.len())
                .cloned();
            verdict.short_line =
                shortest.map_or_else(|| self.job.profile.main_line(&solution, &[]), Ok)?;
        }
        if self.job.selection.unsound && !verdict.is_sound() {
            verdict.play = solution.analyse(false).ok();
        }
        let asked =
            line.map(|line| MoveReader::new(self.job.reading.letters).line(&task.position, line));
        match asked {
            Some((_, Some(fault))) => Err(fault),
            Some((line, None)) => self.describe(&solution, &line, outcome),
            None => self.describe(&solution, &part.moves, outcome),
        }
    }

    /// Fills in the keys and, as the job asks, the analysis, the score and the variations.
    pub fn describe(
        &self,
        solution: &Explorer,
        line: &[Move],
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        let Job { goal, profile, .. } = self.job;
        record_keys(solution, outcome);
        outcome.is_unfolded = *goal == Goal::FullTree;
        if matches!(goal, Goal::Tree | Goal::FullTree) && solution.only_lines().is_none() {
            outcome.analysis = Some(solution.analyse(outcome.is_unfolded)?);
        } else if goal.scores() && !profile.covers(solution.stipulation()) {
            outcome.message = Some(profile.refusal().to_string());
            outcome.error = Some(profile.refusal());
        } else if goal.scores() {
            outcome.evaluation = Some(match profile.score_with_line(solution, line) {
                Err(Error::Line(cause)) => {
                    outcome
                        .from
                        .warnings
                        .push(format!("{cause}, so the main line is best play"));
                    profile.score(solution)?
                }
                other => other?,
            });
            if let Some(evaluation) = outcome
                .evaluation
                .as_mut()
                .filter(|_| solution.only_lines().is_none())
            {
                evaluation.percentile =
                    percentile::of(&self.fingerprint, solution.stipulation(), evaluation.score);
            }
            outcome.weights.clone_from(&self.fingerprint);
        }
        self.study(solution, outcome)
    }

    fn study(&self, solution: &Explorer, outcome: &mut Outcome) -> Result<(), Error> {
        let profile = outcome.evaluation.as_ref().map(|_| &*self.job.profile);
        outcome.study = match (self.job.detail, profile) {
            (Detail::Line, _) => None,
            (Detail::Choices(room), Some(profile)) if solution.only_lines().is_none() => {
                // A solution too large to analyse still has its page.
                let analysis = solution
                    .analyse(false)
                    .ok()
                    .filter(|_| solution.help_lines().is_empty());
                Some(AnnotatedTree {
                    analysis,
                    ..AnnotatedTree::of_choices(solution, profile, outcome.line(), room)?
                })
            }
            _ => {
                let forks = match &outcome.analysis {
                    Some(analysis) => {
                        variations::forks(&analysis.keys, &mut solution.analyst(false))?
                    }
                    None if profile.is_none() && solution.only_lines().is_none() => Vec::new(),
                    // A solution too large to analyse still has its keys and its main line.
                    None => variations::of(solution).unwrap_or_default(),
                };
                Some(AnnotatedTree::of_forks(
                    solution,
                    profile,
                    forks,
                    outcome.line(),
                )?)
            }
        };
        Ok(())
    }

    /// Solves a ranked outcome's task again, for a format that shows more than a ranking keeps.
    pub fn elaborate(&self, outcome: &mut Outcome) {
        let (line, is_whole) = (
            outcome.line().to_vec(),
            outcome.game.as_ref().is_some_and(|game| game.is_whole),
        );
        if let Some(task) = outcome
            .task
            .clone()
            .filter(|_| !outcome.keys.is_empty() && outcome.status != Status::Unknown)
        {
            let (solver, mut fuller) = (self.solver.within(self.job.limits), Outcome::default());
            let solution = match is_whole {
                true => solver.along(&task.position, line.clone()).map(Some),
                false => solver.answer(&Task {
                    limits: self.job.limits,
                    ..task
                }),
            };
            let intended = outcome
                .verdict
                .as_ref()
                .map_or(1, |verdict| verdict.intended as usize);
            let solution =
                solution.map(|solution| solution.map(|solution| solution.intending(intended)));
            let unsolved = || Error::Input("it is stored with a solution, but has none".into());
            match solution.and_then(|solution| {
                self.describe(&solution.ok_or_else(unsolved)?, &line, &mut fuller)
            }) {
                Ok(()) => (outcome.evaluation, outcome.study) = (fuller.evaluation, fuller.study),
                Err(error) => outcome.fail(error),
            }
        }
        let suggested = outcome
            .suggestions
            .iter_mut()
            .flatten()
            .map(|suggestion| &mut suggestion.outcome);
        outcome
            .twins
            .iter_mut()
            .chain(suggested)
            .for_each(|other| self.elaborate(other));
    }
}

pub fn record_keys(solution: &Explorer, outcome: &mut Outcome) {
    let stipulation = solution.stipulation();
    let task = outcome
        .task
        .get_or_insert_with(|| Task::new(solution.position().clone(), None));
    task.stipulation = Some(stipulation);
    outcome.status = if stipulation.is_directmate() {
        Status::Mate
    } else {
        Status::Solved
    };
    (outcome.keys, outcome.solutions) = (solution.keys().to_vec(), solution.help_lines().to_vec());
    outcome.shortest = Some(solution.shortest());
}

fn deny(task: &Task, intent: &Intent, solver: &Solver, outcome: &mut Outcome) -> Result<(), Error> {
    let stipulation = task
        .stipulation
        .map_or(Stipulation::mate(task.limits.max_mate), Ok)?;
    let task = outcome.task.insert(Task {
        stipulation: Some(stipulation),
        ..task.clone()
    });
    let (position, side) = (&task.position, text::side(task.position.turn()));
    outcome.message = Some(if position.is_checkmate() {
        format!("{side} is already checkmated")
    } else if position.is_stalemate() {
        format!("{side} is already stalemated")
    } else if stipulation.is_directmate() {
        format!(
            "{side} has no forced mate in {} or fewer",
            stipulation.moves()
        )
    } else {
        format!("with {side} to play there is no {stipulation}")
    });
    outcome.status = if stipulation.is_directmate() {
        Status::NoMate
    } else {
        Status::NoSolution
    };
    outcome.verdict = Some(Verdict::new(task, None, intent, solver)?);
    Ok(())
}

/// Whether a line ends in mate by the side that starts it.
pub fn is_mating_line(start: &shakmaty::Chess, line: &[Move]) -> bool {
    line.len() % 2 == 1 && notation::end_of(start, line).is_checkmate()
}
