//! One line of EPD, a plain FEN, or a list of men.

use super::epd_lines::Surroundings;
use super::record::Metadata;
use super::statement::{self, Terms};
use super::warning::Warning;
use crate::error::Error;
use crate::task::Diagram;
use crate::task::piece_list;
use crate::text;

/// Whether a word can be the field of a FEN with this index, the board's being 0.
pub fn is_field(index: usize, word: &str) -> bool {
    match (index, word.as_bytes()) {
        (_, []) => false,
        (1, [b'w' | b'b']) | (2 | 3, [b'-']) | (3, [b'a'..=b'h', b'1'..=b'8']) => true,
        (2, rights) => rights
            .iter()
            .all(|right| b"KQkqABCDEFGHabcdefgh".contains(right)),
        (4 | 5, digits) => digits.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}

pub fn parse(
    line: &str,
    around: Surroundings,
    from: &mut Metadata,
) -> Result<(Diagram, Terms), Error> {
    let Surroundings {
        mut caption,
        solution,
    } = around;
    let mut own_line = None;
    // Lucas Chess writes `FEN|name|moves`.
    let line = match line.split_once('|').filter(|(fen, _)| !fen.contains('"')) {
        Some((fen, rest)) => {
            let mut parts = rest.split('|');
            caption = parts.next().unwrap_or("").trim().into();
            own_line = parts.next().map(str::to_owned);
            fen
        }
        None => line,
    };
    let diagram = diagram_and_operations(line, from)?;
    let field = |opcode| from.fields.exactly(opcode);
    if let Some(moves) = field("dm").filter(|moves| moves.parse::<i64>().is_err()) {
        return Err(Error::Input(format!(
            "`dm` needs a number, not `{}`",
            text::excerpt(moves)
        )));
    }
    let bare = from
        .fields
        .iter()
        .find(|(word, _)| is_stipulation(word))
        .map(|(word, rest)| {
            if word.ends_with(['#', '=']) {
                format!("{word}{rest}")
            } else {
                word.to_owned()
            }
        });
    let best = field("bm").filter(|best| !is_stipulation(best));
    let written = ["krasa_stipulation", "krasa_mate", "dm"]
        .into_iter()
        .find_map(field);
    let written = written
        .or(field("bm").filter(|_| best.is_none()))
        .or(bare.as_deref());
    let terms = Terms {
        stipulation: written
            .map(str::parse)
            .transpose()?
            .or_else(|| statement::stipulation_in(&caption)),
        set_play: written.is_some_and(|written| written.contains('*')),
        solutions: field("krasa_solutions").and_then(statement::intended_solutions),
        line: field("pv").map(str::to_owned).or(own_line),
        keys: best.map(str::to_owned),
        prose: Some(solution).filter(|solution| !solution.is_empty() && field("pv").is_none()),
        ..Terms::default()
    };
    if field("moves").is_some() {
        from.warnings.push(Warning::MovesNotPlayed);
    }
    match from.fields.exactly("id") {
        Some(id) => {
            from.id = id.into();
            from.fields
                .0
                .extend((!caption.is_empty()).then(|| ("caption".into(), caption)));
        }
        None if !caption.is_empty() => from.id = caption,
        None => {}
    }
    Ok((diagram, terms))
}

fn diagram_and_operations(line: &str, from: &mut Metadata) -> Result<Diagram, Error> {
    let mut add = |operations: &[Vec<String>]| {
        for operation in operations.iter().filter(|operation| !operation.is_empty()) {
            from.fields.insert(&operation[0], operation[1..].join(" "));
        }
    };
    if piece_list::starts_with_list(line) {
        let (list, rest) = piece_list::split_off_list(line);
        let operations = operations(rest)?;
        operations
            .first()
            .map_or(Ok(()), |first| expect_opcode(first, "a man on a square"))?;
        add(&operations);
        return Diagram::read(list);
    }
    let mut operations = operations(line)?;
    let first = operations
        .first_mut()
        .filter(|first| first[0].contains('/'));
    let first = first
        .ok_or_else(|| Error::Input(format!("`{}` is not a position", text::excerpt(line))))?;
    let count = 1
        + (1..first.len())
            .take_while(|&index| is_field(index, &first[index]))
            .count();
    let mut fields: Vec<String> = first.drain(..count).collect();
    let next = [
        "the side to move (w or b)",
        "castling rights",
        "an en passant square",
    ]
    .get(count - 1);
    next.map_or(Ok(()), |field| expect_opcode(first, field))?;
    add(&operations);
    if count == 4 {
        let counter =
            |opcode, absent: &str| from.fields.exactly(opcode).unwrap_or(absent).to_owned();
        fields.extend([counter("hmvc", "0"), counter("fmvn", "1")]);
    }
    Diagram::read(&fields.join(" "))
}

/// A word that is neither part of the position nor an opcode must not pass for one and be ignored.
fn expect_opcode(operation: &[String], other: &str) -> Result<(), Error> {
    match operation.first() {
        Some(word)
            if !is_stipulation(word) && !["dm", "bm", "pv", "id", "c0"].contains(&&**word) =>
        {
            Err(Error::Input(format!(
                "`{}` stands where {other} should",
                text::excerpt(word)
            )))
        }
        _ => Ok(()),
    }
}

/// `#3`, or one of another kind, such as `h#2`, `ser-H#9` or `=2`. `O-O#` and `e8=Q` are moves.
pub fn is_stipulation(word: &str) -> bool {
    let kind = word
        .split_once(['#', '='])
        .and_then(|(kind, _)| kind.rsplit('-').next());
    kind.is_some_and(|kind| {
        kind.chars()
            .all(|c| "hsrp".contains(c.to_ascii_lowercase()))
    })
}

/// The words between semicolons. In quotes, a backslash protects a quote or a backslash.
fn operations(line: &str) -> Result<Vec<Vec<String>>, Error> {
    let (mut operations, mut words) = (Vec::new(), Vec::new());
    let mut chars = line.chars().peekable();
    while let Some(first) = chars.next() {
        match first {
            ';' => operations.push(std::mem::take(&mut words)),
            '#' if chars
                .peek()
                .is_none_or(|next| !next.is_ascii_digit() && *next != '-') =>
            {
                break;
            }
            '"' => {
                let mut string = String::new();
                loop {
                    match chars
                        .next()
                        .ok_or_else(|| Error::Input("a quoted string is not closed".into()))?
                    {
                        '"' => break,
                        '\\' => string.push(chars.next_if(|c| "\"\\".contains(*c)).unwrap_or('\\')),
                        other => string.push(other),
                    }
                }
                words.push(string);
            }
            _ if first.is_whitespace() => {}
            _ => {
                let rest =
                    std::iter::from_fn(|| chars.next_if(|&c| c != ';' && !c.is_whitespace()));
                words.push([first].into_iter().chain(rest).collect());
            }
        }
    }
    operations.push(words);
    operations.retain(|words| !words.is_empty());
    Ok(operations)
}
