//! Carries out one `go`: the coach first, then mates, then the playing search.

use std::sync::Arc;
use std::time::{Duration, Instant};

use shakmaty::{Move, Position};

use super::coach::Coach;
use super::command::{Game, Go};
use super::control::Control;
use super::mates::{Hunt, MateLine};
use super::options::Options;
use super::voice::Voice;
use crate::engine::{self, Limits, Memory, Search, Variation};
use crate::{Solver, notation};

/// Where no time is given, the coach and the look for a mate still leave room for the search.
/// A limit of depth or nodes asks for a quicker answer, and gets a part of this.
const PATIENCE: Duration = Duration::from_secs(10);
/// An ordinary `go` looks for a mate with about a tenth of its time, and at most so many nodes.
const MATE_NODES_PER_MILLISECOND: u64 = 800;
/// Even a `stop` that follows its `go` at once leaves time for a short problem.
const FIRST_GLANCE: Duration = Duration::from_millis(25);
const MAX_MATE_NODES: u64 = 5_000_000;
const MIN_MATE_NODES: u64 = 20_000;
const LONGEST_MATE_IN_PLAY: u32 = 12;
/// The search for a move when `go mate` has found none.
const FALLBACK_DEPTH: u64 = 4;

pub struct Request {
    pub game: Option<Game>,
    pub options: Options,
    pub go: Go,
    pub control: Arc<Control>,
    pub received: Instant,
}

pub struct Player {
    voice: Voice,
    coach: Coach,
    memory: Memory,
    game_number: u64,
}

impl Player {
    pub fn new(voice: Voice) -> Player {
        Player { voice, coach: Coach::default(), memory: Memory::default(), game_number: 0 }
    }

    pub fn answer(&mut self, request: &Request) {
        if std::mem::replace(&mut self.game_number, request.options.game_number) != self.game_number
        {
            self.memory = Memory::default();
        }
        let words = match &request.game {
            Some(game) => notation::uci_line(
                &game.current,
                &Turn::new(request, game, self.voice.clone()).choose(self),
            ),
            None => {
                self.voice.note("there is no valid position to search");
                Vec::new()
            }
        };
        request.control.wait_for_release();
        self.voice.say(&match &words[..] {
            [] => "bestmove 0000".into(),
            [best] => format!("bestmove {best}"),
            [best, reply, ..] => format!("bestmove {best} ponder {reply}"),
        });
    }
}

struct Turn<'a> {
    request: &'a Request,
    game: &'a Game,
    voice: Voice,
    start: Instant,
    /// `None` while pondering: the control then keeps the time.
    time: Option<Duration>,
    nodes_before: u64,
}

