//! Reads the solution that a record itself gives into the keys and the main line of a part.

use std::collections::HashSet;

use shakmaty::{Chess, EnPassantMode, Move, Position, Rank, Role, Square};

use super::options::ReadOptions;
use super::record::Part;
use super::statement::{SolutionCount, Statement};
use super::twinning::TwinLabel;
use super::warning::Warning;
use super::{prose, prose_comments};
use crate::scoring::Subject;
use crate::task::{Letters, MoveReader, Stipulation, WrittenPlay, position};
use crate::text;

/// Adds to `part` what the record gives as the solution of the twin with this label.
///
/// What cannot be played is left out, with a warning.
pub fn add(
    part: &mut Part,
    statement: &Statement,
    label: TwinLabel,
    options: &ReadOptions,
    warnings: &mut Vec<Warning>,
) {
    let letters = options.letters;
    let is_open_play = match part.stipulation {
        Some(stipulation) => stipulation.is_open(),
        None => options.subject != Subject::Problems,
    };
    if let Some(text) = &statement.prose {
        let play = if is_open_play {
            text
        } else {
            &prose_comments::without_comments(text)
        };
        // Without twins, `b)` in a study can only mark one of the author's variations.
        let section = if is_open_play && statement.twins.is_empty() {
            play
        } else {
            prose::section_of_twin(play, label)
        };
        let reader = MoveReader::new(letters).solving(part.stipulation);
        match part.stipulation {
            _ if is_open_play => {
                add_open_prose(part, section, statement.defender_starts, reader, warnings);
            }
            Some(help) if help.genre().is_help() => add_help_prose(part, section, help, reader),
            _ => add_forced_prose(part, section, reader, warnings),
        }
    } else if label == TwinLabel::FIRST {
        add_keys_and_line(part, statement, letters, warnings);
    }
}

/// Adds a solution that is given as keys, as a line, or as both.
fn add_keys_and_line(
    part: &mut Part,
    statement: &Statement,
    letters: Option<Letters>,
    warnings: &mut Vec<Warning>,
) {
    let written_keys = statement.keys.as_deref().unwrap_or("");
    let keys = read_keys(part, written_keys, letters, warnings);
    let line = match &statement.line {
        Some(text) => read_line(part, text, letters, warnings),
        None if keys.len() == 1 => keys.clone(),
        None => Vec::new(),
    };
    part.set_line(line);
    if !keys.is_empty() {
        part.intent.keys = keys;
    }
}

/// Puts the keys and the line that krasa stored as the record's own in the place of those that were
/// read from its solution. Either may be missing.
pub fn restore(
    part: &mut Part,
    keys: Option<&str>,
    line: Option<&str>,
    warnings: &mut Vec<Warning>,
) {
    let letters = Some(Letters::ENGLISH);
    if let Some(line) = line {
        part.moves = read_line(part, line, letters, warnings);
    }
    if let Some(keys) = keys {
        part.intent.keys = read_keys(part, keys, letters, warnings);
    }
}

fn read_line(
    part: &Part,
    text: &str,
    letters: Option<Letters>,
    warnings: &mut Vec<Warning>,
) -> Vec<Move> {
    let mut reader = MoveReader::new(letters).solving(part.stipulation);
    let (moves, error) = reader.read_line(&part.position, text);
    warnings.extend(error.map(Warning::SolutionCutShort));
    moves
}

/// Reads several first moves, with spaces between them.
fn read_keys(
    part: &Part,
    text: &str,
    letters: Option<Letters>,
    warnings: &mut Vec<Warning>,
) -> Vec<Move> {
    let words = text.split_whitespace();
    words
        .flat_map(|word| read_line(part, word, letters, warnings))
        .collect()
}

/// Adds the solution of a combination or a study, with its variations. If the record says that the
/// defender starts, or the moves can be played only so, the part starts after his move.
fn add_open_prose(
    part: &mut Part,
    text: &str,
    defender_starts: bool,
    reader: MoveReader,
    warnings: &mut Vec<Warning>,
) {
    let written = WrittenPlay::read(&part.position, text, reader);
    if (defender_starts || written.main_line.is_empty())
        && let Some(passed) = position::after_pass(&part.position)
        && let after_defence = WrittenPlay::read(&passed, text, reader)
        && after_defence.main_line.len() > 1
    {
        part.position = passed;
        return part.set_written_after_defence(after_defence, warnings);
    }
    part.set_written(written);
}

/// Adds the first solution of help play. Unless the record says how many are intended, all those
/// in the text are.
fn add_help_prose(part: &mut Part, text: &str, stipulation: Stipulation, reader: MoveReader) {
    let lines = prose::help_lines(&part.position, text, stipulation, reader);
    let genre = stipulation.genre();
    let solutions: HashSet<&[Move]> = lines.iter().map(|line| genre.free_moves(line)).collect();
    let count = SolutionCount::Exactly(solutions.len().max(1) as u32);
    part.intent.solutions.get_or_insert(count);
    part.set_line(lines.into_iter().next().unwrap_or_default());
}

/// Adds the key and the first variation of forced play.
///
/// If the key is an en passant capture that the position does not allow, it is given that right.
fn add_forced_prose(part: &mut Part, text: &str, reader: MoveReader, warnings: &mut Vec<Warning>) {
    let mut key_reader = reader;
    if let Some(key) = prose::find_key(text)
        && let Err(fault) = key_reader.read(&part.position, key)
    {
        let Some(position) = allow_en_passant_key(&part.position, key, key_reader) else {
            let cause = format!("`{}`, {fault}", text::excerpt(key));
            warnings.push(Warning::UnplayableKey(fault.into_error(cause)));
            return;
        };
        part.position = position;
        warnings.push(Warning::EnPassantKey);
        return add_forced_prose(part, text, reader, warnings);
    }
    part.set_line(prose::first_variation(&part.position, text, reader));
}

/// The position with the en passant square that makes `key` a legal capture, if there is one.
fn allow_en_passant_key(start: &Chess, key: &str, mut reader: MoveReader) -> Option<Chess> {
    let side = start.turn();
    let enemy_pawns = start.board().by_piece(Role::Pawn.of(!side));
    for pawn in enemy_pawns & side.relative_rank(Rank::Fifth) {
        let mut setup = start.to_setup(EnPassantMode::Legal);
        setup.ep_square = Some(Square::from_coords(
            pawn.file(),
            side.relative_rank(Rank::Sixth),
        ));
        if let Ok(position) = position::from_setup(setup, start.castles().mode(), &mut Vec::new())
            && reader.read(&position, key).is_ok_and(Move::is_en_passant)
        {
            return Some(position);
        }
    }
    None
}
