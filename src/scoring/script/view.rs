//! Chess as a script sees it: the functions that it can call, and the maps that its hooks get.
//! Squares, colours and roles are strings, and the empty string stands for "none".

use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, EvalAltResult, INT, Map};
use shakmaty::{Board, Chess, Color, File, Move, Piece, Position, Rank, Role, Square, attacks};

use crate::play::{Score, Variation};
use crate::scoring::context::{Line, Ply, Problem};
use crate::scoring::phase::{Phase, Stage};
use crate::scoring::picture::{self, MatePicture};
use crate::solver::Defence;
use crate::task::{Aim, notation};
use crate::text;

/// A script is shown no more phases, and no more mates, than this.
const MAX_LISTED: usize = 200;
/// So many plies of so many variations stay within a script's limits of size.
const MAX_VARIATION_PLIES: usize = 12;

type ScriptResult<T = Dynamic> = Result<T, Box<EvalAltResult>>;

// Rhai's registration code is compiled once for each type of function, and each closure is a type
// of its own. Function pointers let all the functions of one signature share a copy.
type BoardFn1 = fn(&mut Board, &str) -> ScriptResult;
type BoardFn2 = fn(&mut Board, &str, &str) -> ScriptResult;
type SquareFn1 = fn(&str) -> ScriptResult;
type SquareFn2 = fn(&str, &str) -> ScriptResult;

/// The fields of a phase. As a type of its own it is opaque to the limits of size, which a large
/// solution would otherwise exceed.
#[derive(Clone)]
struct Turn(Arc<Map>);

/// Adds the chess types and functions to an engine.
pub fn register(engine: &mut Engine) {
    register_board(engine);
    register_squares(engine);

    engine.register_type_with_name::<Chess>("Position");
    engine.register_get("board", |position: &mut Chess| position.board().clone());
    engine.register_fn("legal_moves", |position: &mut Chess| -> Array {
        let moves = position.legal_moves().into_iter();
        moves
            .map(|played| move_map(position, played).into())
            .collect()
    });

    engine.register_type_with_name::<Turn>("Phase");
    engine.register_indexer_get(|phase: &mut Turn, field: &str| -> ScriptResult {
        let value = phase.0.get(field).cloned();
        value.ok_or_else(|| format!("a phase has no field `{field}`").into())
    });
}

/// Adds the type `Board` and its methods.
fn register_board(engine: &mut Engine) {
    engine.register_type_with_name::<Board>("Board");
    engine.register_fn("to_string", |board: &mut Board| board.to_string());

    let mut register = |name: &str, method: BoardFn1| {
        engine.register_fn(name, method);
    };
    register("role", |board, square| {
        let piece = piece_at(board, square)?;
        Ok(role_name(piece.map(|piece| piece.role)))
    });
    register("color", |board, square| {
        let piece = piece_at(board, square)?;
        Ok(name_or_empty(piece.map(|piece| piece.color)))
    });
    register("king", |board, side| {
        Ok(name_or_empty(board.king_of(parse_color(side)?)))
    });
    register("men", |board, side| {
        Ok(square_names(board.by_color(parse_color(side)?)))
    });
    register("attacks", |board, from| {
        Ok(square_names(board.attacks_from(parse_square(from)?)))
    });
    register("flights", |board, side| {
        Ok(square_names(picture::flights(board, parse_color(side)?)))
    });

    let mut register = |name: &str, method: BoardFn2| {
        engine.register_fn(name, method);
    };
    register("men", |board, side, role| {
        let piece = parse_role(role)?.of(parse_color(side)?);
        Ok(square_names(board.by_piece(piece)))
    });
    register("attackers", |board, square, side| {
        let square = parse_square(square)?;
        let attackers = board.attacks_to(square, parse_color(side)?, board.occupied());
        Ok(square_names(attackers))
    });
}

/// Adds the functions of squares. Files and ranks count from 1.
fn register_squares(engine: &mut Engine) {
    let mut register = |name: &str, function: SquareFn1| {
        engine.register_fn(name, function);
    };
    register("file", |square| {
        Ok((parse_square(square)?.file() as INT + 1).into())
    });
    register("rank", |square| {
        Ok((parse_square(square)?.rank() as INT + 1).into())
    });
    register("neighbours", |square| {
        Ok(square_names(attacks::king_attacks(parse_square(square)?)))
    });

    let mut register = |name: &str, function: SquareFn2| {
        engine.register_fn(name, function);
    };
    register("between", |a, b| {
        let between = attacks::between(parse_square(a)?, parse_square(b)?);
        Ok(square_names(between))
    });
    register("distance", |a, b| {
        let distance = parse_square(a)?.distance(parse_square(b)?);
        Ok(INT::from(distance).into())
    });

    engine.register_fn("offset", offset);
}

