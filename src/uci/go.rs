//! Carries out one `go`, and translates the engine's events into UCI.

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
use super::output::Output;

/// One `go`, with the position and the options as they were when it came.
pub struct Request {
    pub game: Option<Game>,
    pub options: Options,
    pub go: Go,
    pub control: Arc<Control>,
    pub received: Instant,
}

impl Request {
    /// Searches and sends `bestmove`. An infinite or pondering search first waits for `stop` or
    /// `ponderhit`.
    pub fn answer(&self, player: &mut Player, output: &Output) {
        let line = self
            .game
            .as_ref()
            .map(|game| self.choose(game, player, output));
        if line.is_none() {
            output.info_string("there is no valid position to search");
        }
        self.control.wait_for_release();
        output.send(&match &self.to_uci(&line.unwrap_or_default())[..] {
            [] => "bestmove 0000".into(),
            [best] => format!("bestmove {best}"),
            [best, reply, ..] => format!("bestmove {best} ponder {reply}"),
        });
        self.control.stop();
    }

    /// Lets the player choose a line within the limits of this `go`, and sends the player's events
    /// meanwhile.
    fn choose(&self, game: &Game, player: &mut Player, output: &Output) -> Vec<Move> {
        let Request {
            options,
            go,
            control,
            ..
        } = self;
        let mut params = options.params.clone();
        params.solver = params.solver.threads(options.threads);
        params.mate = go.mate.map(|moves| {
            if moves == 0 {
                params.mate_length
            } else {
                moves
            }
        });
        params.depth = go.depth;
        params.nodes = go.nodes;
        params.time = control.time;
        params.has_clocks = go.has_clocks();
        params.waits = go.infinite || go.ponder;
        params.stop = control.stop_flag.clone();
        params.moves = go
            .search_moves
            .iter()
            .filter_map(|uci| uci.to_move(game.position()).ok())
            .collect();
        // A clock has been running since `go`, even if an earlier search was still under way.
        params.started = if go.has_clocks() {
            self.received
        } else {
            Instant::now()
        };
        player.choose(game, &params, &mut |event| {
            self.handle_event(event, params.started, output)
        })
    }

    /// The moves of a line in the protocol's notation. Without `UCI_Chess960`, castling from the
    /// e-file is written e1g1, not e1h1.
    fn to_uci(&self, line: &[Move]) -> Vec<String> {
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

    /// Sends an event of the search or the coach to the GUI as `info` lines. The coach's answer is
    /// also saved as a report.
    fn handle_event(&self, event: Event, started: Instant, output: &Output) {
        match event {
            Event::Line(line) => output.send(&self.info_line(&line, started)),
            Event::NoMate(moves, true) => {
                output.info_string(&format!("there is no mate in {moves}"))
            }
            Event::NoMate(moves, false) => {
                output.info_string(&format!("a limit ended the search for a mate in {moves}"))
            }
            Event::NoAdvice(error) => {
                output.info_string(&format!("the coach has no answer yet: {error}"))
            }
            Event::NoProblem(moves) => output.info_string(&format!(
                "NO POSSIBLE MATE-IN-{moves} DETECTED IN THIS POSITION."
            )),
            Event::Answer(answer) => self.save_report_and_send_beauty(answer, output),
            Event::Strayed => output.info_string("INCORRECT MOVE, RESTART THE POSITION."),
            Event::Solved => output.info_string("SOLVED."),
            Event::Remark(text) => output.info_string(&text),
            Event::Continuations(lines, rest) => {
                lines
                    .iter()
                    .for_each(|line| output.info_string(&self.to_uci(line).join(" | ")));
                match rest {
                    None => output.info_string("there are too many other lines to list"),
                    Some(0) => {}
                    Some(rest) => {
                        output.info_string(&format!("and {}", text::counted(rest, "more line")))
                    }
                }
            }
            #[allow(
                unreachable_patterns,
                reason = "outside the library, the list of events is open"
            )]
            _ => {}
        }
    }

    /// The `info` line for a result of the search.
    fn info_line(&self, line: &Line, started: Instant) -> String {
        let Line {
            rank, depth, nodes, ..
        } = line;
        let time = started.elapsed();
        let score = match line.score {
            Score::Mate(moves) => format!("mate {moves}"),
            Score::Centipawns(centipawns) => format!("cp {centipawns}"),
        };
        if line.moves.is_empty() {
            return format!("info depth 0 score {score}");
        }
        let speed = *nodes as f64 / time.as_secs_f64().max(1e-3);
        let moves = self.to_uci(&line.moves).join(" ");
        format!(
            "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed:.0} time {} pv {moves}",
            time.as_millis()
        )
    }

    /// Writes the coach's report to its file, if one is set, and sends the beauty score.
    fn save_report_and_send_beauty(&self, answer: &Answer, output: &Output) {
        let file = &self.options.report_file;
        let report = || Writer::default().answer_text(answer, &self.options.params.profile);
        if !file.is_empty()
            && let Err(error) = AtomicFile::write_whole(file.as_ref(), report().as_bytes())
        {
            output.info_string(&format!("cannot write the report to {file}: {error}"));
        }
        // Polyglot would cut the text at the word "score", so the label is "beauty".
        match answer.score() {
            Some(score) => output.info_string(&format!("beauty: {score:.2}")),
            None => output.info_string(&format!(
                "beauty: unknown: {}",
                answer.message.as_deref().unwrap_or("")
            )),
        }
    }
}
