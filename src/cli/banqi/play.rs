//! A game at the terminal.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::time::Duration;

use krasa::Error;
use krasa::banqi::{Cell, Deal, End, Engine, Game, Move, Position};

use super::arguments::Match;
use super::{lines, picture};

const HELP: &str = "Type a square to flip it (c1), two to move (c1c2), or back, hint, position or quit.\n\
    G > A > E > R > H > C > S; S takes G, but G not S; C takes any man, over exactly one. Red is in capitals.";

fn describe(played: Move, before: &Position, after: &Position) -> String {
    let target = played.squares()[1];
    match (before.cells()[target], after.cells()[target]) {
        (Cell::FaceDown, Cell::FaceUp(man)) => format!("{}: the {man}", &played.to_string()[..2]),
        (Cell::FaceUp(prey), _) => format!("{played}, taking the {prey}"),
        _ => played.to_string(),
    }
}

pub fn run(terms: &Match) -> Result<(), Error> {
    let start = terms
        .position
        .as_deref()
        .map_or(Ok(Position::default()), str::parse)?;
    let seed = terms
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    let (deal, mut engine, mut order) = (
        Deal::new(&start, seed),
        Engine::new(terms.settings.values()?),
        terms.settings.order(),
    );
    order.time = Some(Duration::from_millis(terms.movetime.into()));
    let mut best = |game: &Game| {
        engine
            .choose(game, &order, &mut |_| {})
            .expect("the game is not over")
            .line[0]
    };
    let (mut games, mut out, mut typed) = (
        vec![terms.settings.game(start)],
        anstream::stdout(),
        lines::read(),
    );
    writeln!(out, "Deal {seed}. {HELP}")?;
    loop {
        let mut game = games[games.len() - 1].clone();
        let (position, is_players) = (
            *game.position(),
            games.len().is_multiple_of(2) == terms.second,
        );
        if is_players || game.end().is_some() {
            writeln!(out, "\n{}", picture::draw(&position, terms.chinese))?;
        }
        let played = match game.end() {
            Some(End::Won(side)) => {
                return Ok(writeln!(
                    out,
                    "{} as {side}.",
                    if is_players { "krasa wins" } else { "You win" }
                )?);
            }
            Some(End::Repetition) => return Ok(writeln!(out, "Drawn by repetition.")?),
            Some(_) => {
                return Ok(writeln!(
                    out,
                    "Drawn: {} plies with no capture or flip.",
                    game.quiet_plies
                )?);
            }
            None if !is_players => Some(best(&game)),
            None => loop {
                write!(
                    out,
                    "{}> ",
                    position
                        .turn()
                        .map_or("flip for your colour".into(), |side| side.to_string())
                )?;
                out.flush()?;
                let word = typed.next().map_or("quit".into(), |line| {
                    line.to_lowercase().replace([' ', '-'], "")
                });
                let reply = match &*word {
                    "quit" | "resign" => return Ok(writeln!(out)?),
                    "back" if games.len() > 2 => break None,
                    "back" => "There is no move to take back.".into(),
                    "hint" => best(&game).to_string(),
                    "position" => position.to_string(),
                    "" | "help" | "?" => HELP.into(),
                    _ => {
                        let typed = word.repeat(2).parse().or_else(|_| word.parse());
                        match typed.and_then(|played| {
                            deal.play(&mut game.clone(), played).map(|()| played)
                        }) {
                            Ok(played) => break Some(played),
                            Err(error) => error.to_string(),
                        }
                    }
                };
                writeln!(out, "{reply}")?;
            },
        };
        let Some(played) = played else {
            games.truncate(games.len() - 2);
            continue;
        };
        deal.play(&mut game, played)?;
        let verb = [["krasa plays", "krasa flips"], ["You play", "You flip"]]
            [usize::from(is_players)][usize::from(played.is_flip())];
        writeln!(
            out,
            "{verb} {}.",
            describe(played, &position, game.position())
        )?;
        games.push(game);
    }
}
