//! Cuts PGN into games. No game may be lost or invented, even where a file is cut off or joined.

use serde::{Deserialize, Serialize};

use super::lines::{Chunk, Lines, MAX_RECORD, ReadFault};
use crate::task::movetext::{self, Token, Tokeniser};
use crate::text;

/// How far a comment is followed to see whether it ever closes.
const LINES_OF_COMMENT: usize = 200;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Game {
    pub tags: Vec<(String, String)>,
    /// The words of the main line up to its first null move, each followed by a space.
    pub words: String,
    pub result: Option<String>,
    pub has_null_move: bool,
    /// Whether it ends inside a comment or a variation.
    pub is_open: bool,
    pub cut_tag: Option<String>,
    /// The first word after the result that does not belong there.
    pub stray: Option<String>,
    has_numbers: bool,
    size: usize,
}

impl Game {
    /// Plain text before the first game.
    pub fn is_title(&self) -> bool {
        self.tags.is_empty() && self.cut_tag.is_none() && self.result.is_none() && !self.has_moves()
    }

    fn has_moves(&self) -> bool {
        self.words
            .split(' ')
            .any(crate::task::MoveReader::looks_like_move)
    }

    fn has_movetext(&self) -> bool {
        self.has_numbers || self.has_null_move || !self.words.is_empty() || self.result.is_some()
    }

    fn has_tag(&self, wanted: &str) -> bool {
        self.tags.iter().any(|(name, _)| name == wanted)
    }

    fn opens_games(&self, name: &str) -> bool {
        name.eq_ignore_ascii_case("event") || self.tags.first().is_some_and(|tag| tag.0 == name)
    }

    /// Whether a tag of this name must belong to the next game.
    fn ends_before(&self, name: &str) -> bool {
        let is_unique = ["event", "fen"]
            .iter()
            .any(|unique| unique.eq_ignore_ascii_case(name));
        let is_set_up = || {
            self.tags
                .iter()
                .any(|(name, _)| name.eq_ignore_ascii_case("fen"))
        };
        self.has_movetext()
            || (self.has_tag(name) && is_unique)
            || (self.opens_games(name)
                && (self.cut_tag.is_some() || (self.has_tag(name) && is_set_up())))
    }

    /// Takes a token, unless it starts the next game.
    fn accepts(&mut self, token: Token, starts_line: bool) -> bool {
        match token {
            Token::Tag(name, _) if self.ends_before(name) => return false,
            Token::CutTag(_) if self.has_movetext() => return false,
            Token::Number("1") if self.result.is_some() => return false,
            Token::Word(word) if self.result.is_some() => {
                let is_move = crate::task::MoveReader::looks_like_move(word);
                if is_move && starts_line && self.stray.is_none() {
                    return false;
                }
                self.stray.get_or_insert_with(|| text::excerpt(word));
            }
            _ if self.size > MAX_RECORD => {}
            Token::Tag(name, value) => self.tags.push((name.into(), value)),
            Token::CutTag(tag) => drop(self.cut_tag.get_or_insert_with(|| text::excerpt(tag))),
            Token::Number(_) => self.has_numbers = true,
            Token::NullMove => self.has_null_move = true,
            Token::Result(result) => drop(self.result.get_or_insert(result.into())),
            Token::Word(_) if self.has_null_move => {}
            Token::Word(word) => self.words.extend([word, " "]),
        }
        true
    }
}

/// The next game, with its first line's number and any fault of the input.
pub fn next_game(lines: &mut Lines) -> Option<(Chunk, Game)> {
    let (mut game, mut tokeniser) = (Game::default(), Tokeniser::default());
    let mut frame: Option<Chunk> = None;
    while let Some(mut line) = lines.next_if(|line| line.fault.is_none() || game.result.is_none()) {
        if line.is_blank() || (line.text.starts_with('%') && !tokeniser.in_comment) {
            continue;
        }
        join_broken_tag(&mut line, lines, tokeniser);
        let frame = frame.get_or_insert_with(|| Chunk {
            line: line.line,
            ..Chunk::default()
        });
        game.size += line.text.len();
        frame.fault = frame.fault.take().or(line.fault.take());
        frame.fault = frame
            .fault
            .take()
            .or((game.size > MAX_RECORD).then_some(ReadFault::RecordTooLarge));
        let cut = end_of_cut_comment(&line.text, tokeniser, &game, lines);
        let (mut rest, mut starts_line) = (&line.text[..cut.unwrap_or(line.text.len())], true);
        let end = loop {
            let (before, used) = (tokeniser, cut.unwrap_or(line.text.len()) - rest.len());
            let Some(token) = tokeniser.next_token(&mut rest) else {
                break cut;
            };
            if !game.accepts(token, std::mem::take(&mut starts_line)) {
                // What closes an open comment belongs to this game still.
                let closed = line.text[used..].find('}').filter(|_| before.in_comment);
                break Some(used + closed.map_or(0, |at| at + 1));
            }
        };
        if let Some(end) = end {
            lines.put_back(Chunk {
                line: line.line,
                text: line.text.split_off(end),
                fault: None,
            });
            break;
        }
    }
    game.is_open = tokeniser.is_open();
    Some((frame?, game))
}

/// A tag may run over two lines.
fn join_broken_tag(line: &mut Chunk, lines: &mut Lines, tokeniser: Tokeniser) {
    let is_broken = line.text.trim_start().starts_with('[') && !line.text.contains(']');
    let completes = |next: &Chunk| !next.text.contains('[') && next.text.trim_end().ends_with(']');
    if is_broken
        && !tokeniser.in_comment
        && let Some(next) = lines.next_if(completes)
    {
        line.text = format!("{} {}", line.text.trim_end(), next.text.trim_start());
    }
}

/// Where a new game starts inside a comment that is never closed.
fn end_of_cut_comment(
    text: &str,
    mut tokeniser: Tokeniser,
    game: &Game,
    lines: &mut Lines,
) -> Option<usize> {
    if !tokeniser.in_comment && !text.contains('{') {
        return None;
    }
    let at = movetext::find_tag(text)?;
    let mut before = &text[..at];
    while tokeniser.next_token(&mut before).is_some() {}
    if !tokeniser.in_comment || !game.opens_games(movetext::split_tag_name(&text[at..])?.0) {
        return None;
    }
    let brace = |text: &str| text.chars().find(|c| "{}".contains(*c));
    let later = || (0..LINES_OF_COMMENT).find_map(|index| brace(&lines.peek(index)?.text));
    (brace(&text[at..]).or_else(later) != Some('}')).then_some(at)
}
