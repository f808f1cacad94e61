//! Parses one game of PGN, which is a problem with a FEN tag or a game that was played.

use shakmaty::{Board, Chess, Color, Move, Position};

use super::extras::{Extra, Extras, PartMark};
use super::fields::Fields;
use super::options::ReadOptions;
use super::pgn_games::Game;
use super::pgn_schema::{MORE_TAG, NAMES_TAG};
use super::problem;
use super::record::{Content, Metadata, Part, RecordKind, is_defender};
use super::statement::{self, Statement};
use super::warning::{Warning, position_with_warnings};
use crate::error::Error;
use crate::scoring::Subject;
use crate::task::{Diagram, MoveFault, MoveReader, Stipulation, WrittenPlay, movetext, notation};
use crate::text;

/// With more plies than this and no stipulation, moves from a set-up position are a played game.
pub const MAX_PROBLEM_PLIES: usize = 20;
/// The tags in which collections write "mate in 3".
const TITLE_TAGS: [&str; 4] = ["Termination", "Event", "Black", "White"];

/// Parses a game. An error names the game by its number, since a line number is hard to find.
pub fn parse(
    game: Game,
    text: &str,
    options: &ReadOptions,
    metadata: &mut Metadata,
) -> Result<Content, Error> {
    let number = metadata.number;
    parse_game(game, text, options, metadata).map_err(|error| match error {
        Error::Unsupported(cause) => Error::Unsupported(format!("game {number}: {cause}")),
        Error::Unreadable { cause, remedy } => Error::Unreadable {
            cause: format!("game {number}: {cause}"),
            remedy,
        },
        other => Error::Input(format!("game {number}: {other}")),
    })
}

/// Reads a game's tags into `metadata` and plays its moves. It is a problem if it has a FEN tag and
/// either a stipulation or few moves, and otherwise a played game.
fn parse_game(
    mut game: Game,
    text: &str,
    options: &ReadOptions,
    metadata: &mut Metadata,
) -> Result<Content, Error> {
    metadata.fields = tags_to_fields(std::mem::take(&mut game.tags));
    metadata.extras = Extras::take(&mut metadata.fields, Extra::tag);
    let own_id = metadata.fields.remove("KrasaId");
    // In krasa's PGN, a tag such as `variant` is a field of the record, and says nothing of the game.
    let tag = |name| match own_id {
        Some(_) => metadata.fields.get_exact(name),
        None => metadata.fields.get(name),
    };
    let variant = tag("Variant").unwrap_or("");
    let mut statement = Statement {
        solutions: tag("Solutions").and_then(statement::parse_solution_count),
        ..Statement::default()
    };
    if let Some(id) = &own_id {
        metadata.id.clone_from(id);
    }
    if let Some(tag) = &game.cut_tag {
        return Err(Error::Input(format!("it is cut off in the tag `{tag}`")));
    }
    let diagram = starting_diagram(variant, &metadata.fields)?;
    if let Some(word) = &game.stray {
        metadata
            .warnings
            .push(Warning::TextAfterResult(word.clone()));
    }
    let is_set_up = metadata.fields.get("FEN").is_some();
    if is_set_up {
        set_stipulation(&metadata.fields, &mut statement);
        metadata.extras.add_options(&mut statement);
    }
    if statement.refusal.is_some() {
        return problem::build(diagram, statement, options, metadata);
    }
    let stipulation = statement.stipulation;
    let wanted = options.stipulation.or(stipulation);
    let first = diagram.first_to_move(wanted);
    let series = wanted.filter(|wanted| is_set_up && wanted.is_series());
    let reader = MoveReader::new(options.letters).solving(series);
    // A null move ends the moves of a game, but a series goes on after it.
    let words: Vec<&str> = if series.is_some() {
        movetext::moves_and_passes(movetext::after_tags(text))
            .flatten()
            .collect()
    } else {
        game.words.split_ascii_whitespace().collect()
    };
    let mut play = Play::new(diagram, first, &words, reader)?;
    if is_set_up {
        play = play.retry_as_chess960(&words, reader);
    }

    let is_open_play = options.subject != Subject::Problems
        && wanted.is_none_or(Stipulation::is_open)
        && play.diagram.setup.board.occupied() != Board::new().occupied();
    if is_set_up && is_open_play {
        open_play_content(&game, text, play, statement, options, metadata)
    } else if is_set_up && (stipulation.is_some() || words.len() <= MAX_PROBLEM_PLIES) {
        problem_content(&game, play, statement, options, metadata)
    } else {
        game_content(&game, play, metadata)
    }
}

