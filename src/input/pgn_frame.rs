//! Finds where each game of a PGN file ends, and the words in it that are not moves.
//!
//! The PGN parser ends a game at any blank line and passes over what it does not understand,
//! which would lose or invent games without a word.

use super::lines::{Chunk, Lines};

const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];

/// The name in a line like `[White "Réti"]`.
pub fn tag_name(line: &str) -> Option<&str> {
    let (name, _) = line.trim_start().strip_prefix('[')?.split_once('"')?;
    let name = name.trim();
    (!name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)))
        .then_some(name)
}

/// A tag's name and value, and the rest of its line. Real files leave quotes in values
/// unescaped, so a value runs to the first quote that a bracket follows.
pub fn split_tag(line: &str) -> Option<(&str, String, &str)> {
    let (name, mut chars, mut value) =
        (tag_name(line)?, line.split_once('"')?.1.chars(), String::new());
    loop {
        match (chars.next()?, chars.as_str()) {
            ('\\', rest) if rest.starts_with(['"', '\\']) && rest.trim_end() != "\"]" => {
                value.extend(chars.next())
            }
            ('"', rest) if rest.trim_start().starts_with(']') => {
                return Some((name, value, &rest.trim_start()[1..]));
            }
            (other, _) => value.push(other),
        }
    }
}

/// Follows comments and variations from line to line.
#[derive(Default)]
pub struct Movetext {
    in_comment: bool,
    depth: usize,
}

impl Movetext {
    /// The words of this line that belong to the game itself.
    pub fn words<'a>(&mut self, line: &'a str) -> Vec<&'a str> {
        let mut words = Vec::new();
        if line.starts_with('%') && !self.in_comment {
            return words;
        }
        for part in line.split_inclusive(['{', '}', '(', ')', ';']) {
            if self.in_comment {
                self.in_comment = !part.ends_with('}');
                continue;
            }
            if self.depth == 0 {
                words.extend(part.trim_end_matches(['{', '}', '(', ')', ';']).split_whitespace());
            }
            match part.as_bytes().last() {
                Some(b'{') => self.in_comment = true,
                Some(b'(') => self.depth += 1,
                Some(b')') => self.depth = self.depth.saturating_sub(1),
                Some(b';') => break,
                _ => {}
            }
        }
        words
    }

    pub fn is_open(&self) -> bool {
        self.in_comment || self.depth > 0
    }
}

pub fn is_result(word: &str) -> bool {
    RESULTS.contains(&word)
}

/// The next game, without its blank lines.
pub fn next_game(lines: &mut Lines) -> Option<Chunk> {
    let mut game: Option<Chunk> = None;
    let (mut movetext, mut has_moves, mut has_ended, mut has_event) =
        (Movetext::default(), false, false, false);
    while let Some(line) = lines.peek(0) {
        // `cat` puts the first tag of one file right behind the last result of another.
        let follows_result = |&at: &usize| {
            RESULTS
                .iter()
                .any(|result| line.text[..at].trim_end_matches([' ', '\u{feff}']).ends_with(result))
        };
        if let Some(at) = line.text.find("[Event \"").filter(follows_result) {
            lines.split_next(at);
            continue;
        }
        let tag = tag_name(&line.text).filter(|name| *name == "Event" || !movetext.in_comment);
        let is_event = tag == Some("Event");
        let starts_next = match tag {
            Some(_) => has_moves || (is_event && has_event),
            None => has_ended && (line.fault.is_some() || line.text.trim_start().starts_with("1.")),
        };
        if starts_next {
            break;
        }
        has_event |= is_event;
        if tag.is_none() {
            let words = movetext.words(&line.text);
            has_moves |= !words.is_empty();
            has_ended |= words.into_iter().any(is_result);
        }
        let is_event_in_comment = is_event && movetext.in_comment;
        movetext.in_comment &= !is_event_in_comment;
        match (lines.next().filter(|line| !line.is_blank()), &mut game) {
            (Some(line), Some(game)) => game.append(line),
            (line, None) => game = line,
            (None, _) => {}
        }
    }
    game
}
