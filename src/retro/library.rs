//! Finds a table in memory or on disk, or builds it and those that it leads to.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use super::cache;
use super::solve::{self, BuildContext, Game, Value};
use crate::error::{Error, Limit};
use crate::interrupt;

/// Beyond this many bytes, the tables that nobody holds are dropped from memory.
const MAX_BYTES_IN_MEMORY: usize = if cfg!(target_family = "wasm") {
    384 << 20
} else {
    1 << 30
};
/// How often a thread that waits to build looks whether it may, or must stop.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// A [`Value`] for each position.
pub type Table = Arc<Vec<u8>>;

struct LoadedTable {
    table: Table,
    /// Why it could not be saved to disk, if it could not.
    save_error: Option<String>,
}

/// The tables in memory, by name.
static LOADED: Mutex<BTreeMap<String, LoadedTable>> = Mutex::new(BTreeMap::new());
/// One table is built at a time, so none is built twice.
static BUILD_LOCK: Mutex<()> = Mutex::new(());

/// The men of one ending, in any game.
pub trait Material: Sized {
    /// It is the file's name too, so it must differ from others by more than case.
    fn name(&self) -> String;

    /// The number of indices in its table.
    fn size(&self) -> usize;

    /// The endings that one move can turn it into.
    fn successors(&self) -> Vec<Self>;

    /// Its rules, given the finished tables of its successors.
    fn game(&self, successors: Vec<(Self, Table)>) -> impl Game;
}

fn loaded() -> MutexGuard<'static, BTreeMap<String, LoadedTable>> {
    LOADED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Puts a table among those in memory, after making room if there is too little.
fn remember(name: String, values: Vec<u8>, save_error: Option<String>) -> Table {
    let mut loaded = loaded();
    let bytes: usize = loaded.values().map(|other| other.table.len()).sum();
    if bytes + values.len() > MAX_BYTES_IN_MEMORY {
        loaded.retain(|_, other| Arc::strong_count(&other.table) > 1);
    }
    let table = Arc::new(values);
    let entry = LoadedTable {
        table: table.clone(),
        save_error,
    };
    loaded.insert(name, entry);
    table
}

/// The table, if it is in memory.
pub fn in_memory(material: &impl Material) -> Option<Table> {
    loaded()
        .get(&material.name())
        .map(|entry| entry.table.clone())
}

/// The table, if it is in memory or on disk.
pub fn load(material: &impl Material) -> Option<Table> {
    in_memory(material).or_else(|| {
        let values = cache::read(&material.name(), material.size())?;
        Some(remember(material.name(), values, None))
    })
}

/// The table, which is built and saved if need be, after those that it leads to.
pub fn load_or_build<M: Material>(material: &M, context: &BuildContext) -> Result<Table, Limit> {
    if let Some(table) = load(material) {
        return Ok(table);
    }
    // Each is first built by itself, since holding one while the next is built could take too much memory.
    for successor in material.successors() {
        load_or_build(&successor, context)?;
    }
    let mut successors = Vec::new();
    for successor in material.successors() {
        let table = load_or_build(&successor, context)?;
        successors.push((successor, table));
    }
    let game = material.game(successors);
    let _lock = loop {
        match BUILD_LOCK.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(POLL_INTERVAL),
            lock => break lock,
        }
        (context.check_limits)()?;
    };
    // Another thread may have built it meanwhile.
    if let Some(table) = in_memory(material) {
        return Ok(table);
    }
    let name = material.name();
    let values = solve::solve(&name, material.size(), &game, context)?;
    let save_error = cache::write(&name, &values)
        .err()
        .map(|error| error.to_string());
    Ok(remember(name, values, save_error))
}

/// Builds tables ahead of need.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct TableBuilder<'a> {
    /// How many threads work.
    pub threads: usize,
    /// Raise it to stop. Tables that are finished are kept.
    pub stop: &'a AtomicBool,
    /// Hears the name of the table that is being built, and the plies that are done.
    pub progress: &'a (dyn Fn(&str, usize) + Sync),
}

impl fmt::Debug for TableBuilder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("TableBuilder")
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// A table that is ready.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableInfo {
    /// Its size.
    pub bytes: usize,
    /// The plies of its longest win, for either side.
    pub longest: Option<u8>,
    /// Why it could not be saved, if it could not.
    pub trouble: Option<String>,
}

impl<'a> TableBuilder<'a> {
    /// A builder that uses all cores and reports no progress.
    pub fn new(stop: &'a AtomicBool) -> TableBuilder<'a> {
        TableBuilder {
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            stop,
            progress: &|_, _| {},
        }
    }

    /// Where tables are kept: in `KRASA_CACHE` if that is set, and else in the user's cache folder.
    pub fn folder() -> Option<PathBuf> {
        cache::folder()
    }

    /// The table, which is built if it is not in the cache.
    pub(crate) fn load_or_build(&self, material: &impl Material) -> Result<Table, Limit> {
        let check_limits = || match interrupt::is_raised(self.stop) {
            true => Err(Limit::Stopped),
            false => Ok(()),
        };
        let context = BuildContext {
            threads: self.threads,
            check_limits: &check_limits,
            progress: self.progress,
        };
        load_or_build(material, &context)
    }

    /// Makes sure that the table exists, and describes it.
    pub(crate) fn build(&self, material: &impl Material) -> Result<TableInfo, Error> {
        let table = self.load_or_build(material)?;
        let wins = table
            .iter()
            .map(|&value| Value(value))
            .filter(|value| value.is_win());
        let longest = wins.filter_map(Value::plies).max();
        let trouble = loaded()
            .get(&material.name())
            .and_then(|entry| entry.save_error.clone());
        Ok(TableInfo {
            bytes: table.len(),
            longest,
            trouble,
        })
    }
}
