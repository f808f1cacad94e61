//! Chess as a script sees it: squares, colours and kinds of men are strings.

use rhai::{Array, Dynamic, Engine, EvalAltResult, INT, Map};
use shakmaty::{Board, Chess, Color, File, Move, Position, Rank, Role, Square, attacks};

use crate::scoring::context::{Line, Ply, Problem};
use crate::scoring::phase::{Phase, Stage};
use crate::scoring::picture::{self, MatePicture};
use crate::solver::Defence;
use crate::task::notation;
use crate::text;

type Outcome<T> = Result<T, Box<EvalAltResult>>;

pub fn square(name: &str) -> Outcome<Square> {
    name.parse()
        .map_err(|_| format!("`{name}` is not a square").into())
}

fn color(name: &str) -> Outcome<Color> {
    name.parse()
        .map_err(|_| format!("`{name}` is not \"white\" or \"black\"").into())
}

fn role(name: &str) -> Outcome<Role> {
    let role = Role::ALL.into_iter().find(|&role| text::role(role) == name);
    role.ok_or_else(|| format!("`{name}` is not a kind of man").into())
}

fn names(items: impl IntoIterator<Item = impl ToString>) -> Array {
    items
        .into_iter()
        .map(|item| item.to_string().into())
        .collect()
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
        if at.is_empty() {
            Ok(None)
        } else {
            square(at).map(|at| board.piece_at(at))
        }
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
    engine.register_fn(
        "men",
        |board: &mut Board, side: &str, kind: &str| -> Outcome<Array> {
            Ok(names(board.by_piece(role(kind)?.of(color(side)?))))
        },
    );
    engine.register_fn("attacks", |board: &mut Board, from: &str| {
        square(from).map(|from| names(board.attacks_from(from)))
    });
    engine.register_fn(
        "attackers",
        |board: &mut Board, of: &str, side: &str| -> Outcome<Array> {
            Ok(names(board.attacks_to(
                square(of)?,
                color(side)?,
                board.occupied(),
            )))
        },
    );
    engine.register_fn("flights", |board: &mut Board, side: &str| {
        color(side).map(|side| names(picture::flights(board, side)))
    });
    engine.register_type_with_name::<Chess>("Position");
    engine.register_get("board", |position: &mut Chess| position.board().clone());
    engine.register_fn("legal_moves", |position: &mut Chess| -> Array {
        position
            .legal_moves()
            .into_iter()
            .map(|played| move_map(position, played).into())
            .collect()
    });
    engine.register_type_with_name::<Turn>("Phase");
    engine.register_indexer_get(|phase: &mut Turn, field: &str| -> Outcome<Dynamic> {
        Ok(phase
            .0
            .get(field)
            .ok_or_else(|| format!("a phase has no field `{field}`"))?
            .clone())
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
            name(
                file.zip(rank)
                    .map(|(file, rank)| Square::from_coords(file, rank)),
            )
        })
    });
}

fn fields<const N: usize>(fields: [(&str, Dynamic); N]) -> Map {
    fields
        .into_iter()
        .map(|(key, value)| (key.into(), value))
        .collect()
}

fn kind(role: Option<Role>) -> Dynamic {
    name(role.map(text::role)).into()
}

fn move_map(before: &Chess, played: Move) -> Map {
    let after = notation::after(before, played);
    fields([
        ("from", notation::origin(played).to_string().into()),
        ("to", notation::landing(played).to_string().into()),
        ("role", kind(played.promotion().or(Some(played.role())))),
        ("capture", kind(played.capture())),
        ("promotion", kind(played.promotion())),
        ("castles", played.is_castle().into()),
        ("checkers", names(after.checkers()).into()),
        ("san", notation::san(before, played).into()),
        ("position", Dynamic::from(after)),
    ])
}

