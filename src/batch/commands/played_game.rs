//! A played game in which mates or combinations are sought.

use std::sync::Arc;

use shakmaty::{Chess, Color, Move, Position, Square};

use crate::batch::results::answer::{Answer, Origin};
use crate::batch::results::game_context::{GameContext, GameMoves};
use crate::input::{Content, Fields};
use crate::task::{Limits, Task, notation};

/// How much of the game an entry quotes, before and after its position.
const LEAD_UP_PLIES: usize = 6;
const CONTINUATION_PLIES: usize = 16;

pub struct PlayedGame<'a> {
    pub start: &'a Chess,
    pub moves: &'a [Move],
    /// The result as PGN writes it.
    result: Option<&'a str>,
    origin: &'a Origin,
    /// What may be spent on each of its positions.
    limits: Limits,
}

impl<'a> PlayedGame<'a> {
    pub fn new(origin: &'a Origin, content: &'a Content, limits: Limits) -> PlayedGame<'a> {
        PlayedGame {
            start: &content.first.position,
            moves: &content.first.moves,
            result: content.result,
            origin,
            limits,
        }
    }

    /// Its PGN tags.
    pub fn fields(&self) -> &Fields {
        &self.origin.record.fields
    }

    /// The position after so many plies.
    pub fn position_at(&self, ply: usize) -> Chess {
        notation::end_of(self.start, &self.moves[..ply])
    }

    /// The square on which the move before this ply took a man.
    pub fn capture_before(&self, ply: usize) -> Option<Square> {
        let last = self.moves[..ply].last()?;
        last.is_capture().then(|| last.to())
    }

    /// The side that gave mate, or else the one that the result names.
    pub fn winner(&self) -> Option<Color> {
        let end = self.position_at(self.moves.len());
        if end.is_checkmate() {
            return Some(!end.turn());
        }
        match self.result {
            Some("1-0") => Some(Color::White),
            Some("0-1") => Some(Color::Black),
            _ => None,
        }
    }

    /// An answer for the position after so many plies, which is yet to be solved.
    pub fn answer_at(&self, ply: usize) -> Answer {
        let lead_up_ply = ply.saturating_sub(LEAD_UP_PLIES);
        let lead_up_start = self.position_at(lead_up_ply);
        let lead_up = &self.moves[lead_up_ply..ply];
        let position = notation::end_of(&lead_up_start, lead_up);
        let continuation = &self.moves[ply..self.moves.len().min(ply + CONTINUATION_PLIES)];
        let mut answer = Answer::new(self.origin.clone());
        answer.origin.record.id = self.origin.record.id_at_ply(ply);
        answer.origin.game = Some(GameContext {
            game: self.origin.record.number,
            ply,
            played: false,
            outcome: None,
            lead_up: notation::san_line(&lead_up_start, lead_up),
            continuation: notation::san_line(&position, continuation),
            is_whole: false,
            moves: Some(Arc::new(GameMoves {
                start: self.start.clone(),
                line: self.moves.to_vec(),
            })),
        });
        answer.task = Some(Task {
            limits: self.limits,
            ..Task::new(position, None)
        });
        answer
    }
}
