//! Answers the questions about one record from the best source that can: the rules, the tables, and
//! then an engine or, without one, the solver.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use shakmaty::{Chess, Move, Position};

use super::assessment::{Assessment, Score};
use super::exact::{self, ShortMates, Tables};
use super::pool::{EngineInfo, EnginePool};
use super::request::{Engine, Request};
use crate::error::Error;
use crate::solver::Solver;
use crate::task::{notation, position};

const MOMENT_NODES: u64 = 200;

/// How hard an engine looks, mostly as a part of the nodes that the user allows for one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// What a strong player sees in a moment. It uses nothing that other searches have learned.
    Moment,
    /// For every position of a game.
    Sift,
    /// For a claim about a later move of a line.
    Check,
    /// For a variation that is only shown.
    Side,
    /// For the position that is asked about.
    Full,
    /// For a second look before a study is called unsound.
    Verify,
}

impl Effort {
    fn nodes(self, full: u64) -> u64 {
        let nodes = match self {
            Effort::Moment => MOMENT_NODES,
            Effort::Sift => full / 50,
            Effort::Check => full / 8,
            Effort::Side => full / 3,
            Effort::Full => full,
            Effort::Verify => full.saturating_mul(5),
        };
        nodes.max(1)
    }
}

/// Assesses the positions of one record, and remembers the answers.
pub struct Analyser<'a> {
    solver: Solver,
    /// `None` where no engine is to be used.
    pool: Option<&'a EnginePool>,
    /// Whether the engine keeps its table from one search to the next.
    keeps_table: bool,
    /// Whether short mates are looked for where there is no engine.
    seeks_mates: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The engine, once it has been borrowed from the pool.
    engine: Option<Box<dyn Engine>>,
    /// By a position's hash and the moves to choose from: the best answer so far, and its effort.
    answers: HashMap<(u64, Vec<Move>), (Option<Assessment>, Effort)>,
}

impl<'a> Analyser<'a> {
    /// An analyser that works within the limits of `solver`.
    pub fn new(solver: Solver, pool: Option<&'a EnginePool>) -> Analyser<'a> {
        Analyser {
            solver,
            pool,
            keeps_table: false,
            seeks_mates: true,
            state: Mutex::default(),
        }
    }

    /// An analyser that knows only the rules, for judging many lines quickly.
    pub fn blind(solver: Solver) -> Analyser<'a> {
        let mut analyser = Analyser::new(solver.tables(false), None);
        analyser.seeks_mates = false;
        analyser
    }

    /// Lets each search use what those before it learned. Going back along a line, an engine then
    /// sees what it would never find from the start. The table is still cleared before the first.
    pub fn keeping_table(mut self) -> Analyser<'a> {
        self.keeps_table = true;
        self
    }

    /// Goes on under the limits of another solver.
    pub fn set_solver(&mut self, solver: Solver) {
        self.solver = solver;
    }

    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The engine that it may use.
    pub fn engine(&self) -> Option<&'a EngineInfo> {
        self.pool.map(|pool| &pool.info)
    }

    /// The score of a position by the tables, if they hold it.
    pub fn probe(&self, position: &Chess) -> Result<Option<Score>, Error> {
        Ok(self.solver.probe(position)?.map(exact::score_of))
    }

    /// The worth of a position, if any source can tell.
    pub fn assess(&self, position: &Chess, effort: Effort) -> Result<Option<Assessment>, Error> {
        match Assessment::of_finished_game(position) {
            Some(finished) => Ok(Some(finished)),
            None => self.best_of(position, &position.legal_moves(), effort),
        }
    }

    /// The worth of one move, for the side that makes it.
    pub fn assess_move(
        &self,
        position: &Chess,
        played: Move,
        effort: Effort,
    ) -> Result<Option<Assessment>, Error> {
        match self.assess(&notation::after(position, played), effort)? {
            Some(after) => Ok(Some(after.before(played))),
            None if self.pool.is_none() => self.best_of(position, &[played], effort),
            None => Ok(None),
        }
    }

    /// The best move other than these. It is `None` if there is none, or no source can tell.
    pub fn best_but(
        &self,
        position: &Chess,
        excluded: &[Move],
        effort: Effort,
    ) -> Result<Option<Assessment>, Error> {
        let mut others = position.legal_moves();
        others.retain(|other| !excluded.contains(other));
        self.best_of(position, &others, effort)
    }

    /// The best of these moves. An earlier answer stands if it took at least as much effort.
    pub fn best_of(
        &self,
        position: &Chess,
        moves: &[Move],
        effort: Effort,
    ) -> Result<Option<Assessment>, Error> {
        if moves.is_empty() {
            return Ok(None);
        }
        let mut state = self.state();
        let key = (position::hash(position), moves.to_vec());
        let is_independent = effort == Effort::Moment;
        if let Some((answer, spent)) = state.answers.get(&key).filter(|_| !is_independent)
            && *spent >= effort
        {
            return Ok(answer.clone());
        }
        let request = Request {
            position,
            moves,
            nodes: self.engine().map_or(0, |info| effort.nodes(info.nodes)),
            keeps_table: self.keeps_table && state.engine.is_some() && !is_independent,
            solver: &self.solver,
        };
        let answer = match (Tables.search(&request)?, self.pool) {
            (Some(exact), _) => Some(exact),
            (None, Some(pool)) => ask_engine(pool, &mut state.engine, &request)?,
            (None, None) if self.seeks_mates => ShortMates.search(&request)?,
            (None, None) => None,
        };
        if !is_independent {
            state.answers.insert(key, (answer.clone(), effort));
        }
        Ok(answer)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Asks the engine in `slot`, which is first filled from the pool. After an error the engine may
/// still be searching, so it is not used again.
fn ask_engine(
    pool: &EnginePool,
    slot: &mut Option<Box<dyn Engine>>,
    request: &Request,
) -> Result<Option<Assessment>, Error> {
    let mut engine = match slot.take() {
        Some(engine) => engine,
        None => pool.take(request.solver)?,
    };
    let answer = engine
        .search(request)
        .inspect_err(|error| pool.note_failure(error))?;
    *slot = Some(engine);
    Ok(answer)
}

impl Drop for Analyser<'_> {
    fn drop(&mut self) {
        if let Some(pool) = self.pool
            && let Some(engine) = self.state().engine.take()
        {
            pool.give_back(engine);
        }
    }
}

impl fmt::Debug for Analyser<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Analyser")
            .field("pool", &self.pool)
            .finish_non_exhaustive()
    }
}
