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

/// What stands behind the tags of a line. A tag that is not closed takes all of it.
fn after_tags(mut line: &str) -> &str {
    while tag_name(line).is_some() {
        line = split_tag(line).map_or("", |(_, _, rest)| rest);
    }
    line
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

pub fn is_first_move(word: &str) -> bool {
    word == "1" || word.starts_with("1.")
}

/// The next game, without its blank lines.
pub fn next_game(lines: &mut Lines) -> Option<Chunk> {
    let mut game: Option<Chunk> = None;
    let (mut movetext, mut has_moves, mut has_ended) = (Movetext::default(), false, false);
    // The tags that only a new game repeats: its first, Event and FEN.
    let mut unique_tags: Vec<String> = Vec::new();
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
        // A comment that was cut off must not swallow the games after it.
        let opens_games =
            |name: &str| name == "Event" || unique_tags.first().is_some_and(|first| first == name);
        let tag = tag_name(&line.text).filter(|name| !movetext.in_comment || opens_games(name));
        if let Some(name) = tag {
            if has_moves || unique_tags.iter().any(|seen| seen == name) {
                break;
            }
            if unique_tags.is_empty() || ["Event", "FEN"].contains(&name) {
                unique_tags.push(name.into());
            }
            movetext.in_comment = false;
        }
        let words = movetext.words(if tag.is_some() { after_tags(&line.text) } else { &line.text });
        if has_ended && (line.fault.is_some() || words.first().is_some_and(|w| is_first_move(w))) {
            break;
        }
        has_moves |= !words.is_empty();
        has_ended |= words.into_iter().any(is_result);
        match (lines.next().filter(|line| !line.is_blank()), &mut game) {
            (Some(line), Some(game)) => game.append(line),
            (line, None) => game = line,
            (None, _) => {}
        }
    }
    game
}
