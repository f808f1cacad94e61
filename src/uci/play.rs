//! Carries out one `go`, and puts what the player tells into the protocol's words.

use std::sync::Arc;
use std::time::Instant;

use krasa::command::Answer;
use krasa::player::{Event, Game, Line, Player, Score};
use krasa::report::{AtomicFile, Writer};
use krasa::shakmaty::{CastlingMode, File, Move};
use krasa::text;

use super::command::Go;
use super::control::Control;
use super::options::Options;
use super::voice::Voice;

pub struct Request {
    pub game: Option<Game>,
    pub options: Options,
    pub go: Go,
    pub control: Arc<Control>,
    pub received: Instant,
}

impl Request {
    pub fn answer(&self, player: &mut Player, voice: &Voice) {
        let line = self
            .game
            .as_ref()
            .map(|game| self.choose(game, player, voice));
        if line.is_none() {
            voice.note("there is no valid position to search");
        }
        self.control.wait_for_release();
        voice.say(&match &self.words(&line.unwrap_or_default())[..] {
            [] => "bestmove 0000".into(),
            [best] => format!("bestmove {best}"),
            [best, reply, ..] => format!("bestmove {best} ponder {reply}"),
        });
        self.control.stop();
    }

    fn choose(&self, game: &Game, player: &mut Player, voice: &Voice) -> Vec<Move> {
        let (
            Request {
                options,
                go,
                control,
                ..
            },
            mut order,
        ) = (self, self.options.order.clone());
        order.solver = order.solver.threads(options.threads);
        order.mate = go
            .mate
            .map(|moves| if moves == 0 { order.mate_length } else { moves });
        (order.depth, order.nodes, order.time) = (go.depth, go.nodes, control.time);
        (order.has_clocks, order.waits, order.stop) = (
            go.has_clocks(),
            go.infinite || go.ponder,
            control.stop_flag.clone(),
        );
        order.moves = go
            .search_moves
            .iter()
            .filter_map(|uci| uci.to_move(game.position()).ok())
            .collect();
        // A clock has been running since `go`, even if an earlier search was still under way.
        order.started = if go.has_clocks() {
            self.received
        } else {
            Instant::now()
        };
        player.choose(game, &order, &mut |event| {
            self.tell(event, order.started, voice)
        })
    }

    /// Without `UCI_Chess960` a king that castles from its usual square names where it lands.
    fn words(&self, line: &[Move]) -> Vec<String> {
        let is_usual = |played: &Move| {
            !self.options.chess960 && played.from().is_some_and(|king| king.file() == File::E)
        };
        line.iter()
            .map(|played| {
                played
                    .to_uci(CastlingMode::from_standard(is_usual(played)))
                    .to_string()
            })
            .collect()
    }

    fn tell(&self, event: Event, started: Instant, voice: &Voice) {
        match event {
            Event::Line(line) => voice.say(&self.info(&line, started)),
            Event::NoMate(moves, true) => voice.note(&format!("there is no mate in {moves}")),
            Event::NoMate(moves, false) => {
                voice.note(&format!("a limit ended the search for a mate in {moves}"))
            }
            Event::NoAdvice(error) => voice.note(&format!("the coach has no answer yet: {error}")),
            Event::NoProblem(moves) => voice.note(&format!(
                "NO POSSIBLE MATE-IN-{moves} DETECTED IN THIS POSITION."
            )),
            Event::Answer(answer) => self.report(answer, voice),
            Event::Strayed => voice.note("INCORRECT MOVE, RESTART THE POSITION."),
            Event::Solved => voice.note("SOLVED."),
            Event::Continuations(lines, rest) => {
                lines
                    .iter()
                    .for_each(|line| voice.note(&self.words(line).join(" | ")));
                match rest {
                    None => voice.note("there are too many other lines to list"),
                    Some(0) => {}
                    Some(rest) => voice.note(&format!("and {}", text::counted(rest, "more line"))),
                }
            }
            #[allow(
                unreachable_patterns,
                reason = "outside the library, the list of events is open"
            )]
            _ => {}
        }
    }

    fn info(&self, line: &Line, started: Instant) -> String {
        let (
            Line {
                rank, depth, nodes, ..
            },
            time,
        ) = (line, started.elapsed());
        let score = match line.score {
            Score::Mate(moves) => format!("mate {moves}"),
            Score::Centipawns(worth) => format!("cp {worth}"),
        };
        if line.moves.is_empty() {
            return format!("info depth 0 score {score}");
        }
        let (speed, moves) = (
            *nodes as f64 / time.as_secs_f64().max(1e-3),
            self.words(&line.moves).join(" "),
        );
        format!(
            "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed:.0} time {} pv {moves}",
            time.as_millis()
        )
    }

    fn report(&self, answer: &Answer, voice: &Voice) {
        let file = &self.options.report_file;
        let report = || Writer::default().answer_text(answer, &self.options.order.profile);
        if !file.is_empty()
            && let Err(error) = AtomicFile::write_whole(file.as_ref(), report().as_bytes())
        {
            voice.note(&format!("cannot write the report to {file}: {error}"));
        }
        // Polyglot would cut the text at the word "score".
        match answer.score() {
            Some(score) => voice.note(&format!("beauty: {score:.2}")),
            None => voice.note(&format!(
                "beauty: unknown: {}",
                answer.message.as_deref().unwrap_or("")
            )),
        }
    }
}
