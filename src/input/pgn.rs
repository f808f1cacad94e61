//! One PGN game: a problem with a FEN tag, or a game that was played.

use shakmaty::{Board, Chess, Move, Position};

use super::fields::Fields;
use super::pgn_games::Game;
use super::reading::ReadOptions;
use super::record::{Content, Kind, Metadata, Part};
use super::statement::{self, Terms};
use super::stored::{MORE_TAG, NAMES_TAG};
use super::warning::{Warning, position_with_warnings};
use crate::error::Error;
use crate::task::Diagram;
use crate::task::Stipulation;
use crate::task::{MoveFault, MoveReader};
use crate::task::{movetext, notation};
use crate::text;

/// A game from a set-up position with more plies than this, and no stipulation, is no problem.
const MAX_PROBLEM_PLIES: usize = 20;

/// `as_problem` makes the content of a problem from what it states.
pub fn parse(
    game: Game,
    reading: &ReadOptions,
    from: &mut Metadata,
    as_problem: impl FnOnce(Diagram, Terms, &mut Metadata) -> Result<Content, Error>,
) -> Result<Content, Error> {
    let number = from.number;
    read(game, reading, from, as_problem).map_err(|error| match error {
        Error::Unsupported(cause) => Error::Unsupported(format!("game {number}: {cause}")),
        Error::Unreadable { cause, remedy } => Error::Unreadable {
            cause: format!("game {number}: {cause}"),
            remedy,
        },
        other => Error::Input(format!("game {number}: {other}")),
    })
}

fn read(
    mut game: Game,
    reading: &ReadOptions,
    from: &mut Metadata,
    as_problem: impl FnOnce(Diagram, Terms, &mut Metadata) -> Result<Content, Error>,
) -> Result<Content, Error> {
    from.fields = fields(std::mem::take(&mut game.tags));
    from.id = from.fields.take("KrasaId").unwrap_or(from.id.clone());
    if let Some(tag) = &game.cut_tag {
        return Err(Error::Input(format!("it is cut off in the tag `{tag}`")));
    }
    let mut diagram = start(&from.fields)?;
    let stray = game
        .stray
        .iter()
        .map(|word| Warning::TextAfterResult(word.clone()));
    from.warnings.extend(stray);
    let is_set_up = from.fields.get("FEN").is_some();
    let stipulation = if is_set_up {
        stipulation(&from.fields)?
    } else {
        None
    };
    let first = diagram.first(reading.stipulation.or(stipulation));
    let played = |diagram: &Diagram| {
        let start = diagram.position(first, &mut Vec::new());
        start.map(|start| play(&start, &game.words, reading))
    };
    let (mut moves, mut fault) = played(&diagram)?;
    // X-FEN writes the castling rights of Chess960 as those of ordinary chess.
    let shuffled = Diagram {
        chess960: true,
        ..diagram.clone()
    };
    if is_set_up
        && (fault.is_some() || is_shuffled_array(&diagram.setup.board))
        && let Ok((as_chess960, None)) = played(&shuffled)
    {
        (diagram, moves, fault) = (shuffled, as_chess960, None);
    }
    let result = game
        .result
        .as_deref()
        .or(from.fields.get("Result"))
        .and_then(movetext::parse_result);
    let result = result.filter(|&result| result != "*");
    let plies = game.words.split_whitespace().count();
    if is_set_up && (stipulation.is_some() || plies <= MAX_PROBLEM_PLIES) {
        if let Some(fault) = fault {
            from.warnings.push(Warning::MovesCutShort(fault));
        } else if game.is_open {
            from.warnings.push(Warning::UnclosedComment);
        }
        let solutions = from
            .fields
            .get("Solutions")
            .and_then(statement::intended_solutions);
        let mut content = as_problem(
            diagram,
            Terms {
                stipulation,
                solutions,
                ..Terms::default()
            },
            from,
        )?;
        content.first.intent.keys = moves.iter().take(1).copied().collect();
        content.first.moves = moves;
        return Ok(Content {
            kind: Kind::Either,
            result,
            ..content
        });
    }
    fault.map_or(Ok(()), Err)?;
    let position = position_with_warnings(&diagram, first, &mut from.warnings)?;
    let promises_more = from.fields.get("Result").is_some() || game.is_open || moves.is_empty();
    if game.result.is_none() && promises_more && !notation::end_of(&position, &moves).is_checkmate()
    {
        return Err(Error::Input(
            "it is cut off: its moves end without a result".into(),
        ));
    }
    let result = result.filter(|_| !game.has_null_move);
    Ok(Content {
        kind: Kind::Game,
        result,
        ..Content::problem(Part::new(position, None, moves))
    })
}

/// The tags, with the long values and the names that krasa's PGN had to respell.
fn fields(tags: Vec<(String, String)>) -> Fields {
    let mut fields = Fields::default();
    for (name, value) in tags {
        match fields.0.last_mut().filter(|_| name.starts_with(MORE_TAG)) {
            Some((_, start)) => *start += &value,
            None => fields.insert(name, value),
        }
    }
    let names = fields.take(NAMES_TAG).unwrap_or_default();
    for (tag, name) in names.split('|').filter_map(|pair| pair.split_once('=')) {
        fields
            .0
            .get_index_of(tag)
            .map(|index| fields.0.replace_index(index, name.into()));
    }
    fields
}

fn start(tags: &Fields) -> Result<Diagram, Error> {
    let variant = tags.get("Variant").unwrap_or("");
    let chess960 = match &*variant.to_lowercase().replace([' ', '-', '_'], "") {
        "" | "standard" | "chess" | "normal" | "classical" | "fromposition" => false,
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "frc" | "freestyle" => true,
        _ => Err(Error::Unsupported(format!(
            "{} is not orthodox chess",
            text::excerpt(variant)
        )))?,
    };
    let array = || {
        Ok(Diagram {
            has_turn: true,
            ..Diagram::from_board(Board::new())
        })
    };
    let diagram = tags.get("FEN").map_or_else(array, Diagram::read)?;
    Ok(Diagram {
        chess960: chess960 || diagram.chess960,
        ..diagram
    })
}

fn is_shuffled_array(board: &Board) -> bool {
    let mut mirrored = board.clone();
    mirrored.mirror();
    let is_full = board.white() == Board::new().white() && board.pawns() == Board::new().pawns();
    is_full && mirrored == *board && *board != Board::new()
}

/// A `Stipulation` tag, or "mate in 3" in the tags where collections put it.
fn stipulation(tags: &Fields) -> Result<Option<Stipulation>, Error> {
    let mut titles = ["Termination", "Event", "Black", "White"]
        .into_iter()
        .filter_map(|tag| tags.get(tag));
    let named = tags.get("Stipulation").map(str::parse).transpose()?;
    Ok(named.or_else(|| titles.find_map(statement::stipulation_in)))
}

/// The moves as far as they can be played, and why not further.
fn play(start: &Chess, words: &str, reading: &ReadOptions) -> (Vec<Move>, Option<Error>) {
    let (mut position, mut moves) = (start.clone(), Vec::new());
    let mut reader = MoveReader::new(reading.letters);
    for word in words.split_ascii_whitespace() {
        match reader.read(&position, word) {
            Ok(played) => position.play_unchecked(*moves.push_mut(played)),
            Err(fault) => {
                let (number, word) = (notation::move_number(&position), text::excerpt(word));
                let cause = match fault {
                    MoveFault::Illegal => format!("{number}{word} is illegal"),
                    _ => format!("`{word}`, at move {}, {fault}", position.fullmoves()),
                };
                return (moves, Some(fault.into_error(cause)));
            }
        }
    }
    (moves, None)
}
