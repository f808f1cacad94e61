//! Chooses one move: a glance, the coach, the search for mates, and then the playing search.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use shakmaty::{Move, Position};

use super::coach::Coach;
use super::draws;
use super::game::Game;
use super::mates::{Hunt, MateLine};
use super::order::{Event, Line, Score, SearchParams};
use super::search::{self, Limits, Search, Variation};
use super::table::Table;
use crate::error::MAX_MATE;
use crate::solver::Solver;
use crate::task::notation;

/// Where no time is given, the coach and the look for a mate still leave room for the search.
/// A limit of depth or nodes asks for a quicker answer, and gets a part of this.
const PATIENCE: Duration = Duration::from_secs(10);
/// An ordinary move looks for a mate with about a tenth of its time, and at most so many nodes.
const MATE_NODES_PER_MILLISECOND: u64 = 800;
const MAX_MATE_NODES: u64 = 5_000_000;
const MIN_MATE_NODES: u64 = 20_000;
const LONGEST_MATE_IN_PLAY: u32 = 12;
/// Even a stop that comes at once leaves time for a sound move, and then for a short problem.
const GLANCE: Duration = Duration::from_millis(50);
const SMALL_PROBLEM_LINES: u32 = 3000;
const GLANCE_DEPTH: u64 = 4;
const GLANCE_AT_MATES: Duration = Duration::from_millis(25);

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
        order: &SearchParams,
        tell: &mut dyn FnMut(Event),
    ) -> Vec<Move> {
        let mut allowed = game.current.legal_moves().to_vec();
        allowed.retain(|played| order.moves.is_empty() || order.moves.contains(played));
        order.solver.begin_era();
        let (nodes_before, stoppable_from) = (order.solver.nodes(), Instant::now());
        Turn {
            game,
            order,
            tell,
            allowed,
            nodes_before,
            searched: 0,
            stoppable_from,
        }
        .choose(self)
    }
}

struct Turn<'a> {
    game: &'a Game,
    order: &'a SearchParams,
    tell: &'a mut dyn FnMut(Event),
    allowed: Vec<Move>,
    nodes_before: u64,
    /// The nodes of the playing search.
    searched: u64,
    stoppable_from: Instant,
}

