//! MGTP, the protocol of the computer tournaments: `ID COMMAND ARGUMENTS`, answered by `=ID TEXT`,
//! or by `?ID CAUSE`. Its board stands upright, with files a to d and ranks 1 to 8.

use std::time::Duration;

use krasa::banqi::{Colour, Engine, Game, Man, Move, Position};
use krasa::{Error, text};

use super::arguments::Settings;
use super::lines::{self, say};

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
/// The protocol's letters, in the order in which `init_board` counts the men.
const MGTP_LETTERS: &str = "KkGgMmRrNnCcPpX-";
/// The same in krasa's notation.
const OWN_LETTERS: &str = "GgAaEeRrHhCcSsX1";
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// The clock is shared out as if so many moves were left. Games can be very long.
const MOVES_LEFT: u32 = 50;

fn input_error(cause: impl Into<String>) -> Error {
    Error::Input(cause.into())
}

/// krasa's letter for one of the protocol's.
fn to_own_letter(word: &str) -> Result<char, Error> {
    let index = MGTP_LETTERS.find(word).filter(|_| word.len() == 1);
    index
        .and_then(|index| OWN_LETTERS.chars().nth(index))
        .ok_or_else(|| {
            input_error(format!(
                "`{}` is none of {}",
                text::excerpt(word),
                MGTP_LETTERS
            ))
        })
}

/// krasa's name for one of the protocol's squares.
fn to_own_square(word: &str) -> Result<String, Error> {
    match *word.as_bytes() {
        [file @ b'a'..=b'd', rank @ b'1'..=b'8'] => {
            Ok(format!("{}{}", char::from(rank - b'1' + b'a'), file - b'a'))
        }
        _ => Err(input_error(format!(
            "`{}` is no square from a1 to d8",
            text::excerpt(word)
        ))),
    }
}

/// A move as the protocol writes it.
fn to_mgtp_move(played: Move) -> String {
    played
        .squares()
        .map(|square| format!("{}{}", char::from(b'a' + square as u8 / 8), square % 8 + 1))
        .join(" ")
}

fn parse_colour(word: &str) -> Result<Option<Colour>, Error> {
    match word {
        "red" => Ok(Some(Colour::Red)),
        "black" => Ok(Some(Colour::Black)),
        "unknown" => Ok(None),
        _ => Err(input_error(format!(
            "`{}` is not red, black or unknown",
            text::excerpt(word)
        ))),
    }
}

/// Parses a count or a time. A clock that has run below zero gives 0.
fn parse_number(word: &str) -> Result<u32, Error> {
    let number: i64 = word
        .parse()
        .map_err(|_| input_error(format!("`{}` is not a number", text::excerpt(word))))?;
    Ok(number.clamp(0, u32::MAX.into()) as u32)
}

/// Parses the arguments of `init_board`: 32 squares from a8 to d1, and then how many of each man
/// are face down.
fn parse_board(words: &[&str]) -> Result<Position, Error> {
    let (cells, counts) = words
        .split_at_checked(32)
        .filter(|(_, counts)| counts.len() == 14)
        .ok_or_else(|| input_error("it needs 32 squares and 14 counts"))?;
    let row = |rank: usize| {
        (0..8)
            .map(|file| to_own_letter(cells[4 * (7 - file) + rank]))
            .collect::<Result<String, _>>()
    };
    let rows = (0..4).rev().map(row).collect::<Result<Vec<_>, _>>()?;
    let pool: String = OWN_LETTERS
        .chars()
        .zip(counts)
        .map(|(letter, count)| format!("{letter}{count}"))
        .collect();
    format!("{} r {pool}", rows.join("/")).parse()
}

/// krasa's side of a tournament game.
struct Client<'a> {
    settings: &'a Settings,
    engine: Engine,
    game: Game,
    /// `init_board` does not say whose turn it is.
    is_turn_unknown: bool,
    /// The time that Red and Black have left.
    clocks: [Option<Duration>; 2],
}

