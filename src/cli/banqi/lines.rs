//! A dialogue on the standard streams.

use std::io::{self, BufRead, Read, Write};

use krasa::Error;

const MAX_LINE_BYTES: usize = 1 << 20;

/// The lines of standard input, trimmed. A line that is too long is skipped, and gives an error.
pub fn read() -> impl Iterator<Item = Result<String, Error>> {
    std::iter::from_fn(|| {
        let mut input = io::stdin().lock();
        let mut line = Vec::new();
        let mut start = input.by_ref().take(MAX_LINE_BYTES as u64 + 1);
        if start.read_until(b'\n', &mut line).ok()? == 0 {
            return None;
        }
        if line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n').ok()?;
            let cause = "a line of more than 1 MiB was ignored";
            return Some(Err(Error::Input(cause.into())));
        }
        Some(Ok(String::from_utf8_lossy(&line).trim().to_owned()))
    })
}

/// Prints a line. An error is ignored, since a program that has stopped listening also closes the
/// input, which ends the dialogue.
pub fn say(text: &str) {
    writeln!(io::stdout(), "{text}").ok();
}