impl Turn<'_> {
    fn deadline(&self, share: f64) -> Option<Instant> {
        let time = self.order.time.filter(|_| !self.order.waits)?;
        self.order.started.checked_add(time.mul_f64(share))
    }

    /// A solver that stops at this share of the time, or after `otherwise` if none is given.
    fn solver(&self, share: f64, otherwise: Option<Duration>) -> Solver {
        let solver = self
            .order
            .solver
            .clone()
            .stop_flag(self.order.stop.clone())
            .stoppable_from(self.stoppable_from);
        match self
            .deadline(share)
            .or(otherwise.map(|time| self.order.started + time))
        {
            Some(deadline) => solver.deadline(deadline),
            None => solver,
        }
    }

    fn patience(&self) -> Option<Duration> {
        Some(if self.order.depth.or(self.order.nodes).is_some() {
            PATIENCE / 5
        } else {
            PATIENCE
        })
    }

    fn nodes(&self) -> u64 {
        self.order.solver.nodes() - self.nodes_before + self.searched
    }

    fn choose(&mut self, player: &mut Player) -> Vec<Move> {
        let (game, order) = (self.game, self.order);
        let is_brief = order.depth.is_some()
            || order.nodes.is_some()
            || (order.mate.is_some() && !order.waits);
        let glance = if is_brief || self.allowed.is_empty() || self.is_small_problem() {
            Vec::new()
        } else {
            self.glance(&mut player.table)
        };
        self.stoppable_from = Instant::now() + GLANCE_AT_MATES;
        let coached = (order.coaches && game.is_set_up).then(|| {
            let (solver, nodes) = (self.solver(0.5, self.patience()), order.solver.nodes());
            let advice = player.coach.advise(game, order, &solver, self.tell);
            self.nodes_before += order.solver.nodes() - nodes;
            advice
        });
        if self.allowed.is_empty() {
            let score = if game.current.is_check() {
                Score::Mate(0)
            } else {
                Score::Centipawns(0)
            };
            self.tell_line(0, 0, score, Vec::new());
            return Vec::new();
        }
        let is_asked_for = |mate: &MateLine| {
            mate.line
                .first()
                .is_some_and(|first| self.allowed.contains(first))
                && order
                    .mate
                    .is_none_or(|most| mate.moves.unsigned_abs() <= most)
        };
        let coached = coached.flatten().map(MateLine::new).filter(is_asked_for);
        // The attacker looks further, for the most beautiful mate or for several.
        let mut mates = if coached.as_ref().is_some_and(|mate| mate.moves < 0) {
            Vec::new()
        } else {
            self.find_mates()
        };
        if mates.is_empty() {
            mates.extend(coached);
        }
        let solver = self.solver(0.9, self.patience());
        let position = &game.current;
        let hunt = Hunt {
            solver: &solver,
            profile: &order.profile,
            position,
            allowed: &self.allowed,
            lines: order.lines,
        };
        hunt.add_other_defences(&mut mates);
        if order.has_clocks {
            mates = mates
                .iter()
                .filter_map(|mate| draws::in_time(game, &mate.line, &solver))
                .map(MateLine::new)
                .collect();
        }
        mates
            .iter()
            .enumerate()
            .for_each(|(index, mate)| self.tell_mate(index, mate));
        let deepest = order
            .depth
            .or(order.mate.filter(|_| !order.waits).map(|_| GLANCE_DEPTH))
            .unwrap_or(u64::MAX);
        let best = self.search(
            &mut player.table,
            &mates,
            deepest,
            self.deadline(1.0),
            &order.stop,
        );
        let mut searched = [best, glance].into_iter().filter(|line| !line.is_empty());
        let line = mates
            .into_iter()
            .next()
            .map(|mate| mate.line)
            .or(searched.next());
        line.or_else(|| Some(self.glance(&mut player.table)).filter(|line| !line.is_empty()))
            .unwrap_or(vec![self.allowed[0]])
    }

    /// Whether the mate and the coach's report on it will be there in a moment.
    fn is_small_problem(&self) -> bool {
        let solver = self
            .order
            .solver
            .for_nodes(MIN_MATE_NODES)
            .max_lines(SMALL_PROBLEM_LINES);
        let solved = || {
            solver
                .solve(&self.game.current, self.order.mate_length)
                .ok()
                .flatten()
        };
        self.game.moves.is_empty() && solved().is_some_and(|solution| solution.tree().is_ok())
    }

    /// A short search that no stop ends.
    fn glance(&mut self, table: &mut Table) -> Vec<Move> {
        let deadline = self
            .deadline(0.2)
            .into_iter()
            .chain([Instant::now() + GLANCE])
            .min();
        self.search(
            table,
            &[],
            self.order.depth.unwrap_or(u64::MAX).min(GLANCE_DEPTH),
            deadline,
            &AtomicBool::new(false),
        )
    }

    fn find_mates(&mut self) -> Vec<MateLine> {
        let (order, allowed) = (self.order, self.allowed.clone());
        let solver = match order.mate {
            Some(_) => self
                .solver(0.98, None)
                .for_nodes(order.nodes.unwrap_or(u64::MAX)),
            None => self
                .solver(0.75, self.patience())
                .for_nodes(order.nodes.map_or(u64::MAX, |nodes| nodes / 2)),
        };
        let hunt = Hunt {
            solver: &solver,
            profile: &order.profile,
            position: &self.game.current,
            allowed: &allowed,
            lines: order.lines,
        };
        if let Some(moves) = order.mate {
            let mates = hunt.any_mate(moves, &mut |mate| {
                if !order.has_clocks {
                    self.tell_mate(0, mate);
                }
            });
            if mates.is_empty() {
                (self.tell)(Event::NoMate(moves, solver.may_go_on()));
            }
            return mates;
        }
        let longest = order.depth.map_or(LONGEST_MATE_IN_PLAY, |depth| {
            depth.div_ceil(2).min(MAX_MATE.into()) as u32
        });
        let by_time =
            |time: Duration| (time.as_millis() as u64).saturating_mul(MATE_NODES_PER_MILLISECOND);
        let nodes = order
            .time
            .map_or(MAX_MATE_NODES, by_time)
            .clamp(MIN_MATE_NODES, MAX_MATE_NODES);
        hunt.short_mates(longest.max(order.mate_length), nodes)
            .unwrap_or_default()
    }

    /// Fills the lines that `mates` leave, and returns the best of them, unless none was finished.
    fn search(
        &mut self,
        table: &mut Table,
        mates: &[MateLine],
        deepest: u64,
        deadline: Option<Instant>,
        stop: &AtomicBool,
    ) -> Vec<Move> {
        let (order, position, before) = (self.order, &self.game.current, self.searched);
        let nodes = order
            .nodes
            .map_or(u64::MAX, |nodes| nodes.saturating_sub(self.nodes()));
        let mut search = Search::new(
            &order.tables,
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
        search.order(&mut ordered, search.remembered(position));
        let (lines, mut best) = (
            order.lines.saturating_sub(mates.len()).min(ordered.len()),
            Vec::new(),
        );
        for depth in (1..=deepest.clamp(1, search::MAX_DEPTH as u64) as i32).filter(|_| lines > 0) {
            // What the glance has seen is searched again for its order of moves, but not told twice.
            let is_news = before == 0 || depth as u64 > GLANCE_DEPTH || !mates.is_empty();
            for index in 0..lines {
                let Some(variation) = search.best_of(position, &ordered[index..], depth) else {
                    return best;
                };
                let found = ordered
                    .iter()
                    .position(|played| *played == variation.moves[0])
                    .unwrap_or(index);
                ordered[index..=found].rotate_right(1);
                self.searched = before + search.nodes;
                if is_news {
                    let (score, moves) = self.claim(&variation);
                    self.tell_line(mates.len() + index, depth as usize, score, moves);
                    best = if index == 0 { variation.moves } else { best };
                }
            }
            // On a clock, a deeper search that cannot finish would only waste time.
            let is_late = |half: Instant| self.allowed.len() == 1 || Instant::now() > half;
            if order.has_clocks && self.deadline(0.5).is_some_and(is_late) {
                break;
            }
        }
        best
    }

    /// `go mate` calls nothing a mate without a proof and a whole line, which the playing search lacks.
    fn claim(&self, variation: &Variation) -> (Score, Vec<Move>) {
        let (start, first) = (&self.game.current, variation.moves[0]);
        let as_found = |score| (score, variation.moves.clone());
        let Some(moves) = variation
            .mate()
            .filter(|&moves| moves != 1 && self.order.mate.is_some())
        else {
            return as_found(
                variation
                    .mate()
                    .map_or(Score::Centipawns(variation.score), Score::Mate),
            );
        };
        let (attacker, left) = (
            start.turn() ^ (moves < 0),
            moves.unsigned_abs() - u32::from(moves > 0),
        );
        let solver = self.solver(1.0, None).for_nodes(MAX_MATE_NODES);
        match solver.prove(&notation::after(start, first), attacker, left) {
            Ok(Some(proof)) => {
                let mate = MateLine::new([vec![first], proof.line].concat());
                (Score::Mate(mate.moves), mate.line)
            }
            _ => as_found(Score::Centipawns(variation.score)),
        }
    }

    fn tell_mate(&mut self, index: usize, mate: &MateLine) {
        self.tell_line(
            index,
            mate.line.len(),
            Score::Mate(mate.moves),
            mate.line.clone(),
        );
    }

    fn tell_line(&mut self, index: usize, depth: usize, score: Score, moves: Vec<Move>) {
        let line = Line {
            rank: index + 1,
            depth,
            score,
            moves,
            nodes: self.nodes(),
        };
        (self.tell)(Event::Line(line));
    }
}