impl Client<'_> {
    /// Starts a game from this position, with the same rules for draws.
    fn set_up(&mut self, position: Position) {
        let earlier = std::mem::replace(&mut self.game, Game::new(position));
        self.game.quiet_plies = earlier.quiet_plies;
        self.game.repetitions = earlier.repetitions;
    }

    /// Gives the move to the other side.
    fn change_turn(&mut self) -> Result<(), Error> {
        let position = self.game.position().to_string();
        let other = if position.contains(" r ") {
            position.replace(" r ", " b ")
        } else {
            position.replace(" b ", " r ")
        };
        other.parse().map(|position| self.set_up(position))
    }

    /// Plays a step or a jump. If the turn is still unknown, this move decides it.
    fn play_step(&mut self, played: Move) -> Result<(), Error> {
        if std::mem::take(&mut self.is_turn_unknown)
            && !self.game.position().moves().contains(&played)
        {
            self.change_turn()?;
        }
        self.game
            .play(played, None)
            .map_err(|_| input_error(format!("illegal move {}", to_mgtp_move(played))))
    }

    /// Searches for a move of `side`. The server sends the move back, so it is not played here.
    fn choose(&mut self, side: Option<Colour>) -> Result<String, Error> {
        if side.is_some() && side == self.game.position().turn().map(Colour::other) {
            self.change_turn()?;
        }
        let mut params = self.settings.search_params();
        let clock = self.clocks[side.map_or(0, |side| side as usize)];
        params.time = Some(clock.map_or(DEFAULT_TIME, |left| left / MOVES_LEFT));
        self.is_turn_unknown = false;
        let choice = self.engine.choose(&self.game, &params, &mut |_| {});
        choice
            .map(|choice| to_mgtp_move(choice.line[0]))
            .ok_or_else(|| input_error("there is no legal move"))
    }

    /// Carries out a command, and returns the text of its answer.
    fn execute(&mut self, words: &[&str]) -> Result<String, Error> {
        match *words {
            ["protocol_version"] => return Ok("1.1.0".into()),
            ["name"] => return Ok("krasa".into()),
            ["version"] => return Ok(env!("CARGO_PKG_VERSION").into()),
            ["known_command", name] => return Ok(COMMANDS.contains(&name).to_string()),
            ["list_commands"] => return Ok(COMMANDS.join("\n")),
            ["showboard"] => return Ok(self.game.position().to_string()),
            ["genmove", side] => return self.choose(parse_colour(side)?),
            ["quit" | "ready" | "game_over" | "time_settings", ..]
            | ["boardsize", "4", "8"]
            | ["boardsize", "8", "4"] => {}
            ["reset_board"] => {
                self.set_up(Position::default());
                self.clocks = [None; 2];
                self.is_turn_unknown = false;
            }
            ["init_board", ref words @ ..] => {
                self.set_up(parse_board(words)?);
                self.is_turn_unknown = true;
            }
            ["num_repetition", count] => self.game.repetitions = parse_number(count)?,
            ["num_moves_to_draw", count] => self.game.quiet_plies = parse_number(count)?,
            ["time_left", side, left, ..] => {
                self.clocks[parse_colour(side)?.map_or(0, |side| side as usize)] =
                    Some(Duration::from_millis(parse_number(left)?.into()))
            }
            ["move", from, to] => self.play_step(
                [to_own_square(from)?, to_own_square(to)?]
                    .concat()
                    .parse()?,
            )?,
            ["flip", at, man] => {
                let flipped = self.game.play(
                    to_own_square(at)?.repeat(2).parse()?,
                    Man::from_letter(to_own_letter(man)?),
                );
                flipped.map_err(|_| input_error(format!("no {man} can be face down on {at}")))?;
            }
            [name, ..] if COMMANDS.contains(&name) => {
                return Err(input_error(format!("bad arguments for {name}")));
            }
            _ => return Err(input_error("unknown command")),
        }
        Ok(String::new())
    }
}

/// Answers commands until `quit` or the end of the input.
pub fn serve(settings: &Settings) -> Result<(), Error> {
    let engine = Engine::new(settings.values()?);
    let game = settings.game(Position::default());
    let mut client = Client {
        settings,
        engine,
        game,
        is_turn_unknown: false,
        clocks: [None; 2],
    };
    for line in lines::read().filter(|line| !line.is_empty()) {
        let (id, command) = line.split_at(
            line.find(|c: char| !c.is_ascii_digit())
                .unwrap_or(line.len()),
        );
        let words: Vec<&str> = command.split_whitespace().collect();
        let (mark, answer) = client
            .execute(&words)
            .map_or_else(|error| ('?', error.to_string()), |answer| ('=', answer));
        say(format!("{mark}{id} {answer}").trim_end());
        if words.first() == Some(&"quit") {
            break;
        }
    }
    Ok(())
}
