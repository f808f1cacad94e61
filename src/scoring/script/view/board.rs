//! The functions of boards and squares.

use rhai::{Dynamic, Engine, INT, Map};
use shakmaty::{Bitboard, Board, File, Piece, Rank, Role, Square, attacks};

use super::names::{self, parse_color, parse_role, parse_square};
use crate::scoring::alignment::{self, Alignment};
use crate::scoring::script::current::{self, ScriptResult};
use crate::scoring::{note, picture};

// Rhai's registration code is compiled once for each type of function, and each closure is a type
// of its own. Function pointers let all the functions of one signature share a copy.
type BoardFn0 = fn(&mut Board) -> ScriptResult;
type BoardFn1 = fn(&mut Board, &str) -> ScriptResult;
type BoardFn2 = fn(&mut Board, &str, &str) -> ScriptResult;
type NameFn1 = fn(&str) -> ScriptResult;
type NameFn2 = fn(&str, &str) -> ScriptResult;

/// Adds the type `Board` with its methods, and the functions of squares, colours and roles.
pub fn register(engine: &mut Engine) {
    engine.register_type_with_name::<Board>("Board");
    engine.register_fn("==", |a: &mut Board, b: Board| *a == b);
    engine.register_fn("!=", |a: &mut Board, b: Board| *a != b);
    register_men(engine);
    register_lines(engine);
    register_edits(engine);
    register_names(engine);
}

/// Adds the methods that say which men stand where.
fn register_men(engine: &mut Engine) {
    let mut register = |name: &str, method: BoardFn0| {
        engine.register_fn(name, method);
    };
    register("to_string", |board| Ok(board.to_string().into()));
    register("to_debug", |board| Ok(board.to_string().into()));
    register("men", |board| Ok(names::squares(board.occupied())));

    let mut register = |name: &str, method: BoardFn1| {
        engine.register_fn(name, method);
    };
    register("role", |board, square| {
        Ok(names::role(
            piece_at(board, square)?.map(|piece| piece.role),
        ))
    });
    register("color", |board, square| {
        Ok(names::color(
            piece_at(board, square)?.map(|piece| piece.color),
        ))
    });
    register("man", |board, square| {
        Ok(note::owned_man(board, parse_square(square)?).into())
    });
    register("king", |board, side| {
        Ok(names::square(board.king_of(parse_color(side)?)))
    });
    register("men", |board, side| {
        Ok(names::squares(board.by_color(parse_color(side)?)))
    });
    register("material", |board, side| {
        let men = board.by_color(parse_color(side)?) & !board.kings();
        let roles = men.into_iter().filter_map(|square| board.role_at(square));
        current::with_problem(|problem| {
            Ok(roles
                .fold(0.0, |sum, role| sum + problem.value(role))
                .into())
        })
    });

    let men_of_role: BoardFn2 = |board, side, role| {
        let piece = parse_role(role)?.of(parse_color(side)?);
        Ok(names::squares(board.by_piece(piece)))
    };
    engine.register_fn("men", men_of_role);
}

/// Adds the methods of attacks, pins and lines.
fn register_lines(engine: &mut Engine) {
    let all_alignments: BoardFn0 = |board| {
        Ok(alignments(&alignment::new_alignments(
            &Board::empty(),
            board,
        )))
    };
    engine.register_fn("alignments", all_alignments);

    let mut register = |name: &str, method: BoardFn1| {
        engine.register_fn(name, method);
    };
    register("attacks", |board, from| {
        Ok(names::squares(board.attacks_from(parse_square(from)?)))
    });
    register("reach", |board, from| {
        Ok(names::squares(reach(board, parse_square(from)?)))
    });
    register("flights", |board, side| {
        Ok(names::squares(picture::flights(board, parse_color(side)?)))
    });
    register("pins", |board, side| {
        Ok(pins(&picture::pins(board, parse_color(side)?)))
    });

    let mut register = |name: &str, method: BoardFn2| {
        engine.register_fn(name, method);
    };
    register("attackers", |board, square, side| {
        let square = parse_square(square)?;
        let attackers = board.attacks_to(square, parse_color(side)?, board.occupied());
        Ok(names::squares(attackers))
    });
    register("guards", |board, square, side| {
        let guards = picture::guards(board, !parse_color(side)?, parse_square(square)?);
        Ok(names::squares(guards))
    });
}

/// Adds the methods that give a changed copy of a board.
fn register_edits(engine: &mut Engine) {
    engine.register_fn("without", |board: &mut Board, square: &str| {
        without(board, square)
    });
    engine.register_fn("moved", |board: &mut Board, from: &str, to: &str| {
        moved(board, from, to)
    });
    engine.register_fn(
        "put",
        |board: &mut Board, square: &str, color: &str, role: &str| put(board, square, color, role),
    );
}

