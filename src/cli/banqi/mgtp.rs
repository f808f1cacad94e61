//! MGTP, the protocol of the computer tournaments: `ID COMMAND ARGUMENTS`, answered by `=ID TEXT`,
//! or by `?ID CAUSE`. A command that is refused changes nothing.

use std::time::Duration;

use krasa::Error;
use krasa::banqi::{Colour, Engine, Game, Man, Move, Position};

use super::arguments::Settings;
use super::draw_limit;
use super::lines::{self, say};
use super::mgtp_notation::{
    input_error, parse_board, parse_colour, parse_number, to_mgtp_move, to_own_letter,
    to_own_square,
};

/// The commands, each at the index that the tournaments' client gives as its id.
const COMMANDS: [&str; 19] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "boardsize",
    "reset_board",
    "num_repetition",
    "num_moves_to_draw",
    "move",
    "flip",
    "genmove",
    "game_over",
    "ready",
    "time_settings",
    "time_left",
    "showboard",
    "init_board",
];
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// The clock is shared out as if so many moves were left. Games can be very long.
const MOVES_LEFT: u32 = 50;

/// krasa's side of a tournament game.
struct Client<'a> {
    settings: &'a Settings,
    engine: Engine,
    /// The game, the likeliest reading first. There are several after `init_board`, until the moves
    /// have shown which was meant. It is never empty.
    games: Vec<Game>,
    /// The rules for draws, as far as they have been stated.
    quiet_plies: Option<u32>,
    repetitions: Option<u32>,
    /// The time for a whole game.
    allowance: Option<Duration>,
    /// The time that Red and Black have left.
    clocks: [Option<Duration>; 2],
}

/// A new game from the same position, with the other side to move.
fn with_other_turn(game: &Game) -> Result<Game, Error> {
    let position = game.position().to_string();
    let other = if position.contains(" r ") {
        position.replace(" r ", " b ")
    } else {
        position.replace(" b ", " r ")
    };
    other.parse().map(Game::new)
}

fn parse_time(milliseconds: &str) -> Result<Duration, Error> {
    Ok(Duration::from_millis(parse_number(milliseconds)?.into()))
}

