//! A game against the engine. Each request brings all its moves.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use krasa::Error;
use krasa::player::{Event, Game, Line, Player, Score, SearchParams};
use krasa::scoring::Profile;
use krasa::shakmaty::fen::Fen;
use krasa::shakmaty::san::SanPlus;
use krasa::shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position};
use krasa::solver::Solver;
use serde::Deserialize;
use serde_json::{Value, json};

const MAX_PLIES: usize = 2000;
/// For each strength: the depth, and how far below the best a move may be, in hundredths of a pawn.
const LEVELS: [(u64, i32); 5] = [(1, 200), (2, 80), (3, 30), (5, 10), (60, 0)];
const TIME: Duration = Duration::from_secs(1);
const CHOICES: usize = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    moves: Vec<String>,
    /// With it, from 1, the engine makes a move.
    level: Option<usize>,
    /// It chooses among moves that are about as good.
    #[serde(default)]
    seed: usize,
}

fn uci(played: Move) -> String {
    played.to_uci(CastlingMode::Standard).to_string()
}

impl Turn {
    pub fn answer(mut self, stop: Arc<AtomicBool>) -> Result<Value, Error> {
        if self.moves.len() > MAX_PLIES {
            return Err(Error::Input(format!(
                "a game has at most {MAX_PLIES} plies"
            )));
        }
        let (mut game, mut positions, mut names) =
            (Game::default(), vec![Chess::new()], Vec::new());
        while ending(&positions).is_none() {
            if names.len() == self.moves.len() {
                let Some(level) = self.level.take() else {
                    break;
                };
                self.moves
                    .extend(choose(&game, level, self.seed, &stop)?.map(uci));
            }
            let (Some(word), before) = (self.moves.get(names.len()), game.position().clone())
            else {
                break;
            };
            let played = before
                .legal_moves()
                .into_iter()
                .find(|&played| uci(played) == *word);
            let played = played.ok_or_else(|| {
                Error::Line(format!("illegal move `{}`", krasa::text::excerpt(word)))
            })?;
            game.play(word)?;
            names.push(SanPlus::from_move(before, played).to_string());
            positions.push(game.position().clone());
        }
        let (now, ending) = (game.position(), ending(&positions));
        let legal: Vec<String> = now
            .legal_moves()
            .into_iter()
            .filter(|_| ending.is_none())
            .map(uci)
            .collect();
        let (fen, (result, reason)) = (
            Fen::from_position(now, EnPassantMode::Legal).to_string(),
            ending.unzip(),
        );
        Ok(
            json!({ "fen": fen, "moves": self.moves[..names.len()], "names": names, "legal": legal, "result": result, "reason": reason }),
        )
    }
}

fn ending(positions: &[Chess]) -> Option<(&'static str, &'static str)> {
    let now = positions.last()?;
    let recent = positions.iter().rev().take(now.halfmoves() as usize + 1);
    let draws = [
        (now.is_stalemate(), "stalemate"),
        (now.is_insufficient_material(), "too little material"),
        (now.halfmoves() >= 100, "the fifty-move rule"),
        (
            recent.filter(|earlier| *earlier == now).count() >= 3,
            "repetition",
        ),
    ];
    match now.is_checkmate() {
        true => Some((now.turn().fold_wb("0-1", "1-0"), "checkmate")),
        false => draws
            .into_iter()
            .find(|(holds, _)| *holds)
            .map(|(_, reason)| ("1/2-1/2", reason)),
    }
}

fn choose(
    game: &Game,
    level: usize,
    seed: usize,
    stop: &Arc<AtomicBool>,
) -> Result<Option<Move>, Error> {
    let unknown = || Error::Settings(format!("the level is from 1 to {}", LEVELS.len()));
    let &(depth, margin) = LEVELS.get(level.wrapping_sub(1)).ok_or_else(unknown)?;
    let mut order = SearchParams::new(Solver::new(), Arc::new(Profile::load("tactics")?));
    (order.depth, order.time, order.stop) = (Some(depth), Some(TIME), stop.clone());
    (order.lines, order.has_clocks) = (if margin > 0 { CHOICES } else { 1 }, true);
    order.mate_length = order.mate_length.min(level as u32);
    let mut lines: Vec<Line> = Vec::new();
    let best = Player::default().choose(game, &order, &mut |event| {
        if let Event::Line(line) = event {
            lines.truncate(line.rank - 1);
            lines.push(line);
        }
    });
    let worth = |line: &Line| {
        if let Score::Centipawns(worth) = line.score {
            Some(worth)
        } else {
            None
        }
    };
    let bar = lines.first().and_then(worth).map(|best| best - margin);
    lines.retain(|line| bar.is_some() && worth(line) >= bar);
    Ok(lines
        .get(seed % lines.len().max(1))
        .map_or(&best, |line| &line.moves)
        .first()
        .copied())
}
