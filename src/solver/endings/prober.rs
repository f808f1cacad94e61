//! Looks up the endings that a search meets. It gets a table once going without has cost about as
//! much as the table would.

use std::time::Duration;

use web_time::Instant;

use super::material::{MAX_MEN, Signature};
use super::moves::Tablebase;
use crate::error::Limit;
use crate::retro::library::{self, Material, Table};
use crate::retro::solve::{BuildContext, Value};
use crate::solver::board::{ATTACKER, Board, DEFENDER};
use crate::solver::search::budget::Budget;

/// The length that stands for no mate at all.
const NEVER: u8 = u8::MAX;
/// A shorter search is over before a table is read.
const MIN_MOVES: u8 = 6;
const MAX_MEN_ON_DEMAND: usize = 4;
/// So many of a table's positions are read, or built, in the time that one is searched.
const READ_PER_MISS: usize = 50_000;
const BUILT_PER_MISS: usize = 400;
const TIME_PER_POSITION: Duration = Duration::from_nanos(100);
/// By the number of pawns: about how many tables of its size an ending needs.
const TABLES_NEEDED: [usize; 4] = [1, 3, 11, 50];

pub struct Prober {
    is_enabled: bool,
    /// The endings that the search has met.
    endings: Vec<(Signature, TableState)>,
}

enum TableState {
    Loaded(Tablebase),
    /// The search has wanted it so many times, and gone without.
    Missed(usize),
}

impl Prober {
    /// A prober for a search of so many moves.
    pub fn new(moves: u8) -> Prober {
        Prober {
            is_enabled: moves >= MIN_MOVES,
            endings: Vec::new(),
        }
    }

    /// The attacker's moves to mate, with `SIDE` to move, if the men on the board settle that.
    #[inline(always)]
    pub fn length<const SIDE: usize>(
        &mut self,
        board: &Board,
        budget: &Budget,
    ) -> Result<Option<u8>, Limit> {
        let own = board.men[ATTACKER];
        let has_lone_minor = !own.intersects(board.pawns | board.straight) && own.count() == 2;
        let is_defender_bare = !board.men[DEFENDER].more_than_one();
        if !own.more_than_one() || (is_defender_bare && has_lone_minor) {
            return Ok(Some(NEVER));
        }
        let may_probe = self.is_enabled && !budget.no_tables && board.castling.is_empty();
        if may_probe && board.occupied().count() <= MAX_MEN {
            return self.probe(board, SIDE, budget);
        }
        Ok(None)
    }

    /// Looks a position up, if its table is loaded or it is time to load it.
    #[inline(never)]
    fn probe(&mut self, board: &Board, turn: usize, budget: &Budget) -> Result<Option<u8>, Limit> {
        let signature = Signature::of(board);
        let state = match self.endings.iter().position(|(met, _)| *met == signature) {
            Some(index) => &mut self.endings[index].1,
            None => &mut self.endings.push_mut((signature, TableState::Missed(0))).1,
        };
        if let TableState::Missed(earlier) = *state {
            let misses = earlier + 1;
            *state = match load_if_due(signature.normalised(), misses, budget)? {
                Some(table) => TableState::Loaded(Tablebase::new(signature, table)),
                None => TableState::Missed(misses),
            };
        }
        let TableState::Loaded(tablebase) = state else {
            return Ok(None);
        };
        let value = tablebase.probe(board, turn);
        let attacker_wins = value.is_win() == (turn == ATTACKER);
        let plies = value.plies().filter(|_| attacker_wins);
        Ok(Some(plies.map_or(NEVER, |plies| plies.div_ceil(2))))
    }
}

/// Builds or reads a table once the misses have cost about as much as that would. Until then it
/// takes the table only if another search has loaded it. It looks only when the misses have doubled.
fn load_if_due(
    signature: Signature,
    misses: usize,
    budget: &Budget,
) -> Result<Option<Table>, Limit> {
    if !misses.is_power_of_two() {
        return Ok(None);
    }
    let is_due = |cost_in_misses: usize| misses == cost_in_misses.next_power_of_two();
    let positions_to_build = signature.size() * TABLES_NEEDED[signature.pawn_count()];
    let time_to_build = TIME_PER_POSITION.mul_f64(positions_to_build as f64);
    if is_due(positions_to_build / BUILT_PER_MISS)
        && signature.men().len() + 2 <= MAX_MEN_ON_DEMAND
        && budget
            .deadline
            .is_none_or(|end| Instant::now() + time_to_build < end)
    {
        return load_or_build(signature, budget).map(Some);
    }
    if is_due(signature.size() / READ_PER_MISS) {
        return Ok(library::load(&signature));
    }
    Ok(library::in_memory(&signature))
}

/// The table, which is built with all spare cores if it is not in the cache.
fn load_or_build(signature: Signature, budget: &Budget) -> Result<Table, Limit> {
    let helpers = budget.cores.take_all();
    let context = BuildContext {
        threads: 1 + helpers,
        check_limits: &|| budget.check(),
        progress: &|_, _| {},
    };
    let table = library::load_or_build(&signature, &context);
    budget.cores.give_back(helpers);
    table
}

/// The value of a position in which the attacker is to move. A table of up to four men is built at
/// once if need be, and one of five is used only if it is in the cache.
pub fn probe_now(board: &Board, budget: &Budget) -> Result<Option<Value>, Limit> {
    let men = board.occupied().count();
    if budget.no_tables || men > MAX_MEN || board.castling.any() {
        return Ok(None);
    }
    let signature = Signature::of(board);
    let table = if men <= MAX_MEN_ON_DEMAND {
        Some(load_or_build(signature.normalised(), budget)?)
    } else {
        library::load(&signature.normalised())
    };
    Ok(table.map(|table| Tablebase::new(signature, table).probe(board, ATTACKER)))
}
