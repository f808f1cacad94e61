//! Tells an observer how a long search goes, and what it finds, while it runs.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use shakmaty::{Chess, Color, Move};
use web_time::Instant;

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
        let free_moves = stipulation.genre().free_moves(&line);
        if state.known.insert(free_moves.to_vec()) {
            let number = state.known.len();
            state.untold.push(Find {
                moves: notation::numbered_line(self.position, Some(stipulation), &line),
                number,
                intended: self.intent.count(number) as usize,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::Solver;
    use crate::task::{Task, parse_fen};

    /// What would be told of a search if it had taken long enough: its share, and each find.
    fn told(fen: &str, stipulation: &str) -> (f64, Vec<String>) {
        let task = Task::new(parse_fen(fen).unwrap(), Some(stipulation.parse().unwrap()));
        let reports = Mutex::new(Vec::new());
        let observer = |progress: &SearchProgress| reports.lock().unwrap().push(progress.clone());
        let intent = Intent::default();
        let report = LiveReport::new(&observer, "here".into(), &task.position, &intent);
        Solver::new().answer_watched(&task, &report).unwrap();
        report.state().next_report = Instant::now();
        report.tick();
        let reports = reports.lock().unwrap();
        let finds = reports.iter().flat_map(|progress| &progress.finds);
        (
            reports.last().unwrap().share_done,
            finds.map(Find::to_string).collect(),
        )
    }

    #[test]
    fn a_second_key_shows_a_cook() {
        let (share, finds) = told("8/8/8/8/2R5/k7/2K5/8 w", "#4");
        assert_eq!(share, 1.0);
        assert!(!finds[0].contains("intended"), "{finds:?}");
        assert!(
            finds[1].ends_with("is solution 2, of 1 intended"),
            "{finds:?}"
        );
    }

    #[test]
    fn a_line_is_told_once_and_in_full() {
        let (_, finds) = told("8/p7/8/2N5/8/8/8/k1K5 b", "ser-h#4");
        assert_eq!(finds, ["1.a5 2.a4 3.a3 4.a2 Nb3#"]);
    }
}
