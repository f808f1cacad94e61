//! Picks the key and the lines of play out of a solution that is written as free text.

use shakmaty::{Chess, Move, Position};

use super::prose_comments::{self, COOKS_HEADING};
use super::twinning::TwinLabel;
use crate::task::{MoveReader, Stipulation, notation};

const MAX_HELP_LINES: usize = 1000;
const EN_PASSANT_REMARKS: [&str; 3] = ["ep.", "e.p.", "ep"];

/// The part of a text from a mark such as `b)` to the next mark.
///
/// If part a has no mark, it gets what stands before the first one.
pub fn section_of_twin(text: &str, label: TwinLabel) -> &str {
    let ends_with_lone_letter = |before: &[u8]| {
        matches!(
            before,
            [b'a'..=b'z'] | [.., b' ' | b'\n' | b'"' | b'+', b'a'..=b'z']
        )
    };
    // The offset of each mark's letter.
    let marks: Vec<usize> = text
        .match_indices(')')
        .filter(|&(bracket, _)| ends_with_lone_letter(&text.as_bytes()[..bracket]))
        .map(|(bracket, _)| bracket - 1)
        .collect();
    let start_of_mark = |index: usize| marks.get(index).copied().unwrap_or(text.len());
    let own_mark = format!("{label})");
    match marks
        .iter()
        .position(|&offset| text[offset..].starts_with(&own_mark))
    {
        Some(index) => &text[marks[index] + own_mark.len()..start_of_mark(index + 1)],
        None if label == TwinLabel::FIRST => &text[..start_of_mark(0)],
        None => "",
    }
}

/// One word of a solution.
struct Word<'a> {
    /// The index of its ply, from 0, if a move number stands before it.
    ply: Option<usize>,
    /// What should be a move. It is empty for a word of plain language, such as "threat".
    text: &'a str,
    /// The signs `!` and `?` that follow it.
    signs: String,
}

impl Word<'_> {
    fn is_marked_as_key(&self) -> bool {
        self.signs.contains('!')
    }

    fn is_marked_as_try(&self) -> bool {
        self.signs.contains('?')
    }
}

/// Splits a solution into words, up to any heading of cooks. Move numbers and signs are attached to
/// the words they go with.
fn split_words(solution: &str) -> Vec<Word<'_>> {
    let solution = solution.split(COOKS_HEADING).next().unwrap_or(solution);
    let mut words: Vec<Word> = Vec::new();
    // The ply that a move number has announced, until a word takes it.
    let mut ply = None;
    for mut token in solution.split(|c: char| c.is_whitespace() || "\"(".contains(c)) {
        if let Some((digits, _)) = token.split_once(['.', '…'])
            && let Ok(number) = digits.parse::<u8>()
        {
            ply = Some(2 * usize::from(number.saturating_sub(1)));
            token = &token[digits.len()..];
        }
        // An ellipsis announces the second ply of a move.
        if token.starts_with("..") || token.starts_with('…') {
            ply = ply.map(|ply| ply | 1);
        }
        let token = token.trim_start_matches(['.', '…']);
        let signs: String = token.matches(['!', '?']).collect();
        let text = first_alternative(token);
        let follows_number = ply.is_some() && !token.is_empty();
        if follows_number || MoveReader::looks_like_move(text) {
            words.push(Word {
                ply: ply.take(),
                text,
                signs,
            });
        } else if token.contains(char::is_alphabetic) && !EN_PASSANT_REMARKS.contains(&token) {
            words.push(Word {
                ply: None,
                text: "",
                signs,
            });
        } else if let Some(last) = words.last_mut() {
            last.signs += &signs;
        }
    }
    words
}

/// The first of the moves in a word: `Qa1` of `Qa1/Qb1`, but all of the promotion `e8/Q`.
fn first_alternative(word: &str) -> &str {
    let word = word.split(['[', ',', ';']).next().unwrap_or(word);
    let word = word.trim_end_matches(')');
    match word.split_once('/') {
        Some((_, second)) if second.trim_end_matches(['+', '#', '!', '?']).len() == 1 => word,
        Some((first, _)) => first,
        None => word,
    }
}

/// The index of the word that [`find_key`] returns.
fn key_index(words: &[Word]) -> Option<usize> {
    let may_be_key = |word: &Word| {
        word.ply == Some(0) && !word.is_marked_as_try() && MoveReader::looks_like_move(word.text)
    };
    let marked = words
        .iter()
        .position(|word| may_be_key(word) && word.is_marked_as_key());
    marked.or_else(|| words.iter().position(may_be_key))
}

/// The first move that is marked as the key, or else the first that is not marked as a try.
pub fn find_key(solution: &str) -> Option<&str> {
    let words = split_words(solution);
    key_index(&words).map(|index| words[index].text)
}

/// The key and the first variation after it, as far as they can be played. Threats are skipped.
pub fn first_variation(start: &Chess, solution: &str, mut reader: MoveReader) -> Vec<Move> {
    let words = split_words(solution);
    let key = key_index(&words).unwrap_or(words.len());
    let mut position = start.clone();
    let mut line = Vec::new();
    let mut previous_was_played = false;
    for word in &words[key..] {
        let is_next_move = match word.ply {
            // The numbers go back, so the second variation starts here.
            Some(ply) if ply < line.len() => break,
            Some(ply) => ply == line.len(),
            None => previous_was_played,
        };
        previous_was_played = false;
        if is_next_move && let Ok(played) = reader.read(&position, word.text) {
            position.play_unchecked(played);
            line.push(played);
            previous_was_played = true;
        }
    }
    line
}

/// The different lines of full length in a solution of help play, up to any mention of a cook.
pub fn help_lines(
    start: &Chess,
    solution: &str,
    stipulation: Stipulation,
    mut reader: MoveReader,
) -> Vec<Vec<Move>> {
    let is_letter = |c: char| c.is_alphabetic();
    let pieces = solution.split_inclusive(|c| !is_letter(c));
    let intended: String = pieces
        .take_while(|piece| !prose_comments::is_cook(piece.trim_end_matches(|c| !is_letter(c))))
        .collect();
    let full_length = stipulation.plies() as usize;
    let mut lines = Vec::new();
    let mut line = Vec::new();
    // Whether the words are being followed. After a gap, only a move number can resume that.
    let mut is_following = false;
    for word in split_words(&intended)
        .iter()
        .filter(|word| !word.text.is_empty())
    {
        if let Some(ply) = word.ply {
            let plies_before = if stipulation.is_series() {
                Some(ply.div_ceil(2))
            } else {
                ply.checked_sub(stipulation.skipped_plies())
            };
            let branch_point = plies_before.filter(|&plies| plies <= line.len());
            is_following = branch_point.is_some();
            line.truncate(branch_point.unwrap_or(0));
        }
        let read = reader.read_after(&notation::end_of(start, &line), line.len(), word.text);
        match read {
            Ok(played) if is_following && line.len() != full_length && !word.is_marked_as_try() => {
                line.push(played)
            }
            _ => is_following = false,
        }
        let is_complete = is_following && line.len() == full_length;
        if is_complete && !lines.contains(&line) && lines.len() < MAX_HELP_LINES {
            lines.push(line.clone());
        }
    }
    lines
}
