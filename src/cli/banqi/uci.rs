//! The UCI dialect of dark chess. This thread reads commands, and another thinks.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use krasa::banqi::{Choice, Colour, Engine, Game, Position, SearchParams, Values};
use krasa::{Error, text};

use super::arguments::Settings;
use super::draw_limit;
use super::lines::{self, say};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// A clock is shared out as if so many moves were left.
const MOVES_LEFT: u64 = 30;
/// How long a search may go on after `quit`, so that a script gets its answer.
const GRACE: Duration = Duration::from_secs(2);

/// What the search thread is asked to do.
enum SearchTask {
    NewGame,
    /// `readyok` is sent once the earlier tasks are done.
    Ready,
    /// The game, unless its position was faulty, the limits, and when the command came.
    Go(Option<Box<Game>>, SearchParams, Instant),
}

/// The search thread: it carries out each task in turn.
fn run_tasks(values: &Values, tasks: mpsc::Receiver<SearchTask>) {
    let mut engine = Engine::new(values.clone());
    for task in tasks {
        match task {
            SearchTask::NewGame => engine = Engine::new(values.clone()),
            SearchTask::Ready => say("readyok"),
            SearchTask::Go(game, mut params, received) => {
                params.time = params
                    .time
                    .map(|time| time.saturating_sub(received.elapsed()));
                let choice = game.and_then(|game| {
                    engine.choose(&game, &params, &mut |choice| send_info(choice, received))
                });
                drop(params);
                say(&format!(
                    "bestmove {}",
                    choice.map_or("(none)".into(), |choice| choice.line[0].to_string())
                ));
            }
        }
    }
}

/// Sends the `info` line for a finished depth.
fn send_info(choice: &Choice, start: Instant) {
    let score = match choice.plies {
        Some(plies) => format!("mate {}", plies.div_ceil(2) as f32 * choice.result.signum()),
        None => format!("cp {}", (1000.0 * choice.result) as i32),
    };
    let line = choice
        .line
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(" ");
    say(&format!(
        "info depth {} score {score} nodes {} time {} pv {line}",
        choice.depth,
        choice.nodes,
        start.elapsed().as_millis()
    ));
}

/// Parses the words after `position`.
fn parse_position(words: &[&str], settings: &Settings) -> Result<Game, Error> {
    let (start, moves) = words.split_at(
        words
            .iter()
            .position(|&word| word == "moves")
            .unwrap_or(words.len()),
    );
    let mut game = settings.game(match start {
        ["startpos"] => Position::default(),
        ["fen", fields @ ..] => fields.join(" ").parse()?,
        _ => {
            return Err(Error::Position(
                "`position` needs `startpos` or `fen`".into(),
            ));
        }
    });
    moves
        .iter()
        .skip(1)
        .try_for_each(|word| game.play(word.parse()?, None))?;
    Ok(game)
}

/// Parses the words after `go` into the limits of a search for `turn`.
fn parse_go(words: &[&str], turn: Option<Colour>, settings: &Settings) -> SearchParams {
    let number = |name: &str| {
        let word = words
            .iter()
            .skip_while(|&&word| word != name)
            .take(2)
            .last()?;
        let parsed = word
            .parse::<i64>()
            .inspect_err(|_| info_string(&format!("`{name}` needs a number")));
        parsed.ok().map(|number| number.max(0) as u64)
    };
    let (clock, increment) = if turn == Some(Colour::Black) {
        ("btime", "binc")
    } else {
        ("wtime", "winc")
    };
    let share = number(clock)
        .map(|left| (left / MOVES_LEFT + number(increment).unwrap_or(0) / 2).min(left / 2));
    let mut params = settings.search_params();
    params.nodes = number("nodes");
    params.depth = number("depth").map(|depth| depth.min(1000) as u32);
    let is_limited =
        params.nodes.is_some() || params.depth.is_some() || words.contains(&"infinite");
    params.time = number("movetime")
        .or(share)
        .map(Duration::from_millis)
        .or((!is_limited).then_some(DEFAULT_TIME));
    params
}

fn info_string(cause: &str) {
    say(&format!("info string {}", text::one_line(cause)));
}

/// Speaks the protocol until `quit` or the end of the input.
pub fn serve(mut settings: Settings) -> Result<(), Error> {
    let values = settings.values()?;
    let (tasks, queue) = mpsc::channel();
    let (alive, has_ended) = mpsc::channel::<()>();
    let search_thread = std::thread::Builder::new().spawn(move || {
        run_tasks(&values, queue);
        drop(alive);
    })?;
    let mut game = Some(settings.game(Position::default()));
    let mut stops = Vec::<Arc<AtomicBool>>::new();
    let stop_all =
        |stops: &[Arc<AtomicBool>]| stops.iter().for_each(|stop| stop.store(true, Relaxed));
    let report = |error: &Error| info_string(&error.to_string());
    for line in lines::read().filter_map(|line| line.inspect_err(report).ok()) {
        // The search drops its flag when it has answered.
        stops.retain(|stop| Arc::strong_count(stop) > 1);
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["uci"] => say(&format!(
                "id name krasa {} banqi\nid author the krasa developers\n\
                 option name QuietPlies type spin default {} min 1 max 10000\n\
                 option name Tables type check default {}\nuciok",
                env!("CARGO_PKG_VERSION"),
                settings.quiet_plies(),
                !settings.no_tables
            )),
            ["isready"] if !stops.is_empty() => say("readyok"),
            ["isready"] => drop(tasks.send(SearchTask::Ready)),
            ["ucinewgame"] => drop(tasks.send(SearchTask::NewGame)),
            ["setoption", "name", name, "value", value] => {
                match (&*name.to_lowercase(), value.parse(), value.parse::<bool>()) {
                    ("quietplies", Ok(plies @ 1..=10_000), _) => {
                        settings.stated_quiet_plies = Some(plies)
                    }
                    ("tables", _, Ok(are_used)) => settings.no_tables = !are_used,
                    _ => info_string(
                        "the options are QuietPlies, from 1 to 10000, and Tables, true or false",
                    ),
                }
            }
            ["position", ref words @ ..] => {
                game = parse_position(words, &settings).inspect_err(report).ok()
            }
            ["go", ref words @ ..] => {
                let params = parse_go(
                    words,
                    game.as_ref().and_then(|game| game.position().turn()),
                    &settings,
                );
                if let Some(game) = &mut game {
                    let clock = game.position().clock();
                    game.quiet_plies = draw_limit::for_search(Some(settings.quiet_plies()), clock);
                }
                stops.push(params.stop.clone());
                tasks
                    .send(SearchTask::Go(
                        game.clone().map(Box::new),
                        params,
                        Instant::now(),
                    ))
                    .ok();
            }
            ["stop"] => stop_all(&stops),
            ["quit"] => break,
            _ => info_string(&format!("unknown command `{}`", text::excerpt(&line))),
        }
    }
    drop(tasks);
    has_ended.recv_timeout(GRACE).ok();
    stop_all(&stops);
    search_thread
        .join()
        .map_err(|_| std::io::Error::other("the search failed").into())
}
