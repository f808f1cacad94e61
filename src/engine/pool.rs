//! The engines of one run. A thread borrows one for each record, so there is one process a thread.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::builtin::Builtin;
use super::request::Engine;
use super::uci_client::UciClient;
use crate::error::Error;
use crate::solver::Solver;

/// The name by which users choose krasa's own player.
const BUILTIN: &str = "builtin";
/// After so many failures in a row the engine is not started again. One that hangs every time
/// would otherwise hold up a large file for days.
const MAX_FAILURES: usize = 3;

/// The engine that a result rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EngineInfo {
    /// What the engine calls itself, or `builtin` for krasa's own player.
    pub name: String,
    /// The nodes of a full search of one position.
    pub nodes: u64,
}

impl EngineInfo {
    /// Whether it is krasa's own player, which sees far less than a strong engine.
    pub fn is_builtin(&self) -> bool {
        self.name == BUILTIN
    }

    /// Its name in a sentence.
    pub(crate) fn name_in_words(&self) -> &str {
        if self.is_builtin() {
            "krasa's own player"
        } else {
            &self.name
        }
    }
}

/// Starts engines as threads need them, and keeps those that are idle.
pub struct EnginePool {
    pub info: EngineInfo,
    /// Whether the user chose the engine, and so wants it used even where a line is given.
    pub is_chosen: bool,
    /// `None` is krasa's own player.
    program: Option<PathBuf>,
    options: Vec<(String, String)>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    idle: Vec<Box<dyn Engine>>,
    /// The errors since the last search that succeeded.
    failures: Vec<Error>,
}

impl EnginePool {
    /// A pool of the engine with this name or path. An outside engine is started at once, so that
    /// a wrong name or option is refused before any work is done.
    pub fn new(
        engine: Option<&Path>,
        options: Vec<(String, String)>,
        nodes: u64,
        solver: &Solver,
    ) -> Result<EnginePool, Error> {
        let program = engine.filter(|name| EnginePool::is_outside(name));
        let mut state = State::default();
        let mut name = BUILTIN.to_owned();
        if let Some(program) = program {
            let client = UciClient::start(program, &options, nodes, solver)?;
            name.clone_from(&client.name);
            state.idle.push(Box::new(client));
        }
        Ok(EnginePool {
            info: EngineInfo { name, nodes },
            is_chosen: engine.is_some(),
            program: program.map(Path::to_owned),
            options,
            state: Mutex::new(state),
        })
    }

    /// Whether this names a program, and not krasa's own player.
    pub fn is_outside(engine: &Path) -> bool {
        engine.as_os_str() != BUILTIN
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An idle engine, or else a new one.
    pub(super) fn take(&self, solver: &Solver) -> Result<Box<dyn Engine>, Error> {
        let Some(program) = &self.program else {
            return Ok(Box::new(Builtin));
        };
        let mut state = self.state();
        if let Some(engine) = state.idle.pop() {
            return Ok(engine);
        }
        if let Some(last) = state.failures.get(MAX_FAILURES - 1) {
            return Err(Error::Engine(format!(
                "not tried, after {MAX_FAILURES} failures in a row; the last was that {last}"
            )));
        }
        drop(state);
        match UciClient::start(program, &self.options, self.info.nodes, solver) {
            Ok(client) => Ok(Box::new(client)),
            Err(error) => {
                self.note_failure(&error);
                Err(error)
            }
        }
    }

    /// Takes back an engine that has worked well.
    pub(super) fn give_back(&self, engine: Box<dyn Engine>) {
        let mut state = self.state();
        state.failures.clear();
        if self.program.is_some() {
            state.idle.push(engine);
        }
    }

    /// Counts an error, if it is the engine's fault.
    pub(super) fn note_failure(&self, error: &Error) {
        if matches!(error, Error::Engine(_)) {
            self.state().failures.push(error.clone());
        }
    }
}

impl fmt::Debug for EnginePool {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.info.fmt(f)
    }
}
