//! Cuts a stream into raw records. This is the only step of reading that must run in order.

use std::fmt;
use std::io::{self, BufReader, Cursor, Read};
use std::sync::Arc;

use super::compression::{self, ByteStream};
use super::lines::{Chunk, Lines, ReadFault};
use super::options::{Charset, InputFormat, ReadOptions};
use super::raw_record::{RawRecord, Shape};
use super::{csv_rows, epd_lines, olive, pgn_games, popeye, recognise};
use crate::{files, text};

const BUFFER_BYTES: usize = 1 << 16;
/// A line of an EPD file with this many slashes is a faulty position, and not the file's title.
const MIN_SLASHES_OF_POSITION: usize = 3;

/// The records of one stream, in any format that krasa reads, compressed or not.
///
/// ```
/// use krasa::input::{ReadOptions, Records};
/// use krasa::task::Limits;
///
/// let options = ReadOptions::default();
/// let mut records = Records::from_text("mine.epd", "kbK5/pp6/1P6/8/8/8/8/R7 w - - dm 2;", &options);
/// let record = records.next().expect("there is one").parse(&options);
/// let task = record.tasks(Limits::default()).remove(0)?;
/// assert_eq!(task.stipulation, Some("#2".parse()?));
/// # Ok::<(), krasa::Error>(())
/// ```
pub struct Records {
    file: Arc<str>,
    lines: Lines,
    format: InputFormat,
    /// In CSV, the columns of the latest header.
    columns: Option<Arc<csv_rows::Columns>>,
    /// In Popeye's input, the language of a list of problems that has not ended yet.
    language: Option<popeye::Language>,
    /// A record that was cut to see whether it is a further part of the one before, and is not.
    waiting: Option<(Chunk, Shape)>,
    /// The number of records so far.
    count: u64,
    warned_of_encoding: bool,
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Records")
            .field("file", &self.file)
            .finish_non_exhaustive()
    }
}

impl Records {
    /// Reads a stream, which messages call by this name. If it cannot be read, the one record says
    /// so.
    pub fn new(name: &str, bytes: impl Read + Send + 'static, options: &ReadOptions) -> Records {
        Records::open(name, Ok(Box::new(bytes)), options)
    }

    /// Reads a text. It is already decoded, so the encoding in `options` is not used.
    pub fn from_text(name: &str, text: &str, options: &ReadOptions) -> Records {
        let options = ReadOptions {
            encoding: Charset::default(),
            ..options.clone()
        };
        Records::new(name, Cursor::new(text.to_owned()), &options)
    }

    /// Like [`Records::new`], for a stream that may have failed to open.
    pub(super) fn open(
        name: &str,
        bytes: io::Result<ByteStream>,
        options: &ReadOptions,
    ) -> Records {
        let (lines, format) = match open_lines(bytes, options) {
            Ok(opened) => opened,
            // JSON has a record for each line, so the fault becomes the only record.
            Err(fault) => (Lines::broken(fault), InputFormat::Json),
        };
        Records {
            file: name.into(),
            lines,
            format,
            columns: None,
            language: None,
            waiting: None,
            count: 0,
            warned_of_encoding: false,
        }
    }

    /// Cuts the further parts of a problem that krasa wrote as several lines, games or rows.
    fn cut_further_parts(&mut self, first: &Chunk, shape: &Shape) -> Vec<(Chunk, Shape)> {
        let mut parts = Vec::new();
        let mut latest = shape.part_mark(&first.text);
        while let Some(earlier) = latest.filter(|mark| mark.number < mark.count)
            && let Some((chunk, shape)) = self.cut_next(&mut None)
        {
            latest = shape
                .part_mark(&chunk.text)
                .filter(|mark| mark.follows(&earlier));
            match latest {
                Some(_) => parts.push((chunk, shape)),
                None => self.waiting = Some((chunk, shape)),
            }
        }
        parts
    }

