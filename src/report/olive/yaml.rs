//! Writes one YAML document. A scalar that was read without quotes is written without them, so that
//! a number or a date stays one for other programs.

use crate::input::yaml::Yaml;
use crate::text;

const INDENT: &str = "  ";
/// Without quotes, YAML 1.1 takes these words for true, false or null.
const KEYWORDS: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];

/// The document with these keys and values, and with the comments at its end.
pub fn document(entries: &[(String, Yaml)], comments: &[String]) -> String {
    let mut lines = vec!["---".to_owned()];
    lines.extend(map_lines(entries));
    lines.extend(comments.iter().map(|text| comment(text)));
    lines.join("\n") + "\n"
}

/// A line that holds only this comment.
pub fn comment(text: &str) -> String {
    format!("#{}", text.replace(text::needs_escape, " "))
}

fn map_lines(entries: &[(String, Yaml)]) -> Vec<String> {
    let entry_lines = |(key, value): &(String, Yaml)| lines(&format!("{}:", key_text(key)), value);
    entries.iter().flat_map(entry_lines).collect()
}

/// The lines of one item of a list. The first key of a map shares the line of the dash.
fn item_lines(item: &Yaml) -> Vec<String> {
    let mut lines = lines("-", item);
    if !item.entries().is_empty() {
        lines.remove(0);
        lines[0].replace_range(..1, "-");
    }
    lines
}

/// The lines of a value that follows `head`, which is a key or the dash of a list.
fn lines(head: &str, value: &Yaml) -> Vec<String> {
    let (rest_of_line, body) = match value {
        Yaml::Plain(plain) if is_safe_plain(plain) => (plain.clone(), Vec::new()),
        Yaml::Text(block) if fits_block(block) => {
            let indentation = if block.trim_start_matches('\n').starts_with(' ') {
                "2"
            } else {
                ""
            };
            let chomping = if block.ends_with('\n') { "" } else { "-" };
            (
                format!("|{indentation}{chomping}"),
                block.lines().map(str::to_owned).collect(),
            )
        }
        Yaml::Plain(string) | Yaml::Text(string) => (string_text(string), Vec::new()),
        Yaml::List(items) if items.iter().all(is_word) => {
            let words: Vec<String> = items.iter().map(Yaml::to_text).collect();
            (format!("[{}]", words.join(", ")), Vec::new())
        }
        Yaml::List(items) => (String::new(), items.iter().flat_map(item_lines).collect()),
        Yaml::Map(entries) if entries.is_empty() => ("{}".into(), Vec::new()),
        Yaml::Map(entries) => (String::new(), map_lines(entries)),
    };
    let first = format!("{head} {rest_of_line}")
        .trim_end_matches(' ')
        .to_owned();
    let indent = |line: String| {
        if line.is_empty() {
            line
        } else {
            format!("{INDENT}{line}")
        }
    };
    std::iter::once(first)
        .chain(body.into_iter().map(indent))
        .collect()
}

/// Whether a scalar that had no quotes can do without them again. PyYAML refuses `=` and `<<`, and
/// the others have a meaning outside brackets.
fn is_safe_plain(plain: &str) -> bool {
    !plain.contains(text::needs_escape)
        && !plain.ends_with(':')
        && !["=", "<<", "-", "?"].contains(&plain)
}

/// Whether a text has several lines that a block after `|` holds exactly.
fn fits_block(text: &str) -> bool {
    let last_line = text
        .strip_suffix('\n')
        .unwrap_or(text)
        .rsplit('\n')
        .next()
        .unwrap_or("");
    let is_printable = |c: char| c == '\n' || !text::needs_escape(c);
    text.contains('\n') && !last_line.trim().is_empty() && text.chars().all(is_printable)
}

/// Whether an item is a string that is read as itself without quotes, in brackets too.
fn is_word(item: &Yaml) -> bool {
    match item {
        Yaml::Plain(word) | Yaml::Text(word) => !word.contains([' ', ',']) && needs_no_quotes(word),
        _ => false,
    }
}

fn needs_no_quotes(string: &str) -> bool {
    string.starts_with(char::is_alphabetic)
        && !string.ends_with(' ')
        && string
            .chars()
            .all(|c| c.is_alphanumeric() || " ,.-_".contains(c))
        && !KEYWORDS.contains(&&*string.to_lowercase())
}

fn string_text(string: &str) -> String {
    if needs_no_quotes(string) {
        string.into()
    } else {
        text::to_json(string)
    }
}

/// The text of a key. One of digits alone was probably a number.
fn key_text(key: &str) -> String {
    if is_number(key) {
        key.into()
    } else {
        string_text(key)
    }
}

/// Whether a text without quotes is read as a whole number that is written just so.
pub fn is_number(text: &str) -> bool {
    text.parse::<u32>()
        .is_ok_and(|number| number.to_string() == text)
}
