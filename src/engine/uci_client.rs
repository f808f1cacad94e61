//! Speaks UCI to an outside engine, and trusts nothing that it says.

use std::path::Path;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use shakmaty::{Chess, Move, Position};
use web_time::Instant;

use super::assessment::{Assessment, Score};
use super::process::Process;
use super::request::{Engine, Request};
use crate::error::Error;
use crate::solver::Solver;
use crate::task::{notation, position};
use crate::text;

/// How often the deadline and the stop flag are looked at while the engine thinks.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// After this long in one search the engine is sent `isready`, which UCI wants answered at once.
const PING_INTERVAL: Duration = Duration::from_secs(2);
/// An engine that leaves `uci` or `isready` unanswered for this long has hung.
const PATIENCE: Duration = Duration::from_secs(10);
/// A search that is silent for [`PATIENCE`] and the time of its nodes at this speed has hung too.
const MIN_NODES_PER_SECOND: u64 = 20_000;
/// A table is cleared before nearly every search, so it should be no larger than the search needs.
const NODES_PER_HASH_MIB: u64 = 50_000;
const MAX_HASH_MIB: u64 = 1024;
/// A longer mate is not believed.
const MAX_MATE: i32 = 1000;
const CHESS960: &str = "UCI_Chess960";

/// An outside engine that has finished its handshake.
pub struct UciClient {
    process: Process,
    /// What it calls itself, or else the name of its file.
    pub name: String,
    /// The names of its options.
    options: Vec<String>,
    /// When it was sent a `uci` or an `isready` that it has not answered yet.
    asked_at: Option<Instant>,
    /// When it last answered one.
    answered_at: Instant,
}

impl UciClient {
    /// Starts an engine for searches of about `nodes`, and sets its options. It gets one thread,
    /// unless they say otherwise, since only then does a search repeat.
    pub fn start(
        program: &Path,
        options: &[(String, String)],
        nodes: u64,
        solver: &Solver,
    ) -> Result<UciClient, Error> {
        let path = text::excerpt(&program.to_string_lossy());
        let process = Process::start(program)
            .map_err(|error| Error::Engine(format!("cannot start the engine {path}: {error}")))?;
        let mut client = UciClient {
            process,
            name: text::without_folders(&path).to_owned(),
            options: Vec::new(),
            asked_at: None,
            answered_at: Instant::now(),
        };
        client.shake_hands(solver)?;
        let hash = (nodes / NODES_PER_HASH_MIB).clamp(1, MAX_HASH_MIB);
        client.set_option("Threads", "1");
        client.set_option("Hash", &hash.to_string());
        for (name, value) in options {
            if !client.set_option(name, value) {
                let suggestion = text::suggestion(name, client.options.iter().map(String::as_str));
                let cause = format!("has no option `{}`; {suggestion}", text::excerpt(name));
                return Err(client.fault(cause.trim_end_matches("; ")));
            }
        }
        client.wait_until_ready(solver)?;
        Ok(client)
    }

    /// Sends `uci`, and learns the engine's name and its options.
    fn shake_hands(&mut self, solver: &Solver) -> Result<(), Error> {
        self.ask("uci");
        while self.asked_at.is_some() {
            let line = self.next_line(solver).map_err(|error| match error {
                Error::Engine(cause) => Error::Engine(format!("{cause}; does it speak UCI?")),
                other => other,
            })?;
            if let Some(name) = line.strip_prefix("id name ") {
                self.name = text::excerpt(name);
            } else if let Some(option) = line.strip_prefix("option name ")
                && let Some((name, _)) = option.split_once(" type ")
            {
                self.options.push(name.to_owned());
            }
        }
        Ok(())
    }

    /// Sets an option if the engine has it, and returns whether it has.
    fn set_option(&self, name: &str, value: &str) -> bool {
        let mut known = self.options.iter();
        let known = known.find(|known| known.eq_ignore_ascii_case(name));
        if let Some(name) = known {
            self.process
                .send(&format!("setoption name {name} value {value}"));
        }
        known.is_some()
    }

    /// Sends a command that must be answered within [`PATIENCE`].
    fn ask(&mut self, command: &str) {
        self.process.send(command);
        self.asked_at = Some(Instant::now());
    }

    fn wait_until_ready(&mut self, solver: &Solver) -> Result<(), Error> {
        if self.asked_at.is_none() {
            self.ask("isready");
        }
        while self.asked_at.is_some() {
            self.next_line(solver)?;
        }
        Ok(())
    }

    /// The engine's next line. It fails if the engine ends or hangs, or a limit is reached.
    fn next_line(&mut self, solver: &Solver) -> Result<String, Error> {
        loop {
            solver.check_limits()?;
            match self.asked_at {
                Some(time) if time.elapsed() > PATIENCE => {
                    let seconds = PATIENCE.as_secs();
                    return Err(
                        self.fault(&format!("hangs: it gave no answer in {seconds} seconds"))
                    );
                }
                None if self.answered_at.elapsed() > PING_INTERVAL => self.ask("isready"),
                _ => {}
            }
            match self.process.receive(POLL_INTERVAL) {
                Ok(line) => {
                    if line == "uciok" || line == "readyok" {
                        self.asked_at = None;
                        self.answered_at = Instant::now();
                    }
                    return Ok(line);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(self.fault("has crashed or quit"));
                }
            }
        }
    }

