//! A game at the terminal.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::time::Duration;

use krasa::Error;
use krasa::banqi::{Cell, Deal, End, Engine, Game, Move, Position, SearchParams};

use super::arguments::Match;
use super::{lines, picture};

const HELP: &str = "Type a square to flip it (c1), two to move (c1c2), or back, hint, position or quit.\n\
    G > A > E > R > H > C > S; S takes G, but G not S; C takes any man, over exactly one. Red is in capitals.";

/// What the player has chosen to do.
enum Choice {
    Play(Move),
    TakeBack,
    Quit,
}

/// Plays one game against the engine.
pub fn run(arguments: &Match) -> Result<(), Error> {
    let start = match &arguments.position {
        Some(text) => text.parse()?,
        None => Position::default(),
    };
    let random_seed = || RandomState::new().hash_one(0) % 1_000_000_000;
    let seed = arguments.seed.unwrap_or_else(random_seed);
    let mut opponent = Opponent {
        deal: Deal::new(&start, seed),
        engine: Engine::new(arguments.settings.values()?),
        params: arguments.settings.search_params(),
    };
    opponent.params.time = Some(Duration::from_millis(arguments.movetime.into()));
    // The game after each ply, so that moves can be taken back.
    let mut history = vec![arguments.settings.game(start)];
    let mut out = anstream::stdout();
    writeln!(out, "Deal {seed}. {HELP}")?;
    loop {
        let mut game = history[history.len() - 1].clone();
        let before = *game.position();
        let is_players_turn = history.len().is_multiple_of(2) == arguments.second;
        if is_players_turn || game.end().is_some() {
            writeln!(out, "\n{}", picture::draw(&before, arguments.chinese))?;
        }
        if let Some(end) = game.end() {
            return Ok(writeln!(
                out,
                "{}",
                describe_end(end, &game, is_players_turn)
            )?);
        }
        let choice = if is_players_turn {
            opponent.ask_player(&game, history.len() > 2, &mut out)?
        } else {
            Choice::Play(opponent.best_move(&game))
        };
        match choice {
            Choice::Quit => return Ok(writeln!(out)?),
            Choice::TakeBack => history.truncate(history.len() - 2),
            Choice::Play(played) => {
                opponent.deal.play(&mut game, played)?;
                let verb = match (is_players_turn, played.is_flip()) {
                    (true, true) => "You flip",
                    (true, false) => "You play",
                    (false, true) => "krasa flips",
                    (false, false) => "krasa plays",
                };
                writeln!(
                    out,
                    "{verb} {}.",
                    describe_move(played, &before, game.position())
                )?;
                history.push(game);
            }
        }
    }
}

/// The engine, together with the deal. The engine itself never sees that.
struct Opponent {
    deal: Deal,
    engine: Engine,
    params: SearchParams,
}

impl Opponent {
    fn best_move(&mut self, game: &Game) -> Move {
        let choice = self.engine.choose(game, &self.params, &mut |_| {});
        choice.expect("the game is not over").line[0]
    }

    /// Prompts until the player makes a legal move, takes one back or quits.
    fn ask_player(
        &mut self,
        game: &Game,
        can_take_back: bool,
        out: &mut dyn Write,
    ) -> Result<Choice, Error> {
        loop {
            match game.position().turn() {
                Some(side) => write!(out, "{side}> ")?,
                None => write!(out, "flip for your colour> ")?,
            }
            out.flush()?;
            let Some(line) = lines::read().next() else {
                return Ok(Choice::Quit);
            };
            let word = line
                .unwrap_or_default()
                .to_lowercase()
                .replace([' ', '-'], "");
            let reply = match &*word {
                "quit" | "resign" => return Ok(Choice::Quit),
                "back" if can_take_back => return Ok(Choice::TakeBack),
                "back" => "There is no move to take back.".into(),
                "hint" => self.best_move(game).to_string(),
                "position" => game.position().to_string(),
                "" | "help" | "?" => HELP.into(),
                _ => match self.parse_legal_move(&word, game) {
                    Ok(played) => return Ok(Choice::Play(played)),
                    Err(error) => error.to_string(),
                },
            };
            writeln!(out, "{reply}")?;
        }
    }

    /// Parses two squares as a move, or one as a flip, and checks that it is legal.
    fn parse_legal_move(&self, word: &str, game: &Game) -> Result<Move, Error> {
        let played = word.repeat(2).parse().or_else(|_| word.parse())?;
        self.deal.play(&mut game.clone(), played)?;
        Ok(played)
    }
}

/// A move in words, with the man that it shows or captures.
fn describe_move(played: Move, before: &Position, after: &Position) -> String {
    let [_, target] = played.squares();
    match (before.cells()[target], after.cells()[target]) {
        (Cell::FaceDown, Cell::FaceUp(man)) => format!("{}: the {man}", &played.to_string()[..2]),
        (Cell::FaceUp(prey), _) => format!("{played}, taking the {prey}"),
        _ => played.to_string(),
    }
}

fn describe_end(end: End, game: &Game, is_players_turn: bool) -> String {
    match end {
        End::Won(side) if is_players_turn => format!("krasa wins as {side}."),
        End::Won(side) => format!("You win as {side}."),
        End::Repetition => "Drawn by repetition.".into(),
        _ => format!("Drawn: {} plies with no capture or flip.", game.quiet_plies),
    }
}
