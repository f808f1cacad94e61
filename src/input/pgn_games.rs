//! Cuts PGN into games. No game may be lost or invented, even where a file is cut off or joined.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::lines::{Chunk, Lines, MAX_RECORD_BYTES, ReadFault};
use crate::task::MoveReader;
use crate::task::movetext::{self, Token, Tokeniser};
use crate::text;

/// How many lines a comment is followed to see whether it ever closes.
const MAX_COMMENT_LINES: usize = 200;
const USUAL_TAG_COUNT: usize = 32;

/// The tags and the words of one game, before its moves are read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Game {
    /// Each tag's name and value.
    pub tags: Vec<(String, String)>,
    /// The words of the main line up to its first null move, each followed by a space.
    pub words: String,
    /// The result that ends the moves.
    pub result: Option<String>,
    pub has_null_move: bool,
    /// Whether it ends inside a comment or a variation.
    pub is_open: bool,
    /// The start of the first tag that is not closed.
    pub cut_tag: Option<String>,
    /// The first word after the result that does not belong there.
    pub stray: Option<String>,
    /// Whether it has a move number.
    has_numbers: bool,
    /// Whether it has a FEN tag.
    is_set_up: bool,
    /// The names of its tags beyond [`USUAL_TAG_COUNT`]. They are needed only while it is being cut.
    #[serde(skip)]
    further_tag_names: HashSet<String>,
    /// The bytes of text so far.
    size: usize,
}

impl Game {
    /// Whether it has neither tags, moves nor a result, as the title of a file has not.
    pub fn is_plain_text(&self) -> bool {
        self.tags.is_empty() && self.cut_tag.is_none() && self.result.is_none() && !self.has_moves()
    }

    fn has_moves(&self) -> bool {
        self.words.split(' ').any(MoveReader::looks_like_move)
    }

    /// Whether anything has followed the tags.
    fn has_movetext(&self) -> bool {
        self.has_numbers || self.has_null_move || !self.words.is_empty() || self.result.is_some()
    }

    /// Whether it has a tag of this name. A game usually has too few to be worth a set.
    fn has_tag(&self, wanted: &str) -> bool {
        let mut first_tags = self.tags.iter().take(USUAL_TAG_COUNT);
        first_tags.any(|(name, _)| name == wanted) || self.further_tag_names.contains(wanted)
    }

    fn push_tag(&mut self, name: &str, value: String) {
        self.is_set_up |= name.eq_ignore_ascii_case("fen");
        if self.tags.len() >= USUAL_TAG_COUNT {
            self.further_tag_names.insert(name.into());
        }
        self.tags.push((name.into(), value));
    }

    /// Whether games start with a tag of this name: `Event`, or the one that this game starts with.
    fn is_opening_tag(&self, name: &str) -> bool {
        name.eq_ignore_ascii_case("event")
            || self.tags.first().is_some_and(|(first, _)| first == name)
    }

    /// Whether a tag of this name must belong to the next game.
    fn ends_before(&self, name: &str) -> bool {
        if self.has_movetext() {
            return true;
        }
        if self.cut_tag.is_some() && self.is_opening_tag(name) {
            return true;
        }
        if !self.has_tag(name) {
            return false;
        }
        // A repeated tag starts a new game if no game has two of it, or if this is a whole problem.
        let is_unique = name.eq_ignore_ascii_case("fen") || name.eq_ignore_ascii_case("event");
        is_unique || (self.is_set_up && self.is_opening_tag(name))
    }

    /// Whether a token must belong to the next game. `starts_line` says that it is a line's first.
    fn is_ended_by(&self, token: &Token, starts_line: bool) -> bool {
        match *token {
            Token::Tag(name, _) => self.ends_before(name),
            Token::CutTag(_) => self.has_movetext(),
            Token::Number("1") => self.result.is_some(),
            Token::Word(word) => {
                self.result.is_some()
                    && starts_line
                    && self.stray.is_none()
                    && MoveReader::looks_like_move(word)
            }
            _ => false,
        }
    }

