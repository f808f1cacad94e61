//! Cuts a list of positions, one a line, with the captions above them and the solutions below.

use serde::{Deserialize, Serialize};

use super::lines::{Chunk, Lines, MAX_RECORD_BYTES};
use crate::task::{MoveReader, movetext, piece_list};

const MAX_CAPTION_LINES: usize = 5;
const RANK_COUNT: usize = 8;
/// A word with this many slashes is taken for a board, even though ranks are missing.
const MIN_SLASHES_OF_BOARD: usize = 4;
/// A date such as `4/9/1921` has no more slashes than this.
const MAX_SLASHES_OF_DATE: usize = 2;

/// The text around the line of a position. Either part may be empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Surroundings {
    /// The lines of text above the position, joined into one.
    pub caption: String,
    /// The lines of moves below the position.
    pub solution: String,
}

fn slash_count(text: &str) -> usize {
    text.matches('/').count()
}

/// Whether a text has enough slashes to hold the board of a FEN.
pub fn has_board_slashes(text: &str) -> bool {
    slash_count(text) >= RANK_COUNT - 1
}

/// Whether a line starts with something like the board of a FEN, or with a list of pieces.
pub fn starts_with_position(line: &str) -> bool {
    let mut words = line.split([' ', '\t', '|', '\u{a0}']);
    let first = words.find(|word| !word.is_empty()).unwrap_or("");
    let is_board = first.chars().all(|c| c == '/' || c.is_ascii_alphanumeric())
        && slash_count(first) >= MIN_SLASHES_OF_BOARD;
    is_board || piece_list::starts_with_list(line)
}

/// Whether a text was meant as a position, even a faulty one, and not as a path or a caption.
pub fn is_meant_as_position(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let board = words.next().unwrap_or("");
    let has_only_pieces = board
        .chars()
        .all(|c| "KQRBNSPkqrbnsp/".contains(c) || c.is_ascii_digit());
    let has_turn = words.next().is_some_and(|word| ["w", "b"].contains(&word));
    let rank_count = board.split('/').filter(|rank| !rank.is_empty()).count();
    let has_all_ranks = starts_with_position(board) && rank_count == RANK_COUNT;
    let is_fen = board.contains('/') && (has_only_pieces || has_turn || has_all_ranks);
    is_fen || piece_list::starts_with_list(text)
}

/// Whether a line starts with a numbered move, or has nothing but moves.
pub fn is_line_of_moves(line: &str) -> bool {
    let mut words = movetext::move_words(line);
    let is_numbered = line.trim_start().starts_with(|c: char| c.is_ascii_digit());
    words.next().is_some_and(MoveReader::looks_like_move)
        && (is_numbered || words.all(MoveReader::looks_like_move))
}

/// Whether a line is anything but a position or a line with a fault.
fn is_text(line: &Chunk) -> bool {
    if line.fault.is_some() || has_board_slashes(&line.text) {
        return false;
    }
    let may_be_date =
        slash_count(&line.text) <= MAX_SLASHES_OF_DATE && !line.text.contains(char::is_alphabetic);
    may_be_date || !is_meant_as_position(&line.text)
}

fn is_blank_or_comment(line: &Chunk) -> bool {
    line.is_blank() || line.is_comment()
}

/// The text above a position.
#[derive(Default)]
struct Caption {
    text: String,
    /// Whether a blank line or a comment parts it from the position.
    is_detached: bool,
}

/// Takes the lines before the next position, unless there are too many or one of them has moves.
fn take_caption(lines: &mut Lines) -> Option<Caption> {
    let is_position = |line: &Chunk| !is_text(line) && !is_blank_or_comment(line);
    let line_count =
        (0..=MAX_CAPTION_LINES).find(|&index| lines.peek(index).is_some_and(is_position))?;
    let has_moves = |line: &Chunk| is_line_of_moves(&line.text);
    if (0..line_count).any(|index| lines.peek(index).is_some_and(has_moves)) {
        return None;
    }
    let taken: Vec<Chunk> = lines.take(line_count).collect();
    let texts: Vec<&str> = taken
        .iter()
        .filter(|line| !is_blank_or_comment(line))
        .map(|line| line.text.trim())
        .collect();
    Some(Caption {
        text: texts.join(" "),
        is_detached: taken.last().is_some_and(is_blank_or_comment),
    })
}

/// If `line` lists the pieces of one side only, and the next line lists Black's, joins the two.
fn join_black_pieces(line: &mut Chunk, lines: &mut Lines) {
    let side_count = || {
        line.text
            .split_whitespace()
            .filter(|word| piece_list::is_side(word))
            .count()
    };
    // A list starts with the name of a side, and these are the initials of Black and Schwarz.
    let lists_black = |next: &Chunk| {
        piece_list::starts_with_list(&next.text)
            && next.text.trim_start().starts_with(['B', 'b', 'S', 's'])
    };
    if piece_list::starts_with_list(&line.text)
        && side_count() == 1
        && let Some(black) = lines.next_if(lists_black)
    {
        line.text = format!("{} {}", line.text, black.text);
    }
}

/// Takes the lines of moves that follow a position.
fn take_solution(lines: &mut Lines) -> String {
    let mut solution = String::new();
    while solution.len() < MAX_RECORD_BYTES
        && let Some(moves) = lines.next_if(|next| is_text(next) && is_line_of_moves(&next.text))
    {
        solution.push_str(&moves.text);
        solution.push('\n');
    }
    solution
}

/// Takes the line of the next position, with its caption and its solution.
///
/// Text that belongs to no position is returned as if it were one, and later fails as a record.
/// `title` gets the text above the first position, if that seems to name the whole file.
pub fn next_position(
    lines: &mut Lines,
    title: &mut Option<String>,
) -> Option<(Chunk, Surroundings)> {
    let Caption {
        text: mut caption,
        is_detached,
    } = take_caption(lines).unwrap_or_default();
    let mut line = lines.next()?;
    join_black_pieces(&mut line, lines);
    let solution = take_solution(lines);
    let next_has_no_caption = lines.peek(0).is_some_and(|next| !is_text(next));
    if !lines.has_given_records && !caption.is_empty() && (is_detached || next_has_no_caption) {
        *title = Some(std::mem::take(&mut caption));
    }
    Some((line, Surroundings { caption, solution }))
}