impl<'a> Turn<'a> {
    fn new(request: &'a Request, game: &'a Game, voice: Voice) -> Turn<'a> {
        let time = request.control.time.filter(|_| !request.go.ponder);
        // A clock has been running since `go`, even if an earlier search was still under way.
        let start = if request.go.has_fixed_time() { Instant::now() } else { request.received };
        request.options.solver.begin_era();
        Turn { request, game, voice, start, time, nodes_before: request.options.solver.nodes() }
    }

    /// A solver that stops at this share of the time, or after `otherwise` if none is given.
    fn solver(&self, share: f64, otherwise: Option<Duration>) -> Solver {
        let Request { options, control, .. } = self.request;
        let solver =
            options.solver.clone().threads(options.threads).stop_flag(control.stop_flag.clone());
        let solver = solver.stoppable_from(self.start + FIRST_GLANCE);
        match self.time.map(|time| time.mul_f64(share)).or(otherwise) {
            Some(time) => solver.deadline(self.start + time),
            None => solver,
        }
    }

    fn patience(&self) -> Duration {
        let Go { depth, nodes, .. } = self.request.go;
        if depth.or(nodes).is_some() { PATIENCE / 5 } else { PATIENCE }
    }

    fn solver_nodes(&self) -> u64 {
        self.request.options.solver.nodes() - self.nodes_before
    }

    /// The line that the engine means to play.
    fn choose(&mut self, player: &mut Player) -> Vec<Move> {
        let (Request { options, go, .. }, position) = (self.request, &self.game.current);
        let coached = (options.coach && self.game.is_set_up).then(|| {
            player.coach.advise(
                self.game,
                options,
                &self.solver(0.5, Some(self.patience())),
                &self.voice,
            )
        });
        self.nodes_before = options.solver.nodes();
        let named: Vec<Move> =
            go.search_moves.iter().filter_map(|uci| uci.to_move(position).ok()).collect();
        let mut allowed = position.legal_moves();
        allowed.retain(|played| named.is_empty() || named.contains(played));
        if allowed.is_empty() {
            self.voice.say(if position.is_check() {
                "info depth 0 score mate 0"
            } else {
                "info depth 0 score cp 0"
            });
            return Vec::new();
        }
        let is_asked_for = |mate: &MateLine| {
            mate.line.first().is_some_and(|first| allowed.contains(first))
                && go.mate.is_none_or(|most| most == 0 || mate.moves.unsigned_abs() <= most)
        };
        let coached = coached.flatten().map(MateLine::new).filter(is_asked_for);
        // The attacker looks further, for the most beautiful mate or for several.
        let is_defending = coached.as_ref().is_some_and(|mate| mate.moves < 0);
        let mut mates = if is_defending { Vec::new() } else { self.find_mates(&allowed) };
        if mates.is_empty() {
            mates.extend(coached);
        }
        mates.iter().enumerate().for_each(|(index, mate)| self.tell_mate(index, mate));
        match mates.into_iter().next() {
            Some(mate) => mate.line,
            None => self.search(&allowed, &mut player.memory),
        }
    }

    fn find_mates(&self, allowed: &[Move]) -> Vec<MateLine> {
        let Request { options, go, .. } = self.request;
        let solver = match go.mate {
            Some(_) => self.solver(0.98, None).for_nodes(go.nodes.unwrap_or(u64::MAX)),
            None => self
                .solver(0.75, Some(self.patience()))
                .for_nodes(go.nodes.map_or(u64::MAX, |nodes| nodes / 2)),
        };
        let (position, lines) = (&self.game.current, options.multi_pv);
        let hunt = Hunt { solver: &solver, profile: &options.profile, position, allowed, lines };
        if let Some(moves) = go.mate {
            let moves = if moves == 0 { options.mate_length } else { moves };
            let mates = hunt.any_mate(moves, &mut |mate| self.tell_mate(0, mate));
            if mates.is_empty() {
                let verdict = if solver.may_go_on() {
                    "there is no"
                } else {
                    "a limit ended the search for a"
                };
                self.voice.note(&format!("{verdict} mate in {moves}"));
            }
            return mates;
        }
        let by_depth = |depth: u64| {
            (depth.div_ceil(2).min(crate::MAX_MATE.into()) as u32).max(options.mate_length)
        };
        let longest = go.depth.map_or(LONGEST_MATE_IN_PLAY.max(options.mate_length), by_depth);
        let by_time =
            |time: Duration| (time.as_millis() as u64).saturating_mul(MATE_NODES_PER_MILLISECOND);
        let nodes = self
            .request
            .control
            .time
            .map_or(MAX_MATE_NODES, by_time)
            .clamp(MIN_MATE_NODES, MAX_MATE_NODES);
        hunt.short_mates(longest, nodes).unwrap_or_default()
    }

    fn search(&self, allowed: &[Move], memory: &mut Memory) -> Vec<Move> {
        let (Request { options, go, control, .. }, position) = (self.request, &self.game.current);
        let nodes = go.nodes.map_or(u64::MAX, |nodes| nodes.saturating_sub(self.solver_nodes()));
        let limits = Limits {
            deadline: self.time.map(|time| self.start + time),
            nodes,
            stop: &control.stop_flag,
        };
        let earlier =
            notation::replay(&self.game.start, &self.game.moves).map(|(position, _)| position);
        let mut search = Search::new(&options.tables, memory, limits, earlier);
        let mut ordered = allowed.iter().copied().collect();
        search.order(&mut ordered, None);
        let (mut ordered, mut best) = (ordered.to_vec(), ordered[..1].to_vec());
        let deepest = go.depth.or(go.mate.filter(|_| !go.infinite).map(|_| FALLBACK_DEPTH));
        for depth in 1..=deepest.unwrap_or(u64::MAX).clamp(1, engine::MAX_DEPTH as u64) as i32 {
            for index in 0..options.multi_pv.min(ordered.len()) {
                let Some(variation) = search.best_of(position, &ordered[index..], depth) else {
                    return best;
                };
                let found = ordered
                    .iter()
                    .position(|played| *played == variation.moves[0])
                    .unwrap_or(index);
                ordered[index..=found].rotate_right(1);
                self.tell_variation(index, depth, &variation, search.nodes);
                if index == 0 {
                    best = variation.moves;
                }
            }
            // On a clock, a deeper search that cannot finish would only waste time.
            let is_late = |time: Duration| allowed.len() == 1 || self.start.elapsed() > time / 2;
            if !go.has_fixed_time() && self.time.is_some_and(is_late) {
                break;
            }
        }
        best
    }

    fn tell_variation(&self, index: usize, depth: i32, variation: &Variation, nodes: u64) {
        let score = match variation.mate() {
            Some(moves) => format!("mate {moves}"),
            None => format!("cp {}", variation.score),
        };
        self.tell(index, depth as usize, &score, &variation.moves, nodes);
    }

    fn tell_mate(&self, index: usize, mate: &MateLine) {
        self.tell(index, mate.line.len(), &format!("mate {}", mate.moves), &mate.line, 0);
    }

    fn tell(&self, index: usize, depth: usize, score: &str, line: &[Move], searched: u64) {
        let (nodes, time) = (self.solver_nodes() + searched, self.start.elapsed());
        self.voice.say(&format!(
            "info depth {depth} multipv {} score {score} nodes {nodes} nps {:.0} time {} pv {}",
            index + 1,
            nodes as f64 / time.as_secs_f64().max(1e-3),
            time.as_millis(),
            notation::uci_line(&self.game.current, line).join(" "),
        ));
    }
}
