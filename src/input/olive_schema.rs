//! Where krasa's Olive files keep what Olive's schema has no key for. Writer and reader share this.

use crate::text;

/// The `domain` of the item of `foreignids` that holds the record's id.
pub const ID_DOMAIN: &str = "krasa";
/// Follows `+` or `=` in the stipulation of a study in which Black starts.
pub const BLACK_TO_MOVE: &str = " black to move";

/// A field as an item of `comments`, in the form of a PGN tag: `[Rating "1500"]`.
pub fn field_to_comment(name: &str, value: &str) -> String {
    let is_plain = name.starts_with(char::is_alphabetic)
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "_-".contains(c));
    let name = if is_plain {
        name.to_owned()
    } else {
        text::to_json(name)
    };
    format!("[{name} {}]", text::to_json(value))
}

/// The name and the value in a comment of that form.
pub fn comment_to_field(comment: &str) -> Option<(String, String)> {
    let inside = comment.strip_prefix('[')?.strip_suffix(']')?;
    if inside.starts_with('"') {
        let strings = serde_json::Deserializer::from_str(inside).into_iter();
        let strings: Vec<String> = strings.collect::<Result<_, _>>().ok()?;
        let [name, value] = strings.try_into().ok()?;
        return Some((name, value));
    }
    let (name, value) = inside.split_once(' ')?;
    Some((name.into(), serde_json::from_str(value).ok()?))
}
