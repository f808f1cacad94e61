//! Splits a stream into numbered lines of bounded length, and lets a reader look ahead.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Remedy};

/// The most text that one record may hold.
pub const MAX_RECORD_BYTES: usize = 4 << 20;
/// After a line this long, the input is not text and reading ends.
const MAX_LINE_BYTES: usize = 256 << 20;

/// A line, or the lines of one record.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chunk {
    /// The number of the first line, from 1.
    pub line: u64,
    pub text: String,
    /// Why the text is not whole.
    pub fault: Option<ReadFault>,
}

impl Chunk {
    /// A line without a fault.
    pub fn new(line: u64, text: String) -> Chunk {
        Chunk {
            line,
            text,
            fault: None,
        }
    }

    /// Adds the next line, or sets the fault if that would make the record too large.
    pub fn append(&mut self, next: Chunk) {
        if self.text.len() + next.text.len() > MAX_RECORD_BYTES {
            self.fault.get_or_insert(ReadFault::RecordTooLarge);
        } else {
            self.text.push('\n');
            self.text.push_str(&next.text);
        }
        self.fault = self.fault.take().or(next.fault);
    }

    pub fn is_blank(&self) -> bool {
        self.fault.is_none() && self.text.trim().is_empty()
    }

    /// Whether the line starts with `#`, `%` or `//`.
    pub fn is_comment(&self) -> bool {
        let text = self.text.trim_start();
        self.fault.is_none() && (text.starts_with(['#', '%']) || text.starts_with("//"))
    }
}

/// Why the text of a record could not be read in full.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ReadFault {
    /// The record has more than [`MAX_RECORD_BYTES`] bytes.
    RecordTooLarge,
    /// A problem in Popeye's language has more than `limit` bytes.
    ProblemTooLarge { limit: usize },
    /// The input is in no format that krasa knows.
    UnknownFormat,
    /// The input cannot be opened or read, with this message.
    Io(Box<str>),
}

impl ReadFault {
    /// The error that stands in for the record's content.
    pub fn into_error(self) -> Error {
        match self {
            ReadFault::RecordTooLarge => Error::Input(format!(
                "the record is larger than the limit of {} MiB",
                MAX_RECORD_BYTES >> 20
            )),
            ReadFault::ProblemTooLarge { limit } => Error::Input(format!(
                "the problem is larger than the limit of {} KiB",
                limit >> 10
            )),
            ReadFault::UnknownFormat => Error::Unreadable {
                cause: "this is not EPD, FEN, PGN, CSV with a `fen` column, Olive YAML, \
                        Popeye input or krasa's JSON"
                    .into(),
                remedy: Remedy::NameFormat,
            },
            ReadFault::Io(message) => Error::Input(message.into()),
        }
    }
}

/// An iterator over the lines of a stream, which may end in LF, CRLF or CR.
pub struct Lines {
    /// The stream, until it has ended or failed.
    reader: Option<Box<dyn BufRead + Send>>,
    lines_read: u64,
    /// Whether the last line ended in CR, so that an LF next belongs to it.
    after_carriage_return: bool,
    /// The lines that were peeked at or put back.
    ahead: VecDeque<Chunk>,
    last_line_number: u64,
    /// Whether a record has been cut from these lines. Only text before the first can be a title.
    pub has_given_records: bool,
    /// Whether the input broke off before its end.
    pub is_broken: bool,
}

impl Lines {
    pub fn new(reader: Box<dyn BufRead + Send>) -> Lines {
        Lines {
            reader: Some(reader),
            lines_read: 0,
            after_carriage_return: false,
            ahead: VecDeque::new(),
            last_line_number: 0,
            has_given_records: false,
            is_broken: false,
        }
    }

    /// Stands in for a stream that cannot be read at all. Its only line is empty, and has the
    /// fault.
    pub fn broken(fault: ReadFault) -> Lines {
        let mut lines = Lines::new(Box::new(io::empty()));
        lines.put_back(Chunk {
            line: 1,
            text: String::new(),
            fault: Some(fault),
        });
        lines.is_broken = true;
        lines
    }

    /// Looks at a line without taking it. The next line has the index 0.
    pub fn peek(&mut self, index: usize) -> Option<&Chunk> {
        while self.ahead.len() <= index {
            let line = self.read_line()?;
            self.ahead.push_back(line);
        }
        self.ahead.get(index)
    }

    /// The number of the line that was last taken.
    pub fn last_line_number(&self) -> u64 {
        self.last_line_number
    }

    /// Makes `line` the next line. A reader uses this for the end of a line that it did not need.
    pub fn put_back(&mut self, line: Chunk) {
        self.ahead.push_front(line);
    }

    /// Takes the next line if it is `wanted`.
    pub fn next_if(&mut self, wanted: impl FnOnce(&Chunk) -> bool) -> Option<Chunk> {
        if wanted(self.peek(0)?) {
            self.next()
        } else {
            None
        }
    }

    /// Takes and drops lines for as long as they are `unwanted`.
    pub fn discard_while(&mut self, unwanted: impl Fn(&Chunk) -> bool) {
        while self.next_if(&unwanted).is_some() {}
    }

    /// Reads a line from the stream. An error of the stream becomes the fault of a last line.
    fn read_line(&mut self) -> Option<Chunk> {
        let mut bytes = Vec::new();
        let fault = match self.read_bytes(&mut bytes) {
            Ok(None) => return None,
            Ok(Some(length)) => (length > MAX_RECORD_BYTES).then_some(ReadFault::RecordTooLarge),
            Err(error) => {
                self.reader = None;
                self.is_broken = true;
                Some(ReadFault::Io(
                    format!("the rest of the input cannot be read: {error}").into(),
                ))
            }
        };
        self.lines_read += 1;
        // Files joined by `cat` have byte-order marks in the middle, and DOS ends with Ctrl-Z.
        let text = String::from_utf8_lossy(&bytes)
            .trim_matches(['\u{feff}', '\u{1a}'])
            .to_owned();
        Some(Chunk {
            line: self.lines_read,
            text,
            fault,
        })
    }

    /// Reads a line into `bytes` and returns its length, or `None` at the end of the stream.
    ///
    /// Of a line longer than [`MAX_RECORD_BYTES`], only the start is kept.
    fn read_bytes(&mut self, bytes: &mut Vec<u8>) -> io::Result<Option<usize>> {
        let Some(reader) = &mut self.reader else {
            return Ok(None);
        };
        if std::mem::take(&mut self.after_carriage_return) && reader.fill_buf()?.starts_with(b"\n")
        {
            reader.consume(1);
        }
        let mut length = 0;
        while length <= MAX_LINE_BYTES {
            let buffer = reader.fill_buf()?;
            if buffer.is_empty() {
                self.reader = None;
                return Ok((length > 0).then_some(length));
            }
            let end = buffer.iter().position(|byte| b"\r\n".contains(byte));
            let part = &buffer[..end.unwrap_or(buffer.len())];
            length += part.len();
            if length <= MAX_RECORD_BYTES {
                bytes.extend_from_slice(part);
            }
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = part.len() + usize::from(end.is_some());
            reader.consume(used);
            if end.is_some() {
                return Ok(Some(length));
            }
        }
        Err(io::Error::other(format!(
            "a line is longer than {} MiB",
            MAX_LINE_BYTES >> 20
        )))
    }
}

impl Iterator for Lines {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        let line = self.ahead.pop_front().or_else(|| self.read_line())?;
        self.last_line_number = line.line;
        Some(line)
    }
}
