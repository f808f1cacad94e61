//! Colours and weights for a terminal.

use anstyle::{AnsiColor, Style};

pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default();

/// The text between the escape sequences that turn `style` on and off.
pub fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// The text as it is if `styled`, and otherwise without its escape sequences.
pub fn finish(text: String, styled: bool) -> String {
    if styled { text } else { strip(&text) }
}

/// The text without its escape sequences, for a format that is not shown in a terminal.
pub fn strip(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
