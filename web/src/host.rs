//! What the worker's script does for a running job.

use std::io::{self, Read};

use krasa::input::HostedFile;
use wasm_bindgen::prelude::*;

/// Each read of the file costs a round trip to another process, so it takes much at a time.
const BYTES_PER_READ: usize = 1 << 20;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// Sends events to the page, as lines of JSON.
    pub fn tell(events: &str);

    #[wasm_bindgen(js_name = isAskedToStop)]
    pub fn is_asked_to_stop() -> bool;

    #[wasm_bindgen(js_name = notePanic)]
    pub fn note_panic(message: &str);

    #[wasm_bindgen(js_name = noteOutOfMemory)]
    pub fn note_out_of_memory();

    #[wasm_bindgen(js_name = fileName)]
    fn file_name() -> Option<String>;

    #[wasm_bindgen(js_name = fileSize)]
    fn file_size() -> f64;

    #[wasm_bindgen(js_name = readFile, catch)]
    fn read_file(offset: f64, buffer: &mut [u8]) -> Result<usize, JsValue>;
}

/// The file that came with the job, if any.
pub fn file() -> Option<HostedFile> {
    Some(HostedFile {
        name: file_name()?,
        size: file_size() as u64,
        open: || {
            Box::new(io::BufReader::with_capacity(
                BYTES_PER_READ,
                FileReader { offset: 0 },
            ))
        },
    })
}

struct FileReader {
    offset: u64,
}

impl Read for FileReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let unreadable = |_| io::Error::other("it has been changed or moved; choose it again");
        let length = read_file(self.offset as f64, buffer).map_err(unreadable)?;
        self.offset += length as u64;
        Ok(length)
    }
}