/// The content of a problem. Moves that cannot be played are left out, with a warning.
fn problem_content(
    game: &Game,
    play: Play,
    statement: Statement,
    options: &ReadOptions,
    metadata: &mut Metadata,
) -> Result<Content, Error> {
    if let Some(error) = play.error {
        metadata.warnings.push(Warning::MovesCutShort(error));
    } else if game.is_open {
        metadata.warnings.push(Warning::UnclosedComment);
    }
    let mut content = problem::build(play.diagram, statement, options, metadata)?;
    content.first.set_line(play.moves);
    content.kind = RecordKind::ProblemOrGame;
    content.result = known_result(game, &metadata.fields);
    Ok(content)
}

/// The content of a fragment or a study, with the variations in its `text`.
///
/// A study that states nothing is to be drawn if that is its result, and else won. It may start with
/// the defender's move, as collections of studies have it.
fn open_play_content(
    game: &Game,
    text: &str,
    mut play: Play,
    mut statement: Statement,
    options: &ReadOptions,
    metadata: &mut Metadata,
) -> Result<Content, Error> {
    let result = known_result(game, &metadata.fields);
    let stated = statement.stipulation;
    let is_study = options.subject == Subject::Studies;
    let is_drawn = is_study && result == Some("1/2-1/2");
    let defender_starts = is_study && stated.is_none() && is_defender(play.first, result);
    let fault = play.error.take();
    statement.stipulation = stated.or(is_drawn.then_some(Stipulation::DRAW));
    let mut content = problem_content(game, play, statement, options, metadata)?;
    let part = &mut content.first;
    let reader = MoveReader::new(options.letters);
    let mut written = WrittenPlay::read(&part.position, movetext::after_tags(text), reader);
    if written.main_line != part.moves {
        written = WrittenPlay::of_line(part.moves.clone());
    }
    written.fault = fault;
    if defender_starts && written.main_line.len() > 1 {
        part.set_written_after_defence(written, &mut metadata.warnings);
    } else if written.main_line.len() > 1 || written.fault.is_some() {
        part.set_written(written);
    }
    Ok(content)
}

/// The content of a played game. It fails if a move cannot be played, or if the game is cut off.
fn game_content(game: &Game, play: Play, metadata: &mut Metadata) -> Result<Content, Error> {
    if let Some(error) = play.error {
        return Err(error);
    }
    let start = position_with_warnings(&play.diagram, play.first, &mut metadata.warnings)?;
    // A bare line of moves needs no result, and neither does a game that ends in mate.
    let should_have_result =
        metadata.fields.get("Result").is_some() || game.is_open || play.moves.is_empty();
    if game.result.is_none()
        && should_have_result
        && !notation::end_of(&start, &play.moves).is_checkmate()
    {
        return Err(Error::Input(
            "it is cut off: its moves end without a result".into(),
        ));
    }
    Ok(Content {
        kind: RecordKind::Game,
        // The moves are kept only up to a null move, so the result is not theirs.
        result: known_result(game, &metadata.fields).filter(|_| !game.has_null_move),
        ..Content::problem(Part::new(start, None, play.moves))
    })
}

/// The result after the moves, or else that in the tags, unless it is `*`.
fn known_result(game: &Game, tags: &Fields) -> Option<&'static str> {
    let written = game.result.as_deref().or(tags.get("Result"))?;
    movetext::parse_result(written).filter(|&result| result != movetext::UNKNOWN_RESULT)
}

/// Turns tags into fields. Values that krasa's PGN split, and names that it respelt, are restored.
fn tags_to_fields(tags: Vec<(String, String)>) -> Fields {
    let mut fields = Fields::default();
    for (name, value) in tags {
        match fields.0.last_mut() {
            Some((_, previous)) if name.starts_with(MORE_TAG) => previous.push_str(&value),
            _ => fields.insert(name, value),
        }
    }
    if let Some(renamings) = fields.remove(NAMES_TAG) {
        fields.restore_names(&renamings);
    }
    fields
}

