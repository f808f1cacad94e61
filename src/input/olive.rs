//! Olive and YACPDB collections: one YAML document a problem.

use serde_json::Value;
use shakmaty::{Bitboard, CastlingMode, Chess, Color, Move, Position, Role, Setup, Square};

use super::lines::{Chunk, Lines};
use super::{Kind, Play, Record, Refusal, mate_length};
use crate::{notation, position, text};

/// Options that change only what a solver prints.
const HARMLESS_OPTIONS: [&str; 8] =
    ["setplay", "try", "defence", "variation", "nothreat", "noboard", "movenumbers", "whitetoplay"];

pub fn next_document(lines: &mut Lines) -> Option<Chunk> {
    let is_marker = |line: &Chunk| line.text.starts_with("---") || line.text.trim_end() == "...";
    let is_filler = |line: &Chunk| line.is_blank() || super::epd::is_comment(&line.text);
    while lines.next_if(|line| is_marker(line) || is_filler(line)).is_some() {}
    let mut document = lines.next()?;
    while let Some(line) = lines.next_if(|line| !is_marker(line)) {
        document.append(line);
    }
    Some(document)
}

pub fn parse(document: &str, record: &mut Record) -> Result<Play, Refusal> {
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! { max_depth: 32, max_nodes: 50_000, max_aliases: 100, max_total_scalar_bytes: super::lines::MAX_RECORD },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: 10_000 },
        strict_booleans: true,
        with_snippet: false,
    };
    let mut fields: serde_json::Map<String, Value> =
        serde_saphyr::from_str_with_options(document, options).map_err(|error| {
            Refusal::error(format!(
                "invalid YAML in this entry: {}",
                text::shortened(&error.to_string(), 200)
            ))
        })?;
    let men = fields.shift_remove("algebraic");
    record.meta.extend(fields.iter().map(|(key, value)| (key.clone(), flattened(value))));
    record.id = record.meta.get("id").cloned();
    let stipulation = record
        .meta
        .get("stipulation")
        .ok_or_else(|| Refusal::error("the entry has no stipulation"))?;
    let mate = Some(mate_length(stipulation)?);
    if record.meta.get("twins").is_some_and(|twins| !twins.is_empty()) {
        return Err(Refusal::skipped("problems with twins are not solved"));
    }
    let options =
        ["options", "conditions"].map(|key| record.meta.get(key).map_or("", String::as_str));
    for option in options.iter().flat_map(|options| options.split("; ")) {
        let name = option.split_whitespace().next().map(str::to_lowercase);
        if name.is_some_and(|name| !HARMLESS_OPTIONS.contains(&&*name)) {
            return Err(Refusal::skipped(format!(
                "`{}` is not orthodox chess",
                text::excerpt(option)
            )));
        }
    }
    let position =
        diagram(&men.ok_or_else(|| Refusal::error("the entry has no `algebraic` position"))?)?;
    let moves = record.meta.get("solution").map(|text| first_variation(&position, text));
    Ok(Play { kind: Kind::Problem, moves: moves.unwrap_or_default(), position, mate })
}

fn flattened(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(flattened).collect::<Vec<_>>().join("; "),
        Value::Object(fields) => fields.values().map(flattened).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

fn diagram(men: &Value) -> Result<Chess, Refusal> {
    let mut setup = Setup::empty();
    for (side, men) in men.as_object().into_iter().flatten() {
        for man in men.as_array().into_iter().flatten().map(flattened) {
            let quoted = text::excerpt(&man);
            let parts = man.split_at_checked(man.len().saturating_sub(2));
            let (name, square) = parts
                .and_then(|(name, square)| {
                    Some((name.to_uppercase(), square.parse::<Square>().ok()?))
                })
                .ok_or_else(|| Refusal::error(format!("`{quoted}` is not a man on a square")))?;
            // To problemists N is the nightrider.
            let role = ["P", "S", "B", "R", "Q", "K"].iter().position(|letter| *letter == name);
            let (Some(role), Some(color)) = (role, side.parse::<Color>().ok()) else {
                return Err(Refusal::skipped(format!("`{quoted}` is a fairy man")));
            };
            if setup.board.occupied().contains(square) {
                return Err(Refusal::error(format!("two men stand on {square}")));
            }
            setup.board.set_piece_at(square, Role::ALL[role].of(color));
        }
    }
    // By convention a king and rook at home may castle. The rights that cannot be are dropped.
    setup.castling_rights = Bitboard::CORNERS;
    Ok(position::from_setup(setup, CastlingMode::Standard, &mut Vec::new())?)
}

/// The key and the first variation of a solution in free text, as far as they can be made out.
fn first_variation(start: &Chess, solution: &str) -> Vec<Move> {
    let words = numbered_words(solution);
    let mark = |index: usize, mark: char| {
        words[index].1.contains(mark)
            || words.get(index + 1).is_some_and(|next| next.1.starts_with(mark))
    };
    let mut first_moves = (0..words.len()).filter(|&i| words[i].0 == Some(0) && !mark(i, '?'));
    let Some(key) = first_moves.clone().find(|&i| mark(i, '!')).or(first_moves.next()) else {
        return Vec::new();
    };
    let (mut position, mut line, mut follows_line) = (start.clone(), Vec::new(), false);
    for (ply, word) in &words[key..] {
        if ply.is_some_and(|ply| ply < line.len()) {
            break;
        }
        if ply.is_some() || word.contains(char::is_alphabetic) {
            let is_next = ply.map_or(follows_line, |ply| ply == line.len());
            let played = is_next.then(|| written_move(&position, word)).flatten();
            follows_line = played.is_some();
            played
                .inspect(|&played| position.play_unchecked(played))
                .into_iter()
                .for_each(|played| line.push(played));
        }
    }
    line
}

/// Each word, with the index of its ply if a move number stands before it.
fn numbered_words(solution: &str) -> Vec<(Option<usize>, &str)> {
    let (mut words, mut ply) = (Vec::new(), None);
    for word in solution.split(|c: char| c.is_whitespace() || "\"({".contains(c)) {
        let numbered = word
            .split_once('.')
            .and_then(|(number, rest)| Some((number.parse::<u8>().ok()?, rest)));
        if let Some((number, rest)) = numbered {
            ply = Some(
                2 * usize::from(number.saturating_sub(1)) + usize::from(rest.starts_with('.')),
            );
        } else if word.starts_with("..") {
            ply = ply.map(|ply| ply | 1);
        }
        let word = numbered.map_or(word, |(_, rest)| rest).trim_start_matches('.');
        if !word.is_empty() {
            words.push((ply.take(), word));
        }
    }
    words
}

/// Reads `Sf5`, `K:f5`, `Bf6*d4`, `e7-e8=Q` and the like.
fn written_move(position: &Chess, word: &str) -> Option<Move> {
    let word = word.split(['/', '[', ',']).next()?;
    let as_written = word.replace(['*', ':'], "x");
    notation::parse_move(position, &as_written).or_else(|| {
        let long = as_written.replace('-', "");
        let squares =
            long.trim_end_matches(['!', '?', '+', '#']).trim_start_matches(char::is_uppercase);
        let uci = squares.replace(['x', '='], "").replace('S', "N").to_lowercase();
        notation::parse_move(position, &uci)
    })
}
