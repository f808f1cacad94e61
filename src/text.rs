//! Small pieces of English, for the sentences of motifs and the messages of front ends.

use shakmaty::{Color, Role};

/// "White" or "Black".
pub fn side(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

/// "pawn", "knight" and so on.
pub fn role(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

/// "a", "a and b", "a, b and c".
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} and {last}", items.join(", "))
    }
}

/// "1 line", "2 lines".
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// Users' text on one line, with nothing in it that a terminal would obey.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The start of a user's text, for quoting in a message.
pub fn excerpt(text: &str) -> String {
    shortened(text.trim(), 100)
}

pub(crate) fn shortened(text: &str, width: usize) -> String {
    match text.char_indices().nth(width) {
        Some(_) => one_line(
            &text
                .chars()
                .take(width - 1)
                .chain(['…'])
                .collect::<String>(),
        ),
        None => one_line(text),
    }
}

/// "did you mean `x`?", naming the valid word that is nearest to a misspelt one.
pub fn suggestion<'a>(word: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let word = excerpt(word);
    let nearest = valid
        .into_iter()
        .min_by_key(|name| strsim::damerau_levenshtein(&word, name));
    nearest
        .map(|name| format!("did you mean `{name}`?"))
        .unwrap_or_default()
}

/// Lines of at most 96 columns, each starting with `prefix`.
pub fn wrapped(text: &str, prefix: &str) -> String {
    let options = textwrap::Options::new(96).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(
        &one_line(text),
        options.initial_indent(prefix).subsequent_indent(prefix),
    ) + "\n"
}

pub(crate) fn line_number(text: &str, offset: usize) -> usize {
    text.bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
        + 1
}

/// A TOML error with its file, its line and the text of that line.
pub(crate) fn toml_fault(file: &str, text: &str, error: &toml::de::Error) -> String {
    let line = line_number(text, error.span().map_or(0, |span| span.start));
    let quoted = excerpt(text.lines().nth(line - 1).unwrap_or(""));
    format!("{file}:{line}: {}, in `{quoted}`", error.message())
}

/// A string as EPD and PGN quote it.
pub(crate) fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        one_line(text).replace('\\', "\\\\").replace('"', "\\\"")
    )
}

/// A name that EPD takes as an opcode and PGN as a tag. Other letters than ASCII's are written
/// by their numbers, so that names in another script stay apart.
pub(crate) fn identifier(name: &str) -> String {
    let spelt = |c: char| match c {
        _ if c.is_ascii_alphanumeric() => c.to_string(),
        _ if c.is_ascii() => "_".into(),
        _ => format!("_{:x}", u32::from(c)),
    };
    let lead = if name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        ""
    } else {
        "x"
    };
    format!("{lead}{}", name.chars().map(spelt).collect::<String>())
}

/// The last part of an absolute path, so that what is shared says nothing of the user's machine.
pub(crate) fn without_folders(name: &str) -> &str {
    let is_absolute = matches!(
        name.as_bytes(),
        [b'/' | b'\\', ..] | [_, b':', b'\\' | b'/', ..]
    );
    name.rsplit(['/', '\\'])
        .next()
        .filter(|_| is_absolute)
        .unwrap_or(name)
}

/// The text with a capital first letter.
pub(crate) fn capitalised(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// Whether two names differ only in case, spaces, hyphens and underscores.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let is_kept = |c: &char| !c.is_whitespace() && !"-_".contains(*c);
        name.chars().filter(is_kept).map(|c| c.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}