    /// Cuts the text of the next record. In EPD, `title` gets a heading that stands above the
    /// first.
    fn cut_next(&mut self, title: &mut Option<String>) -> Option<(Chunk, Shape)> {
        if let Some(waiting) = self.waiting.take() {
            return Some(waiting);
        }
        let lines = &mut self.lines;
        // A row of CSV may start like a comment, so that format skips its own.
        let skips_comments = self.format != InputFormat::Csv;
        lines.discard_while(|line| line.is_blank() || (skips_comments && line.is_comment()));
        Some(match self.format {
            InputFormat::Json => (lines.next()?, Shape::Json),
            InputFormat::Olive => (olive::next_document(lines)?, Shape::Olive),
            InputFormat::Epd => {
                let (line, surroundings) = epd_lines::next_position(lines, title)?;
                (line, Shape::Epd(surroundings))
            }
            InputFormat::Pgn => {
                let (chunk, game) = pgn_games::next_game(lines)?;
                (chunk, Shape::Pgn(game))
            }
            InputFormat::Csv => {
                let (row, cells) = csv_rows::next_row(lines, &mut self.columns)?;
                (row, Shape::Csv(cells, self.columns.clone()))
            }
            InputFormat::Popeye => {
                let (problem, language) = popeye::next_problem(lines, &mut self.language)?;
                (problem, Shape::Popeye(language))
            }
        })
    }
}

/// Decompresses and decodes a stream, and recognises its format unless `options` give it.
fn open_lines(
    bytes: io::Result<ByteStream>,
    options: &ReadOptions,
) -> Result<(Lines, InputFormat), ReadFault> {
    let bytes = bytes
        .and_then(compression::decompress)
        .map_err(|error| ReadFault::Io(error.to_string().into()))?;
    let text = files::decoded(bytes, options.encoding.0);
    let mut lines = Lines::new(Box::new(BufReader::with_capacity(BUFFER_BYTES, text)));
    let format = options.format.or_else(|| recognise::recognise(&mut lines));
    Ok((lines, format.ok_or(ReadFault::UnknownFormat)?))
}

/// The text of what was cut as a record, if it is plain text that could be the title of the file.
fn as_title<'a>(chunk: &'a Chunk, shape: &'a Shape) -> Option<&'a str> {
    let text = match shape {
        Shape::Pgn(game) if game.is_plain_text() => &game.words,
        Shape::Csv(_, None) => &chunk.text,
        Shape::Epd(_) if chunk.text.matches('/').count() < MIN_SLASHES_OF_POSITION => &chunk.text,
        _ => return None,
    };
    (chunk.fault.is_none() && !epd_lines::starts_with_position(text)).then_some(text)
}

/// Whether a record's text had bytes that are not valid in its encoding.
fn has_undecodable_text(chunk: &Chunk, shape: &Shape) -> bool {
    let is_garbled = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
    match shape {
        Shape::Pgn(game) => {
            is_garbled(&game.words) || game.tags.iter().any(|(_, value)| is_garbled(value))
        }
        Shape::Epd(surroundings) => is_garbled(&chunk.text) || is_garbled(&surroundings.caption),
        _ => is_garbled(&chunk.text),
    }
}

impl Iterator for Records {
    type Item = RawRecord;

    fn next(&mut self) -> Option<RawRecord> {
        let mut title = None;
        let (mut chunk, mut shape) = self.cut_next(&mut title)?;
        // Plain text at the top of a file is its title, as long as something follows it.
        while self.count == 0
            && let Some(text) = as_title(&chunk, &shape)
            && let Some(next) = self.cut_next(&mut None)
        {
            title.get_or_insert(text.to_owned());
            (chunk, shape) = next;
        }

        let is_garbled = has_undecodable_text(&chunk, &shape);
        let warns_of_encoding = is_garbled && !self.warned_of_encoding;
        self.warned_of_encoding |= is_garbled;
        self.count += 1;
        self.lines.has_given_records = true;
        let further_parts = self.cut_further_parts(&chunk, &shape);
        Some(RawRecord {
            file: self.file.clone(),
            number: self.count,
            index: self.count - 1,
            breaks_off: self.lines.is_broken && chunk.fault.is_some(),
            chunk,
            shape,
            further_parts,
            title: title.map(|text| text::excerpt(&text)),
            warns_of_encoding,
        })
    }
}
