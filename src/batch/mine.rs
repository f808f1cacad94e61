//! Finds the forced mates in a played game, and what became of them.

use shakmaty::{Chess, Color, Move, Position};

use super::judge::{self, Judge};
use super::outcome::{GameContext, Outcome};
use crate::error::{Error, Limit, MAX_MATE};
use crate::input::{Content, Provenance};
use crate::solver::Explorer;
use crate::solver::Solver;
use crate::status::GameOutcome;
use crate::task::Task;
use crate::task::notation;

const LEAD_UP_PLIES: usize = 6;
const CONTINUATION_PLIES: usize = 16;
/// A player keeps a mate as long as it is at most this much longer than it was.
const SLACK: u32 = 2;

pub fn winner(game: &Content) -> Option<Color> {
    let end = notation::end_of(&game.first.position, &game.first.moves);
    match game.result {
        _ if end.is_checkmate() => Some(!end.turn()),
        Some("1-0") => Some(Color::White),
        Some("0-1") => Some(Color::Black),
        _ => None,
    }
}

impl Judge<'_> {
    /// Each position in which a mate of up to `max_mate` moves first appears for the side to move.
    /// Mates in one count only where nothing longer is sought.
    pub(super) fn mine(&self, from: &Provenance, game: &Content) -> Vec<Outcome> {
        let (limits, moves) = (self.job.limits, &game.first.moves);
        let (mut position, mut outcomes, mut had_mate) =
            (game.first.position.clone(), Vec::new(), [false; 2]);
        let is_wanted =
            Color::ALL.map(|side| (side, self.job.selection.admits_player(&from.fields, side)));
        for ply in 0..=moves.len() {
            let solver = self.solver.within(limits);
            let found = match is_wanted.contains(&(position.turn(), true)) {
                true => solver.solve_shortest(&position, limits.max_mate),
                false => Ok(None),
            };
            let is_new = !std::mem::replace(&mut had_mate[ply % 2], matches!(found, Ok(Some(_))));
            match found {
                Ok(Some(solution)) if is_new && (solution.moves() > 1 || limits.max_mate == 1) => {
                    let outcome = outcomes.push_mut(self.occasion(from, game, ply));
                    let told = self.tell(&solution, game, &moves[ply..], &solver, outcome);
                    told.unwrap_or_else(|error| outcome.fail(error));
                }
                Ok(_) => {}
                Err(error) => {
                    outcomes
                        .push_mut(self.occasion(from, game, ply))
                        .fail(error.clone());
                    if error == Error::Limit(Limit::Stopped) {
                        break;
                    }
                }
            }
            moves
                .get(ply)
                .inspect(|&&played| position.play_unchecked(played));
        }
        outcomes
    }

    pub(super) fn occasion(&self, from: &Provenance, game: &Content, ply: usize) -> Outcome {
        let (start, moves, first) = (
            &game.first.position,
            &game.first.moves,
            ply.saturating_sub(LEAD_UP_PLIES),
        );
        let earlier = notation::end_of(start, &moves[..first]);
        let position = notation::end_of(&earlier, &moves[first..ply]);
        let shown = &moves[ply..moves.len().min(ply + CONTINUATION_PLIES)];
        let occasion = GameContext {
            game: from.number,
            ply,
            played: false,
            fate: None,
            lead_up: notation::san_line(&earlier, &moves[first..ply]),
            continuation: notation::san_line(&position, shown),
            is_whole: false,
        };
        let task = Task {
            limits: self.job.limits,
            ..Task::new(position, None)
        };
        let from = Provenance {
            id: format!("{} ply {ply}", from.id),
            ..from.clone()
        };
        Outcome {
            task: Some(task),
            game: Some(occasion),
            ..Outcome::of(from)
        }
    }

    fn tell(
        &self,
        solution: &Explorer,
        game: &Content,
        rest: &[Move],
        solver: &Solver,
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        judge::record_keys(solution, outcome);
        let (position, mates) = (
            solution.position(),
            judge::is_mating_line(solution.position(), rest),
        );
        let played = mates && rest.len() < 2 * solution.moves() as usize;
        let fate = match rest.first() {
            _ if played => GameOutcome::Mated,
            None => GameOutcome::Unplayed,
            Some(first) if !solution.keys().contains(first) => GameOutcome::Missed,
            _ if mates => GameOutcome::Slower,
            _ if !keeps_mate(position, rest, solution.moves(), solver)? => GameOutcome::Spoiled,
            _ if winner(game) == Some(position.turn()) => GameOutcome::Resigned,
            _ => GameOutcome::Unplayed,
        };
        outcome
            .game
            .iter_mut()
            .for_each(|game| (game.played, game.fate) = (played, Some(fate)));
        if !self.job.selection.admits_fate(Some(fate)) {
            return Ok(());
        }
        let is_forced = played && self.job.profile.main_line(solution, rest).is_ok();
        self.describe(solution, if is_forced { rest } else { &[] }, outcome)
    }
}

fn keeps_mate(start: &Chess, line: &[Move], moves: u32, solver: &Solver) -> Result<bool, Error> {
    let longest = (moves + SLACK).min(MAX_MATE);
    let mut guide = solver.guide(start.turn(), crate::task::Stipulation::mate(longest)?);
    for (position, played) in notation::replay(start, line).step_by(2).skip(1) {
        if guide
            .quickest_attack(&position, &[played], longest as u8)?
            .is_none()
        {
            return Ok(false);
        }
    }
    Ok(true)
}
