//! Solutions in free text, as far as they can be made out.

use shakmaty::{Chess, Move, Position};

use crate::task::MoveReader;
use crate::task::Stipulation;
use crate::task::notation;

/// The part of a text from `b)` to the next such mark. Without marks, it all belongs to part a.
pub fn of_twin<'a>(text: &'a str, label: &str) -> &'a str {
    let bytes = text.as_bytes();
    let is_mark = |&at: &usize| {
        matches!(
            bytes[..at],
            [.., b' ' | b'\n' | b'"' | b'+' | b'{', b'a'..=b'z'] | [b'a'..=b'z']
        )
    };
    let marks: Vec<usize> = text
        .match_indices(')')
        .map(|(at, _)| at)
        .filter(is_mark)
        .collect();
    let own = marks.iter().position(|&at| &text[at - 1..at] == label);
    let end = |next: usize| marks.get(next).map_or(text.len(), |at| at - 1);
    match own {
        Some(index) => &text[marks[index] + 1..end(index + 1)],
        None if label == "a" => &text[..end(0)],
        None => "",
    }
}

/// A move, with the index of its ply if a number stands before it, and the signs after it.
struct Word<'a> {
    ply: Option<usize>,
    text: &'a str,
    signs: String,
}

fn words(solution: &str) -> Vec<Word<'_>> {
    let (mut words, mut ply) = (Vec::<Word>::new(), None);
    for word in solution.split(|c: char| c.is_whitespace() || "\"({".contains(c)) {
        let numbered = word
            .split_once(['.', '…'])
            .and_then(|(n, _)| Some((n.parse::<u8>().ok()?, &word[n.len()..])));
        let rest = numbered.map_or(word, |(_, rest)| rest);
        if let Some((number, _)) = numbered {
            ply = Some(2 * usize::from(number.saturating_sub(1)));
        }
        if rest.starts_with("..") || rest.starts_with('…') {
            ply = ply.map(|ply| ply | 1);
        }
        let text = rest.trim_start_matches(['.', '…']);
        let signs = text.matches(['!', '?']).collect::<String>();
        if ply.is_some() && !text.is_empty() || MoveReader::looks_like_move(first_choice(text)) {
            words.push(Word {
                ply: ply.take(),
                text: first_choice(text),
                signs,
            });
        } else if text.contains(char::is_alphabetic) && !["ep.", "e.p.", "ep"].contains(&text) {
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

/// `Qa1` of `Qa1/Qb1`, but all of `e8/Q`.
fn first_choice(word: &str) -> &str {
    let word = word
        .split(['[', ',', ';'])
        .next()
        .unwrap_or(word)
        .trim_end_matches([')', '}']);
    match word.split_once('/') {
        Some((_, second)) if second.trim_end_matches(['+', '#', '!', '?']).len() == 1 => word,
        Some((first, _)) => first,
        None => word,
    }
}

fn key_index(words: &[Word]) -> Option<usize> {
    let is_first_move = |index: &usize| {
        let word = &words[*index];
        word.ply == Some(0) && !word.signs.contains('?') && MoveReader::looks_like_move(word.text)
    };
    let mut first_moves = (0..words.len()).filter(is_first_move);
    first_moves
        .clone()
        .find(|&index| words[index].signs.contains('!'))
        .or(first_moves.next())
}

/// The first move that is marked as the key, or else the first that is not marked as a try.
pub fn key(solution: &str) -> Option<&str> {
    let words = words(solution);
    key_index(&words).map(|index| words[index].text)
}

/// The key and the first variation.
pub fn first_variation(start: &Chess, solution: &str, mut reader: MoveReader) -> Vec<Move> {
    let words = words(solution);
    let (mut position, mut line, mut follows_line) = (start.clone(), Vec::new(), false);
    for word in &words[key_index(&words).unwrap_or(words.len())..] {
        if word.ply.is_some_and(|ply| ply < line.len()) {
            break;
        }
        let is_next = word.ply.map_or(follows_line, |ply| ply == line.len());
        let played = is_next
            .then(|| reader.read(&position, word.text).ok())
            .flatten();
        follows_line = played.is_some();
        if let Some(played) = played {
            position.play_unchecked(*line.push_mut(played));
        }
    }
    line
}

/// The different lines of full length that stand before any word of a cook.
pub fn help_lines(
    start: &Chess,
    solution: &str,
    stipulation: Stipulation,
    mut reader: MoveReader,
) -> Vec<Vec<Move>> {
    let meant = &solution[..solution
        .to_ascii_lowercase()
        .find("cook")
        .unwrap_or(solution.len())];
    // With an odd number of plies, the first is written `1...`.
    let (plies, skipped) = (
        stipulation.plies() as usize,
        stipulation.plies() as usize % 2,
    );
    let (mut lines, mut line, mut is_lost) = (Vec::new(), Vec::new(), true);
    for word in words(meant).iter().filter(|word| !word.text.is_empty()) {
        if let Some(ply) = word.ply {
            let ply = ply.checked_sub(skipped).filter(|&ply| ply <= line.len());
            is_lost = ply.is_none();
            line.truncate(ply.unwrap_or(0));
        }
        let played = reader.read(&notation::end_of(start, &line), word.text).ok();
        is_lost |= played.is_none() || line.len() == plies || word.signs.contains('?');
        line.extend(played.filter(|_| !is_lost));
        if !is_lost && line.len() == plies && !lines.contains(&line) && lines.len() < 1000 {
            lines.push(line.clone());
        }
    }
    lines
}