/// The square so many files and ranks away, or the empty string if that is off the board.
fn offset(square: &str, files: INT, ranks: INT) -> ScriptResult {
    let square = parse_square(square)?;
    let file = File::try_from(files.saturating_add(square.file() as INT)).ok();
    let rank = Rank::try_from(ranks.saturating_add(square.rank() as INT)).ok();
    let target = file
        .zip(rank)
        .map(|(file, rank)| Square::from_coords(file, rank));
    Ok(name_or_empty(target))
}

/// The man on a named square. Nothing stands on the empty string, so that a script need not check
/// the result of `offset`.
fn piece_at(board: &Board, square: &str) -> ScriptResult<Option<Piece>> {
    if square.is_empty() {
        return Ok(None);
    }
    Ok(board.piece_at(parse_square(square)?))
}

pub fn parse_square(name: &str) -> ScriptResult<Square> {
    name.parse()
        .map_err(|_| format!("`{name}` is not a square").into())
}

fn parse_color(name: &str) -> ScriptResult<Color> {
    name.parse()
        .map_err(|_| format!("`{name}` is not \"white\" or \"black\"").into())
}

fn parse_role(name: &str) -> ScriptResult<Role> {
    let role = Role::ALL.into_iter().find(|&role| text::role(role) == name);
    role.ok_or_else(|| format!("`{name}` is not a kind of man").into())
}

fn name_or_empty(item: Option<impl ToString>) -> Dynamic {
    item.map(|item| item.to_string()).unwrap_or_default().into()
}

fn role_name(role: Option<Role>) -> Dynamic {
    name_or_empty(role.map(text::role))
}

fn square_names(squares: impl IntoIterator<Item = Square>) -> Dynamic {
    array(squares.into_iter().map(|square| square.to_string()))
}

fn array(items: impl Iterator<Item = impl Into<Dynamic>>) -> Dynamic {
    items.map(Into::into).collect::<Array>().into()
}

fn map_of(fields: Vec<(&str, Dynamic)>) -> Map {
    fields
        .into_iter()
        .map(|(key, value)| (key.into(), value))
        .collect()
}

/// Like [`map_of`], with the fields `attacker` and `defender` added.
fn map_with_sides(problem: &Problem, mut fields: Vec<(&str, Dynamic)>) -> Map {
    let attacker = problem.attacker();
    fields.push(("attacker", attacker.to_string().into()));
    fields.push(("defender", attacker.other().to_string().into()));
    map_of(fields)
}

/// A move as scripts see it. The `role` of a promotion is that of the new piece.
fn move_map(before: &Chess, played: Move) -> Map {
    let after = notation::after(before, played);
    let role = played.promotion().unwrap_or(played.role());
    map_of(vec![
        ("from", notation::origin(played).to_string().into()),
        ("to", notation::destination(played).to_string().into()),
        ("role", role_name(Some(role))),
        ("capture", role_name(played.capture())),
        ("promotion", role_name(played.promotion())),
        ("castles", played.is_castle().into()),
        ("checkers", square_names(after.checkers())),
        ("san", notation::san(before, played).into()),
        ("position", Dynamic::from(after)),
    ])
}

fn picture_map(picture: &MatePicture) -> Map {
    let pinned = picture.needed_pins().iter().map(|&(pinned, _)| pinned);
    map_of(vec![
        ("king", picture.king().to_string().into()),
        ("board", Dynamic::from(picture.board().clone())),
        ("pure", picture.is_pure().into()),
        ("participants", square_names(picture.participants())),
        ("pinned", square_names(pinned)),
    ])
}

/// The fields of the defence's move, and its `answers`.
fn defence_map(phase: &Phase, defence: &Defence) -> Map {
    let answers = defence
        .continuations
        .iter()
        .map(|answer| move_map(&defence.after, answer.played));
    let mut fields = move_map(phase.position(), defence.played);
    fields.insert("answers".into(), array(answers));
    fields
}

/// A score in centipawns, or `()` where there is none.
fn centipawns(score: Option<Score>) -> Dynamic {
    score.map_or(Dynamic::UNIT, |score| INT::from(score.centipawns()).into())
}

/// A variation of a combination or a study. Its `moves` are in SAN, from the one that it is about.
fn variation_map(start: &Chess, variation: &Variation) -> Map {
    let moves = notation::replay(start, &variation.moves).skip(variation.branch);
    let moves = moves.map(|(position, played)| notation::san(&position, played));
    map_of(vec![
        ("kind", variation.kind.name().into()),
        ("number", (variation.branch as INT + 1).into()),
        ("moves", array(moves.take(MAX_VARIATION_PLIES))),
        ("assessment", centipawns(variation.score)),
    ])
}

