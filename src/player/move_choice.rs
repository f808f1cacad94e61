//! Chooses one move. A quick search first makes sure of a sound move. Then come the coach, the
//! search for mates, and the playing search, each with its share of the time.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use shakmaty::{Move, Position};
use web_time::Instant;

use super::coach::Coach;
use super::draws;
use super::game::Game;
use super::mates::{MateLine, MateSearch};
use super::params::{Event, Line, SearchParams};
use crate::engine::Score;
use crate::engine::builtin::search::{self, Limits, Search, Variation};
use crate::engine::builtin::table::Table;
use crate::error::MAX_MATE;
use crate::solver::Solver;
use crate::task::notation;

/// Where no time is given, the coach and the look for a mate still leave room for the search.
/// A limit of depth or nodes asks for a quicker answer, and gets a part of this.
const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// An ordinary move looks for a mate with about a tenth of its time, and at most so many nodes.
const MATE_NODES_PER_MILLISECOND: u64 = 800;
const MAX_MATE_NODES: u64 = 5_000_000;
const MIN_MATE_NODES: u64 = 20_000;
const LONGEST_MATE_IN_PLAY: u32 = 12;
/// Even a stop that comes at once leaves time for a sound move, and then for a short problem.
const QUICK_SEARCH_TIME: Duration = Duration::from_millis(50);
const SMALL_PROBLEM_LINES: u32 = 3000;
const QUICK_SEARCH_DEPTH: u64 = 4;
const MIN_MATE_SEARCH_TIME: Duration = Duration::from_millis(25);

/// Chooses the moves of one game. It remembers what it has searched and coached.
#[derive(Debug, Default)]
pub struct Player {
    coach: Coach,
    table: Table,
}

impl Player {
    /// A thread that chooses moves needs a stack of this size.
    pub const STACK_SIZE: usize = crate::solver::STACK_SIZE;

    /// The line that it means to play. It is empty only if the game is over.
    pub fn choose(
        &mut self,
        game: &Game,
        params: &SearchParams,
        on_event: &mut dyn FnMut(Event),
    ) -> Vec<Move> {
        let mut allowed = game.current.legal_moves().to_vec();
        allowed.retain(|played| params.moves.is_empty() || params.moves.contains(played));
        params.solver.new_generation();
        let nodes_before = params.solver.nodes();
        let stoppable_from = Instant::now();
        MoveChoice {
            game,
            params,
            on_event,
            allowed,
            nodes_before,
            searched: 0,
            stoppable_from,
        }
        .choose(self)
    }
}

/// The work on one move.
struct MoveChoice<'a> {
    game: &'a Game,
    params: &'a SearchParams,
    on_event: &'a mut dyn FnMut(Event),
    /// The legal moves that may be played.
    allowed: Vec<Move>,
    /// The solver's count of nodes when the move began.
    nodes_before: u64,
    /// The nodes of the playing search.
    searched: u64,
    /// Until then the solver ignores the stop flag.
    stoppable_from: Instant,
}

