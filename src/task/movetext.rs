//! Splits PGN, or any other line of moves, into tokens.

/// One piece of movetext. Comments and variations yield none.
#[derive(Debug, PartialEq)]
pub enum Token<'a> {
    /// A tag's name and its value.
    Tag(&'a str, String),
    /// A tag that is not closed.
    CutTag(&'a str),
    /// A move number.
    Number(&'a str),
    /// A move, or what should be one.
    Word(&'a str),
    /// A pass, such as `--`.
    NullMove,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`, however it was written.
    Result(&'static str),
}

/// Reads tokens a line at a time, and remembers the comments and variations that are still open.
#[derive(Clone, Copy, Default)]
pub struct Tokeniser {
    /// Whether a `{` has not been closed yet.
    pub in_comment: bool,
    /// The number of variations that have not been closed yet.
    variation_depth: usize,
}

const DASHES: [char; 6] = ['-', '‐', '‑', '–', '—', '−'];
pub const NULL_MOVES: [&str; 4] = ["--", "Z0", "@@@@", "<>"];
/// Words that annotators put between moves, such as `N` for a novelty and `D` for a diagram.
const REMARKS: [&str; 9] = ["ep", "e.p", "i.V", "N", "D", "TN", "RR", "ch", "mate"];

/// The result of a game that has not ended, or whose result is not known.
pub const UNKNOWN_RESULT: &str = "*";

/// Whether a character parts words: white space, a comma, a bar or an invisible character.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || c.is_control() || ",|\u{feff}\u{200b}\u{2060}".contains(c)
}

impl Tokeniser {
    /// Whether the text so far ends inside a comment or a variation.
    pub fn is_open(self) -> bool {
        self.in_comment || self.variation_depth > 0
    }

    /// Takes the next token off the front of `line`. `None` means that the line is used up.
    pub fn next_token<'a>(&mut self, line: &mut &'a str) -> Option<Token<'a>> {
        loop {
            if self.in_comment {
                let Some((_, rest)) = line.split_once('}') else {
                    break;
                };
                *line = rest;
                self.in_comment = false;
            }
            *line = line.trim_start_matches(|c| is_separator(c) || ".…}]".contains(c));
            match line.chars().next()? {
                // The rest of the line is a comment.
                ';' => break,
                // A command such as `[%clk 0:03:00]` has strayed out of its comment.
                '[' if line.starts_with("[%") => {
                    *line = line.split_once(']').map_or("", |(_, rest)| rest);
                }
                '[' => return Some(take_tag(line)),
                '{' => {
                    self.in_comment = true;
                    *line = &line[1..];
                }
                '(' => {
                    self.variation_depth += 1;
                    *line = &line[1..];
                }
                ')' => {
                    self.variation_depth = self.variation_depth.saturating_sub(1);
                    *line = &line[1..];
                }
                _ => {
                    let token = take_word(line);
                    if token.is_some() && self.variation_depth == 0 {
                        return token;
                    }
                }
            }
        }
        *line = "";
        None
    }
}

/// The name in a text that starts like `[White "Réti"]` or `[FEN 8/8/…]`, and what follows it.
pub fn split_tag_name(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let end = inside.find(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
    let (name, rest) = inside.split_at(end.unwrap_or(inside.len()));
    (!name.is_empty()).then(|| (name, rest.trim_start()))
}

/// The offset of the first tag with a quoted value in this text.
pub fn find_tag(text: &str) -> Option<usize> {
    let starts_tag = |&offset: &usize| {
        split_tag_name(&text[offset..]).is_some_and(|(_, rest)| rest.starts_with('"'))
    };
    let mut brackets = text.match_indices('[').map(|(offset, _)| offset);
    brackets.find(starts_tag)
}

/// The text of a game from after its tags.
pub fn after_tags(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        if split_tag_name(text).is_none() {
            return text;
        }
        take_tag(&mut text);
    }
}

/// Takes a tag off the front of `line`, which starts with `[`.
///
/// If another whole tag starts before this one is closed, this one was cut off.
fn take_tag<'a>(line: &mut &'a str) -> Token<'a> {
    let text = *line;
    let next_tag = find_tag(&text[1..])
        .map(|offset| offset + 1)
        .filter(|&offset| text[offset..].contains("\"]"));
    let end = next_tag.unwrap_or(text.len());
    if let Some((name, after_name)) = split_tag_name(&text[..end])
        && let Some((value, rest)) = split_tag_value(after_name)
    {
        *line = &text[end - rest.len()..];
        return Token::Tag(name, value);
    }
    *line = &text[end..];
    Token::CutTag(&text[..end])
}

/// The value at the start of `text`, with or without quotes, and what follows the closing bracket.
///
/// Real files leave quotes in values unescaped, so a value runs to the first quote that a bracket
/// follows.
fn split_tag_value(text: &str) -> Option<(String, &str)> {
    let Some(quoted) = text.strip_prefix('"') else {
        let (value, rest) = text.split_once(']')?;
        return Some((value.trim().into(), rest));
    };
    let mut chars = quoted.chars();
    let mut value = String::new();
    loop {
        let c = chars.next()?;
        let rest = chars.as_str();
        // A backslash before the last quote of the line is part of the value, as in a Windows path.
        let is_escape = c == '\\' && rest.starts_with(['"', '\\']) && rest.trim_end() != "\"]";
        if is_escape {
            value.extend(chars.next());
        } else if c == '"'
            && let Some(after_tag) = rest.trim_start().strip_prefix(']')
        {
            return Some((value, after_tag));
        } else {
            value.push(c);
        }
    }
}

/// Takes a word off the front of `line`.
///
/// `None` stands for a sign or a remark that says nothing about which move was played.
fn take_word<'a>(line: &mut &'a str) -> Option<Token<'a>> {
    let text = *line;
    let (word, rest) = text.split_at(word_length(text));
    *line = rest;
    let Some(digit_count) = word.find(|c: char| !c.is_ascii_digit()) else {
        return Some(Token::Number(word));
    };
    if let Some(result) = parse_result(word) {
        return Some(Token::Result(result));
    }
    if NULL_MOVES.contains(&word.trim_end_matches(['!', '?', '+'])) {
        return Some(Token::NullMove);
    }
    let may_be_castling = word.starts_with('0');
    // A number may be stuck to its move without a dot, as in `1e4`.
    let (number, after_number) = word.split_at(digit_count);
    if !number.is_empty() && !may_be_castling && after_number.starts_with(char::is_alphabetic) {
        *line = &text[digit_count..];
        return Some(Token::Number(number));
    }
    let is_letter_or_figurine = |c: char| c.is_alphabetic() || ('♔'..='♟').contains(&c);
    let may_be_move = may_be_castling || word.contains(is_letter_or_figurine);
    (may_be_move && !REMARKS.contains(&word)).then_some(Token::Word(word))
}

/// The length in bytes of the word at the start of `text`.
fn word_length(text: &str) -> usize {
    let boundary = text
        .char_indices()
        .find(|&(offset, c)| ends_word(text, offset, c));
    let end = boundary.map_or(text.len(), |(offset, _)| offset);
    // A result may be stuck to the last move, as in `Qh7#1-0`.
    match text[..end].rfind(['#', '+']) {
        Some(sign) if parse_result(&text[sign + 1..end]).is_some() => sign + 1,
        _ => end,
    }
}

/// Whether `c`, which stands at `offset`, is past the end of the word that starts `text`.
fn ends_word(text: &str, offset: usize, c: char) -> bool {
    let before = &text.as_bytes()[..offset];
    let after = &text.as_bytes()[offset + c.len_utf8()..];
    match (c, before, after) {
        // A word has at least one character.
        (_, [], _) => false,
        // The result `*` is a word by itself.
        (_, [b'*'], _) => true,
        // `e.p` and the German `i.V` mean en passant.
        ('.', [.., b'e'], [b'p', ..]) | ('.', [.., b'i'], [b'V', ..]) => false,
        // Popeye writes a capture as `Qd1*d8`.
        ('*', _, [b'a'..=b'h', b'1'..=b'8', ..]) => false,
        // `e8(Q)` is a promotion, not a variation.
        ('(', [.., b'1' | b'8'], [b'A'..=b'Z', b')', ..]) => false,
        (')', [.., b'1' | b'8', b'(', b'A'..=b'Z'], _) => false,
        _ => is_separator(c) || ".…{}()[;$*".contains(c),
    }
}

/// The result of a game as PGN spells it, if `word` is one in any spelling, such as `1:0` or `½`.
pub fn parse_result(word: &str) -> Option<&'static str> {
    if !word.starts_with(['0', '1', '½', '*']) {
        return None;
    }
    let normalised = word
        .replace(DASHES, "-")
        .replace(':', "-")
        .replace("1/2", "½");
    match &*normalised {
        "1-0" => Some("1-0"),
        "0-1" => Some("0-1"),
        "½-½" | "½" => Some("1/2-1/2"),
        "*" => Some(UNKNOWN_RESULT),
        _ => None,
    }
}

/// Turns any dash into a hyphen, and leaves other characters as they are.
pub fn normalise_dash(c: char) -> char {
    if DASHES.contains(&c) { '-' } else { c }
}

/// The words of a text that should be moves, up to its result or its first null move.
pub fn move_words(text: &str) -> impl Iterator<Item = &str> {
    moves_and_passes(text).map_while(|word| word)
}

/// Like [`move_words`], but a null move gives `None` and does not end them.
pub fn moves_and_passes(text: &str) -> impl Iterator<Item = Option<&str>> {
    let mut tokeniser = Tokeniser::default();
    let mut lines = text.lines();
    let mut line = "";
    std::iter::from_fn(move || {
        loop {
            match tokeniser.next_token(&mut line) {
                Some(Token::Word(word) | Token::CutTag(word)) => return Some(Some(word)),
                Some(Token::NullMove) => return Some(None),
                Some(Token::Result(_)) => return None,
                Some(Token::Number(_) | Token::Tag(..)) => {}
                None => line = lines.next()?,
            }
        }
    })
}
