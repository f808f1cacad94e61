//! Guides a player through a problem. It keeps no state but a cache, so take-backs just work.

use std::sync::Arc;

use shakmaty::{Chess, Move, Position};

use super::game::Game;
use super::params::{Event, SearchParams};
use super::remarks;
use crate::batch::judge::answering::Judge;
use crate::batch::judge::question::Depth;
use crate::batch::results::answer::Answer;
use crate::error::Error;
use crate::scoring::{Evaluation, Profile};
use crate::solver::Explorer;
use crate::solver::Node;
use crate::solver::Solver;

/// The most lines that are told at once.
const MAX_LINES: usize = 20;

/// The set-up position, solved and scored.
#[derive(Debug)]
struct Problem {
    start: Chess,
    mate_length: u32,
    profile: Arc<Profile>,
    /// It is `None` if there is no such mate.
    solved: Option<(Explorer, Answer)>,
    /// Whether the player has been told that there is no such mate.
    is_denied: bool,
}

/// It holds the problem that it last solved.
#[derive(Debug, Default)]
pub struct Coach(Option<Problem>);

impl Coach {
    /// Says how the game stands, and returns the rest of the main line if it is on course.
    pub fn advise(
        &mut self,
        game: &Game,
        params: &SearchParams,
        solver: &Solver,
        on_event: &mut dyn FnMut(Event),
    ) -> Option<Vec<Move>> {
        let is_current = |problem: &Problem| {
            (&problem.start, problem.mate_length) == (&game.start, params.mate_length)
                && (problem.solved.is_none() || Arc::ptr_eq(&problem.profile, &params.profile))
        };
        if !self.0.as_ref().is_some_and(is_current) {
            self.0 = Problem::solve(&game.start, params, solver)
                .map_err(|error| on_event(Event::NoAdvice(error)))
                .ok();
        }
        let problem = self.0.as_mut()?;
        // Whoever asks for a mate of another length has no use for news of this one.
        let asks_for_this_length = params.mate.is_none_or(|moves| moves == params.mate_length);
        if problem.solved.is_none() && !problem.is_denied && asks_for_this_length {
            problem.is_denied = true;
            on_event(Event::NoProblem(params.mate_length));
        }
        let (solution, answer) = problem.solved.as_mut()?;
        solver.apply_limits_to(solution);
        on_event(Event::Answer(answer));
        crate::deprecated::player::send_report(answer, on_event);
        let lacks_score = answer.evaluation.is_none();
        let lesson = Lesson {
            solution,
            evaluation: answer.evaluation.as_ref(),
            profile: &params.profile,
            game,
        };
        let advice = lesson.report_progress(solver, on_event);
        // A score that ran out of time may be had next time.
        self.0
            .take_if(|_| lacks_score && !solver.is_within_limits());
        advice
    }
}

impl Problem {
    /// Looks for a mate of the chosen length, and scores it if there is one.
    fn solve(start: &Chess, params: &SearchParams, solver: &Solver) -> Result<Problem, Error> {
        let solved = solver.solve(start, params.mate_length)?.map(|solution| {
            let judge = Judge::new(solver.clone(), params.profile.clone());
            let mut answer = Answer::default();
            if let Err(error) = judge.describe(&solution, &[], Depth::Score, &mut answer) {
                answer.fail(error);
            }
            (solution, answer)
        });
        Ok(Problem {
            start: start.clone(),
            mate_length: params.mate_length,
            profile: params.profile.clone(),
            solved,
            is_denied: false,
        })
    }
}

/// The moves played so far, beside the solution.
struct Lesson<'a> {
    solution: &'a Explorer,
    /// The score of the solution along its best play, unless a limit was reached.
    evaluation: Option<&'a Evaluation>,
    profile: &'a Profile,
    game: &'a Game,
}

impl Lesson<'_> {
    /// Reports whether the moves played are in the solution, with the lines that go on from there.
    /// If they are, it returns the rest of the main line.
    fn report_progress(
        &self,
        solver: &Solver,
        on_event: &mut dyn FnMut(Event),
    ) -> Option<Vec<Move>> {
        let Lesson { solution, game, .. } = self;
        match self.profile.main_line(solution, &game.moves) {
            Ok(line) => {
                on_event(continuations(solution, &game.moves, &line));
                on_event(Event::Remark(remarks::solution(&game.start, &line)));
                for finding in self.findings_along(&line) {
                    on_event(Event::Remark(finding));
                }
                if game.current.is_checkmate() {
                    on_event(Event::Solved);
                }
                Some(line.get(game.moves.len()..)?.to_vec())
            }
            Err(Error::Line(_)) => {
                on_event(Event::Strayed);
                let line = self.profile.main_line(solution, &[]).ok()?;
                on_event(continuations(solution, &[], &line));
                if let Some(refutation) = self.refutation(solver) {
                    on_event(Event::Remark(refutation));
                }
                on_event(Event::Remark(remarks::solution(&game.start, &line)));
                None
            }
            Err(_) => None,
        }
    }

    /// The findings of a line of the solution that are still of interest. A limit leaves none.
    fn findings_along(&self, line: &[Move]) -> Vec<String> {
        let tell = |evaluation: &Evaluation| {
            remarks::findings(&self.game.start, evaluation, self.game.moves.len())
        };
        match self.evaluation {
            Some(evaluation) if evaluation.main_line == line => tell(evaluation),
            Some(_) => {
                let along_line = self.profile.score_with_line(self.solution, line);
                along_line.as_ref().map(tell).unwrap_or_default()
            }
            None => Vec::new(),
        }
    }

    /// Why the first move that left the solution fails, unless a limit is reached.
    fn refutation(&self, solver: &Solver) -> Option<String> {
        let moves = &self.game.moves;
        let has_strayed = |line: &&[Move]| {
            let main_line = self.profile.main_line(self.solution, line);
            matches!(main_line, Err(Error::Line(_)))
        };
        let mut lines = (1..=moves.len()).step_by(2).map(|plies| &moves[..plies]);
        let line = lines.find(has_strayed)?;
        let stipulation = self.solution.stipulation();
        remarks::refutation(&self.game.start, line, stipulation, solver).ok()?
    }
}

/// The event that lists the main line and the first few other lines that start with the moves
/// `played`.
fn continuations(solution: &Explorer, played: &[Move], main_line: &[Move]) -> Event<'static> {
    let reached = solution.tree().ok().and_then(|tree| {
        played.iter().try_fold(tree.root(), |node, wanted| {
            Some(node.children().find(|(played, _)| played == wanted)?.1)
        })
    });
    let mut lines = Vec::new();
    reached
        .iter()
        .for_each(|node| first_lines(node, &mut played.to_vec(), &mut lines));
    let others = lines
        .into_iter()
        .filter(|line| line != main_line)
        .take(MAX_LINES - 1);
    let lines = [main_line.to_vec()].into_iter().chain(others).collect();
    Event::Continuations(
        lines,
        reached.map(|node| node.lines().saturating_sub(MAX_LINES)),
    )
}

/// Adds to `lines` each way to mate from `node`, which `line` leads to, until there are enough.
fn first_lines(node: &Node, line: &mut Vec<Move>, lines: &mut Vec<Vec<Move>>) {
    lines.extend((node.plies_to_mate() == 0).then(|| line.clone()));
    for (played, child) in node.children() {
        if lines.len() < MAX_LINES {
            line.push(played);
            first_lines(&child, line, lines);
            line.pop();
        }
    }
}
