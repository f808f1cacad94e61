//! Colours and weights for a terminal.

use anstyle::{AnsiColor, Style};

pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default();

pub fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// The text as it is if `styled`, and otherwise plain.
pub fn finish(text: String, styled: bool) -> String {
    if styled {
        text
    } else {
        anstream::adapter::strip_str(&text).to_string()
    }
}
