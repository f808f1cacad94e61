//! Helpers for text: English phrases for motifs and messages, and the quoting of users' text.

use shakmaty::{Color, Role};

/// An excerpt has at most this many characters.
const EXCERPT_WIDTH: usize = 100;
/// Wrapped text has at most this many columns.
const LINE_WIDTH: usize = 96;
/// The columns of the narrowest usual terminal.
const SCREEN_WIDTH: usize = 80;

/// The name of a side: "White" or "Black".
pub fn side(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

/// The name of a role: "pawn", "knight" and so on.
pub fn role(role: Role) -> &'static str {
    match role {
        Role::Pawn => "pawn",
        Role::Knight => "knight",
        Role::Bishop => "bishop",
        Role::Rook => "rook",
        Role::Queen => "queen",
        Role::King => "king",
    }
}

/// Joins items as a sentence would: "a", "a and b", "a, b and c".
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} and {last}", items.join(", "))
    }
}

/// Like [`list`], but it names only so many items, and counts the others.
pub(crate) fn short_list(mut items: Vec<String>, most: usize) -> String {
    if items.len() > most {
        let others = items.len() - most;
        items.truncate(most);
        items.push(format!("{others} more"));
    }
    list(items)
}

/// A number with its noun in the singular or plural: "1 line", "2 lines".
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// Whether a character commands a display: it is a control character, breaks the line, or
/// overrides the direction of the text after it.
pub(crate) fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Replaces control characters with spaces, so that a user's text stays on one line and holds
/// nothing that a terminal would obey.
pub fn one_line(text: &str) -> String {
    text.replace(is_command, " ")
}

/// Whether a character commands a display, or is one that YAML forbids.
pub(crate) fn needs_escape(c: char) -> bool {
    is_command(c) || "\u{feff}\u{fffe}\u{ffff}".contains(c)
}

/// A value as JSON, with an escape for every character that [`needs_escape`]. A string in this form
/// is YAML too.
pub(crate) fn to_json(value: &(impl serde::Serialize + ?Sized)) -> String {
    let json = serde_json::to_string(value).expect("it is plain data");
    if json.bytes().all(|byte| byte < 0x7f) {
        return json;
    }
    let mut escaped = String::new();
    for c in json.chars() {
        if needs_escape(c) {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// The start of a user's text, for quoting in a message.
pub fn excerpt(text: &str) -> String {
    shortened(text.trim(), EXCERPT_WIDTH)
}

/// The text on one line, cut to `width` characters with an ellipsis if it is longer.
pub(crate) fn shortened(text: &str, width: usize) -> String {
    if text.chars().nth(width).is_none() {
        return one_line(text);
    }
    let start: String = text.chars().take(width - 1).collect();
    one_line(&start) + "…"
}

/// "did you mean `x`?", naming the valid word that is nearest to a misspelt one, however far
/// that is. It is empty if there is no valid word.
pub fn suggestion<'a>(word: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let word = excerpt(word);
    let nearest = valid
        .into_iter()
        .min_by_key(|name| strsim::damerau_levenshtein(&word, name));
    nearest
        .map(|name| format!("did you mean `{name}`?"))
        .unwrap_or_default()
}

/// The valid word that a misspelt one is close to, if there is one.
#[cfg(feature = "scripts")]
pub(crate) fn near_miss<'a>(
    word: &str,
    valid: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    /// The Jaro-Winkler similarity above which two words are close.
    const MIN_SIMILARITY: f64 = 0.75;
    let word = excerpt(word).to_lowercase();
    let similarity = |name: &&str| strsim::jaro_winkler(name, &word);
    let close = valid
        .into_iter()
        .filter(|name| similarity(name) > MIN_SIMILARITY);
    close.max_by(|a, b| similarity(a).total_cmp(&similarity(b)))
}

/// Lines of at most 96 columns, each starting with `prefix` and ending with a newline. The text's
/// own line breaks become spaces.
pub fn wrapped(text: &str, prefix: &str) -> String {
    let options = textwrap::Options::new(LINE_WIDTH)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .initial_indent(prefix)
        .subsequent_indent(prefix);
    textwrap::fill(&one_line(text), options) + "\n"
}

/// Lines that fit the narrowest usual terminal. All but the first start with `indent`.
pub(crate) fn wrapped_for_screen(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(SCREEN_WIDTH)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .subsequent_indent(indent);
    textwrap::fill(&one_line(text), options) + "\n"
}

/// The line, counted from 1, that holds the byte at `offset`.
pub(crate) fn line_number(text: &str, offset: usize) -> usize {
    let before = text.bytes().take(offset);
    before.filter(|&byte| byte == b'\n').count() + 1
}

/// A TOML error with its file, its line and the text of that line.
pub(crate) fn toml_error_message(file: &str, text: &str, error: &toml::de::Error) -> String {
    let line = line_number(text, error.span().map_or(0, |span| span.start));
    let quoted = excerpt(text.lines().nth(line - 1).unwrap_or(""));
    format!("{file}:{line}: {}, in `{quoted}`", error.message())
}

/// A string as EPD and PGN quote it. Control characters become spaces.
pub(crate) fn quoted(text: &str) -> String {
    let escaped = one_line(text).replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{escaped}\"")
}

/// Turns a name into one that EPD takes as an opcode and PGN as a tag. A character outside ASCII
/// becomes its code point in hexadecimal, so that names in other scripts stay distinct. A name
/// that does not start with an ASCII letter gets an `x` in front.
pub(crate) fn identifier(name: &str) -> String {
    let mut identifier = String::new();
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        identifier.push('x');
    }
    for c in name.chars() {
        if c.is_ascii_alphanumeric() {
            identifier.push(c);
        } else if c.is_ascii() {
            identifier.push('_');
        } else {
            identifier += &format!("_{:x}", u32::from(c));
        }
    }
    identifier
}

/// The file name of an absolute Unix or Windows path, so that a shared report says nothing of the
/// user's machine. Any other name is returned whole.
pub(crate) fn without_folders(name: &str) -> &str {
    let is_absolute = matches!(
        name.as_bytes(),
        [b'/' | b'\\', ..] | [_, b':', b'\\' | b'/', ..]
    );
    match name.rsplit_once(['/', '\\']) {
        Some((_, file_name)) if is_absolute => file_name,
        _ => name,
    }
}

/// The text with a capital first letter, if that letter is ASCII.
pub(crate) fn capitalised(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// Whether two names differ only in ASCII case, spaces, hyphens and underscores.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    fn normalised_chars(name: &str) -> impl Iterator<Item = char> {
        let is_kept = |c: &char| !c.is_whitespace() && !"-_".contains(*c);
        name.chars().filter(is_kept).map(|c| c.to_ascii_lowercase())
    }
    normalised_chars(one).eq(normalised_chars(other))
}
