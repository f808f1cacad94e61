//! The goal-directed search: it lists the pictures that the play may end in, and searches only the
//! moves that lead to one of them.
//!
//! The work is divided by how each side castles and by the square on which the king ends, and
//! further wherever there are more pictures than one batch holds.

use std::sync::{Mutex, MutexGuard};

use shakmaty::Square;

use super::batch::{Batch, BatchIsFull};
use super::cursor::Span;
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
use crate::solver::search::table::{Key, Table};
use crate::task::Aim;

/// A job that does not fit one batch leaves two, and each is taken for this share of it.
const SHARE_OF_A_REST: f64 = 0.45;

/// Some of the play with the same castling, and with the defender's king on the same square in the end.
#[derive(Clone)]
struct Job {
    /// Sets its dead ends apart from all others in the table.
    id: u64,
    castling: [Option<PackedMove>; 2],
    king: Square,
    /// Its part of the list of pictures.
    span: Span,
    /// A guess at its work, beside that of other jobs.
    weight: f64,
    /// How many threads are working on it.
    threads: usize,
}

pub struct GoalDirected<'a> {
    board: &'a Board,
    play: Play,
    /// The jobs that are not done.
    jobs: Mutex<Vec<Job>>,
    total_weight: f64,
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
    pub fn new(board: &'a Board, play: Play, table: &Table) -> GoalDirected<'a> {
        let distances = Distances::get();
        let mut jobs = Vec::new();
        for of_attacker in castling_choices(board, ATTACKER) {
            for of_defender in castling_choices(board, DEFENDER) {
                let castling = [of_attacker, of_defender];
                let men = Men::new(board, castling);
                let from = men.placements[men.kings[DEFENDER]];
                let moves = men.moves_besides_castling(play.moves(play.plies));
                for king in distances.reach(from, KING, moves[DEFENDER]) {
                    // The nearer the king ends, the more moves are left for other men.
                    let distance = distances.between(from, Placement::new(DEFENDER, KING, king));
                    jobs.push(Job {
                        id: table.new_id(),
                        castling,
                        king,
                        span: Span::default(),
                        weight: 0.5f64.powi(distance),
                        threads: 0,
                    });
                }
            }
        }
        // Threads end together if the long jobs go first.
        jobs.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        GoalDirected {
            board,
            play,
            total_weight: jobs.iter().map(|job| job.weight).sum(),
            jobs: Mutex::new(jobs),
        }
    }

    fn jobs(&self) -> MutexGuard<'_, Vec<Job>> {
        self.jobs.lock().expect("a search does not panic")
    }

    pub fn share_done(&self) -> f64 {
        1.0 - self.jobs().iter().map(|job| job.weight).sum::<f64>() / self.total_weight
    }

    /// Works until all jobs are done. After a limit it can be called again, and goes on from there.
    pub fn run(&self, search: &mut Search, solutions: &Solutions) -> Result<(), Limit> {
        while let Some(job) = self.take_job() {
            let result = self.run_job(&job, search, solutions);
            let mut jobs = self.jobs();
            // Another thread may have finished the same job meanwhile.
            let index = jobs.iter().position(|other| other.id == job.id);
            if let Some(index) = index {
                jobs[index].threads -= 1;
            }
            let rest = result?;
            if let Some(index) = index {
                jobs.splice(index..=index, rest);
            }
        }
        Ok(())
    }

    /// The first job that no thread has, or else one that another is working on.
    fn take_job(&self) -> Option<Job> {
        let mut jobs = self.jobs();
        let job = jobs.iter_mut().min_by_key(|job| job.threads)?;
        job.threads += 1;
        Some(job.clone())
    }

    /// Lists and searches one batch of a job's pictures, and returns the jobs for the others.
    fn run_job(
        &self,
        job: &Job,
        search: &mut Search,
        solutions: &Solutions,
    ) -> Result<Vec<Job>, Limit> {
        search.count_node()?;
        let men = Men::new(self.board, job.castling);
        let mut batch = Batch::new(job.span.clone());
        let is_all = list_pictures(&men, self.play, job.king, &mut batch).is_ok();
        search.nodes += batch.steps;
        if !batch.pictures.is_empty() {
            let key = Key::of_words([job.id, 0, 0, 0, 0, 0, 0, 0]);
            let moves = self.play.moves(self.play.plies);
            let guide = PictureGuide::new(&batch.pictures, key, &men, moves);
            LineSearch::new(search, self.play, guide, solutions).run(self.board)?;
        }
        if is_all {
            return Ok(Vec::new());
        }
        let job_for = |span| Job {
            id: search.table.new_id(),
            span,
            weight: job.weight * SHARE_OF_A_REST,
            threads: 0,
            ..*job
        };
        Ok(batch.cursor.rest().map(job_for).into())
    }
}