impl MoveChoice<'_> {
    /// When this share of the time for the move is over, if there is a limit.
    fn deadline(&self, share: f64) -> Option<Instant> {
        let time = self.params.time.filter(|_| !self.params.waits)?;
        self.params.started.checked_add(time.mul_f64(share))
    }

    /// A solver that stops at this share of the time, or after `otherwise` if none is given.
    fn solver(&self, share: f64, otherwise: Option<Duration>) -> Solver {
        let solver = self
            .params
            .solver
            .clone()
            .stop_flag(self.params.stop.clone())
            .stoppable_from(self.stoppable_from);
        match self
            .deadline(share)
            .or(otherwise.map(|time| self.params.started + time))
        {
            Some(deadline) => solver.deadline(deadline),
            None => solver,
        }
    }

    /// The time for work that has no other limit.
    fn default_time(&self) -> Duration {
        let wants_quick_answer = self.params.depth.or(self.params.nodes).is_some();
        if wants_quick_answer {
            DEFAULT_TIME / 5
        } else {
            DEFAULT_TIME
        }
    }

    /// The nodes spent on this move, by all searches.
    fn nodes(&self) -> u64 {
        self.params.solver.nodes() - self.nodes_before + self.searched
    }

    /// The line to play: a proved mate if there is one, and otherwise the playing search's best.
    fn choose(&mut self, player: &mut Player) -> Vec<Move> {
        let params = self.params;
        let has_own_limit = params.depth.is_some()
            || params.nodes.is_some()
            || (params.mate.is_some() && !params.waits);
        let quick_line = if has_own_limit || self.allowed.is_empty() || self.is_small_problem() {
            Vec::new()
        } else {
            self.quick_search(&mut player.table)
        };
        self.stoppable_from = Instant::now() + MIN_MATE_SEARCH_TIME;
        let coached_line = self.ask_coach(&mut player.coach);
        if self.allowed.is_empty() {
            let score = if self.game.current.is_check() {
                Score::Mate(0)
            } else {
                Score::Centipawns(0)
            };
            self.report_line(0, 0, score, Vec::new());
            return Vec::new();
        }

        let mates = self.best_mates(coached_line);
        for (index, mate) in mates.iter().enumerate() {
            self.report_mate(index, mate);
        }
        let max_depth = match params.depth {
            Some(depth) => depth,
            None if params.mate.is_some() && !params.waits => QUICK_SEARCH_DEPTH,
            None => u64::MAX,
        };
        let searched_line = self.search(
            &mut player.table,
            &mates,
            max_depth,
            self.deadline(1.0),
            &params.stop,
        );
        if let Some(mate) = mates.into_iter().next() {
            return mate.line;
        }
        for line in [searched_line, quick_line] {
            if !line.is_empty() {
                return line;
            }
        }
        let last_try = self.quick_search(&mut player.table);
        if last_try.is_empty() {
            vec![self.allowed[0]]
        } else {
            last_try
        }
    }

    /// Lets the coach speak, if this is a problem. It returns the rest of the solution's main line,
    /// if the game is on course.
    fn ask_coach(&mut self, coach: &mut Coach) -> Option<Vec<Move>> {
        if !self.params.coaches || !self.game.is_set_up {
            return None;
        }
        let solver = self.solver(0.5, Some(self.default_time()));
        let nodes_before = self.params.solver.nodes();
        let line = coach.advise(self.game, self.params, &solver, self.on_event);
        // The coach's nodes do not count as the move's.
        self.nodes_before += self.params.solver.nodes() - nodes_before;
        line
    }

    /// The proved mates to report, best first. The coach's line serves if the search finds none.
    fn best_mates(&mut self, coached_line: Option<Vec<Move>>) -> Vec<MateLine> {
        let params = self.params;
        let is_asked_for = |mate: &MateLine| {
            let is_allowed = mate
                .line
                .first()
                .is_some_and(|first| self.allowed.contains(first));
            is_allowed
                && params
                    .mate
                    .is_none_or(|max| mate.moves.unsigned_abs() <= max)
        };
        let coached = coached_line.map(MateLine::new).filter(is_asked_for);
        // Only the attacker looks further, for the most beautiful mate or for several.
        let is_defending = coached.as_ref().is_some_and(|mate| mate.moves < 0);
        let mut mates = if is_defending {
            Vec::new()
        } else {
            self.find_mates()
        };
        if mates.is_empty() {
            mates.extend(coached);
        }
        let solver = self.solver(0.9, Some(self.default_time()));
        let mate_search = MateSearch {
            solver: &solver,
            profile: &params.profile,
            position: &self.game.current,
            allowed: &self.allowed,
            lines: params.lines,
        };
        mate_search.add_other_defences(&mut mates);
        if !params.has_clocks {
            return mates;
        }
        let mate_before_draw =
            |mate: &MateLine| draws::mate_before_draw(self.game, &mate.line, &solver);
        mates
            .iter()
            .filter_map(mate_before_draw)
            .map(MateLine::new)
            .collect()
    }

    /// Whether the mate and the coach's report on it will be there in a moment.
    fn is_small_problem(&self) -> bool {
        let solver = self
            .params
            .solver
            .for_nodes(MIN_MATE_NODES)
            .max_lines(SMALL_PROBLEM_LINES);
        let solved = || {
            solver
                .solve(&self.game.current, self.params.mate_length)
                .ok()
                .flatten()
        };
        self.game.moves.is_empty() && solved().is_some_and(|solution| solution.tree().is_ok())
    }

    /// A short search that no stop ends.
    fn quick_search(&mut self, table: &mut Table) -> Vec<Move> {
        let deadline = self
            .deadline(0.2)
            .into_iter()
            .chain([Instant::now() + QUICK_SEARCH_TIME])
            .min();
        self.search(
            table,
            &[],
            self.params
                .depth
                .unwrap_or(u64::MAX)
                .min(QUICK_SEARCH_DEPTH),
            deadline,
            &AtomicBool::new(false),
        )
    }

    /// The mates that the solver finds within its share of the time: any that `go mate` asks for,
    /// or else short ones.
    fn find_mates(&mut self) -> Vec<MateLine> {
        let params = self.params;
        let allowed = self.allowed.clone();
        let solver = match params.mate {
            Some(_) => self
                .solver(0.98, None)
                .for_nodes(params.nodes.unwrap_or(u64::MAX)),
            None => self
                .solver(0.75, Some(self.default_time()))
                .for_nodes(params.nodes.map_or(u64::MAX, |nodes| nodes / 2)),
        };
        let mate_search = MateSearch {
            solver: &solver,
            profile: &params.profile,
            position: &self.game.current,
            allowed: &allowed,
            lines: params.lines,
        };
        if let Some(moves) = params.mate {
            let mates = mate_search.any_mate(moves, &mut |mate| {
                if !params.has_clocks {
                    self.report_mate(0, mate);
                }
            });
            if mates.is_empty() {
                (self.on_event)(Event::NoMate(moves, solver.is_within_limits()));
            }
            return mates;
        }
        let longest = params.depth.map_or(LONGEST_MATE_IN_PLAY, |depth| {
            depth.div_ceil(2).min(MAX_MATE.into()) as u32
        });
        let by_time =
            |time: Duration| (time.as_millis() as u64).saturating_mul(MATE_NODES_PER_MILLISECOND);
        let nodes = params
            .time
            .map_or(MAX_MATE_NODES, by_time)
            .clamp(MIN_MATE_NODES, MAX_MATE_NODES);
        mate_search
            .short_mates(longest.max(params.mate_length), nodes)
            .unwrap_or_default()
    }

    /// The playing search, by iterative deepening. It fills the lines that `mates` leave, and
    /// returns the best of them, which is empty if no depth was finished.
    fn search(
        &mut self,
        table: &mut Table,
        mates: &[MateLine],
        max_depth: u64,
        deadline: Option<Instant>,
        stop: &AtomicBool,
    ) -> Vec<Move> {
        let params = self.params;
        let position = &self.game.current;
        let searched_before = self.searched;
        let nodes = params
            .nodes
            .map_or(u64::MAX, |nodes| nodes.saturating_sub(self.nodes()));
        let mut search = Search::new(
            &params.tables,
            table,
            Limits {
                deadline,
                nodes,
                stop,
            },
            self.game.earlier(),
        );
        let mut ordered = self
            .allowed
            .iter()
            .copied()
            .filter(|&played| mates.iter().all(|mate| mate.line[0] != played))
            .collect();
        search.sort_moves(&mut ordered, search.hash_move(position));
        let lines = params.lines.saturating_sub(mates.len()).min(ordered.len());
        let mut best = Vec::new();
        for depth in (1..=max_depth.clamp(1, search::MAX_DEPTH as u64) as i32).filter(|_| lines > 0)
        {
            // What the quick search has seen is searched again for its order of moves, but is not
            // reported twice.
            let is_new =
                searched_before == 0 || depth as u64 > QUICK_SEARCH_DEPTH || !mates.is_empty();
            for index in 0..lines {
                let Some(variation) = search.best_of(position, &ordered[index..], depth) else {
                    return best;
                };
                let found = ordered
                    .iter()
                    .position(|played| *played == variation.moves[0])
                    .unwrap_or(index);
                ordered[index..=found].rotate_right(1);
                self.searched = searched_before + search.nodes;
                if is_new {
                    let (score, moves) = self.verified_score(&variation);
                    self.report_line(mates.len() + index, depth as usize, score, moves);
                    if index == 0 {
                        best = variation.moves;
                    }
                }
            }
            // On a clock, a deeper search that cannot finish would only waste time.
            let is_late = |half: Instant| self.allowed.len() == 1 || Instant::now() > half;
            if params.has_clocks && self.deadline(0.5).is_some_and(is_late) {
                break;
            }
        }
        best
    }

    /// The score and the line to report for a result of the playing search. When a mate was asked
    /// for, nothing is called one without a proof and a whole line, which that search lacks.
    fn verified_score(&self, variation: &Variation) -> (Score, Vec<Move>) {
        let as_found = |score| (score, variation.moves.clone());
        let Some(moves) = variation.mate() else {
            return as_found(Score::Centipawns(variation.score));
        };
        if moves == 1 || self.params.mate.is_none() {
            return as_found(Score::Mate(moves));
        }
        let start = &self.game.current;
        let first = variation.moves[0];
        let attacker = if moves > 0 {
            start.turn()
        } else {
            !start.turn()
        };
        let moves_left = moves.unsigned_abs() - u32::from(moves > 0);
        let solver = self.solver(1.0, None).for_nodes(MAX_MATE_NODES);
        match solver.prove(&notation::after(start, first), attacker, moves_left) {
            Ok(Some(proof)) => {
                let mate = MateLine::new([vec![first], proof.line].concat());
                (Score::Mate(mate.moves), mate.line)
            }
            _ => as_found(Score::Centipawns(variation.score)),
        }
    }

    /// Reports a mate as the line with this index.
    fn report_mate(&mut self, index: usize, mate: &MateLine) {
        self.report_line(
            index,
            mate.line.len(),
            Score::Mate(mate.moves),
            mate.line.clone(),
        );
    }

    fn report_line(&mut self, index: usize, depth: usize, score: Score, moves: Vec<Move>) {
        let line = Line {
            rank: index + 1,
            depth,
            score,
            moves,
            nodes: self.nodes(),
        };
        (self.on_event)(Event::Line(line));
    }
}
