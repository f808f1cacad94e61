//! The goal-directed search: it lists the pictures that the play may end in, and searches only the
//! moves that lead to one of them.
//!
//! The work is divided by how each side castles, and by the square on which the king ends.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use shakmaty::Square;

use super::batch::{Batch, BatchIsFull};
use super::distance::{Distances, Placement};
use super::guide::PictureGuide;
use super::lines::LineSearch;
use super::men::Men;
use super::play::Play;
use super::solutions::Solutions;
use super::{mate_sketch, stalemate_sketch};
use crate::error::Limit;
use crate::solver::board::king_zone::KING;
use crate::solver::board::{ATTACKER, Board, DEFENDER, MoveKind, PackedMove};
use crate::solver::search::state::Search;
use crate::solver::search::table::Key;
use crate::task::Aim;

/// All the play with the same castling, and with the defender's king on the same square in the end.
struct Job {
    castling: [Option<PackedMove>; 2],
    king: Square,
    /// The moves that the king needs to get there.
    distance: i32,
    /// The next batch of pictures to search, or `None` if all have been searched.
    next_batch: Mutex<Option<BatchStart>>,
    /// How many threads are working on it.
    threads: AtomicUsize,
}

#[derive(Clone, Default, PartialEq)]
struct BatchStart {
    number: u64,
    /// Its place in the list of pictures.
    place: Vec<u32>,
}

pub struct GoalDirected<'a> {
    board: &'a Board,
    play: Play,
    jobs: Vec<Job>,
    /// Sets the dead ends of this search apart from all others in the table.
    id: u64,
}

/// Each castling that a side has the right to, and none at all.
fn castling_choices(board: &Board, side: usize) -> impl Iterator<Item = Option<PackedMove>> {
    let rooks = (board.castling & board.men[side]).into_iter();
    let castle = move |rook| Some(PackedMove::new(board.king[side], rook, MoveKind::Castle));
    std::iter::once(None).chain(rooks.map(castle))
}

/// Adds to the batch the pictures of the aim in which the defender's king stands on this square.
pub fn list_pictures(
    men: &Men,
    play: Play,
    king: Square,
    batch: &mut Batch,
) -> Result<(), BatchIsFull> {
    let moves = play.moves(play.plies);
    match play.rules.aim {
        Aim::Stalemate => stalemate_sketch::list_stalemates(men, moves, king, batch),
        _ => mate_sketch::list_mates(men, moves, king, batch),
    }
}

impl<'a> GoalDirected<'a> {
    /// `id` must be a number that no other search with the same table has.
    pub fn new(board: &'a Board, play: Play, id: u64) -> GoalDirected<'a> {
        let mut jobs = Vec::new();
        for of_attacker in castling_choices(board, ATTACKER) {
            for of_defender in castling_choices(board, DEFENDER) {
                let castling = [of_attacker, of_defender];
                let men = Men::new(board, castling);
                let from = men.placements[men.kings[DEFENDER]];
                let moves = men.moves_besides_castling(play.moves(play.plies));
                for king in Distances::get().reach(from, KING, moves[DEFENDER]) {
                    let goal = Placement::new(DEFENDER, KING, king);
                    jobs.push(Job {
                        castling,
                        king,
                        distance: Distances::get().between(from, goal),
                        next_batch: Mutex::new(Some(BatchStart::default())),
                        threads: AtomicUsize::new(0),
                    });
                }
            }
        }
        // The nearer the king ends, the more moves are left for other men. Long jobs should go first.
        jobs.sort_by_key(|job| job.distance);
        GoalDirected {
            board,
            play,
            jobs,
            id,
        }
    }

    /// The share of the jobs that are done. The long ones come first, so they count for more.
    pub fn share_done(&self) -> f64 {
        let weight = |job: &Job| 1.0 / f64::from(1 + job.distance);
        let done = self.jobs.iter().filter(|job| job.next_batch().is_none());
        done.map(weight).sum::<f64>() / self.jobs.iter().map(weight).sum::<f64>()
    }

    /// Works until all jobs are done. After a limit it can be called again, and goes on from there.
    pub fn run(&self, search: &mut Search, solutions: &Solutions) -> Result<(), Limit> {
        let mut first_undone = 0;
        loop {
            let jobs = self.jobs.iter().enumerate().skip(first_undone);
            let mut undone = jobs.filter(|(_, job)| job.next_batch().is_some());
            let Some(first) = undone.next() else {
                return Ok(());
            };
            first_undone = first.0;
            // A thread joins another's job only if there is none for itself.
            let is_free = |(_, job): &(usize, &Job)| job.threads.load(Relaxed) == 0;
            let mut candidates = std::iter::once(first).chain(undone);
            let (index, job) = candidates.find(is_free).unwrap_or(first);
            job.threads.fetch_add(1, Relaxed);
            let result = self.run_job(index, search, solutions);
            job.threads.fetch_sub(1, Relaxed);
            result?;
        }
    }

    /// Lists and searches one batch of a job's pictures after another.
    fn run_job(
        &self,
        index: usize,
        search: &mut Search,
        solutions: &Solutions,
    ) -> Result<(), Limit> {
        let job = &self.jobs[index];
        let men = Men::new(self.board, job.castling);
        let moves = self.play.moves(self.play.plies);
        while let Some(start) = job.next_batch() {
            search.count_node()?;
            let mut batch = Batch::starting_at(start.place.clone());
            let following = match list_pictures(&men, self.play, job.king, &mut batch) {
                Ok(()) => None,
                Err(BatchIsFull) => Some(BatchStart {
                    number: start.number + 1,
                    place: batch.cursor.place(),
                }),
            };
            search.nodes += batch.steps;
            if !batch.pictures.is_empty() {
                let key = Key::of_words([self.id, 0, index as u64, 0, 0, 0, start.number, 0]);
                let guide = PictureGuide::new(&batch.pictures, key, &men, moves);
                LineSearch::new(search, self.play, guide, solutions).run(self.board)?;
            }
            let mut next_batch = job.next_batch.lock().expect("a search does not panic");
            // Another thread may have searched this batch too, and gone on since.
            if *next_batch == Some(start) {
                *next_batch = following;
            }
        }
        Ok(())
    }
}

impl Job {
    fn next_batch(&self) -> Option<BatchStart> {
        self.next_batch
            .lock()
            .expect("a search does not panic")
            .clone()
    }
}
