//! Guides a player through a problem. It keeps no state but a cache, so take-backs just work.

use std::sync::Arc;

use shakmaty::{Chess, Move, Position};

use super::game::Game;
use super::params::{Event, SearchParams};
use crate::batch::judge::answering::Judge;
use crate::batch::judge::question::Depth;
use crate::batch::results::answer::Answer;
use crate::error::Error;
use crate::scoring::Profile;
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
            if self.0.as_ref()?.solved.is_none() {
                on_event(Event::NoProblem(params.mate_length));
            }
        }
        let (solution, answer) = self.0.as_mut()?.solved.as_mut()?;
        solver.apply_limits_to(solution);
        on_event(Event::Answer(answer));
        crate::deprecated::player::send_report(answer, on_event);
        let lacks_score = answer.evaluation.is_none();
        let advice = report_progress(solution, &params.profile, game, on_event);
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
        })
    }
}

/// Reports whether the moves played are in the solution, with the lines that go on from there. If
/// they are, it returns the rest of the main line.
fn report_progress(
    solution: &Explorer,
    profile: &Profile,
    game: &Game,
    on_event: &mut dyn FnMut(Event),
) -> Option<Vec<Move>> {
    match profile.main_line(solution, &game.moves) {
        Ok(line) => {
            on_event(continuations(solution, &game.moves, &line));
            if game.current.is_checkmate() {
                on_event(Event::Solved);
            }
            Some(line.get(game.moves.len()..)?.to_vec())
        }
        Err(Error::Line(_)) => {
            on_event(Event::Strayed);
            on_event(continuations(
                solution,
                &[],
                &profile.main_line(solution, &[]).ok()?,
            ));
            None
        }
        Err(_) => None,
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
