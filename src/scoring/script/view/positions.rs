//! The fields and methods of a position: its moves, changed copies, and questions to the solver.

use std::sync::Arc;

use rhai::{Dynamic, Engine, INT};
use shakmaty::{Board, Chess, Color, EnPassantMode, Move, Position};

use super::board;
use super::names::{self, parse_square};
use super::object::{Edge, Field, Node, Object, Played, View, moves_from, or_unit};
use crate::play::Score;
use crate::scoring::context::Problem;
use crate::scoring::picture::MatePicture;
use crate::scoring::script::current::{self, ScriptResult};
use crate::solver::Uniqueness;
use crate::task::{MoveReader, position};

pub const FIELDS: &[Field<Arc<Node>>] = &[
    ("board", |node, _| {
        Ok(Dynamic::from(node.position.board().clone()))
    }),
    ("turn", |node, _| Ok(names::color(node.position.turn()))),
    ("fen", |node, _| {
        Ok(position::write_fen(&node.position).into())
    }),
    ("checkers", |node, _| {
        Ok(names::squares(node.position.checkers()))
    }),
    ("check", |node, _| Ok(node.position.is_check().into())),
    ("checkmate", |node, _| {
        Ok(node.position.is_checkmate().into())
    }),
    ("stalemate", |node, _| {
        Ok(node.position.is_stalemate().into())
    }),
    ("picture", |node, _| {
        let is_over = node.position.legal_moves().is_empty();
        Ok(or_unit(is_over.then(|| picture_of(&node.position))))
    }),
    ("assessment", |node, problem| {
        let assessment = current::search(problem, || problem.assess(&node.position))?;
        Ok(centipawns(assessment.map(|assessment| assessment.score)))
    }),
    ("succeeds", |node, problem| {
        let succeeds = current::search(problem, || problem.succeeds_in(&node.position))?;
        Ok(succeeds.map_or(Dynamic::UNIT, Into::into))
    }),
];

type Method0 = fn(&mut Object) -> ScriptResult;
type Method1 = fn(&mut Object, &str) -> ScriptResult;

pub fn register(engine: &mut Engine) {
    let mut register = |name: &str, method: Method0| {
        engine.register_fn(name, method);
    };
    register("legal_moves", |object| {
        let node = object.as_position()?;
        Ok(moves_from(node, node.position.legal_moves()))
    });
    register("pass", |object| {
        Ok(or_unit(object.as_position()?.pass()?.map(View::Position)))
    });
    register("solution_count", |object| {
        solution_count(object.as_position()?)
    });
    register("first_glance", |object| first_glance(object.as_position()?));

    let mut register = |name: &str, method: Method1| {
        engine.register_fn(name, method);
    };
    register("home", |object, square| {
        Ok(names::square(
            object.as_position()?.home_of(parse_square(square)?),
        ))
    });
    register("square_of", |object, home| {
        Ok(names::square(
            object.as_position()?.square_of(parse_square(home)?),
        ))
    });
    register("without", |object, square| {
        let node = object.as_position()?;
        let board = board::without(node.position.board(), square)?;
        edited(node, Edge::Edit, board, node.position.turn())
    });
    register("play", |object, notation| {
        let node = object.as_position()?;
        let played = MoveReader::default().read(&node.position, notation);
        play(node, played.ok())
    });

    engine.register_fn("play", play_same_move);
    engine.register_fn("moved", moved);
    engine.register_fn("put", put);
    engine.register_fn("wins_in", wins_in);
}

pub fn picture_of(position: &Chess) -> View {
    View::Picture(Arc::new(MatePicture::of(position)))
}

/// A score in centipawns, or `()` where there is none.
pub fn centipawns(score: Option<Score>) -> Dynamic {
    score.map_or(Dynamic::UNIT, |score| INT::from(score.centipawns()).into())
}

/// The position after a legal move, or `()` if there is none.
fn play(node: &Arc<Node>, played: Option<Move>) -> ScriptResult {
    let after = played.map(|played| node.play(played)).transpose()?;
    Ok(or_unit(after.map(View::Position)))
}

