//! The one tokeniser for PGN, and for any other line of moves.

/// What a line holds, comments and variations aside.
#[derive(Debug, PartialEq)]
pub enum Token<'a> {
    Tag(&'a str, String),
    /// A tag that is not closed.
    CutTag(&'a str),
    /// A move number.
    Number(&'a str),
    /// A move, or what should be one.
    Word(&'a str),
    NullMove,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`, however it was written.
    Result(&'static str),
}

/// Follows comments and variations from line to line.
#[derive(Clone, Copy, Default)]
pub struct Tokeniser {
    pub in_comment: bool,
    depth: usize,
}

const DASHES: [char; 6] = ['-', '‐', '‑', '–', '—', '−'];

fn is_space(c: char) -> bool {
    c.is_whitespace() || c.is_control() || ",|\u{feff}\u{200b}\u{2060}".contains(c)
}

impl Tokeniser {
    pub fn is_open(self) -> bool {
        self.in_comment || self.depth > 0
    }

    /// Takes the next token off the front of a line.
    pub fn next<'a>(&mut self, line: &mut &'a str) -> Option<Token<'a>> {
        loop {
            if self.in_comment {
                let Some((_, rest)) = line.split_once('}') else {
                    break;
                };
                (*line, self.in_comment) = (rest, false);
            }
            *line = line.trim_start_matches(|c| is_space(c) || ".…}]".contains(c));
            match line.chars().next()? {
                ';' => break,
                '[' if line.starts_with("[%") => *line = line.split_once(']').map_or("", |p| p.1),
                '[' => return Some(tag(line)),
                bracket @ ('{' | '(' | ')') => {
                    self.in_comment = bracket == '{';
                    self.depth += usize::from(bracket == '(');
                    self.depth = self.depth.saturating_sub(usize::from(bracket == ')'));
                    *line = &line[1..];
                }
                _ => match word(line) {
                    Some(token) if self.depth == 0 => return Some(token),
                    _ => {}
                },
            }
        }
        *line = "";
        None
    }
}

/// The name in a text that starts like `[White "Réti"]` or `[FEN 8/8/…]`, and what follows it.
pub fn tag_name(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let end = inside.find(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
    let (name, rest) = inside.split_at(end.unwrap_or(inside.len()));
    (!name.is_empty()).then(|| (name, rest.trim_start()))
}

/// Where the first tag with a quoted value starts in this text.
pub fn find_tag(text: &str) -> Option<usize> {
    let opens = |at: &usize| tag_name(&text[*at..]).is_some_and(|(_, rest)| rest.starts_with('"'));
    text.match_indices('[').map(|(at, _)| at).find(opens)
}

/// Real files leave quotes in values unescaped, so a value runs to the first quote that a bracket
/// follows. Where another whole tag starts before that, the first one was cut off.
fn tag<'a>(line: &mut &'a str) -> Token<'a> {
    let whole = *line;
    let other = find_tag(&whole[1..])
        .map(|at| at + 1)
        .filter(|&at| whole[at..].contains("\"]"));
    let own = &whole[..other.unwrap_or(whole.len())];
    let parsed = tag_name(own).and_then(|(name, rest)| match rest.strip_prefix('"') {
        Some(quoted) => quoted_value(quoted).map(|(value, rest)| (name, value, rest)),
        None => rest
            .split_once(']')
            .map(|(value, rest)| (name, value.trim().into(), rest)),
    });
    *line = &whole[own.len() - parsed.as_ref().map_or(0, |(.., rest)| rest.len())..];
    parsed.map_or(Token::CutTag(own), |(name, value, _)| {
        Token::Tag(name, value)
    })
}

fn quoted_value(text: &str) -> Option<(String, &str)> {
    let (mut chars, mut value) = (text.chars(), String::new());
    loop {
        match (chars.next()?, chars.as_str()) {
            ('\\', rest) if rest.starts_with(['"', '\\']) && rest.trim_end() != "\"]" => {
                value.extend(chars.next())
            }
            ('"', rest) if rest.trim_start().starts_with(']') => {
                return Some((value, &rest.trim_start()[1..]));
            }
            (other, _) => value.push(other),
        }
    }
}

/// `None` stands for a sign or a remark that says nothing about which move was played.
fn word<'a>(line: &mut &'a str) -> Option<Token<'a>> {
    let text = *line;
    let (word, rest) = text.split_at(word_length(text));
    *line = rest;
    let digits = word
        .find(|c: char| !c.is_ascii_digit())
        .unwrap_or(word.len());
    if digits == word.len() {
        return Some(Token::Number(word));
    } else if let Some(result) = result(word) {
        return Some(Token::Result(result));
    } else if ["--", "Z0", "@@@@", "<>"].contains(&word.trim_end_matches(['!', '?', '+'])) {
        return Some(Token::NullMove);
    } else if digits > 0
        && !word.starts_with('0')
        && word[digits..].starts_with(char::is_alphabetic)
    {
        *line = &text[digits..];
        return Some(Token::Number(&word[..digits]));
    }
    let is_remark = ["ep", "e.p", "i.V", "N", "D", "TN", "RR", "ch", "mate"].contains(&word);
    let is_move = word.starts_with('0')
        || word.contains(|c: char| c.is_alphabetic() || ('♔'..='♟').contains(&c));
    (is_move && !is_remark).then_some(Token::Word(word))
}

fn word_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let ends = |&(at, c): &(usize, char)| match (c, &bytes[..at], &bytes[at + c.len_utf8()..]) {
        (_, [], _) => false,
        (_, [b'*'], _) => true,
        ('.', [.., b'e'], [b'p', ..]) | ('.', [.., b'i'], [b'V', ..]) => false,
        ('*', _, [b'a'..=b'h', b'1'..=b'8', ..]) => false,
        // `e8(Q)` is a promotion, not a variation.
        ('(', [.., b'1' | b'8'], [b'A'..=b'Z', b')', ..]) => false,
        (')', [.., b'1' | b'8', b'(', b'A'..=b'Z'], _) => false,
        _ => is_space(c) || ".…{}()[;$*".contains(c),
    };
    let end = text
        .char_indices()
        .find(ends)
        .map_or(text.len(), |(at, _)| at);
    // A result may be stuck to the last move, as in `Qh7#1-0`.
    let stuck = text[..end]
        .rfind(['#', '+'])
        .filter(|&at| result(&text[at + 1..end]).is_some());
    stuck.map_or(end, |at| at + 1)
}

pub fn result(word: &str) -> Option<&'static str> {
    if !word.starts_with(['0', '1', '½', '*']) {
        return None;
    }
    match &*word
        .replace(DASHES, "-")
        .replace(':', "-")
        .replace("1/2", "½")
    {
        "1-0" => Some("1-0"),
        "0-1" => Some("0-1"),
        "½-½" | "½" => Some("1/2-1/2"),
        "*" => Some("*"),
        _ => None,
    }
}

/// Any dash as a hyphen.
pub fn plain_dash(c: char) -> char {
    if DASHES.contains(&c) { '-' } else { c }
}

/// The moves in a text, up to its result or first null move.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let (mut tokeniser, mut lines, mut line) = (Tokeniser::default(), text.lines(), "");
    std::iter::from_fn(move || {
        loop {
            match tokeniser.next(&mut line) {
                Some(Token::Word(word) | Token::CutTag(word)) => return Some(word),
                Some(Token::Result(_) | Token::NullMove) => return None,
                Some(Token::Number(_) | Token::Tag(..)) => {}
                None => line = lines.next()?,
            }
        }
    })
}
