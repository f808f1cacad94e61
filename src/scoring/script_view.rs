//! Chess as a script sees it: squares, colours and kinds of men are strings.

use rhai::{Array, Dynamic, Engine, EvalAltResult, INT, Map};
use shakmaty::{Board, Color, File, Position, Rank, Role, Square, attacks};

use crate::motif::{Line, Ply, Problem};
use crate::{notation, text};

type Outcome<T> = Result<T, Box<EvalAltResult>>;

pub fn square(name: &str) -> Outcome<Square> {
    name.parse().map_err(|_| format!("`{name}` is not a square").into())
}

fn color(name: &str) -> Outcome<Color> {
    name.parse().map_err(|_| format!("`{name}` is not \"white\" or \"black\"").into())
}

fn role(name: &str) -> Outcome<Role> {
    let role = Role::ALL.into_iter().find(|&role| text::role(role) == name);
    role.ok_or_else(|| format!("`{name}` is not a kind of man").into())
}

fn names(items: impl IntoIterator<Item = impl ToString>) -> Array {
    items.into_iter().map(|item| item.to_string().into()).collect()
}

/// The empty string stands for "none".
fn name(item: Option<impl ToString>) -> String {
    item.map(|item| item.to_string()).unwrap_or_default()
}

pub fn register(engine: &mut Engine) {
    engine.register_type_with_name::<Board>("Board");
    engine.register_fn("to_string", |board: &mut Board| board.to_string());
    // Off the board nothing stands, so the result of `offset` needs no check.
    let piece = |board: &Board, at: &str| {
        if at.is_empty() { Ok(None) } else { square(at).map(|at| board.piece_at(at)) }
    };
    engine.register_fn("role", move |board: &mut Board, at: &str| {
        piece(board, at).map(|p| name(p.map(|p| text::role(p.role))))
    });
    engine.register_fn("color", move |board: &mut Board, at: &str| {
        piece(board, at).map(|p| name(p.map(|p| p.color)))
    });
    engine.register_fn("king", |board: &mut Board, side: &str| {
        color(side).map(|side| name(board.king_of(side)))
    });
    engine.register_fn("men", |board: &mut Board, side: &str| {
        color(side).map(|side| names(board.by_color(side)))
    });
    engine.register_fn("men", |board: &mut Board, side: &str, kind: &str| -> Outcome<Array> {
        Ok(names(board.by_piece(role(kind)?.of(color(side)?))))
    });
    engine.register_fn("attacks", |board: &mut Board, from: &str| {
        square(from).map(|from| names(board.attacks_from(from)))
    });
    engine.register_fn("attackers", |board: &mut Board, of: &str, side: &str| -> Outcome<Array> {
        Ok(names(board.attacks_to(square(of)?, color(side)?, board.occupied())))
    });
    engine.register_fn("file", |at: &str| square(at).map(|at| at.file() as INT + 1));
    engine.register_fn("rank", |at: &str| square(at).map(|at| at.rank() as INT + 1));
    engine.register_fn("neighbours", |at: &str| {
        square(at).map(|at| names(attacks::king_attacks(at)))
    });
    engine.register_fn("between", |a: &str, b: &str| -> Outcome<Array> {
        Ok(names(attacks::between(square(a)?, square(b)?)))
    });
    engine.register_fn("distance", |a: &str, b: &str| -> Outcome<INT> {
        Ok(square(a)?.distance(square(b)?).into())
    });
    engine.register_fn("offset", |at: &str, files: INT, ranks: INT| {
        square(at).map(|at| {
            let file = File::try_from(files.saturating_add(at.file() as INT)).ok();
            let rank = Rank::try_from(ranks.saturating_add(at.rank() as INT)).ok();
            name(file.zip(rank).map(|(file, rank)| Square::from_coords(file, rank)))
        })
    });
}

fn map<const N: usize>(problem: &Problem, fields: [(&str, Dynamic); N]) -> Map {
    let sides = [("attacker", problem.attacker()), ("defender", !problem.attacker())];
    let sides = sides.map(|(key, side)| (key, side.to_string().into()));
    fields.into_iter().chain(sides).map(|(key, value)| (key.into(), value)).collect()
}

fn single_ply(ply: &Ply) -> Map {
    let kind = |role: Option<Role>| name(role.map(text::role)).into();
    map(
        ply.problem(),
        [
            ("number", (ply.number() as INT).into()),
            ("mover", ply.mover().to_string().into()),
            ("from", ply.from().to_string().into()),
            ("to", ply.to().to_string().into()),
            ("role", kind(Some(ply.role()))),
            ("capture", kind(ply.played().capture())),
            ("promotion", kind(ply.played().promotion())),
            ("castles", ply.played().is_castle().into()),
            ("checkers", names(ply.after().checkers()).into()),
            ("before", Dynamic::from(ply.before().board().clone())),
            ("after", Dynamic::from(ply.after().board().clone())),
        ],
    )
}

pub fn ply(ply: &Ply) -> Map {
    let mut fields = single_ply(ply);
    let earlier =
        std::iter::successors(ply.previous(), Ply::previous).map(|ply| single_ply(&ply).into());
    fields.insert("earlier".into(), earlier.collect::<Array>().into());
    fields
}

pub fn line(line: &Line) -> Map {
    map(
        line.mate().problem(),
        [
            ("plies", line.plies().map(|ply| single_ply(&ply).into()).collect::<Array>().into()),
            ("mate", single_ply(&line.mate()).into()),
            ("board", Dynamic::from(line.board().clone())),
            ("king", line.king().to_string().into()),
        ],
    )
}

pub fn problem(problem: &Problem) -> Map {
    let solution = problem.solution();
    map(
        problem,
        [
            ("board", Dynamic::from(problem.board().clone())),
            ("moves", INT::from(solution.moves()).into()),
            ("shortest", INT::from(solution.shortest()).into()),
            ("keys", names(notation::uci_line(solution.position(), solution.keys())).into()),
        ],
    )
}
