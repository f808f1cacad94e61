//! krasa's own playing search, which also serves where no outside engine is named.

pub mod evaluation;
pub mod search;
pub mod table;

use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;

use shakmaty::{Chess, Move};

use super::assessment::Assessment;
use super::request::{Engine, Request};
use crate::error::Error;
use evaluation::PieceSquares;
use search::{Limits, MAX_DEPTH, Search, Variation};
use table::Table;

/// A search stores far fewer positions than it visits, since most are in its quiescence search.
const NODES_PER_SLOT: u64 = 8;
/// A shallow search that takes more than this has met an explosion of captures.
const MAX_SHALLOW_NODES: u64 = 200_000;
const SHALLOW_SLOTS: usize = 1 << 10;

static PIECE_SQUARES: LazyLock<PieceSquares> = LazyLock::new(PieceSquares::default);

/// The playing search as an engine.
pub struct Builtin;

impl Engine for Builtin {
    fn search(&mut self, request: &Request) -> Result<Option<Assessment>, Error> {
        let mut table = Table::with_slots((request.nodes / NODES_PER_SLOT) as usize);
        let (deadline, stop) = request.solver.deadline_and_stop_flag();
        let limits = Limits {
            deadline,
            nodes: request.nodes,
            stop,
        };
        let search = Search::new(&PIECE_SQUARES, &mut table, limits, std::iter::empty());
        let best = deepen(search, request.position, request.moves, MAX_DEPTH);
        request.solver.check_limits()?;
        Ok(best)
    }
}

/// The best of these moves to one who looks only `depth` plies ahead, and then at captures.
pub fn shallow_search(position: &Chess, moves: &[Move], depth: i32) -> Option<Assessment> {
    let mut table = Table::with_slots(SHALLOW_SLOTS);
    let limits = Limits {
        deadline: None,
        nodes: MAX_SHALLOW_NODES,
        stop: &AtomicBool::new(false),
    };
    let search = Search::new(&PIECE_SQUARES, &mut table, limits, std::iter::empty());
    deepen(search, position, moves, depth)
}

/// Iterative deepening. It gives the result of the last depth that was finished within the limits.
fn deepen(mut search: Search, position: &Chess, moves: &[Move], depth: i32) -> Option<Assessment> {
    let mut moves = moves.iter().copied().collect();
    let mut best: Option<Variation> = None;
    for depth in 1..=depth {
        search.sort_moves(&mut moves, best.as_ref().map(|best| best.moves[0]));
        let Some(deeper) = search.best_of(position, &moves, depth) else {
            break;
        };
        if best.insert(deeper).mate().is_some() {
            break;
        }
    }
    best.map(|best| Assessment {
        score: best.to_score(),
        line: best.moves,
        is_proved: false,
    })
}
