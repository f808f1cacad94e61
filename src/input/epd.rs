//! EPD lines and plain FENs.

use super::{Kind, Play, Record, Refusal, mate_length};
use crate::position::read_fen;

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['#', '%']) || line.starts_with("//")
}

pub fn starts_with_board(line: &str) -> bool {
    let board = line.split_whitespace().next().unwrap_or("");
    board.matches('/').count() > 3 && board.chars().all(|c| c == '/' || c.is_ascii_alphanumeric())
}

/// Whether an argument that names no file was meant as a position, even a faulty one.
pub fn is_meant_as_fen(argument: &str) -> bool {
    let mut words = argument.split_whitespace();
    let board = words.next().unwrap_or("");
    let only_men = board.chars().all(|c| "KQRBNSPkqrbnsp/".contains(c) || c.is_ascii_digit());
    let has_side = words.next().is_some_and(|word| is_field(1, word));
    let has_eight_ranks =
        starts_with_board(board) && board.split('/').filter(|r| !r.is_empty()).count() == 8;
    board.contains('/') && (only_men || has_side || has_eight_ranks)
}

/// Whether a word can be the field of a FEN with this index, the board's being 0.
pub fn is_field(index: usize, word: &str) -> bool {
    match (index, word.as_bytes()) {
        (_, []) => false,
        (1, [b'w' | b'b']) | (2 | 3, [b'-']) | (3, [b'a'..=b'h', b'1'..=b'8']) => true,
        (2, rights) => rights.iter().all(|right| b"KQkqABCDEFGHabcdefgh".contains(right)),
        (4 | 5, digits) => digits.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}

pub fn parse(line: &str, record: &mut Record) -> Result<Play, Refusal> {
    let mut operations = operations(line)?;
    let first = operations.first_mut().ok_or_else(|| Refusal::error("the line has no position"))?;
    if !first[0].contains('/') {
        return Err(Refusal::error(format!("`{}` is not a position", crate::text::excerpt(line))));
    }
    let count = 1 + (1..first.len()).take_while(|&index| is_field(index, &first[index])).count();
    let mut fields: Vec<String> = first.drain(..count).collect();
    // A word that is neither a field nor an opcode must not pass for one and be ignored.
    if let Some(word) = first.first()
        && count < 4
        && !(word.starts_with('#') || ["dm", "bm", "pv", "id", "c0"].contains(&&**word))
    {
        let field =
            ["the side to move (w or b)", "castling rights", "an en passant square"][count - 1];
        return Err(Refusal::error(format!(
            "`{}` stands where {field} should",
            crate::text::excerpt(word)
        )));
    }
    for operation in operations.iter().filter(|operation| !operation.is_empty()) {
        record.meta.insert(operation[0].clone(), operation[1..].join(" "));
    }
    let meta = record.meta.clone();
    record.id = meta.get("id").cloned();
    if meta.contains_key("moves") {
        record.warnings.push("`moves` is not played; this is the position before them".into());
    }
    if count == 4 {
        let counter = |opcode, absent: &str| meta.get(opcode).cloned().unwrap_or(absent.into());
        fields.extend([counter("hmvc", "0"), counter("fmvn", "1")]);
    }
    let position = read_fen(&fields.join(" "), false, &mut record.warnings)?;
    if let Some(moves) = meta.get("dm").filter(|moves| moves.parse::<i64>().is_err()) {
        return Err(Refusal::error(format!(
            "`dm` needs a number, not `{}`",
            crate::text::excerpt(moves)
        )));
    }
    let best = meta.get("bm");
    let stipulation = meta
        .get("dm")
        .or(meta.get("krasa_mate"))
        .or(best.into_iter().chain(meta.keys()).find(|word| is_stipulation(word)));
    let mate = stipulation.map(|stipulation| mate_length(stipulation)).transpose()?;
    let key = best.filter(|best| !best.contains(' ') && !best.starts_with('#'));
    let moves = meta.get("pv").or(key).map(|line| record.own_line(&position, line));
    Ok(Play { kind: Kind::Problem, position, moves: moves.unwrap_or_default(), mate })
}

/// `#3`, or one of another kind, such as `h#2`, `ser-H#9` or `=2`. `O-O#` and `e8=Q` are moves.
fn is_stipulation(word: &str) -> bool {
    let kind = word.split_once(['#', '=']).and_then(|(kind, _)| kind.rsplit('-').next());
    kind.is_some_and(|kind| kind.chars().all(|c| "hsrp".contains(c.to_ascii_lowercase())))
}

/// The words between semicolons. In quotes, a backslash protects a quote or a backslash.
fn operations(line: &str) -> Result<Vec<Vec<String>>, Refusal> {
    let (mut operations, mut words) = (Vec::new(), Vec::new());
    let mut chars = line.chars().peekable();
    while let Some(first) = chars.next() {
        match first {
            ';' => operations.push(std::mem::take(&mut words)),
            '#' if chars.peek().is_none_or(|next| !next.is_ascii_digit() && *next != '-') => break,
            '"' => {
                let mut string = String::new();
                loop {
                    match chars
                        .next()
                        .ok_or_else(|| Refusal::error("a quoted string is not closed"))?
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
