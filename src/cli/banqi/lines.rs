//! A dialogue on the standard streams.

use std::io::{self, BufRead, Read, Write};

/// A longer line is read as several.
const MAX_LINE: u64 = 1 << 20;

/// The lines of standard input, trimmed.
pub fn read() -> impl Iterator<Item = String> {
    std::iter::from_fn(|| {
        let mut line = Vec::new();
        io::stdin()
            .lock()
            .take(MAX_LINE)
            .read_until(b'\n', &mut line)
            .ok()
            .filter(|&length| length > 0)?;
        Some(String::from_utf8_lossy(&line).trim().to_owned())
    })
}

/// Prints a line. An error is ignored, since a program that has stopped listening also closes the
/// input, which ends the dialogue.
pub fn say(text: &str) {
    writeln!(io::stdout(), "{text}").ok();
}