    /// Adds a token that belongs to this game. A game that is too large stops growing.
    fn push(&mut self, token: Token) {
        match token {
            Token::Word(word) if self.result.is_some() => {
                self.stray.get_or_insert_with(|| text::excerpt(word));
            }
            _ if self.size > MAX_RECORD_BYTES => {}
            Token::Tag(name, value) => self.push_tag(name, value),
            Token::CutTag(tag) => {
                self.cut_tag.get_or_insert_with(|| text::excerpt(tag));
            }
            Token::Number(_) => self.has_numbers = true,
            Token::NullMove => self.has_null_move = true,
            Token::Result(result) => {
                self.result.get_or_insert(result.into());
            }
            Token::Word(_) if self.has_null_move => {}
            Token::Word(word) => self.words.extend([word, " "]),
        }
    }

    /// Adds the tokens of a line. If the next game starts in it, returns the offset of that start.
    fn push_line(&mut self, line: &str, tokeniser: &mut Tokeniser) -> Option<usize> {
        let mut rest = line;
        let mut starts_line = true;
        loop {
            let offset = line.len() - rest.len();
            let was_in_comment = tokeniser.in_comment;
            let token = tokeniser.next_token(&mut rest)?;
            if self.is_ended_by(&token, starts_line) {
                // The end of an open comment still belongs to this game.
                let brace = line[offset..].find('}').filter(|_| was_in_comment);
                return Some(offset + brace.map_or(0, |brace| brace + 1));
            }
            self.push(token);
            starts_line = false;
        }
    }
}

/// Takes the next game from `lines`. Its chunk has its text, the first line's number and any fault.
pub fn next_game(lines: &mut Lines) -> Option<(Chunk, Game)> {
    let mut game = Game::default();
    let mut tokeniser = Tokeniser::default();
    let mut chunk: Option<Chunk> = None;
    // A faulty line after the result is left to the next record, so that it spoils no whole game.
    while let Some(mut line) = lines.next_if(|line| line.fault.is_none() || game.result.is_none()) {
        let is_escaped = line.text.starts_with('%') && !tokeniser.in_comment;
        if line.is_blank() || is_escaped {
            if let Some(chunk) = &mut chunk {
                keep_line(chunk, &line.text);
            }
            continue;
        }
        join_broken_tag(&mut line, lines, tokeniser);
        game.size += line.text.len();
        let chunk = chunk.get_or_insert_with(|| Chunk::new(line.line, String::new()));
        if chunk.fault.is_none() {
            let too_large = (game.size > MAX_RECORD_BYTES).then_some(ReadFault::RecordTooLarge);
            chunk.fault = line.fault.take().or(too_large);
        }

        let start_in_comment = find_game_in_unclosed_comment(&line.text, tokeniser, &game, lines);
        let own_text = &line.text[..start_in_comment.unwrap_or(line.text.len())];
        if let Some(next_start) = game
            .push_line(own_text, &mut tokeniser)
            .or(start_in_comment)
        {
            lines.put_back(Chunk::new(line.line, line.text.split_off(next_start)));
            keep_line(chunk, &line.text);
            break;
        }
        keep_line(chunk, &line.text);
    }
    game.is_open = tokeniser.is_open();
    Some((chunk?, game))
}

/// Adds a line to a game's text, unless that is too large already.
fn keep_line(chunk: &mut Chunk, line: &str) {
    if chunk.text.len() <= MAX_RECORD_BYTES {
        chunk.text.extend([line.trim_end(), "\n"]);
    }
}

/// Joins the next line to `line` if a tag runs over the two.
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

/// The offset in `text` at which a new game starts inside a comment that is never closed.
///
/// That happens where a file that was cut off has been joined to another.
fn find_game_in_unclosed_comment(
    text: &str,
    mut tokeniser: Tokeniser,
    game: &Game,
    lines: &mut Lines,
) -> Option<usize> {
    if !tokeniser.in_comment && !text.contains('{') {
        return None;
    }
    let offset = movetext::find_tag(text)?;
    let (mut before_tag, from_tag) = text.split_at(offset);
    while tokeniser.next_token(&mut before_tag).is_some() {}
    let (name, _) = movetext::split_tag_name(from_tag)?;
    if !tokeniser.in_comment || !game.is_opening_tag(name) {
        return None;
    }
    // The comment is closed if the next brace is a closing one.
    let first_brace = |text: &str| text.chars().find(|c| "{}".contains(*c));
    let next_brace = first_brace(from_tag)
        .or_else(|| (0..MAX_COMMENT_LINES).find_map(|index| first_brace(&lines.peek(index)?.text)));
    (next_brace != Some('}')).then_some(offset)
}
