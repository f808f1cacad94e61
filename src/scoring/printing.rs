//! Collects what scripts print while a motif is being tried. At other times it is dropped.

use std::cell::RefCell;

/// What one try of a motif may print. The rest is dropped.
const MAX_LINES: usize = 200;

thread_local! {
    static PRINTED: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Runs `work`, and returns its result with the lines that scripts printed on this thread.
pub fn capture<T>(work: impl FnOnce() -> T) -> (T, Vec<String>) {
    let outer = PRINTED.replace(Some(Vec::new()));
    let result = work();
    let mut lines = PRINTED.replace(outer).unwrap_or_default();
    if lines.len() > MAX_LINES {
        lines[MAX_LINES] = format!("(only the first {MAX_LINES} lines are shown)");
    }
    (result, lines)
}

#[cfg(feature = "scripts")]
pub fn print(line: &str) {
    /// A longer line is cut to this many characters.
    const MAX_LENGTH: usize = 1000;
    PRINTED.with_borrow_mut(|lines| {
        if let Some(lines) = lines.as_mut().filter(|lines| lines.len() <= MAX_LINES) {
            lines.push(crate::text::shortened(line, MAX_LENGTH));
        }
    });
}
