//! Tells an observer how a long search goes, and what it finds, while it runs.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use shakmaty::{Chess, Color, Move};

use crate::batch::results::search_progress::{Find, SearchObserver, SearchProgress};
use crate::input::Intent;
use crate::solver::{PackedMove, Watcher};
use crate::task::{Stipulation, notation};

/// A search that is over sooner tells nothing, since its result says it all.
const SILENCE_AT_FIRST: Duration = Duration::from_secs(2);
const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(200);
/// A problem with more solutions is beyond repair, and its result has them all.
const MAX_FINDS_TOLD: usize = 50;

pub struct LiveReport<'a> {
    observer: &'a SearchObserver<'a>,
    place: String,
    position: &'a Chess,
    intent: &'a Intent,
    state: Mutex<State>,
}

struct State {
    /// What is being solved, and the side that the solver takes for the attacker.
    task: Option<(Stipulation, Color)>,
    share_done: f64,
    next_report: Instant,
    /// The solutions so far, without any forced last move.
    known: HashSet<Vec<Move>>,
    untold: Vec<Find>,
}

impl<'a> LiveReport<'a> {
    pub fn new(
        observer: &'a SearchObserver<'a>,
        place: String,
        position: &'a Chess,
        intent: &'a Intent,
    ) -> LiveReport<'a> {
        let state = State {
            task: None,
            share_done: 0.0,
            next_report: Instant::now() + SILENCE_AT_FIRST,
            known: HashSet::new(),
            untold: Vec::new(),
        };
        LiveReport {
            observer,
            place,
            position,
            intent,
            state: Mutex::new(state),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("an observer does not panic")
    }
}

impl Watcher for LiveReport<'_> {
    fn start(&self, stipulation: Stipulation, attacker: Color) {
        let mut state = self.state();
        state.task = Some((stipulation, attacker));
        state.share_done = 0.0;
    }

    fn tick(&self) {
        // If another thread is reporting, there is nothing left for this one to say.
        let Ok(mut state) = self.state.try_lock() else {
            return;
        };
        let now = Instant::now();
        let Some((stipulation, _)) = state.task.filter(|_| now >= state.next_report) else {
            return;
        };
        state.next_report = now + TIME_BETWEEN_REPORTS;
        (self.observer)(&SearchProgress {
            place: self.place.clone(),
            stipulation,
            share_done: state.share_done,
            finds: std::mem::take(&mut state.untold),
        });
    }

    fn advance(&self, share: f64) {
        let mut state = self.state();
        state.share_done = state.share_done.max(share);
    }

    fn find(&self, moves: &[PackedMove]) {
        let mut state = self.state();
        let Some((stipulation, attacker)) = state.task else {
            return;
        };
        if state.known.len() >= MAX_FINDS_TOLD {
            return;
        }
        let line = PackedMove::to_line(moves, self.position, attacker);
        let free_plies = line.len() - usize::from(stipulation.genre().ends_with_forced_move());
        if state.known.insert(line[..free_plies].to_vec()) {
            let number = state.known.len();
            state.untold.push(Find {
                moves: notation::numbered_line(self.position, Some(stipulation), &line),
                number,
                intended: self.intent.count(number) as usize,
            });
        }
    }
}
