//! Numbered lines of bounded length, with a look ahead.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Remedy};

/// The most text that one record may hold.
pub const MAX_RECORD: usize = 4 << 20;
/// After a line this long, the input is not text and reading ends.
const MAX_SKIPPED: usize = 256 << 20;

/// A line, or the lines of one record.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chunk {
    pub line: u64,
    pub text: String,
    /// Why the text is not whole.
    pub fault: Option<ReadFault>,
}

impl Chunk {
    pub fn append(&mut self, next: Chunk) {
        if self.text.len() + next.text.len() > MAX_RECORD {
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

    pub fn is_comment(&self) -> bool {
        let text = self.text.trim_start();
        self.fault.is_none() && (text.starts_with(['#', '%']) || text.starts_with("//"))
    }
}

/// Why the text of a record could not be read in full.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ReadFault {
    /// The record has more than [`MAX_RECORD`] bytes.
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
                MAX_RECORD >> 20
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

pub struct Lines {
    reader: Option<Box<dyn BufRead + Send>>,
    count: u64,
    after_carriage_return: bool,
    ahead: VecDeque<Chunk>,
    latest: u64,
    pub has_given_records: bool,
    /// Whether the input broke off before its end.
    pub is_broken: bool,
}

impl Lines {
    pub fn new(reader: Box<dyn BufRead + Send>) -> Lines {
        Lines {
            reader: Some(reader),
            count: 0,
            after_carriage_return: false,
            ahead: VecDeque::new(),
            latest: 0,
            has_given_records: false,
            is_broken: false,
        }
    }

    pub fn peek(&mut self, index: usize) -> Option<&Chunk> {
        while self.ahead.len() <= index {
            let line = self.read()?;
            self.ahead.push_back(line);
        }
        self.ahead.get(index)
    }

    /// The number of the line that was last taken.
    pub fn latest(&self) -> u64 {
        self.latest
    }

    /// Returns the unused end of a line.
    pub fn put_back(&mut self, line: Chunk) {
        self.ahead.push_front(line);
    }

    pub fn next_if(&mut self, wanted: impl FnOnce(&Chunk) -> bool) -> Option<Chunk> {
        if wanted(self.peek(0)?) {
            self.next()
        } else {
            None
        }
    }

    fn read(&mut self) -> Option<Chunk> {
        let mut bytes = Vec::new();
        let fault = match self.read_bytes(&mut bytes) {
            Ok(None) => return None,
            Ok(Some(length)) => (length > MAX_RECORD).then_some(ReadFault::RecordTooLarge),
            Err(error) => {
                (self.reader, self.is_broken) = (None, true);
                Some(ReadFault::Io(
                    format!("the rest of the input cannot be read: {error}").into(),
                ))
            }
        };
        self.count += 1;
        // Files joined by `cat` have byte-order marks in the middle, and DOS ends with Ctrl-Z.
        let text = String::from_utf8_lossy(&bytes)
            .trim_matches(['\u{feff}', '\u{1a}'])
            .to_owned();
        Some(Chunk {
            line: self.count,
            text,
            fault,
        })
    }

    /// Reads to the next LF, CRLF or CR, and returns the length of the whole line.
    fn read_bytes(&mut self, bytes: &mut Vec<u8>) -> io::Result<Option<usize>> {
        let Some(reader) = &mut self.reader else {
            return Ok(None);
        };
        if std::mem::take(&mut self.after_carriage_return) && reader.fill_buf()?.starts_with(b"\n")
        {
            reader.consume(1);
        }
        let mut length = 0;
        while length <= MAX_SKIPPED {
            let buffer = reader.fill_buf()?;
            if buffer.is_empty() {
                self.reader = None;
                return Ok((length > 0).then_some(length));
            }
            let end = buffer.iter().position(|byte| b"\r\n".contains(byte));
            let part = &buffer[..end.unwrap_or(buffer.len())];
            length += part.len();
            if length <= MAX_RECORD {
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
            MAX_SKIPPED >> 20
        )))
    }
}

impl Iterator for Lines {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        self.ahead
            .pop_front()
            .or_else(|| self.read())
            .inspect(|line| self.latest = line.line)
    }
}