    fn fault(&self, cause: &str) -> Error {
        Error::Engine(format!("the engine {} {cause}", self.name))
    }

    /// Sends the position and `go`, after clearing the engine's table if the request wants that.
    fn start_search(&mut self, request: &Request) -> Result<(), Error> {
        let position = request.position;
        let is_chess960 = position.castles().mode().is_chess960();
        if !self.set_option(CHESS960, &is_chess960.to_string()) && is_chess960 {
            let cause = format!("the engine {} does not play Chess960", self.name);
            return Err(Error::Unsupported(cause));
        }
        if !request.keeps_table {
            self.process.send("ucinewgame");
        }
        self.wait_until_ready(request.solver)?;
        let mut go = format!("go nodes {}", request.nodes);
        if request.moves.len() < position.legal_moves().len() {
            go += " searchmoves ";
            go += &notation::uci_line(position, request.moves).join(" ");
        }
        let fen = position::write_fen(position);
        self.process.send(&format!("position fen {fen}"));
        self.process.send(&go);
        Ok(())
    }

    /// Reads up to `bestmove`. It returns that move, with the last score and line that were given.
    fn read_result(&mut self, request: &Request) -> Result<Assessment, Error> {
        let mut infos = Vec::new();
        let max_silence = PATIENCE + Duration::from_secs(request.nodes / MIN_NODES_PER_SECOND);
        let mut heard_at = Instant::now();
        let best = loop {
            let line = self.next_line(request.solver)?;
            let mut words = line.split_whitespace();
            match words.next() {
                Some("bestmove") => break words.next().unwrap_or("").to_owned(),
                Some("info") => {
                    let info = parse_info(&line, request.position);
                    let info = info.map_err(|cause| self.fault(&cause))?;
                    keep_latest(&mut infos, info);
                    heard_at = Instant::now();
                }
                _ if heard_at.elapsed() > max_silence => {
                    let seconds = max_silence.as_secs();
                    let cause = format!("hangs: its search was silent for {seconds} seconds");
                    return Err(self.fault(&cause));
                }
                _ => {}
            }
        };
        let Some(best) = notation::parse_uci(request.position, &best) else {
            let best = text::excerpt(&best);
            return Err(self.fault(&format!("chose `{best}`, which is not a legal move")));
        };
        let is_of_best = |info: &&Info| info.line.first().is_none_or(|&first| first == best);
        let info = infos
            .iter()
            .filter(is_of_best)
            .max_by_key(|info| info.is_exact);
        let info = info.or(infos.last());
        let info = info.ok_or_else(|| self.fault("chose a move, but gave no score"))?;
        let has_line = info.line.first() == Some(&best);
        Ok(Assessment {
            score: info.score,
            line: if has_line {
                info.line.clone()
            } else {
                vec![best]
            },
            is_proved: false,
        })
    }
}

impl Engine for UciClient {
    /// An engine that does not keep to `searchmoves` gives `None`.
    fn search(&mut self, request: &Request) -> Result<Option<Assessment>, Error> {
        self.start_search(request)?;
        let best = self.read_result(request)?;
        Ok(request.moves.contains(&best.line[0]).then_some(best))
    }
}

/// The score and the line of one `info`.
struct Info {
    score: Score,
    /// Whether the score is more than a bound. The line of a bound is cut short.
    is_exact: bool,
    line: Vec<Move>,
}

/// Keeps the latest exact score, followed by the latest bound if that came after it.
fn keep_latest(infos: &mut Vec<Info>, info: Option<Info>) {
    if let Some(info) = info {
        infos.retain(|earlier| earlier.is_exact && !info.is_exact);
        infos.push(info);
    }
}

/// Parses an `info` line. One with no score, or for any but the best line, gives `None`. The line
/// of play is kept as far as it is legal, since a clash in an engine's table can spoil its end.
fn parse_info(line: &str, position: &Chess) -> Result<Option<Info>, String> {
    let words: Vec<&str> = line
        .split_whitespace()
        .take_while(|&word| word != "string")
        .collect();
    let after = |name: &str| {
        let index = words.iter().position(|&word| word == name)?;
        Some(&words[index + 1..])
    };
    let is_best = after("multipv").is_none_or(|rest| rest.first() == Some(&"1"));
    let Some(score) = after("score").filter(|_| is_best) else {
        return Ok(None);
    };
    let score = parse_score(score).ok_or_else(|| {
        format!(
            "gave a score that makes no sense: `{}`",
            text::excerpt(line)
        )
    })?;
    let mut moves = Vec::new();
    let mut position = position.clone();
    for word in after("pv").unwrap_or_default() {
        let Some(played) = notation::parse_uci(&position, word) else {
            break;
        };
        position.play_unchecked(played);
        moves.push(played);
    }
    Ok(Some(Info {
        score,
        is_exact: after("lowerbound").or(after("upperbound")).is_none(),
        line: moves,
    }))
}

fn parse_score(words: &[&str]) -> Option<Score> {
    let number: i32 = words.get(1)?.parse().ok()?;
    match words[0] {
        "cp" if number != i32::MIN => Some(Score::Centipawns(number)),
        "mate" if (-MAX_MATE..=MAX_MATE).contains(&number) => Some(Score::Mate(number)),
        _ => None,
    }
}
