//! The engine's output, shared by both threads.

use std::io::Write;
use std::sync::{Arc, Mutex};

#[derive(Clone)]
pub struct Output(Arc<Mutex<dyn Write + Send>>);

impl Output {
    pub fn new(output: impl Write + Send + 'static) -> Output {
        Output(Arc::new(Mutex::new(output)))
    }

    /// Writes lines and flushes them. An error is ignored, since a GUI that has stopped listening
    /// also closes the input, which ends the engine.
    pub fn send(&self, lines: &str) {
        if let Ok(mut output) = self.0.lock() {
            writeln!(output, "{lines}")
                .and_then(|()| output.flush())
                .ok();
        }
    }

    /// Sends a text for the user, on one line.
    pub fn info_string(&self, text: &str) {
        self.send(&format!("info string {}", krasa::text::one_line(text)));
    }
}
