//! Guides a player through a problem. It keeps no state but a cache, so take-backs just work.

use std::sync::Arc;

use shakmaty::{Chess, Move, Position};

use super::command::Game;
use super::options::Options;
use super::voice::Voice;
use crate::batch::{Goal, Judge};
use crate::entry::Answer;
use crate::{Error, Node, Profile, Solution, Solver, files, notation, position, report};

/// The most lines that are sent at once.
const MAX_LINES_SENT: usize = 20;

struct Lesson {
    start: Chess,
    mate_length: u32,
    game_number: u64,
    profile: Arc<Profile>,
    /// Without a solution, there is no such mate.
    answer: Answer,
}

#[derive(Default)]
pub struct Coach {
    lesson: Option<Lesson>,
}

impl Coach {
    /// Says how the game stands, and returns the rest of the main line if it is on course.
    pub fn advise(
        &mut self,
        game: &Game,
        options: &Options,
        solver: &Solver,
        voice: &Voice,
    ) -> Option<Vec<Move>> {
        let is_current = |lesson: &Lesson| {
            (&lesson.start, lesson.mate_length, lesson.game_number)
                == (&game.start, options.mate_length, options.game_number)
                && (lesson.answer.solution.is_none()
                    || Arc::ptr_eq(&lesson.profile, &options.profile))
        };
        if !self.lesson.as_ref().is_some_and(is_current) {
            let prepared = Lesson::prepare(&game.start, options, solver);
            self.lesson = prepared
                .inspect_err(|error| voice.note(&format!("the coach has no answer yet: {error}")))
                .ok();
            if self.lesson.as_ref()?.answer.solution.is_none() {
                voice.note(&format!(
                    "NO POSSIBLE MATE-IN-{} DETECTED IN THIS POSITION.",
                    options.mate_length
                ));
            }
        }
        let lesson = self.lesson.as_mut()?;
        lesson.answer.solution.as_mut()?.continue_with(solver);
        let advice = lesson.teach(game, options, voice);
        // A score that ran out of time may be had next time.
        self.lesson.take_if(|lesson| lesson.answer.evaluation.is_none() && !solver.may_go_on());
        advice
    }
}

impl Lesson {
    fn prepare(start: &Chess, options: &Options, solver: &Solver) -> Result<Lesson, Error> {
        let mut answer = Answer::default();
        answer.entry.fen = Some(position::write_fen(start));
        if let Some(solution) = solver.solve(start, options.mate_length)? {
            let judge = Judge::new(
                solver.clone(),
                Goal::Score,
                (*options.profile).clone(),
                options.mate_length,
            );
            if let Err(error) = judge.describe(solution, &[], &mut answer) {
                answer.fail(&error);
                // The usual message names flags, which a GUI does not have.
                answer.entry.message = Some(error.to_string());
            }
        }
        let (mate_length, game_number) = (options.mate_length, options.game_number);
        Ok(Lesson {
            start: start.clone(),
            mate_length,
            game_number,
            profile: options.profile.clone(),
            answer,
        })
    }

    fn teach(&self, game: &Game, options: &Options, voice: &Voice) -> Option<Vec<Move>> {
        let solution = self.answer.solution.as_ref()?;
        if !options.report_file.is_empty() {
            let report = anstream::adapter::strip_str(&report::text(&self.answer, &self.profile))
                .to_string();
            if let Err(error) = files::write_atomically(options.report_file.as_ref(), &report) {
                voice.note(&format!("cannot write the report to {}: {error}", options.report_file));
            }
        }
        // Polyglot would cut the text at the word "score".
        match (self.answer.entry.score(), &self.answer.entry.message) {
            (Some(score), _) => voice.note(&format!("beauty: {score:.2}")),
            (None, why) => {
                voice.note(&format!("beauty: unknown: {}", why.as_deref().unwrap_or("")))
            }
        }
        match self.profile.main_line(solution, &game.moves) {
            Ok(line) => {
                self.send_lines(solution, &game.moves, &line, voice);
                if game.current.is_checkmate() {
                    voice.note("SOLVED.");
                }
                Some(line.get(game.moves.len()..)?.to_vec())
            }
            Err(Error::Line(_)) => {
                voice.note("INCORRECT MOVE, RESTART THE POSITION.");
                self.send_lines(solution, &[], &self.profile.main_line(solution, &[]).ok()?, voice);
                None
            }
            Err(_) => None,
        }
    }

    fn send_lines(&self, solution: &Solution, played: &[Move], main_line: &[Move], voice: &Voice) {
        let send = |line: &[Move]| voice.note(&notation::uci_line(&self.start, line).join(" | "));
        send(main_line);
        let Ok(tree) = solution.tree() else {
            return voice.note("there are too many other lines to list");
        };
        let mut node = tree.root();
        for &wanted in played {
            let Some((_, child)) = node.children().find(|(played, _)| *played == wanted) else {
                return;
            };
            node = child;
        }
        let mut lines = Vec::new();
        first_lines(&node, &mut played.to_vec(), &mut lines);
        lines
            .iter()
            .filter(|&line| line != main_line)
            .take(MAX_LINES_SENT - 1)
            .for_each(|line| send(line));
        if let Some(rest @ 1..) = node.lines().checked_sub(MAX_LINES_SENT) {
            voice.note(&format!("and {}", crate::text::counted(rest, "more line")));
        }
    }
}

fn first_lines(node: &Node, line: &mut Vec<Move>, lines: &mut Vec<Vec<Move>>) {
    lines.extend((node.plies_to_mate() == 0).then(|| line.clone()));
    for (played, child) in node.children() {
        if lines.len() < MAX_LINES_SENT {
            line.push(played);
            first_lines(&child, line, lines);
            line.pop();
        }
    }
}