/// Adds the functions of squares, colours and roles. Files and ranks count from 1.
fn register_names(engine: &mut Engine) {
    let mut register = |name: &str, function: NameFn1| {
        engine.register_fn(name, function);
    };
    register("file", |square| {
        Ok((parse_square(square)?.file() as INT + 1).into())
    });
    register("rank", |square| {
        Ok((parse_square(square)?.rank() as INT + 1).into())
    });
    register("neighbours", |square| {
        Ok(names::squares(attacks::king_attacks(parse_square(square)?)))
    });
    register("is_light", |square| {
        Ok(parse_square(square)?.is_light().into())
    });
    register("opponent", |side| Ok(names::color(!parse_color(side)?)));
    register("value", |role| {
        let role = (!role.is_empty()).then(|| parse_role(role)).transpose()?;
        current::with_problem(|problem| Ok(role.map_or(0.0, |role| problem.value(role)).into()))
    });

    let mut register = |name: &str, function: NameFn2| {
        engine.register_fn(name, function);
    };
    register("between", |a, b| {
        let between = attacks::between(parse_square(a)?, parse_square(b)?);
        Ok(names::squares(between))
    });
    register("distance", |a, b| {
        let distance = parse_square(a)?.distance(parse_square(b)?);
        Ok(INT::from(distance).into())
    });
    register("is_orthogonal", |a, b| {
        let lines = attacks::rook_attacks(parse_square(a)?, Bitboard::EMPTY);
        Ok(lines.contains(parse_square(b)?).into())
    });
    register("is_diagonal", |a, b| {
        let lines = attacks::bishop_attacks(parse_square(a)?, Bitboard::EMPTY);
        Ok(lines.contains(parse_square(b)?).into())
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
    Ok(names::square(target))
}

/// The man on a named square. Nothing stands on the empty string, so that a script need not check
/// the result of `offset`.
fn piece_at(board: &Board, square: &str) -> ScriptResult<Option<Piece>> {
    if square.is_empty() {
        return Ok(None);
    }
    Ok(board.piece_at(parse_square(square)?))
}

/// The squares to which a man could move if no king were in danger. Castling and en passant are
/// left out.
fn reach(board: &Board, from: Square) -> Bitboard {
    let Some(Piece { color, role }) = board.piece_at(from) else {
        return Bitboard::EMPTY;
    };
    let attacked = board.attacks_from(from) & !board.by_color(color) & !board.kings();
    if role != Role::Pawn {
        return attacked;
    }
    let push = |pawns| picture::pawn_pushes(pawns, color) & !board.occupied();
    let single_push = push(from.into());
    let double_push = push(single_push & color.relative_rank(Rank::Third));
    (attacked & board.occupied()) | single_push | double_push
}

pub fn without(board: &Board, square: &str) -> ScriptResult<Board> {
    let mut board = board.clone();
    board.discard_piece_at(parse_square(square)?);
    Ok(board)
}

/// The board with a man carried to any square, where he takes the place of whatever stood there.
pub fn moved(board: &Board, from: &str, to: &str) -> ScriptResult<Board> {
    let mut board = board.clone();
    let piece = board.remove_piece_at(parse_square(from)?);
    let piece = piece.ok_or_else(|| format!("no man stands on {from}"))?;
    board.set_piece_at(parse_square(to)?, piece);
    Ok(board)
}

pub fn put(board: &Board, square: &str, color: &str, role: &str) -> ScriptResult<Board> {
    let mut board = board.clone();
    let color = parse_color(color)?;
    board.set_piece_at(parse_square(square)?, parse_role(role)?.of(color));
    Ok(board)
}

/// A map whose fields are squares.
fn map_of_squares<const N: usize>(fields: [(&str, Square); N]) -> Dynamic {
    let fields = fields.map(|(name, square)| (name.into(), names::square(square)));
    Map::from(fields).into()
}

pub fn pins(pins: &[(Square, Square)]) -> Dynamic {
    let to_map = |&(pinned, pinner)| map_of_squares([("pinned", pinned), ("pinner", pinner)]);
    names::array(pins.iter().map(to_map))
}

pub fn alignments(alignments: &[Alignment]) -> Dynamic {
    names::array(alignments.iter().map(|alignment| {
        map_of_squares([
            ("slider", alignment.slider.square),
            ("front", alignment.front.square),
            ("rear", alignment.rear.square),
        ])
    }))
}
