//! Guides a player through a problem. It keeps no state but a cache, so take-backs just work.

use std::sync::Arc;

use shakmaty::{Chess, Move, Position};

use super::game::Game;
use super::order::{Event, SearchParams};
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

#[derive(Debug)]
struct Lesson {
    start: Chess,
    mate_length: u32,
    profile: Arc<Profile>,
    /// Without it, there is no such mate.
    solved: Option<(Explorer, Answer)>,
}

#[derive(Debug, Default)]
pub struct Coach(Option<Lesson>);

impl Coach {
    /// Says how the game stands, and returns the rest of the main line if it is on course.
    pub fn advise(
        &mut self,
        game: &Game,
        order: &SearchParams,
        solver: &Solver,
        tell: &mut dyn FnMut(Event),
    ) -> Option<Vec<Move>> {
        let is_current = |lesson: &Lesson| {
            (&lesson.start, lesson.mate_length) == (&game.start, order.mate_length)
                && (lesson.solved.is_none() || Arc::ptr_eq(&lesson.profile, &order.profile))
        };
        if !self.0.as_ref().is_some_and(is_current) {
            self.0 = Lesson::prepare(&game.start, order, solver)
                .map_err(|error| tell(Event::NoAdvice(error)))
                .ok();
            if self.0.as_ref()?.solved.is_none() {
                tell(Event::NoProblem(order.mate_length));
            }
        }
        let (solution, answer) = self.0.as_mut()?.solved.as_mut()?;
        solver.adopt(solution);
        tell(Event::Answer(answer));
        crate::deprecated::player::send_report(answer, tell);
        let lacks_score = answer.evaluation.is_none();
        let advice = teach(solution, &order.profile, game, tell);
        // A score that ran out of time may be had next time.
        self.0.take_if(|_| lacks_score && !solver.may_go_on());
        advice
    }
}

impl Lesson {
    fn prepare(start: &Chess, order: &SearchParams, solver: &Solver) -> Result<Lesson, Error> {
        let solved = solver.solve(start, order.mate_length)?.map(|solution| {
            let judge = Judge::new(solver.clone(), order.profile.clone());
            let mut answer = Answer::default();
            if let Err(error) = judge.describe(&solution, &[], Depth::Score, &mut answer) {
                answer.fail(error);
            }
            (solution, answer)
        });
        Ok(Lesson {
            start: start.clone(),
            mate_length: order.mate_length,
            profile: order.profile.clone(),
            solved,
        })
    }
}

fn teach(
    solution: &Explorer,
    profile: &Profile,
    game: &Game,
    tell: &mut dyn FnMut(Event),
) -> Option<Vec<Move>> {
    match profile.main_line(solution, &game.moves) {
        Ok(line) => {
            tell(continuations(solution, &game.moves, &line));
            if game.current.is_checkmate() {
                tell(Event::Solved);
            }
            Some(line.get(game.moves.len()..)?.to_vec())
        }
        Err(Error::Line(_)) => {
            tell(Event::Strayed);
            tell(continuations(
                solution,
                &[],
                &profile.main_line(solution, &[]).ok()?,
            ));
            None
        }
        Err(_) => None,
    }
}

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
