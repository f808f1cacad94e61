//! Finds a table in memory or on disk, or builds it and those that it leads to.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use super::cache;
use super::solve::{self, Game, Value, Works};
use crate::error::{Error, Limit};

/// Beyond this, tables that nobody holds are let go.
const MAX_KEPT: usize = 1 << 30;

/// A [`Value`] for each position.
pub type Table = Arc<Vec<u8>>;

/// Each with the reason why it is not on disk, if it is not.
static KEPT: Mutex<BTreeMap<String, (Table, Option<String>)>> = Mutex::new(BTreeMap::new());
/// One table is built at a time, so none is built twice.
static BUILDING: Mutex<()> = Mutex::new(());

/// A set of men.
pub trait Material: Sized {
    /// It is the file's name too, so it must differ by more than case.
    fn name(&self) -> String;

    fn size(&self) -> usize;

    /// The sets that one move can turn it into.
    fn successors(&self) -> Vec<Self>;

    fn game(&self, successors: Vec<(Self, Table)>) -> impl Game;
}

fn kept() -> MutexGuard<'static, BTreeMap<String, (Table, Option<String>)>> {
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keep(name: String, values: Vec<u8>, trouble: Option<String>) -> Table {
    let (mut kept, table) = (kept(), Arc::new(values));
    if kept.values().map(|(table, _)| table.len()).sum::<usize>() + table.len() > MAX_KEPT {
        kept.retain(|_, (table, _)| Arc::strong_count(table) > 1);
    }
    kept.insert(name, (table.clone(), trouble));
    table
}

pub fn in_memory(material: &impl Material) -> Option<Table> {
    kept().get(&material.name()).map(|(table, _)| table.clone())
}

pub fn ready(material: &impl Material) -> Option<Table> {
    in_memory(material).or_else(|| {
        Some(keep(
            material.name(),
            cache::read(&material.name(), material.size())?,
            None,
        ))
    })
}

pub fn obtain<M: Material>(material: &M, works: &Works) -> Result<Table, Limit> {
    if let Some(table) = ready(material) {
        return Ok(table);
    }
    // First each by itself, since to hold one while the next is built could take too much memory.
    material
        .successors()
        .iter()
        .try_for_each(|successor| obtain(successor, works).map(drop))?;
    let successors = material
        .successors()
        .into_iter()
        .map(|next| obtain(&next, works).map(|table| (next, table)));
    let game = material.game(successors.collect::<Result<_, _>>()?);
    let _turn = loop {
        match BUILDING.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
            turn => break turn,
        }
        (works.check)()?;
    };
    if let Some(table) = in_memory(material) {
        return Ok(table);
    }
    let name = material.name();
    let values = solve::solve(&name, material.size(), &game, works)?;
    let trouble = cache::write(&name, &values)
        .err()
        .map(|error| error.to_string());
    Ok(keep(name, values, trouble))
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
    /// On all cores, telling nobody.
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

    pub(crate) fn obtain(&self, material: &impl Material) -> Result<Table, Limit> {
        let check = || {
            if self.stop.load(Relaxed) {
                Err(Limit::Stopped)
            } else {
                Ok(())
            }
        };
        obtain(
            material,
            &Works {
                threads: self.threads,
                check: &check,
                tell: self.progress,
            },
        )
    }

    pub(crate) fn build(&self, material: &impl Material) -> Result<TableInfo, Error> {
        let (table, name) = (self.obtain(material)?, material.name());
        let longest = Value(
            table
                .iter()
                .map(|&value| if value % 2 == 0 { value } else { 0 })
                .max()
                .unwrap_or(0),
        )
        .plies();
        let trouble = kept().get(&name).and_then(|(_, trouble)| trouble.clone());
        Ok(TableInfo {
            bytes: table.len(),
            longest,
            trouble,
        })
    }
}
