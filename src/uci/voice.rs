//! The engine's output, shared by both threads.

use std::io::Write;
use std::sync::{Arc, Mutex};

#[derive(Clone)]
pub struct Voice(Arc<Mutex<dyn Write + Send>>);

impl Voice {
    pub fn new(output: impl Write + Send + 'static) -> Voice {
        Voice(Arc::new(Mutex::new(output)))
    }

    /// A GUI that has stopped listening also closes the input, which ends the engine.
    pub fn say(&self, lines: &str) {
        if let Ok(mut output) = self.0.lock() {
            writeln!(output, "{lines}")
                .and_then(|()| output.flush())
                .ok();
        }
    }

    pub fn note(&self, text: &str) {
        self.say(&format!("info string {}", krasa::text::one_line(text)));
    }
}
