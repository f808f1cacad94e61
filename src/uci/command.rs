//! Reads a line from the GUI.

use std::time::Duration;

use krasa::player::Game;
use krasa::shakmaty::uci::UciMove;
use krasa::shakmaty::{ByColor, Color};

/// Kept back from the clock for the trip to the GUI, in milliseconds.
const OVERHEAD: u64 = 40;
/// The moves that the clock is shared among when the GUI does not say.
const EXPECTED_MOVES: u64 = 25;

pub enum Command {
    Uci,
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    Position {
        game: Result<Game, String>,
        /// What was dropped from it.
        warnings: Vec<String>,
    },
    Go(Go),
    Stop,
    PonderHit,
    Quit,
}

/// The parameters of `go`. Times are in milliseconds.
#[derive(Default)]
pub struct Go {
    pub mate: Option<u32>,
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    pub search_moves: Vec<UciMove>,
    pub infinite: bool,
    pub ponder: bool,
    move_time: Option<u64>,
    clock: ByColor<Option<u64>>,
    increment: ByColor<u64>,
    moves_to_go: Option<u64>,
}

impl Command {
    /// The command on a line, if it has one that krasa acts on. As the protocol asks, unknown words
    /// before a command are passed over.
    pub fn parse(line: &str, chess960: bool) -> Option<Command> {
        let line = line.trim_start_matches('\u{feff}');
        let words: Vec<&str> = line.split_whitespace().collect();
        for (index, &word) in words.iter().enumerate() {
            let rest = &words[index + 1..];
            return Some(match word {
                "uci" => Command::Uci,
                "isready" => Command::IsReady,
                "setoption" => parse_set_option(line, rest),
                "ucinewgame" => Command::NewGame,
                "position" => {
                    let mut warnings = Vec::new();
                    let game = parse_position(rest, chess960, &mut warnings);
                    Command::Position { game, warnings }
                }
                "go" => Command::Go(Go::parse(rest)),
                "stop" => Command::Stop,
                "ponderhit" => Command::PonderHit,
                "quit" => Command::Quit,
                "debug" | "register" => return None,
                _ => continue,
            });
        }
        None
    }
}

/// Parses the words after `setoption`, which must be slices of `line`.
fn parse_set_option(line: &str, words: &[&str]) -> Command {
    let end_of_name = words
        .iter()
        .position(|word| word.eq_ignore_ascii_case("value"));
    let name = words[..end_of_name.unwrap_or(words.len())]
        .iter()
        .skip_while(|word| word.eq_ignore_ascii_case("name"));
    // The value may be a path, whose spaces must stay as they are.
    let first = end_of_name.and_then(|index| words.get(index + 1));
    let value = first.map_or("", |word| {
        line[word.as_ptr().addr() - line.as_ptr().addr()..].trim_end()
    });
    Command::SetOption {
        name: name.copied().collect::<Vec<_>>().join(" "),
        value: value.into(),
    }
}

/// Parses the words after `position`. An illegal move ends the game there, with a warning.
fn parse_position(
    words: &[&str],
    chess960: bool,
    warnings: &mut Vec<String>,
) -> Result<Game, String> {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let head = parts.next().unwrap_or(&[]);
    let moves = parts.next().unwrap_or(&[]);
    let mut game = match head.iter().position(|&word| word == "fen") {
        Some(index) => Game::set_up(&head[index + 1..].join(" "), chess960, warnings)
            .map_err(|error| error.to_string())?,
        None if head.contains(&"startpos") => Game::default(),
        None => return Err("it needs `startpos` or `fen`".into()),
    };
    for (ply, word) in (1..).zip(moves) {
        if let Err(error) = game.play(word) {
            warnings.push(format!("{error} at ply {ply}; it and the rest are ignored"));
            break;
        }
    }
    Ok(game)
}

impl Go {
    /// Reads the words after `go`. Unknown words are ignored, and a negative number counts as 0.
    fn parse(words: &[&str]) -> Go {
        let mut go = Go::default();
        for (index, &word) in words.iter().enumerate() {
            let rest = &words[index + 1..];
            // A clock can run below zero.
            let number = rest
                .first()
                .and_then(|next| next.parse::<f64>().ok())
                .map(|n| n.clamp(0.0, 1e15) as u64);
            match word {
                // Without a number, the option `MateLength` takes its place.
                "mate" => go.mate = Some(number.unwrap_or(0).min(krasa::MAX_MATE.into()) as u32),
                "depth" => go.depth = number,
                "nodes" => go.nodes = number,
                "movetime" => go.move_time = number,
                "wtime" => go.clock.white = number,
                "btime" => go.clock.black = number,
                "winc" => go.increment.white = number.unwrap_or(0),
                "binc" => go.increment.black = number.unwrap_or(0),
                "movestogo" => go.moves_to_go = number,
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => {
                    go.search_moves = rest.iter().map_while(|word| word.parse().ok()).collect()
                }
                _ => {}
            }
        }
        go
    }

    pub fn has_clocks(&self) -> bool {
        self.clock.white.or(self.clock.black).is_some()
    }

    /// The most that this move may take.
    pub fn time_for(&self, side: Color) -> Option<Duration> {
        let share = self.clock[side].or(self.clock[!side]).map(|clock| {
            let usable = clock.saturating_sub(OVERHEAD);
            let moves = self
                .moves_to_go
                .filter(|&moves| moves > 0)
                .unwrap_or(EXPECTED_MOVES);
            (usable / moves + self.increment[side]).min(usable / 2)
        });
        share
            .into_iter()
            .chain(self.move_time)
            .min()
            .filter(|_| !self.infinite)
            .map(Duration::from_millis)
    }
}
