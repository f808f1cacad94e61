//! One PGN game: a problem with a FEN tag, or a game that was played.

use std::ops::ControlFlow::{self, Break, Continue};

use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::san::San;
use shakmaty::{CastlingMode, Chess, Move, Position};

use super::pgn_frame::{self, Movetext};
use super::{Kind, Play, Record, Refusal, mate_length};
use crate::entry::Meta;
use crate::position::read_fen;
use crate::{notation, text};

/// A game from a set-up position with more plies than this, and no stipulation, is no problem.
const MAX_PROBLEM_PLIES: usize = 20;

pub fn parse(game: &str, record: &mut Record) -> Result<Play, Refusal> {
    let number = record.number;
    read(game, record).map_err(|refusal| Refusal {
        cause: format!("game {number}: {}", refusal.cause),
        ..refusal
    })
}

fn read(game: &str, record: &mut Record) -> Result<Play, Refusal> {
    let mut moves = Vec::new();
    for mut line in game.lines() {
        while let Some((name, value, rest)) = pgn_frame::split_tag(line) {
            record.meta.insert(name.into(), value);
            line = rest;
        }
        moves.extend(Some(line).filter(|line| !line.trim().is_empty()));
    }
    let mut collector = Collector { moves: Vec::new() };
    let outcome = Reader::new(moves.join("\n").as_bytes()).read_game(&mut collector);
    let sans = collector.moves;
    record.id = record.meta.shift_remove("KrasaId");
    let start = start(record)?;
    outcome.map_err(|error| Refusal::error(format!("{error}; it may be cut off")))?;

    let mut movetext = Movetext::default();
    let words: Vec<&str> = moves.iter().flat_map(|line| movetext.words(line)).collect();
    let result = words.iter().position(|word| pgn_frame::is_result(word));
    let (in_game, from_result) = words.split_at(result.unwrap_or(words.len()));
    if let Some(word) = in_game.iter().find(|word| is_stray(word)) {
        let word = text::excerpt(word);
        return Err(Refusal::error(format!(
            "`{word}` is not a move as PGN writes it (Nf3, exd5+)"
        )));
    }
    if from_result.iter().any(|word| pgn_frame::is_first_move(word)) {
        return Err(Refusal::error("another game follows its result on the same line"));
    }
    let (moves, end) = play(&start, &sans)?;
    let is_set_up = record.meta.contains_key("FEN");
    let promises_result = record.meta.contains_key("Result") && !(is_set_up && sans.is_empty());
    let lacks_result = result.is_none() && !end.is_checkmate();
    if lacks_result && (promises_result || movetext.is_open() || (sans.is_empty() && !is_set_up)) {
        return Err(Refusal::error("it is cut off: its moves end without a result"));
    }
    let mate = if is_set_up { stipulation(&record.meta)? } else { None };
    let is_problem = is_set_up && (mate.is_some() || moves.len() <= MAX_PROBLEM_PLIES);
    Ok(Play {
        kind: if is_problem { Kind::Either } else { Kind::Game },
        position: start,
        moves,
        mate,
    })
}

fn start(record: &mut Record) -> Result<Chess, Refusal> {
    let variant = record.meta.get("Variant").map_or("", String::as_str);
    let chess960 = match &*variant.to_lowercase().replace([' ', '-', '_'], "") {
        "" | "standard" | "chess" | "normal" | "classical" | "fromposition" => false,
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "frc" | "freestyle" => true,
        _ => {
            return Err(Refusal::skipped(format!(
                "{} is not orthodox chess",
                text::excerpt(variant)
            )));
        }
    };
    Ok(match record.meta.get("FEN") {
        Some(fen) => read_fen(fen, chess960, &mut record.warnings)?,
        None if chess960 => crate::position::from_setup(
            Default::default(),
            CastlingMode::Chess960,
            &mut Vec::new(),
        )?,
        None => Chess::new(),
    })
}

/// A `Stipulation` tag, or "mate in 3" in the tags where collections put it.
fn stipulation(tags: &Meta) -> Result<Option<u32>, Refusal> {
    if let Some(stipulation) = tags.get("Stipulation") {
        return mate_length(stipulation).map(Some);
    }
    for value in ["Termination", "Event", "Black", "White"].iter().filter_map(|&tag| tags.get(tag))
    {
        let value = value.to_lowercase();
        let Some((before, after)) = value.split_once("mate in ") else { continue };
        let moves = after
            .split(|c: char| !c.is_ascii_digit())
            .next()
            .and_then(|digits| digits.parse().ok());
        // "Best mate in 2020" is no stipulation.
        let Some(moves) = moves.filter(|moves| (1..=crate::MAX_MATE).contains(moves)) else {
            continue;
        };
        if ["help", "self", "reflex", "stale"]
            .iter()
            .any(|kind| before.trim_end_matches([' ', '-']).ends_with(kind))
        {
            return mate_length(&value).map(Some);
        }
        return Ok(Some(moves));
    }
    Ok(None)
}

/// Whether the parser would pass over a word with letters: a misprint, a foreign piece letter,
/// long notation, or a move with a sign stuck to it.
fn is_stray(word: &str) -> bool {
    let is_stray_token = |token: &str| {
        let token = token.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_move = SanPlus::from_ascii_prefix(token.as_bytes())
            .is_ok_and(|(_, length)| length == token.len());
        token.contains(char::is_alphabetic) && !["ep", "N", "D"].contains(&token) && !is_move
    };
    let is_figurine = word.contains(|c| ('♔'..='♟').contains(&c));
    is_figurine || (word != "e.p." && word.split(['.', '!', '?', '$', '*']).any(is_stray_token))
}

/// The moves up to the first null move, and the position that they reach.
fn play(start: &Chess, sans: &[San]) -> Result<(Vec<Move>, Chess), Refusal> {
    let (mut position, mut moves) = (start.clone(), Vec::new());
    for &san in sans.iter().take_while(|&&san| san != San::Null) {
        let played = san.to_move(&position).map_err(|_| {
            Refusal::error(format!(
                "{}{san} is illegal or ambiguous",
                notation::move_number(&position)
            ))
        })?;
        position.play_unchecked(played);
        moves.push(played);
    }
    Ok((moves, position))
}

struct Collector {
    moves: Vec<San>,
}

impl Visitor for Collector {
    type Tags = ();
    type Movetext = ();
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<()> {
        Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<()> {
        Continue(())
    }

    fn san(&mut self, (): &mut (), san: SanPlus) -> ControlFlow<()> {
        self.moves.push(san.san);
        Continue(())
    }

    fn outcome(&mut self, (): &mut (), _: pgn_reader::Outcome) -> ControlFlow<()> {
        Break(())
    }

    fn end_game(&mut self, (): ()) {}
}
