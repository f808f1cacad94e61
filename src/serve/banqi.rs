//! A game of dark chess against the engine. Each request brings its deal's seed and all its moves.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use krasa::Error;
use krasa::banqi::{
    Cell, Deal, End, Engine, Game, Man, Move, Position, SearchParams, Values, Verdict,
};
use krasa::solver::TableBuilder;
use serde::Deserialize;
use serde_json::{Value, json};

/// More than the draw rule lets a game have.
const MAX_PLIES: usize = 3000;
/// The plies that each strength looks ahead.
const LEVELS: [u32; 5] = [1, 2, 4, 7, 80];
const TIME: Duration = Duration::from_secs(1);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    /// Where the game began. Empty for the usual start.
    #[serde(default)]
    start: String,
    seed: u64,
    moves: Vec<String>,
    /// With it, from 1, the engine makes a move.
    level: Option<usize>,
    /// Whether to ask the endgame tables, which may have to be built.
    #[serde(default)]
    probe: bool,
}

fn names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

fn described(man: Man) -> Value {
    json!({ "letter": man.letter(), "character": man.character(), "name": man.to_string() })
}

impl Turn {
    pub fn answer(mut self, stop: Arc<AtomicBool>) -> Result<Value, Error> {
        if self.moves.len() > MAX_PLIES {
            return Err(Error::Input(format!(
                "a game has at most {MAX_PLIES} plies"
            )));
        }
        let start = if self.start.trim().is_empty() {
            Position::default()
        } else {
            self.start.parse()?
        };
        let (deal, mut game) = (Deal::new(&start, self.seed), Game::new(start));
        self.moves
            .iter()
            .try_for_each(|word| deal.play(&mut game, word.parse()?))?;
        if let Some(level) = self.level.filter(|_| game.end().is_none()) {
            let unknown = || Error::Settings(format!("the level is from 1 to {}", LEVELS.len()));
            let mut order = SearchParams::new(Some(TIME));
            order.depth = Some(*LEVELS.get(level.wrapping_sub(1)).ok_or_else(unknown)?);
            (order.stop, order.shuns_tables) = (stop.clone(), level < LEVELS.len());
            let played = Engine::new(Values::default())
                .choose(&game, &order, &mut |_| {})
                .expect("the game is not over")
                .line[0];
            deal.play(&mut game, played)?;
            self.moves.push(played.to_string());
        }
        let (position, end) = (game.position(), game.end());
        let verdict = (self.probe && end.is_none())
            .then(|| Verdict::of(position, &TableBuilder::new(&stop)).ok())
            .flatten();
        let cells = position.cells().map(|cell| match cell {
            Cell::Empty => Value::Null,
            Cell::FaceDown => json!({ "letter": "", "character": "", "name": "face down" }),
            Cell::FaceUp(man) => described(man),
        });
        Ok(json!({
            "position": position.to_string(),
            "cells": cells,
            "pool": position.pool().into_iter().map(described).collect::<Vec<_>>(),
            "turn": position.turn().map(|side| side.to_string()),
            "plies_left": game.quiet_plies.saturating_sub(position.clock()),
            "moves": self.moves,
            "legal": if end.is_some() { Vec::new() } else { names(&position.moves()) },
            "end": end.map(|end| match end { End::Won(_) => "lost", End::Repetition => "repetition", _ => "quiet" }),
            "verdict": verdict.map(|verdict| json!({ "result": verdict.result as i8, "plies": verdict.plies, "line": names(&verdict.line) })),
        }))
    }
}