/// A phase with its defences, as scripts see it.
fn phase_value(phase: &Phase) -> Dynamic {
    let stage = match phase.stage() {
        Stage::Solution => "solution",
        Stage::Try => "tries",
        Stage::SetPlay => "set",
    };
    let defences = phase
        .defences()
        .iter()
        .map(|defence| defence_map(phase, defence));
    let fields = map_of(vec![
        ("stage", stage.into()),
        ("name", phase.name().into()),
        ("number", (phase.number() as INT).into()),
        ("thematic", phase.is_thematic().into()),
        ("position", Dynamic::from(phase.position().clone())),
        ("defences", array(defences)),
    ]);
    Dynamic::from(Turn(Arc::new(fields)))
}

/// The fields of the ply's move and its place in the line, and with `needs_engine` what the engine
/// or the tables say of it.
fn ply_map(ply: Ply, needs_engine: bool) -> Map {
    let mut fields = map_with_sides(
        ply.problem(),
        vec![
            ("number", (ply.number() as INT).into()),
            ("mover", ply.mover().to_string().into()),
            ("home", ply.home_of(ply.to()).to_string().into()),
            ("before", Dynamic::from(ply.before().board().clone())),
            ("after", Dynamic::from(ply.after().board().clone())),
        ],
    );
    fields.extend(move_map(ply.before(), ply.played()));
    if needs_engine {
        let choice = ply.choice();
        fields.insert("needed".into(), ply.is_needed().into());
        fields.insert(
            "assessment".into(),
            centipawns(choice.map(|choice| choice.played)),
        );
    }
    fields
}

/// What `on_ply` is given: the ply, with the `earlier` ones from the latest back.
pub fn ply_argument(ply: &Ply, needs_engine: bool) -> Map {
    let ply_map = |ply| ply_map(ply, needs_engine);
    let earlier = std::iter::successors(ply.previous(), Ply::previous);
    let mut fields = ply_map(*ply);
    fields.insert("earlier".into(), array(earlier.map(ply_map)));
    fields
}

/// What `on_line` is given.
pub fn line_argument(line: &Line, needs_engine: bool) -> Map {
    let ply_map = |ply| ply_map(ply, needs_engine);
    let end = line.last().after();
    let ending = if end.is_checkmate() {
        Aim::Mate
    } else if end.is_stalemate() {
        Aim::Stalemate
    } else {
        line.last().problem().solution().stipulation().aim()
    };
    let fields = vec![
        ("plies", array(line.plies().map(ply_map))),
        ("mate", ply_map(line.mate()).into()),
        ("last", ply_map(line.last()).into()),
        ("ending", ending.name().into()),
        ("picture", picture_map(line.picture()).into()),
        ("board", Dynamic::from(line.board().clone())),
        ("king", line.king().to_string().into()),
    ];
    map_with_sides(line.mate().problem(), fields)
}

/// What `on_problem` is given. Without `needs_analysis`, its `phases` and `mates` are empty.
pub fn problem_argument(problem: &Problem, needs_analysis: bool) -> Map {
    let solution = problem.solution();
    let phases = if needs_analysis {
        problem.phases()
    } else {
        &[]
    };
    let mates = if needs_analysis { problem.mates() } else { &[] };
    // The key, the tries and the set play come first, so that it is later phases that are cut off.
    let first_phases = phases.iter().filter(|phase| phase.number() == 1);
    let later_phases = phases.iter().filter(|phase| phase.number() > 1);
    let listed_phases = first_phases.chain(later_phases).take(MAX_LISTED);
    let listed_mates = mates.iter().take(MAX_LISTED);
    let play = problem.play();
    let evidence = play.map_or("proof", |play| play.evidence.name());
    let variations = play.iter().flat_map(|play| &play.variations);
    let variations = variations.map(|variation| variation_map(solution.position(), variation));
    let keys = notation::uci_line(solution.position(), solution.keys());
    let fields = vec![
        ("board", Dynamic::from(problem.board().clone())),
        ("position", Dynamic::from(solution.position().clone())),
        ("stipulation", solution.stipulation().to_string().into()),
        ("phases", array(listed_phases.map(phase_value))),
        ("mates", array(listed_mates.map(picture_map))),
        ("moves", INT::from(solution.moves()).into()),
        ("shortest", INT::from(solution.shortest()).into()),
        ("keys", array(keys.into_iter())),
        ("evidence", evidence.into()),
        ("variations", array(variations.take(MAX_LISTED))),
    ];
    map_with_sides(problem, fields)
}