fn picture_map(picture: &MatePicture) -> Dynamic {
    let fields = fields([
        ("king", picture.king().to_string().into()),
        ("board", Dynamic::from(picture.board().clone())),
        ("pure", picture.is_pure().into()),
        ("participants", names(picture.participants()).into()),
        (
            "pinned",
            names(picture.needed_pins().iter().map(|(man, _)| man)).into(),
        ),
    ]);
    fields.into()
}

/// A phase is a type of its own, so that a large solution stays within the limits of size.
#[derive(Clone)]
struct Turn(std::sync::Arc<Map>);

fn phase_map(phase: &Phase) -> Dynamic {
    let defence = |defence: &Defence| {
        let mut fields = move_map(phase.position(), defence.played);
        let answers = defence
            .continuations
            .iter()
            .map(|a| move_map(&defence.after, a.played).into());
        fields.insert("answers".into(), answers.collect::<Array>().into());
        Dynamic::from(fields)
    };
    let stage = match phase.stage() {
        Stage::Solution => "solution",
        Stage::Try => "tries",
        Stage::SetPlay => "set",
    };
    let fields = fields([
        ("stage", stage.into()),
        ("name", phase.name().into()),
        ("number", (phase.number() as INT).into()),
        ("thematic", phase.is_thematic().into()),
        ("position", Dynamic::from(phase.position().clone())),
        (
            "defences",
            phase
                .defences()
                .iter()
                .map(defence)
                .collect::<Array>()
                .into(),
        ),
    ]);
    Dynamic::from(Turn(fields.into()))
}

fn map<const N: usize>(problem: &Problem, fields: [(&str, Dynamic); N]) -> Map {
    let sides = [
        ("attacker", problem.attacker()),
        ("defender", !problem.attacker()),
    ];
    let sides = sides.map(|(key, side)| (key, side.to_string().into()));
    fields
        .into_iter()
        .chain(sides)
        .map(|(key, value)| (key.into(), value))
        .collect()
}

fn single_ply(ply: &Ply) -> Map {
    let mut fields = move_map(ply.before(), ply.played());
    fields.extend(map(
        ply.problem(),
        [
            ("number", (ply.number() as INT).into()),
            ("mover", ply.mover().to_string().into()),
            ("home", ply.home_of(ply.to()).to_string().into()),
            ("before", Dynamic::from(ply.before().board().clone())),
            ("after", Dynamic::from(ply.after().board().clone())),
        ],
    ));
    fields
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
            (
                "plies",
                line.plies()
                    .map(|ply| single_ply(&ply).into())
                    .collect::<Array>()
                    .into(),
            ),
            ("mate", single_ply(&line.mate()).into()),
            ("picture", picture_map(line.picture())),
            ("board", Dynamic::from(line.board().clone())),
            ("king", line.king().to_string().into()),
        ],
    )
}

/// No more phases and mates are shown than this.
const MAX_LISTED: usize = 200;

pub fn problem(problem: &Problem, reads_phases: bool) -> Map {
    let solution = problem.solution();
    let (phases, mates) = if reads_phases {
        (problem.phases(), problem.mates())
    } else {
        Default::default()
    };
    let firsts_first = phases
        .iter()
        .filter(|phase| phase.number() == 1)
        .chain(phases.iter().filter(|phase| phase.number() > 1));
    map(
        problem,
        [
            ("board", Dynamic::from(problem.board().clone())),
            ("position", Dynamic::from(solution.position().clone())),
            ("stipulation", solution.stipulation().to_string().into()),
            (
                "phases",
                firsts_first
                    .take(MAX_LISTED)
                    .map(phase_map)
                    .collect::<Array>()
                    .into(),
            ),
            (
                "mates",
                mates
                    .iter()
                    .take(MAX_LISTED)
                    .map(picture_map)
                    .collect::<Array>()
                    .into(),
            ),
            ("moves", INT::from(solution.moves()).into()),
            ("shortest", INT::from(solution.shortest()).into()),
            (
                "keys",
                names(notation::uci_line(solution.position(), solution.keys())).into(),
            ),
        ],
    )
}
