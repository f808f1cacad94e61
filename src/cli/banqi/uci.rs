//! The UCI dialect of dark chess. This thread reads commands, and another thinks.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use krasa::banqi::{Choice, Colour, Engine, Game, Position, SearchParams, Values};
use krasa::{Error, text};

use super::arguments::Settings;
use super::lines::{self, say};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// A clock is shared out as if so many moves were left.
const MOVES_LEFT: u64 = 30;
/// How long a search may go on after `quit`, so that a script gets its answer.
const GRACE: Duration = Duration::from_secs(2);

enum Errand {
    Forget,
    Ready,
    Go(Option<Box<Game>>, SearchParams, Instant),
}

fn think(values: &Values, errands: mpsc::Receiver<Errand>) {
    let mut engine = Engine::new(values.clone());
    for errand in errands {
        match errand {
            Errand::Forget => engine = Engine::new(values.clone()),
            Errand::Ready => say("readyok"),
            Errand::Go(game, mut order, received) => {
                order.time = order
                    .time
                    .map(|time| time.saturating_sub(received.elapsed()));
                let choice = game.and_then(|game| {
                    engine.choose(&game, &order, &mut |choice| report(choice, received))
                });
                drop(order);
                say(&format!(
                    "bestmove {}",
                    choice.map_or("(none)".into(), |choice| choice.line[0].to_string())
                ));
            }
        }
    }
}

fn report(choice: &Choice, start: Instant) {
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

fn read_game(words: &[&str], settings: &Settings) -> Result<Game, Error> {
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

fn read_order(words: &[&str], turn: Option<Colour>, settings: &Settings) -> SearchParams {
    let number = |name: &str| {
        let word = words
            .iter()
            .skip_while(|&&word| word != name)
            .take(2)
            .last()?;
        let parsed = word
            .parse::<i64>()
            .inspect_err(|_| note(&format!("`{name}` needs a number")));
        parsed.ok().map(|number| number.max(0) as u64)
    };
    let (clock, increment) = if turn == Some(Colour::Black) {
        ("btime", "binc")
    } else {
        ("wtime", "winc")
    };
    let share = number(clock)
        .map(|left| (left / MOVES_LEFT + number(increment).unwrap_or(0) / 2).min(left / 2));
    let mut order = settings.order();
    (order.nodes, order.depth) = (
        number("nodes"),
        number("depth").map(|depth| depth.min(1000) as u32),
    );
    let is_limited = order.nodes.is_some() || order.depth.is_some() || words.contains(&"infinite");
    order.time = number("movetime")
        .or(share)
        .map(Duration::from_millis)
        .or((!is_limited).then_some(DEFAULT_TIME));
    order
}

fn note(cause: &str) {
    say(&format!("info string {}", text::one_line(cause)));
}

pub fn serve(mut settings: Settings) -> Result<(), Error> {
    let (values, (errands, queue), (finished, finish)) =
        (settings.values()?, mpsc::channel(), mpsc::channel::<()>());
    let thinker = std::thread::Builder::new().spawn(move || {
        think(&values, queue);
        drop(finished);
    })?;
    let (mut game, mut stops) = (
        Some(settings.game(Position::default())),
        Vec::<Arc<AtomicBool>>::new(),
    );
    let stop_all =
        |stops: &[Arc<AtomicBool>]| stops.iter().for_each(|stop| stop.store(true, Relaxed));
    for line in lines::read() {
        // The search drops its flag when it has answered.
        stops.retain(|stop| Arc::strong_count(stop) > 1);
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["uci"] => say(&format!(
                "id name krasa {} banqi\nid author the krasa developers\n\
                 option name QuietPlies type spin default {} min 1 max 10000\n\
                 option name Tables type check default {}\nuciok",
                env!("CARGO_PKG_VERSION"),
                settings.quiet_plies,
                !settings.no_tables
            )),
            ["isready"] if !stops.is_empty() => say("readyok"),
            ["isready"] => drop(errands.send(Errand::Ready)),
            ["ucinewgame"] => drop(errands.send(Errand::Forget)),
            ["setoption", "name", name, "value", value] => {
                match (&*name.to_lowercase(), value.parse(), value.parse::<bool>()) {
                    ("quietplies", Ok(plies @ 1..=10_000), _) => settings.quiet_plies = plies,
                    ("tables", _, Ok(are_used)) => settings.no_tables = !are_used,
                    _ => note(
                        "the options are QuietPlies, from 1 to 10000, and Tables, true or false",
                    ),
                }
            }
            ["position", ref words @ ..] => {
                game = read_game(words, &settings)
                    .inspect_err(|error| note(&error.to_string()))
                    .ok()
            }
            ["go", ref words @ ..] => {
                let order = read_order(
                    words,
                    game.as_ref().and_then(|game| game.position().turn()),
                    &settings,
                );
                game.iter_mut()
                    .for_each(|game| game.quiet_plies = settings.quiet_plies);
                stops.push(order.stop.clone());
                errands
                    .send(Errand::Go(
                        game.clone().map(Box::new),
                        order,
                        Instant::now(),
                    ))
                    .ok();
            }
            ["stop"] => stop_all(&stops),
            ["quit"] => break,
            _ => note(&format!("unknown command `{}`", text::excerpt(&line))),
        }
    }
    drop(errands);
    finish.recv_timeout(GRACE).ok();
    stop_all(&stops);
    thinker
        .join()
        .map_err(|_| std::io::Error::other("the search failed").into())
}
