//! The fields of a problem, of a line, and of the picture of a mate.

use std::sync::Arc;

use rhai::{Dynamic, INT, Map};
use shakmaty::{Chess, Move, Position};

use super::names::{self, Kind};
use super::object::{Field, Node, Played, View, moves_from, or_unit};
use super::positions::{centipawns, picture_of};
use super::{board, phases};
use crate::play::Variation;
use crate::scoring::context::Problem;
use crate::scoring::phase::Stage;
use crate::scoring::picture::MatePicture;
use crate::scoring::script::current::{self, ScriptResult};
use crate::task::{Aim, notation};

/// `phases`, `mates` and `variations` hold no more than this, so that a loop over them has steps
/// to spare.
const MAX_LISTED: usize = 200;
/// So many plies of so many variations stay within a script's limits of size.
const MAX_VARIATION_PLIES: usize = 12;

pub const PROBLEM_FIELDS: &[Field<()>] = &[
    ("attacker", |_, problem| {
        Ok(names::color(problem.attacker()))
    }),
    ("defender", |_, problem| {
        Ok(names::color(!problem.attacker()))
    }),
    ("board", |_, problem| {
        Ok(Dynamic::from(problem.board().clone()))
    }),
    ("position", |_, problem| {
        Ok(View::Position(Node::diagram(problem)).into())
    }),
    ("stipulation", |_, problem| {
        Ok(problem.solution().stipulation().to_string().into())
    }),
    ("genre", |_, problem| {
        Ok(Kind::Genre.word(problem.solution().stipulation().genre().name()))
    }),
    ("aim", |_, problem| {
        Ok(Kind::Aim.word(problem.solution().stipulation().aim().name()))
    }),
    ("moves", |_, problem| {
        Ok(INT::from(problem.solution().moves()).into())
    }),
    ("shortest", |_, problem| {
        Ok(INT::from(problem.solution().shortest()).into())
    }),
    ("keys", |_, problem| {
        let solution = problem.solution();
        let uci = |&key| notation::uci(solution.position(), key);
        Ok(names::array(solution.keys().iter().map(uci)))
    }),
    ("first_moves", |_, problem| {
        let keys = problem.solution().keys().iter().copied();
        Ok(moves_from(&Node::diagram(problem), keys))
    }),
    ("key", |_, problem| {
        let key = problem.solution().keys().first();
        let key = key.map(|&key| Played::new(&Node::diagram(problem), key));
        Ok(or_unit(key.map(View::Move)))
    }),
    ("solution", |_, problem| {
        phases::first(problem, |phase| phase.is_actual())
    }),
    ("set_play", |_, problem| {
        phases::first(problem, |phase| phase.stage() == Stage::SetPlay)
    }),
    ("tries", |_, problem| {
        phases::list(problem, usize::MAX, |phase| phase.stage() == Stage::Try)
    }),
    ("phases", |_, problem| {
        phases::list(problem, MAX_LISTED, |_| true)
    }),
    ("all_phases", |_, problem| {
        phases::list(problem, usize::MAX, |_| true)
    }),
    ("mates", |_, problem| mates(problem, MAX_LISTED)),
    ("all_mates", |_, problem| mates(problem, usize::MAX)),
    ("help_lines", |_, problem| {
        let lines = problem.solution().help_lines().iter();
        let lines: ScriptResult<Vec<_>> = lines.map(|line| line_of(problem, line)).collect();
        Ok(names::array(lines?))
    }),
    ("evidence", |_, problem| {
        Ok(problem
            .play()
            .map_or("proof", |play| play.evidence.name())
            .into())
    }),
    ("variations", |_, problem| {
        let start = problem.solution().position();
        let variations = problem.play().into_iter().flat_map(|play| &play.variations);
        let variations = variations.map(|variation| variation_map(start, variation));
        Ok(names::array(variations.take(MAX_LISTED)))
    }),
    ("strict", |_, _| Ok(current::is_strict().into())),
];

