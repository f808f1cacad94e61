//! Lists of positions, one a line, with the captions above and the solutions below them.

use serde::{Deserialize, Serialize};

use super::lines::{Chunk, Lines};
use crate::task::MoveReader;
use crate::task::{movetext, piece_list};

const LINES_OF_CAPTION: usize = 5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Surroundings {
    pub caption: String,
    pub solution: String,
}

pub fn starts_with_position(line: &str) -> bool {
    let board = line
        .split([' ', '\t', '|', '\u{a0}'])
        .find(|word| !word.is_empty())
        .unwrap_or("");
    let is_board = board.chars().all(|c| c == '/' || c.is_ascii_alphanumeric());
    (is_board && board.matches('/').count() > 3) || piece_list::starts_with_list(line)
}

/// Whether a text was meant as a position, even a faulty one.
pub fn is_meant_as_position(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let board = words.next().unwrap_or("");
    let only_men = board
        .chars()
        .all(|c| "KQRBNSPkqrbnsp/".contains(c) || c.is_ascii_digit());
    let has_side = words.next().is_some_and(|word| ["w", "b"].contains(&word));
    let has_eight_ranks =
        starts_with_position(board) && board.split('/').filter(|r| !r.is_empty()).count() == 8;
    (board.contains('/') && (only_men || has_side || has_eight_ranks))
        || piece_list::starts_with_list(text)
}

pub fn is_line_of_moves(line: &str) -> bool {
    let mut words = movetext::move_words(line);
    let is_numbered = line.trim_start().starts_with(|c: char| c.is_ascii_digit());
    words.next().is_some_and(MoveReader::looks_like_move)
        && (is_numbered || words.all(MoveReader::looks_like_move))
}

fn is_text(line: &Chunk) -> bool {
    let is_date = line.text.split('/').count() < 4 && !line.text.contains(char::is_alphabetic);
    let has_board = line.text.matches('/').count() > 6;
    line.fault.is_none() && !has_board && (is_date || !is_meant_as_position(&line.text))
}

/// The lines of text before a position, and whether a blank line or a comment parts them from it.
fn caption(lines: &mut Lines) -> Option<(String, bool)> {
    let is_filler = |line: &Chunk| line.is_blank() || line.is_comment();
    let count = (0..=LINES_OF_CAPTION).find(|&i| {
        lines
            .peek(i)
            .is_some_and(|line| !is_text(line) && !is_filler(line))
    })?;
    let is_solution = |line: &Chunk| is_line_of_moves(&line.text);
    if (0..count).any(|index| lines.peek(index).is_some_and(is_solution)) {
        return None;
    }
    let texts: Vec<Chunk> = lines.take(count).collect();
    let parts: Vec<&str> = texts
        .iter()
        .filter(|l| !is_filler(l))
        .map(|l| l.text.trim())
        .collect();
    Some((parts.join(" "), texts.last().is_some_and(is_filler)))
}

/// Text that belongs to no position comes as a line of its own, and fails as a record.
/// `title` gets text at the top that names the whole file.
pub fn next_line(lines: &mut Lines, title: &mut Option<String>) -> Option<(Chunk, Surroundings)> {
    let (mut caption, is_apart) = caption(lines).unwrap_or_default();
    let mut line = lines.next()?;
    let is_black_list = |next: &Chunk| {
        piece_list::starts_with_list(&next.text)
            && next.text.trim_start().starts_with(['B', 'b', 'S', 's'])
    };
    if piece_list::starts_with_list(&line.text)
        && line
            .text
            .split_whitespace()
            .filter(|word| piece_list::is_side(word))
            .count()
            == 1
        && let Some(black) = lines.next_if(is_black_list)
    {
        line.text = format!("{} {}", line.text, black.text);
    }
    let mut solution = String::new();
    while solution.len() < super::lines::MAX_RECORD
        && let Some(moves) = lines.next_if(|next| is_text(next) && is_line_of_moves(&next.text))
    {
        solution.extend([&*moves.text, "\n"]);
    }
    let heads_a_list = lines.peek(0).is_some_and(|next| !is_text(next));
    if !lines.has_given_records && !caption.is_empty() && (is_apart || heads_a_list) {
        *title = Some(std::mem::take(&mut caption));
    }
    Some((line, Surroundings { caption, solution }))
}
