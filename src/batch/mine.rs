//! Finds the forced mates in a played game.

use shakmaty::Position;

use super::judge::{Judge, blank_answer};
use crate::entry::{Answer, Origin};
use crate::input::{Kind, Record, Refusal};
use crate::{Error, Limit, position};

impl Judge {
    /// Each position in which a mate in 2 to `max_mate` moves first appears for the side to move.
    pub fn mine(&self, record: &Record) -> Vec<Answer> {
        let refused = |refusal| {
            let mut answer = blank_answer(record);
            answer.refuse(refusal);
            vec![answer]
        };
        let not_a_game =
            Refusal::skipped("this is a position, not a game: `krasa rank` scores positions");
        let game = match &record.content {
            Ok(game) if game.kind != Kind::Problem => game,
            Ok(_) => return refused(&not_a_game),
            Err(refusal) => return refused(refusal),
        };
        let mut end = game.position.clone();
        game.moves.iter().for_each(|&played| end.play_unchecked(played));
        let (mut position, mut answers, mut had_mate) =
            (game.position.clone(), Vec::new(), [false; 2]);
        for ply in 0..=game.moves.len() {
            let rest = &game.moves[ply..];
            let start_answer = |played| {
                let mut answer = blank_answer(record);
                answer.entry.id = format!("{} ply {ply}", answer.entry.id);
                answer.entry.fen = Some(position::write_fen(&position));
                answer.entry.origin = Some(Origin { game: record.number, ply, played });
                answer
            };
            let found = self.timed_solver().solve_shortest(&position, self.max_mate);
            let is_new = !std::mem::replace(&mut had_mate[ply % 2], matches!(found, Ok(Some(_))));
            match found {
                Ok(Some(solution)) if is_new && solution.moves() > 1 => {
                    let in_time = rest.len() % 2 == 1 && rest.len() < 2 * solution.moves() as usize;
                    let played = in_time && end.is_checkmate();
                    let mut answer = start_answer(played);
                    let is_forced = played && self.profile().main_line(&solution, rest).is_ok();
                    if let Err(error) =
                        self.describe(solution, if is_forced { rest } else { &[] }, &mut answer)
                    {
                        answer.fail(&error);
                    }
                    answers.push(answer);
                }
                Ok(_) => {}
                Err(error) => {
                    answers.push_mut(start_answer(false)).fail(&error);
                    if error == Error::Limit(Limit::Stopped) {
                        break;
                    }
                }
            }
            rest.first().inspect(|&&played| position.play_unchecked(played));
        }
        answers
    }
}
