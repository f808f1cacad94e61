//! Chooses between the plain and the goal-directed search, by running both in turns.
//!
//! The goal-directed search is most often far quicker. The plain one wins where there are few
//! positions and many pictures, as among blocked pawns, but that cannot be known beforehand. So it
//! gets a share of the turns, which is small unless the men have few moves, and all of them once it
//! seems near its end. The first method to end has found every solution.

use std::sync::Mutex;

use super::goal_directed::GoalDirected;
use super::lines::LineSearch;
use super::men::MAX_MEN;
use super::play::Play;
use super::solutions::Solutions;
use crate::error::Limit;
use crate::solver::board::{ATTACKER, Board, DEFENDER, PackedMove};
use crate::solver::search::state::Search;
use crate::task::{Aim, Stipulation};

/// Play of so few plies is searched in less time than its pictures are listed. The test for a mate
/// is quicker than that for a stalemate.
const MAX_PLAIN_PLIES_TO_MATE: u8 = 4;
const MAX_PLAIN_PLIES_TO_STALEMATE: u8 = 3;
/// The nodes of a method's first turn. Each later turn is as long as all its earlier ones together.
const FIRST_TURN: u64 = 2048;
/// Beyond so many nodes, turns grow only by a quarter, so that progress is told more often. They must
/// go on growing, since a turn repeats whatever earlier work the table does not remember.
const LONG_TURN: u64 = 1 << 21;
/// The plain search gets at least one node for so many of the goal-directed search.
const MAX_NODE_RATIO: u32 = 12;
/// Two kings that are cornered or half shut in have about so many moves.
const KING_MOVES: u32 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Plain,
    GoalDirected,
}

/// How far one method has come.
#[derive(Clone, Copy, Default)]
struct Progress {
    nodes: u64,
    share_done: f64,
}

impl Progress {
    /// A guess at the nodes that the method still needs.
    fn nodes_left(self) -> f64 {
        self.nodes as f64 * (1.0 / self.share_done.max(f64::EPSILON) - 1.0)
    }
}

/// Every line that reaches the aim in time, in no order. More than `max_lines` is an error.
pub fn find_lines(
    search: &mut Search,
    board: &Board,
    play: Play,
    max_lines: u32,
) -> Result<Vec<Vec<PackedMove>>, Limit> {
    let solutions = Solutions::new(max_lines);
    add_lines(search, board, play, &solutions)?;
    Ok(solutions.into_lines())
}

impl Search<'_> {
    /// The lines of help play, sorted. The search ends once it has more than `max_lines`.
    pub fn first_help_lines(
        &mut self,
        board: &Board,
        stipulation: Stipulation,
        max_lines: u32,
    ) -> Result<Vec<Vec<PackedMove>>, Limit> {
        let solutions = Solutions::new(max_lines);
        match add_lines(self, board, Play::of(stipulation), &solutions) {
            Ok(()) | Err(Limit::Lines(_)) => {}
            Err(limit) => return Err(limit),
        }
        let mut lines = solutions.into_lines();
        lines.sort_unstable();
        Ok(lines)
    }
}

/// Adds every line to `solutions`, by the method that suits the play.
fn add_lines(
    search: &mut Search,
    board: &Board,
    play: Play,
    solutions: &Solutions,
) -> Result<(), Limit> {
    let max_plain_plies = match play.rules.aim {
        Aim::Stalemate => MAX_PLAIN_PLIES_TO_STALEMATE,
        _ => MAX_PLAIN_PLIES_TO_MATE,
    };
    if play.plies <= max_plain_plies {
        return LineSearch::new(search, play, (), solutions).run(board);
    }
    let has_pictures = board.occupied().count() <= MAX_MEN;
    let race = Race {
        board,
        play,
        goal_directed: has_pictures.then(|| GoalDirected::new(board, play, search.table)),
        node_ratio: node_ratio(board),
        solutions,
        progress: Mutex::default(),
    };
    search.in_parallel(&|search| race.run(search))
}

/// How many nodes the goal-directed search gets for each of the plain search. The fewer moves the
/// men have, the likelier the plain search is to win.
fn node_ratio(board: &Board) -> u64 {
    let board = board.pass();
    let moves = board.mobility::<ATTACKER>() + board.mobility::<DEFENDER>();
    let ratio = moves.saturating_sub(KING_MOVES).clamp(1, MAX_NODE_RATIO);
    ratio.into()
}

struct Race<'a> {
    board: &'a Board,
    play: Play,
    goal_directed: Option<GoalDirected<'a>>,
    node_ratio: u64,
    solutions: &'a Solutions,
    /// By method.
    progress: Mutex<[Progress; 2]>,
}

impl Race<'_> {
    /// One thread's turns, until a method ends.
    fn run(&self, search: &mut Search) -> Result<(), Limit> {
        loop {
            let (method, length) = self.next_turn();
            let nodes_before = search.nodes;
            search.pause_at = nodes_before + length;
            let (result, share_done) = self.take_turn(method, search);
            let has_paused = result == Err(Limit::Stopped) && search.nodes >= search.pause_at;
            search.pause_at = u64::MAX;
            if !has_paused {
                return result;
            }
            search.check_limits()?;
            let mut progress = self.progress.lock().expect("a search does not panic");
            let of_method = &mut progress[method as usize];
            of_method.nodes += search.nodes - nodes_before;
            of_method.share_done = of_method.share_done.max(share_done);
            let [plain, goal_directed] = *progress;
            search
                .watcher
                .advance(plain.share_done.max(goal_directed.share_done));
        }
    }

    /// The method whose turn it is, and the nodes that it gets.
    fn next_turn(&self) -> (Method, u64) {
        let progress = *self.progress.lock().expect("a search does not panic");
        let [plain, goal_directed] = progress;
        let is_due = goal_directed.nodes > self.node_ratio * plain.nodes.max(FIRST_TURN / 4);
        // Then finishing it at most doubles the work so far.
        let is_near_end = plain.nodes > 0 && plain.nodes_left() < goal_directed.nodes as f64;
        let method = if is_due || is_near_end || self.goal_directed.is_none() {
            Method::Plain
        } else {
            Method::GoalDirected
        };
        let so_far = progress[method as usize].nodes;
        (method, so_far.clamp(FIRST_TURN, LONG_TURN).max(so_far / 4))
    }

    /// Runs a method until it ends or reaches a limit, and also says how far it has come.
    fn take_turn(&self, method: Method, search: &mut Search) -> (Result<(), Limit>, f64) {
        if let (Method::GoalDirected, Some(goal_directed)) = (method, &self.goal_directed) {
            let result = goal_directed.run(search, self.solutions);
            return (result, goal_directed.share_done());
        }
        let mut plain = LineSearch::new(search, self.play, (), self.solutions);
        let result = plain.run(self.board);
        (result, plain.share_done)
    }
}