impl Client<'_> {
    /// Plays a move in each reading of the game that allows it, and drops the others. If none
    /// does, the move is refused for this `cause`.
    fn play(&mut self, played: Move, shows: Option<Man>, cause: String) -> Result<(), Error> {
        let mut games = self.games.clone();
        games.retain_mut(|game| game.play(played, shows).is_ok());
        if games.is_empty() {
            return Err(input_error(cause));
        }
        self.games = games;
        Ok(())
    }

    /// The readings of the game in which `side` is to move. The client is right if there is none.
    fn games_with_turn(&self, side: Option<Colour>) -> Result<Vec<Game>, Error> {
        let mut games = self.games.clone();
        games.retain(|game| side.is_none() || game.position().turn().map(Colour::other) != side);
        if games.is_empty() {
            return self.games.iter().map(with_other_turn).collect();
        }
        Ok(games)
    }

    /// The time to spend on a move. The client states a clock only after that side's first move.
    fn move_time(&self, side: Option<Colour>) -> Duration {
        let clock = self.clocks[side.map_or(0, |side| side as usize)];
        match (clock, self.allowance) {
            (Some(left), _) => left / MOVES_LEFT,
            (None, Some(allowance)) => DEFAULT_TIME.min(allowance / MOVES_LEFT),
            (None, None) => DEFAULT_TIME,
        }
    }

    /// Searches for a move of `side`. The server sends the move back, so it is not played here.
    fn choose(&mut self, side: Option<Colour>) -> Result<String, Error> {
        let games = self.games_with_turn(side)?;
        let mut game = games[0].clone();
        game.quiet_plies = draw_limit::for_search(self.quiet_plies, game.position().clock());
        game.repetitions = self.repetitions.unwrap_or(game.repetitions);
        let mut params = self.settings.search_params();
        params.time = Some(self.move_time(side));
        let choice = self.engine.choose(&game, &params, &mut |_| {});
        let choice = choice.ok_or_else(|| input_error("there is no legal move"))?;
        self.games = games;
        Ok(to_mgtp_move(choice.line[0]))
    }

    /// Carries out a command, and returns the text of its answer.
    fn execute(&mut self, name: &str, arguments: &[&str]) -> Result<String, Error> {
        match (name, arguments) {
            ("protocol_version", []) => return Ok("1.1.0".into()),
            ("name", []) => return Ok("krasa".into()),
            ("version", []) => return Ok(env!("CARGO_PKG_VERSION").into()),
            ("known_command", [name]) => {
                return Ok(COMMANDS.contains(&full_name(name)).to_string());
            }
            ("list_commands", []) => return Ok(COMMANDS.join("\n")),
            ("showboard", []) => return Ok(self.games[0].position().to_string()),
            ("genmove", [side]) => return self.choose(parse_colour(side)?),
            ("quit" | "ready" | "game_over", _) | ("boardsize", ["4", "8"] | ["8", "4"]) => {}
            ("reset_board", []) => {
                self.games = vec![Game::new(Position::default())];
                self.clocks = [None; 2];
            }
            ("init_board", _) => {
                self.games = parse_board(arguments)?.into_iter().map(Game::new).collect();
            }
            ("num_repetition", [count]) => self.repetitions = Some(parse_number(count)?),
            ("num_moves_to_draw", [count]) => self.quiet_plies = Some(parse_number(count)?),
            ("time_settings", [allowance]) => self.allowance = parse_time(allowance).ok(),
            // With more arguments it is the command of the Go Text Protocol, which has other units.
            ("time_settings", _) => {}
            ("time_left", [side, left, ..]) => {
                let index = parse_colour(side)?.map_or(0, |side| side as usize);
                self.clocks[index] = Some(parse_time(left)?);
            }
            ("move", [from, to]) => {
                let played = [to_own_square(from)?, to_own_square(to)?]
                    .concat()
                    .parse()?;
                self.play(played, None, format!("illegal move {from} {to}"))?;
            }
            ("flip", [at, letter]) => {
                let played = to_own_square(at)?.repeat(2).parse()?;
                let man = Man::from_letter(to_own_letter(letter)?);
                self.play(played, man, format!("no {letter} can be face down on {at}"))?;
            }
            _ if COMMANDS.contains(&name) => {
                return Err(input_error(format!("bad arguments for {name}")));
            }
            _ => return Err(input_error("unknown command")),
        }
        Ok(String::new())
    }
}

/// The name of a command as the protocol has it. The tournaments' client spells one differently.
fn full_name(name: &str) -> &str {
    match name {
        "time_setting" => "time_settings",
        _ => name,
    }
}

/// The command that a line names. Other engines go by the id alone, so clients may be careless with
/// the name: it may be left out, or be cut short, where the id is the number of the command.
fn command_name<'a>(id: &str, written: &'a str) -> &'a str {
    let numbered = id.parse().ok().and_then(|id: usize| COMMANDS.get(id));
    match numbered {
        Some(name) if name.starts_with(written) => name,
        _ => full_name(written),
    }
}

/// Answers commands until `quit` or the end of the input.
pub fn serve(settings: &Settings) -> Result<(), Error> {
    let mut client = Client {
        settings,
        engine: Engine::new(settings.values()?),
        games: vec![Game::new(Position::default())],
        quiet_plies: settings.stated_quiet_plies,
        repetitions: None,
        allowance: None,
        clocks: [None; 2],
    };
    let refuse = |error: &Error| say(&format!("? {error}"));
    let lines = lines::read().filter_map(|line| line.inspect_err(refuse).ok());
    for line in lines.filter(|line| !line.is_empty()) {
        let id_length = line.bytes().take_while(u8::is_ascii_digit).count();
        let (id, command) = line.split_at(id_length);
        let mut words = command.split_whitespace();
        let name = command_name(id, words.next().unwrap_or(""));
        let arguments: Vec<&str> = words.collect();
        match client.execute(name, &arguments) {
            Ok(answer) => say(format!("={id} {answer}").trim_end()),
            Err(error) => say(&format!("?{id} {error}")),
        }
        if name == "quit" {
            break;
        }
    }
    Ok(())
}
