//! Parses one line of EPD, a plain FEN, or a list of pieces.

use std::iter::Peekable;
use std::str::Chars;

use shakmaty::Role;

use super::epd_lines::Surroundings;
use super::extras::{Extra, Extras, NAMES_OPCODE, PartMark};
use super::fields::Fields;
use super::record::Metadata;
use super::statement::{self, Statement};
use super::warning::Warning;
use crate::error::Error;
use crate::task::{Diagram, piece_list};
use crate::text;

/// The fields that follow the board in EPD, as messages name them.
const FIELDS_AFTER_BOARD: [&str; 3] = [
    "the side to move (w or b)",
    "castling rights",
    "an en passant square",
];
/// The opcodes that are recognised even where a field of the position could stand.
const COMMON_OPCODES: [&str; 5] = ["dm", "bm", "pv", "id", "c0"];

/// The words between two semicolons: an opcode and its operands.
type Operation = Vec<String>;

/// Whether a word can be the field of a FEN with this index, the board's being 0.
pub fn is_fen_field(index: usize, word: &str) -> bool {
    const TURN: usize = 1;
    const CASTLING: usize = 2;
    const EN_PASSANT: usize = 3;
    const HALFMOVES: usize = 4;
    const FULLMOVES: usize = 5;
    match (index, word.as_bytes()) {
        (_, []) => false,
        (TURN, [b'w' | b'b']) => true,
        (CASTLING | EN_PASSANT, [b'-']) => true,
        (CASTLING, rights) => rights
            .iter()
            .all(|right| b"KQkqABCDEFGHabcdefgh".contains(right)),
        (EN_PASSANT, [b'a'..=b'h', b'1'..=b'8']) => true,
        (HALFMOVES | FULLMOVES, digits) => digits.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}

/// Parses a line with the text around it. Its operations become the fields of `metadata`.
pub fn parse(
    mut line: &str,
    surroundings: Surroundings,
    metadata: &mut Metadata,
) -> Result<(Diagram, Statement), Error> {
    let Surroundings {
        mut caption,
        solution,
    } = surroundings;
    // Lucas Chess writes `FEN|name|moves`.
    let mut lucas_moves = None;
    if let Some((fen, rest)) = line.split_once('|')
        && !fen.contains('"')
    {
        let mut parts = rest.split('|');
        caption = parts.next().unwrap_or("").trim().into();
        lucas_moves = parts.next();
        line = fen;
    }
    let diagram = if piece_list::starts_with_list(line) {
        parse_piece_list_line(line, metadata)?
    } else {
        parse_fen_line(line, &mut metadata.fields)?
    };

    metadata.extras = Extras::take(&mut metadata.fields, Extra::name);
    let field = |opcode| metadata.fields.get_exact(opcode);
    let mut statement = Statement {
        line: field("pv").or(lucas_moves).map(str::to_owned),
        keys: field("bm")
            .filter(|best| !is_stipulation(best))
            .map(str::to_owned),
        prose: (!solution.is_empty() && field("pv").is_none()).then_some(solution),
        ..Statement::default()
    };
    match written_stipulation(&metadata.fields)? {
        Some(written) => statement.set_stipulation(&written),
        None => statement.stipulation = statement::find_stipulation(&caption),
    }
    metadata.extras.add_options(&mut statement);
    if field("moves").is_some() {
        metadata.warnings.push(Warning::MovesNotPlayed);
    }
    set_id(caption, metadata);
    if let Some(renamings) = metadata.fields.remove(NAMES_OPCODE) {
        metadata.fields.restore_names(&renamings);
    }
    Ok((diagram, statement))
}

/// The mark of a line that krasa wrote for one of several parts.
pub fn part_mark(line: &str) -> Option<PartMark> {
    let opcode = Extra::Part.name();
    let operations = split_operations(line).ok()?;
    let operation = operations.iter().find(|words| words[0] == opcode)?;
    PartMark::parse(operation.get(1)?)
}

/// Names the record by its `id`, or else by its caption. Beside an `id`, a caption becomes a field.
fn set_id(caption: String, metadata: &mut Metadata) {
    if let Some(id) = metadata.fields.get_exact("id") {
        metadata.id = id.into();
        if !caption.is_empty() {
            metadata.fields.insert("caption", caption);
        }
    } else if !caption.is_empty() {
        metadata.id = caption;
    }
}

/// The text of the stipulation among the operations: `dm 3`, `bm #3`, a bare `h#2` or krasa's own.
fn written_stipulation(fields: &Fields) -> Result<Option<String>, Error> {
    if let Some(moves) = fields.get_exact("dm")
        && moves.parse::<i64>().is_err()
    {
        let moves = text::excerpt(moves);
        return Err(Error::Input(format!("`dm` needs a number, not `{moves}`")));
    }
    let operand = ["krasa_stipulation", "krasa_mate", "dm"]
        .into_iter()
        .find_map(|opcode| fields.get_exact(opcode))
        .or(fields.get_exact("bm").filter(|best| is_stipulation(best)));
    if let Some(operand) = operand {
        return Ok(Some(operand.to_owned()));
    }
    // A bare stipulation has been taken for an opcode, and in `h# 2` its length for the operand.
    let bare = fields.iter().find(|(opcode, _)| is_stipulation(opcode));
    Ok(bare.map(|(opcode, operand)| {
        if opcode.ends_with(['#', '=']) {
            format!("{opcode}{operand}")
        } else {
            opcode.to_owned()
        }
    }))
}

/// Parses a list of pieces, and adds the operations after it to the fields.
fn parse_piece_list_line(line: &str, metadata: &mut Metadata) -> Result<Diagram, Error> {
    let (list, rest) = piece_list::split_off_list(line);
    let operations = split_operations(rest)?;
    if let Some(first) = operations.first() {
        expect_opcode(first, "a man on a square")?;
    }
    add_operations(&operations, &mut metadata.fields);
    let diagram = Diagram::parse(list)?;
    // Some write a pawn without its letter, and others a second man of the same kind.
    for square in piece_list::bare_squares(list) {
        if let Some(role) = diagram
            .setup
            .board
            .role_at(square)
            .filter(|&role| role != Role::Pawn)
        {
            metadata
                .warnings
                .push(Warning::SquareWithoutLetter(square, role));
        }
    }
    Ok(diagram)
}

/// Parses a FEN, of which all but the board is optional, and adds the operations after it to
/// `fields`.
fn parse_fen_line(line: &str, fields: &mut Fields) -> Result<Diagram, Error> {
    let mut operations = split_operations(line)?;
    // No semicolon parts the position from the first operation.
    let Some(first) = operations
        .first_mut()
        .filter(|words| words[0].contains('/'))
    else {
        let line = text::excerpt(line);
        return Err(Error::Input(format!("`{line}` is not a position")));
    };
    let count_after_board = (1..first.len())
        .take_while(|&index| is_fen_field(index, &first[index]))
        .count();
    let mut fen: Vec<String> = first.drain(..=count_after_board).collect();
    if let Some(missing_field) = FIELDS_AFTER_BOARD.get(count_after_board) {
        expect_opcode(first, missing_field)?;
    }
    add_operations(&operations, fields);
    // EPD gives the two counters of a FEN as operations.
    if count_after_board == FIELDS_AFTER_BOARD.len() {
        fen.push(fields.get_exact("hmvc").unwrap_or("0").into());
        fen.push(fields.get_exact("fmvn").unwrap_or("1").into());
    }
    Diagram::parse(&fen.join(" "))
}

fn add_operations(operations: &[Operation], fields: &mut Fields) {
    for operation in operations {
        if let [opcode, operands @ ..] = &operation[..] {
            fields.insert(opcode, operands.join(" "));
        }
    }
}

/// Checks the operation that stands where more of the position, called `expected`, could.
///
/// Without this, a misspelt part of the position would pass for an opcode and be ignored.
fn expect_opcode(operation: &[String], expected: &str) -> Result<(), Error> {
    match operation.first() {
        Some(word) if !is_stipulation(word) && !COMMON_OPCODES.contains(&word.as_str()) => {
            let word = text::excerpt(word);
            Err(Error::Input(format!(
                "`{word}` stands where {expected} should"
            )))
        }
        _ => Ok(()),
    }
}

/// Whether a word looks like a stipulation, such as `#3`, `h#2`, `ser-H#9` or `=2`.
///
/// The moves `O-O#` and `e8=Q` do not.
pub fn is_stipulation(word: &str) -> bool {
    let Some((prefix, _)) = word.split_once(['#', '=']) else {
        return false;
    };
    let genre = prefix.rsplit('-').next().unwrap_or(prefix);
    genre
        .chars()
        .all(|c| "hsrp".contains(c.to_ascii_lowercase()))
}

/// Splits a line into operations, none of which is empty. A comment at its end is dropped.
fn split_operations(line: &str) -> Result<Vec<Operation>, Error> {
    let mut operations = Vec::new();
    let mut words = Vec::new();
    let mut chars = line.chars().peekable();
    while let Some(first) = chars.next() {
        let number_follows = chars
            .peek()
            .is_some_and(|&next| next.is_ascii_digit() || next == '-');
        match first {
            ';' => operations.push(std::mem::take(&mut words)),
            // `#3` is a stipulation, but any other `#` starts a comment.
            '#' if !number_follows => break,
            '"' => words.push(take_quoted(&mut chars)?),
            _ if first.is_whitespace() => {}
            _ => {
                let mut word = String::from(first);
                while let Some(c) = chars.next_if(|&c| c != ';' && !c.is_whitespace()) {
                    word.push(c);
                }
                words.push(word);
            }
        }
    }
    operations.push(words);
    operations.retain(|words| !words.is_empty());
    Ok(operations)
}

/// Takes a string up to its closing quote. A backslash escapes a quote or another backslash.
fn take_quoted(chars: &mut Peekable<Chars>) -> Result<String, Error> {
    let mut string = String::new();
    while let Some(c) = chars.next() {
        match c {
            '"' => return Ok(string),
            '\\' => string.push(
                chars
                    .next_if(|&next| next == '"' || next == '\\')
                    .unwrap_or('\\'),
            ),
            other => string.push(other),
        }
    }
    Err(Error::Input("a quoted string is not closed".into()))
}
