//! The tables as the search sees them. Those of up to four men are built when they are met.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use super::moves::{Distance, Tablebase};
use super::shape::Shape;
use crate::banqi::board::{Board, Move};
use crate::hash::BuildStableHasher;
use crate::retro::library::{self, Table, TableBuilder};
use crate::retro::solve::Value;

const MAX_MEN_ON_DEMAND: usize = 4;
/// A search from more men than this meets many endings, each too seldom to be worth fetching.
const MAX_MEN_AT_ROOT: u32 = 8;

/// Loads a table, or builds it on this thread unless it has five men. It is `None` if it was stopped.
fn fetch(wanted: &Distance, stop: &AtomicBool) -> Option<Table> {
    if matches!(wanted, Distance::ToEnd(shape) if shape.count > MAX_MEN_ON_DEMAND) {
        return library::load(wanted);
    }
    let mut builder = TableBuilder::new(stop);
    builder.threads = 1;
    builder.load_or_build(wanted).ok()
}

/// A thread that fetches tables into memory while the clock runs.
struct BackgroundLoader {
    /// It is taken away to end the thread.
    requests: Option<mpsc::Sender<Distance>>,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl BackgroundLoader {
    /// Starts a thread that fetches each requested table. If it cannot start, none is fetched.
    fn new() -> BackgroundLoader {
        let (sender, receiver) = mpsc::channel();
        let stop = Arc::<AtomicBool>::default();
        let thread_stop = stop.clone();
        let work = move || {
            for wanted in receiver.iter().take_while(|_| !thread_stop.load(Relaxed)) {
                fetch(&wanted, &thread_stop);
            }
        };
        BackgroundLoader {
            requests: Some(sender),
            stop,
            thread: std::thread::Builder::new().spawn(work).ok(),
        }
    }

    fn request(&self, wanted: Distance) {
        if let Some(requests) = &self.requests {
            requests.send(wanted).ok();
        }
    }
}

impl Drop for BackgroundLoader {
    /// Waits, so that no file is left half written.
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
        self.requests = None;
        self.thread.take().map(JoinHandle::join);
    }
}

#[derive(Default)]
pub struct Prober {
    is_on: bool,
    /// With this flag, the search waits for a table until the flag is raised. Without it, tables
    /// are loaded in the background.
    wait_until: Option<Arc<AtomicBool>>,
    /// The tables that this search has asked for, by material key. Some were not ready.
    by_material: HashMap<u64, Option<Tablebase>, BuildStableHasher>,
    requested: HashSet<Distance>,
    loader: Option<BackgroundLoader>,
}

impl Prober {
    /// Prepares for the search of a move.
    pub fn begin(&mut self, root: &Board, uses_tables: bool, wait_until: Option<&Arc<AtomicBool>>) {
        self.is_on = uses_tables && root.occupied().count_ones() <= MAX_MEN_AT_ROOT;
        self.wait_until = wait_until.cloned();
        self.by_material.clear();
        self.requested.clear();
    }

    /// The table of this kind for a board's men, if it can be had now.
    fn tablebase(&mut self, board: &Board, kind: fn(Shape) -> Distance) -> Option<Tablebase> {
        let get_table = |shape| self.table(kind(shape)).ok_or(());
        Tablebase::new(&Shape::of_board(board), None, get_table).ok()
    }

    /// Waits for a table, or else takes it if it is in memory and asks for it if it is not.
    fn table(&mut self, wanted: Distance) -> Option<Table> {
        if let Some(stop) = &self.wait_until {
            return fetch(&wanted, stop);
        }
        let table = library::in_memory(&wanted);
        if table.is_none() && self.requested.insert(wanted) {
            self.loader
                .get_or_insert_with(BackgroundLoader::new)
                .request(wanted);
        }
        table
    }

    /// The exact value for the side to move, if a table has it.
    #[inline(always)]
    pub fn value(&mut self, board: &Board) -> Option<Value> {
        if !self.is_on || !Shape::covers(board) {
            return None;
        }
        if !self.by_material.contains_key(&board.material_key) {
            let tablebase = self.tablebase(board, Distance::ToEnd);
            self.by_material.insert(board.material_key, tablebase);
        }
        let tablebase = self.by_material[&board.material_key].as_ref()?;
        Some(tablebase.probe(&Shape::squares(board), board.turn))
    }

    /// If the root is in a table, keeps only its best moves, and leaves the search to choose among
    /// them as if there were no tables.
    pub fn keep_best(
        &mut self,
        root: &Board,
        plies_left: u32,
        moves: &mut Vec<Move>,
    ) -> Option<Value> {
        let value = self.value(root)?;
        // If the draw rule may come first, the quickest way to a capture counts before that to the end.
        let may_run_out_of_plies = value
            .plies()
            .is_some_and(|plies| u32::from(plies) > plies_left);
        let progress_table = may_run_out_of_plies
            .then(|| self.tablebase(root, Distance::ToProgress))
            .flatten();
        let mut merits = Vec::new();
        for &played in &*moves {
            let next = root.after_known(played);
            let to_end = self.value(&next)?.before().merit();
            let to_progress = match &progress_table {
                Some(progress_table) if next.clock > 0 => progress_table
                    .probe(&Shape::squares(&next), next.turn)
                    .before()
                    .merit(),
                Some(_) => to_end.signum() * Value::LOST.before().merit(),
                None => 0,
            };
            merits.push((to_progress, to_end));
        }
        let best = merits.iter().copied().max();
        let mut merits = merits.into_iter();
        moves.retain(|_| merits.next() == best);
        self.is_on = false;
        Some(value)
    }
}