/// The value that each is given is the line's last move.
pub const LINE_FIELDS: &[Field<Played>] = &[
    ("attacker", |_, problem| {
        Ok(names::color(problem.attacker()))
    }),
    ("defender", |_, problem| {
        Ok(names::color(!problem.attacker()))
    }),
    ("plies", |last, _| {
        let mut plies: Vec<View> = last.after()?.earlier_moves().map(View::Move).collect();
        plies.reverse();
        Ok(names::array(plies))
    }),
    ("mate", |last, _| Ok(View::Move(last.clone()).into())),
    ("last", |last, _| Ok(View::Move(last.clone()).into())),
    ("name", |last, problem| Ok(line_name(last, problem).into())),
    ("board", |last, _| {
        Ok(Dynamic::from(last.after()?.position.board().clone()))
    }),
    ("position", |last, _| {
        Ok(View::Position(last.after()?).into())
    }),
    ("picture", |last, _| {
        Ok(picture_of(&last.after()?.position).into())
    }),
    ("king", |last, _| {
        let end = &last.after()?.position;
        Ok(names::square(end.board().king_of(end.turn())))
    }),
    ("ending", |last, problem| {
        let end = &last.after()?.position;
        let ending = if end.is_checkmate() {
            Aim::Mate
        } else if end.is_stalemate() {
            Aim::Stalemate
        } else {
            problem.solution().stipulation().aim()
        };
        Ok(Kind::Aim.word(ending.name()))
    }),
];

pub const PICTURE_FIELDS: &[Field<Arc<MatePicture>>] = &[
    ("king", |picture, _| Ok(names::square(picture.king()))),
    ("mated", |picture, _| Ok(names::color(picture.mated()))),
    ("board", |picture, _| {
        Ok(Dynamic::from(picture.board().clone()))
    }),
    ("checkers", |picture, _| {
        Ok(names::squares(picture.checkers()))
    }),
    ("pure", |picture, _| Ok(picture.is_pure().into())),
    ("model", |picture, _| Ok(picture.is_model().into())),
    ("participants", |picture, _| {
        Ok(names::squares(picture.participants()))
    }),
    ("pinned", |picture, _| {
        Ok(names::squares(
            picture.needed_pins().iter().map(|&(pinned, _)| pinned),
        ))
    }),
    ("pins", |picture, _| Ok(board::pins(picture.needed_pins()))),
];

/// The notation of the line that ends with this move.
pub fn line_name(last: &Played, problem: &Problem) -> String {
    let moves: Vec<Move> = last.line().into_iter().flatten().flatten().collect();
    problem.line_name(&moves)
}

fn line_of(problem: &Problem, moves: &[Move]) -> ScriptResult {
    let steps: Vec<Option<Move>> = moves.iter().copied().map(Some).collect();
    let last = Node::after_line(problem, &steps)?.earlier_moves().next();
    Ok(or_unit(last.map(View::Line)))
}

fn mates(problem: &Problem, limit: usize) -> ScriptResult {
    let mates = current::search(problem, || problem.mates())?
        .iter()
        .take(limit);
    Ok(names::array(
        mates.map(|mate| View::Picture(Arc::new(mate.clone()))),
    ))
}

/// A variation of a combination or a study. Its `moves` are in SAN, from the one that it is about.
fn variation_map(start: &Chess, variation: &Variation) -> Map {
    let moves = notation::replay(start, &variation.moves).skip(variation.branch);
    let moves = moves.map(|(position, played)| notation::san(&position, played));
    Map::from([
        ("kind".into(), variation.kind.name().into()),
        ("number".into(), (variation.branch as INT + 1).into()),
        (
            "moves".into(),
            names::array(moves.take(MAX_VARIATION_PLIES)),
        ),
        ("assessment".into(), centipawns(variation.score)),
    ])
}
