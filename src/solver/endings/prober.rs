//! Looks up the endings that a search meets. It gets a table once going without has cost about as
//! much as the table would.

use std::time::{Duration, Instant};

use super::force::{Force, MAX_MEN};
use super::rules::Lookup;
use crate::error::Limit;
use crate::retro::library::{self, Material, Table};
use crate::retro::solve::Works;
use crate::solver::bits;
use crate::solver::board::{ATTACKER, Board, DEFENDER};
use crate::solver::search::budget::Budget;

/// The length of a mate that there is not.
const NEVER: u8 = u8::MAX;
/// A shorter search is over before a table is read.
const LEAST_MOVES: u8 = 6;
const MAX_MEN_ON_DEMAND: usize = 4;
/// So many of a table's positions are read, or built, in the time that one is searched.
const READ_PER_MISS: usize = 50_000;
const BUILT_PER_MISS: usize = 400;
const TIME_PER_POSITION: Duration = Duration::from_nanos(100);
/// By the number of pawns: about how many tables of its size an ending needs.
const TABLES_NEEDED: [usize; 4] = [1, 3, 11, 50];

pub struct Prober {
    is_on: bool,
    /// Each with its table, or else with how often that was missed.
    met: Vec<(Force, Result<Lookup, usize>)>,
}

impl Prober {
    pub fn new(moves: u8) -> Prober {
        Prober {
            is_on: moves >= LEAST_MOVES,
            met: Vec::new(),
        }
    }

    /// The attacker's moves to mate, with `SIDE` to move, if the men on the board settle that.
    #[inline(always)]
    pub fn length<const SIDE: usize>(
        &mut self,
        board: &Board,
        budget: &Budget,
    ) -> Result<Option<u8>, Limit> {
        let (own, foe) = (board.men[ATTACKER], board.men[DEFENDER]);
        let has_major = own & (board.pawns | board.straight) != 0;
        if !bits::several(own) || (!has_major && !bits::several(foe) && own.count_ones() == 2) {
            Ok(Some(NEVER))
        } else if self.is_on
            && !budget.shuns_tables
            && board.castling == 0
            && (own | foe).count_ones() as usize <= MAX_MEN
        {
            self.look_up(board, SIDE, budget)
        } else {
            Ok(None)
        }
    }

    #[inline(never)]
    fn look_up(
        &mut self,
        board: &Board,
        turn: usize,
        budget: &Budget,
    ) -> Result<Option<u8>, Limit> {
        let force = Force::of(board);
        let place = self
            .met
            .iter()
            .position(|(met, _)| *met == force)
            .unwrap_or(self.met.len());
        if place == self.met.len() {
            self.met.push((force, Err(0)));
        }
        let state = &mut self.met[place].1;
        if let Err(misses) = *state {
            *state = fetch(force.upright(), misses, budget)?
                .map(|table| Lookup::new(force, table))
                .ok_or(misses + 1);
        }
        let length = |lookup: &Lookup| {
            let value = lookup.value(board, turn);
            value
                .plies()
                .filter(|_| value.is_win() == (turn == ATTACKER))
                .map_or(NEVER, |plies| plies.div_ceil(2))
        };
        Ok(state.as_ref().ok().map(length))
    }
}

fn fetch(force: Force, misses: usize, budget: &Budget) -> Result<Option<Table>, Limit> {
    if !(misses + 1).is_power_of_two() {
        return Ok(None);
    }
    let work = force.size() * TABLES_NEEDED[force.pawns()];
    let is_due = |cost: usize| misses + 1 == cost.next_power_of_two();
    let has_time = || {
        budget
            .deadline
            .is_none_or(|end| Instant::now() + TIME_PER_POSITION.mul_f64(work as f64) < end)
    };
    if is_due(work / BUILT_PER_MISS) && force.men().len() + 2 <= MAX_MEN_ON_DEMAND && has_time() {
        let helpers = budget.cores.take_all();
        let table = library::obtain(
            &force,
            &Works {
                threads: 1 + helpers,
                check: &|| budget.check(),
                tell: &|_, _| {},
            },
        );
        budget.cores.give_back(helpers);
        return table.map(Some);
    }
    Ok(if is_due(force.size() / READ_PER_MISS) {
        library::ready(&force)
    } else {
        library::in_memory(&force)
    })
}