/// Plays a move that may come from another position, if it is legal here too.
fn play_same_move(object: &mut Object, wanted: Object) -> ScriptResult {
    let node = object.as_position()?;
    let route = |played: Move| (played.from(), played.to(), played.promotion());
    let wanted = route(wanted.as_move()?.played);
    let mut legal = node.position.legal_moves().into_iter();
    play(node, legal.find(|&played| route(played) == wanted))
}

/// Carries a man to any square as if that were a move, so that his opponent is then to play.
fn moved(object: &mut Object, from: &str, to: &str) -> ScriptResult {
    let node = object.as_position()?;
    let board = board::moved(node.position.board(), from, to)?;
    let target = parse_square(to)?;
    let mover = board.color_at(target).expect("the man has been put there");
    edited(
        node,
        Edge::Carry(parse_square(from)?, target),
        board,
        !mover,
    )
}

fn put(object: &mut Object, square: &str, color: &str, role: &str) -> ScriptResult {
    let node = object.as_position()?;
    let board = board::put(node.position.board(), square, color, role)?;
    edited(node, Edge::Edit, board, node.position.turn())
}

/// The position with another board, or `()` if that is not legal. Castling rights are kept where
/// the men still stand.
fn edited(node: &Arc<Node>, edge: Edge, board: Board, turn: Color) -> ScriptResult {
    let mut setup = node.position.to_setup(EnPassantMode::Legal);
    setup.board = board;
    setup.turn = turn;
    let mode = node.position.castles().mode();
    match position::from_setup(setup, mode, &mut Vec::new()) {
        Ok(position) => Ok(View::Position(node.child(edge, position)?).into()),
        Err(_) => Ok(Dynamic::UNIT),
    }
}

/// Whether the attacker reaches his aim within so many moves, from a position or with a move.
fn wins_in(object: &mut Object, moves: INT) -> ScriptResult {
    let (node, attack) = match &object.view {
        View::Move(Played { before, played }) => (before, Some(*played)),
        _ => (object.as_position()?, None),
    };
    current::with_problem(|problem| {
        if problem.forced_play().is_none() {
            return Ok(Dynamic::UNIT);
        }
        let stipulated = problem.solution().moves();
        let moves = u32::try_from(moves)
            .ok()
            .filter(|&moves| moves <= stipulated);
        let moves = moves.ok_or_else(|| format!("`wins_in` takes 0 to {stipulated} moves here"))?;
        check_attacker_moves(problem, node, "wins_in")?;
        let wins = current::search(problem, || match attack {
            Some(attack) => problem.wins_with(&node.position, attack, moves),
            None => problem.wins_in(&node.position, moves),
        })?;
        Ok(wins.map_or(Dynamic::UNIT, Into::into))
    })
}

/// How many solutions the stipulation has in a position: 0, 1, or 2 for several.
fn solution_count(node: &Node) -> ScriptResult {
    current::with_problem(|problem| {
        if problem.solution().stipulation().is_open() {
            return Ok(Dynamic::UNIT);
        }
        check_attacker_moves(problem, node, "solution_count")?;
        let count: INT = match current::search(problem, || problem.test(&node.position))? {
            Some(Uniqueness::Unique(_)) => 1,
            Some(Uniqueness::Several) => 2,
            _ => 0,
        };
        Ok(count.into())
    })
}

fn check_attacker_moves(problem: &Problem, node: &Node, function: &str) -> ScriptResult<()> {
    if node.position.turn() == problem.attacker() {
        return Ok(());
    }
    let advice = "first play a defence, or `pass()`";
    Err(format!("`{function}` needs the attacker to be on move; {advice}").into())
}

/// The move that looks best to a search of two plies, or `()` if there is no move.
fn first_glance(node: &Arc<Node>) -> ScriptResult {
    let moves = node.position.legal_moves();
    let best =
        current::with_problem(|problem| Ok(problem.at_first_glance(&node.position, &moves)))?;
    let first = best.and_then(|best| best.line.first().copied());
    Ok(or_unit(
        first.map(|first| View::Move(Played::new(node, first))),
    ))
}
