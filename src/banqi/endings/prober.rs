//! The tables as the search sees them. Those of up to four men are built when they are met.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use super::rules::{Distance, Lookup};
use super::shape::Shape;
use crate::banqi::board::{Board, Move};
use crate::hash::BuildStableHasher;
use crate::retro::library::{self, Table, TableBuilder};
use crate::retro::solve::Value;

const MAX_MEN_ON_DEMAND: usize = 4;
/// A search from more men than this meets many endings, each too seldom to be worth fetching.
const MAX_MEN_AT_ROOT: u32 = 8;

fn fetch(wanted: &Distance, stop: &AtomicBool) -> Option<Table> {
    match wanted {
        Distance::ToEnd(shape) if shape.count > MAX_MEN_ON_DEMAND => library::ready(wanted),
        _ => TableBuilder {
            threads: 1,
            ..TableBuilder::new(stop)
        }
        .obtain(wanted)
        .ok(),
    }
}

/// A thread that fetches tables while the clock runs.
struct Errands {
    wishes: Option<mpsc::Sender<Distance>>,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Errands {
    fn new() -> Errands {
        let ((wishes, list), stop) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let flag = stop.clone();
        let work = move || {
            list.iter()
                .take_while(|_| !flag.load(Relaxed))
                .for_each(|wanted| drop(fetch(&wanted, &flag)))
        };
        Errands {
            wishes: Some(wishes),
            stop,
            thread: std::thread::Builder::new().spawn(work).ok(),
        }
    }
}

impl Drop for Errands {
    /// Waits, so that no file is left half written.
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
        self.wishes = None;
        self.thread.take().map(JoinHandle::join);
    }
}

#[derive(Default)]
pub struct Prober {
    is_on: bool,
    /// With it, a table is waited for until it is raised.
    patience: Option<Arc<AtomicBool>>,
    /// By the hash of the force, for one search.
    met: HashMap<u64, Option<Lookup>, BuildStableHasher>,
    asked: HashSet<Distance>,
    errands: Option<Errands>,
}

impl Prober {
    pub fn begin(&mut self, root: &Board, is_on: bool, patience: Option<&Arc<AtomicBool>>) {
        (self.is_on, self.patience) = (
            is_on && root.occupied().count_ones() <= MAX_MEN_AT_ROOT,
            patience.cloned(),
        );
        self.met.clear();
        self.asked.clear();
    }

    fn lookup(&mut self, board: &Board, distance: fn(Shape) -> Distance) -> Option<Lookup> {
        let table = |shape: Shape| match (&self.patience, distance(shape)) {
            (Some(stop), wanted) => fetch(&wanted, stop).ok_or(()),
            (None, wanted) => library::in_memory(&wanted).ok_or_else(|| {
                let wishes = self
                    .errands
                    .get_or_insert_with(Errands::new)
                    .wishes
                    .as_ref();
                wishes
                    .filter(|_| self.asked.insert(wanted))
                    .map(|wishes| wishes.send(wanted));
            }),
        };
        Lookup::new(&Shape::on(board), None, table).ok()
    }

    #[inline(always)]
    pub fn value(&mut self, board: &Board) -> Option<Value> {
        if !self.is_on || !Shape::covers(board) {
            return None;
        } else if !self.met.contains_key(&board.force) {
            let lookup = self.lookup(board, Distance::ToEnd);
            self.met.insert(board.force, lookup);
        }
        Some(
            self.met[&board.force]
                .as_ref()?
                .value(&Shape::squares(board), board.turn),
        )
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
        // The quickest way to the end need not be the quickest to a capture.
        let is_race = value
            .plies()
            .is_some_and(|plies| u32::from(plies) > plies_left);
        let race = is_race
            .then(|| self.lookup(root, Distance::ToProgress))
            .flatten();
        let mut merits = Vec::new();
        for &played in &*moves {
            let next = root.after_known(played);
            let to_end = self.value(&next)?.before().merit();
            let to_progress = match &race {
                Some(race) if next.clock > 0 => race
                    .value(&Shape::squares(&next), next.turn)
                    .before()
                    .merit(),
                Some(_) => to_end.signum() * Value::LOST.before().merit(),
                None => 0,
            };
            merits.push((to_progress, to_end));
        }
        let (best, mut merits) = (merits.iter().copied().max(), merits.into_iter());
        moves.retain(|_| merits.next() == best);
        self.is_on = false;
        Some(value)
    }
}
