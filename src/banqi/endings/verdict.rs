//! The exact value of a position, with the best line.

use std::cmp::Ordering;

use super::moves::{Distance, Tablebase};
use super::shape::{MAX_MEN, Shape};
use crate::banqi::board::{Board, Move};
use crate::banqi::position::Position;
use crate::error::{Error, Limit};
use crate::retro::library::TableBuilder;

/// What the tables say of a position. The clock and repetition are ignored.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// For the side to move: greater is a win, and less a loss.
    pub result: Ordering,
    /// The plies to the end, with the quickest win and the longest defence. A draw has none.
    pub plies: Option<u32>,
    /// The best play to the end. For a draw it is one move that holds it.
    pub line: Vec<Move>,
}

impl Verdict {
    /// Looks a position up, and first builds the tables that are missing.
    pub fn of(position: &Position, builder: &TableBuilder) -> Result<Verdict, Error> {
        let mut board = position.board;
        if !Shape::covers(&board) {
            let men = board.occupied().count_ones();
            let hidden = board.hidden.count_ones();
            return Err(Error::Unsupported(format!(
                "the tables cover up to {MAX_MEN} men with at most one face down, and this position has {men} with {hidden} face down"
            )));
        }
        let value_of = |board: &Board| {
            let lookup = Tablebase::new(&Shape::of_board(board), None, |shape| {
                builder.load_or_build(&Distance::ToEnd(shape))
            })?;
            Ok::<_, Limit>(lookup.probe(&Shape::squares(board), board.turn))
        };
        let value = value_of(&board)?;
        let mut line = Vec::new();
        for _ in 0..value.plies().unwrap_or(1) {
            let mut best: Option<(Move, i32)> = None;
            for played in board.moves() {
                let merit = value_of(&board.after_known(played))?.before().merit();
                if best.is_none_or(|(_, best_merit)| merit > best_merit) {
                    best = Some((played, merit));
                }
            }
            let (played, _) = best.expect("the game is not over");
            line.push(played);
            board = board.after_known(played);
        }
        Ok(Verdict {
            result: value.merit().cmp(&0),
            plies: value.plies().map(u32::from),
            line,
        })
    }
}