/// The mark of a game that krasa wrote for one of several parts.
pub fn part_mark(game: &Game) -> Option<PartMark> {
    let start = game
        .tags
        .iter()
        .position(|(name, _)| name == Extra::Part.tag())?;
    let fields = tags_to_fields(game.tags[start..].to_vec());
    PartMark::parse(fields.get_exact(Extra::Part.tag())?)
}

/// The position of the `FEN` tag, or else the usual starting position. Fairy variants fail.
fn starting_diagram(variant: &str, tags: &Fields) -> Result<Diagram, Error> {
    let is_chess960 = match &*variant.to_lowercase().replace([' ', '-', '_'], "") {
        "" | "standard" | "chess" | "normal" | "classical" | "fromposition" => false,
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "frc" | "freestyle" => true,
        _ => {
            let variant = text::excerpt(variant);
            return Err(Error::Unsupported(format!(
                "{variant} is not orthodox chess"
            )));
        }
    };
    let mut diagram = match tags.get("FEN") {
        Some(fen) => Diagram::parse(fen)?,
        None => Diagram {
            has_turn: true,
            ..Diagram::from_board(Board::new())
        },
    };
    diagram.chess960 |= is_chess960;
    Ok(diagram)
}

/// Takes the `Stipulation` tag, or else a phrase such as "mate in 3" in one of [`TITLE_TAGS`].
fn set_stipulation(tags: &Fields, statement: &mut Statement) {
    if let Some(written) = tags.get("Stipulation") {
        return statement.set_stipulation(written);
    }
    let mut titles = TITLE_TAGS.into_iter().filter_map(|tag| tags.get(tag));
    statement.stipulation = titles.find_map(statement::find_stipulation);
}

/// The moves of a game, as far as they can be played from its diagram.
struct Play {
    diagram: Diagram,
    /// The side that starts.
    first: Color,
    moves: Vec<Move>,
    /// Why the next move cannot be played, if there is one.
    error: Option<Error>,
}

impl Play {
    /// Plays the moves in `words`. It fails only if the diagram is not a playable position.
    fn new(
        diagram: Diagram,
        first: Color,
        words: &[&str],
        mut reader: MoveReader,
    ) -> Result<Play, Error> {
        let mut position = diagram.position(first, &mut Vec::new())?;
        let mut play = Play {
            diagram,
            first,
            moves: Vec::new(),
            error: None,
        };
        for word in words {
            match reader.read_after(&position, play.moves.len(), word) {
                Ok(played) => {
                    notation::play(&mut position, played);
                    play.moves.push(played);
                }
                Err(fault) => {
                    play.error = Some(move_error(&position, word, fault));
                    break;
                }
            }
        }
        Ok(play)
    }

    /// The same game as Chess960, if it may be one and all its moves can then be played.
    ///
    /// X-FEN writes the castling rights of Chess960 as those of ordinary chess.
    fn retry_as_chess960(self, words: &[&str], reader: MoveReader) -> Play {
        if self.error.is_none() && !is_shuffled_array(&self.diagram.setup.board) {
            return self;
        }
        let diagram = Diagram {
            chess960: true,
            ..self.diagram.clone()
        };
        match Play::new(diagram, self.first, words, reader) {
            Ok(play) if play.error.is_none() => play,
            _ => self,
        }
    }
}

/// The error for a `word` that is not a move of `position`.
fn move_error(position: &Chess, word: &str, fault: MoveFault) -> Error {
    let word = text::excerpt(word);
    fault.into_error(match fault {
        MoveFault::Illegal => format!("{}{word} is illegal", notation::move_number(position)),
        _ => format!("`{word}`, at move {}, {fault}", position.fullmoves()),
    })
}

/// Whether a board is the start of a game with the back ranks in another order than the usual one.
fn is_shuffled_array(board: &Board) -> bool {
    let usual = Board::new();
    let mut mirrored = board.clone();
    mirrored.mirror();
    let fills_home_ranks = board.white() == usual.white() && board.pawns() == usual.pawns();
    fills_home_ranks && mirrored == *board && *board != usual
}
