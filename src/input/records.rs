//! Cuts a stream into records. Cutting is serial; parsing can run on any thread, or machine.

use std::fmt;
use std::io::{self, BufReader, Cursor, Read};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::lines::{Chunk, Lines, ReadFault};
use super::reading::{InputFormat, ReadOptions};
use super::record::{Metadata, Provenance, Record};
use super::statement::Terms;
use super::warning::Warning;
use super::{csv, csv_rows, epd, epd_lines, json, olive, pgn, pgn_games, popeye, recognise};

use crate::task::Diagram;
use crate::{files, text};

type Bytes = Box<dyn Read + Send>;

/// A record that is still text. It can be serialised, to be parsed by the same version elsewhere.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RawRecord {
    file: Arc<str>,
    number: u64,
    /// Its place in the whole input, from 0.
    pub(crate) index: u64,
    /// Whether the input broke off here, or could not be read at all.
    pub(crate) breaks_off: bool,
    chunk: Chunk,
    shape: Shape,
    /// The start of the text above the first record, if that was taken for the file's title.
    title: Option<String>,
    /// Whether this is the file's first record with bytes that could not be decoded.
    warns_of_encoding: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Shape {
    Epd(epd_lines::Surroundings),
    Csv(Vec<String>, Option<Arc<csv_rows::Columns>>),
    Pgn(pgn_games::Game),
    Olive,
    Popeye(popeye::Language),
    Json,
}

/// The records of one stream, in any format that krasa reads, compressed or not.
///
/// ```
/// use krasa::input::{ReadOptions, Records};
/// use krasa::task::Limits;
///
/// let reading = ReadOptions::default();
/// let mut records = Records::from_text("mine.epd", "kbK5/pp6/1P6/8/8/8/8/R7 w - - dm 2;", &reading);
/// let record = records.next().expect("there is one").parse(&reading);
/// let task = record.tasks(Limits::default()).remove(0)?;
/// assert_eq!(task.stipulation, Some("#2".parse()?));
/// # Ok::<(), krasa::Error>(())
/// ```
pub struct Records {
    file: Arc<str>,
    lines: Lines,
    format: InputFormat,
    columns: Option<Arc<csv_rows::Columns>>,
    language: Option<popeye::Language>,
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
    /// Reads a stream, which messages call by this name. If it cannot be read, the one record says so.
    pub fn new(name: &str, bytes: impl Read + Send + 'static, reading: &ReadOptions) -> Records {
        Records::open(name, Ok(Box::new(bytes)), reading)
    }

    /// Reads a text.
    pub fn from_text(name: &str, text: &str, reading: &ReadOptions) -> Records {
        let reading = ReadOptions {
            encoding: Default::default(),
            ..reading.clone()
        };
        Records::new(name, Cursor::new(text.to_owned()), &reading)
    }

    pub(super) fn open(name: &str, bytes: io::Result<Bytes>, reading: &ReadOptions) -> Records {
        let opened = bytes
            .and_then(decompressed)
            .map_err(|error| ReadFault::Io(error.to_string().into()))
            .and_then(|bytes| {
                let text = files::decoded(bytes, reading.encoding.0);
                let mut lines = Lines::new(Box::new(BufReader::with_capacity(1 << 16, text)));

                let format = reading.format.or_else(|| recognise::recognise(&mut lines));
                Ok((lines, format.ok_or(ReadFault::UnknownFormat)?))
            });
        let (lines, format) = opened.unwrap_or_else(|fault| {
            let mut lines = Lines::new(Box::new(io::empty()));
            lines.put_back(Chunk {
                line: 1,
                text: String::new(),
                fault: Some(fault),
            });
            lines.is_broken = true;
            (lines, InputFormat::Json)
        });
        let (file, columns, language) = (name.into(), None, None);
        Records {
            file,
            lines,
            format,
            columns,
            language,
            count: 0,
            warned_of_encoding: false,
        }
    }

    fn cut(&mut self, title: &mut Option<String>) -> Option<(Chunk, Shape)> {
        let (lines, is_table) = (&mut self.lines, self.format == InputFormat::Csv);
        while lines
            .next_if(|line| line.is_blank() || (line.is_comment() && !is_table))
            .is_some()
        {}
        Some(match self.format {
            InputFormat::Json => (lines.next()?, Shape::Json),
            InputFormat::Olive => (olive::next_document(lines)?, Shape::Olive),
            InputFormat::Epd => {
                epd_lines::next_line(lines, title).map(|(l, s)| (l, Shape::Epd(s)))?
            }
            InputFormat::Pgn => {
                pgn_games::next_game(lines).map(|(l, game)| (l, Shape::Pgn(game)))?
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

/// The text of what stands above the first record.
fn title((chunk, shape): &(Chunk, Shape)) -> Option<&str> {
    let text = match shape {
        Shape::Pgn(game) => game.is_title().then_some(&game.words),
        Shape::Csv(_, columns) => columns.is_none().then_some(&chunk.text),
        Shape::Epd(_) => (chunk.text.matches('/').count() < 3).then_some(&chunk.text),
        _ => None,
    };
    text.filter(|text| chunk.fault.is_none() && !epd_lines::starts_with_position(text))
        .map(|t| &**t)
}

impl Iterator for Records {
    type Item = RawRecord;

    fn next(&mut self) -> Option<RawRecord> {
        let mut heading = None;
        let mut piece = self.cut(&mut heading)?;
        while self.count == 0
            && let Some(text) = title(&piece)
            && let Some(next) = self.cut(&mut None)
        {
            heading.get_or_insert(text.to_owned());
            piece = next;
        }

        let (chunk, shape) = piece;
        let is_garbled = |text: &String| text.contains(char::REPLACEMENT_CHARACTER);
        let is_garbled = match &shape {
            Shape::Pgn(game) => {
                is_garbled(&game.words) || game.tags.iter().any(|t| is_garbled(&t.1))
            }
            Shape::Epd(around) => is_garbled(&chunk.text) || is_garbled(&around.caption),
            _ => is_garbled(&chunk.text),
        };
        let warns_of_encoding = is_garbled && !self.warned_of_encoding;
        self.warned_of_encoding |= is_garbled;
        (self.count, self.lines.has_given_records) = (self.count + 1, true);
        let (file, number) = (self.file.clone(), self.count);
        let breaks_off = self.lines.is_broken && chunk.fault.is_some();
        Some(RawRecord {
            file,
            number,
            index: number - 1,
            breaks_off,
            chunk,
            shape,
            title: heading.map(|text| text::excerpt(&text)),
            warns_of_encoding,
        })
    }
}

impl RawRecord {
    /// Makes a record of it. What is wrong with it is told by the record.
    pub fn parse(self, reading: &ReadOptions) -> Record {
        let RawRecord {
            file,
            number,
            chunk,
            shape,
            title,
            warns_of_encoding,
            ..
        } = self;
        let place = format!("{file}:{}", chunk.line);
        let mut metadata = Metadata {
            id: place.clone(),
            number,
            ..Default::default()
        };
        if let Some(title) = title {
            metadata.warnings.push(Warning::TakenForTitle(title));
        }
        if warns_of_encoding {
            metadata.warnings.push(Warning::UndecodableText);
        }
        let (from, text, mut stored) = (&mut metadata, &chunk.text, None);
        let realise = |diagram: Diagram, mut terms: Terms, from: &mut Metadata| {
            terms
                .twins
                .extend(reading.twins.iter().map(|twin| popeye::read_twin(twin)));
            terms.realise(diagram, reading, &mut from.warnings)
        };
        let content = match (chunk.fault, shape) {
            (Some(fault), _) => Err(fault.into_error()),
            (_, Shape::Epd(around)) => {
                epd::parse(text, around, from).and_then(|(d, t)| realise(d, t, from))
            }
            (_, Shape::Olive) => olive::parse(text, from).and_then(|(d, t)| realise(d, t, from)),
            (_, Shape::Popeye(language)) => {
                popeye::parse(text, language, from).and_then(|(d, t)| realise(d, t, from))
            }
            (_, Shape::Csv(cells, columns)) => {
                csv::parse(&cells, columns.as_deref(), reading, from, realise)
            }
            (_, Shape::Pgn(game)) => pgn::parse(game, reading, from, realise),
            (_, Shape::Json) => json::parse(text, from).and_then(|entry| {
                json::content(stored.insert(Box::new(entry)), reading, &mut from.warnings)
            }),
        };
        Record {
            from: Provenance {
                id: metadata.id,
                place,
                number,
                fields: metadata.fields,
                warnings: metadata
                    .warnings
                    .iter()
                    .map(Warning::command_line_message)
                    .collect(),
            },
            content,
            stored,
            warnings: metadata.warnings,
        }
    }
}

fn decompressed(mut bytes: Bytes) -> io::Result<Bytes> {
    let mut magic = Vec::new();
    bytes.by_ref().take(4).read_to_end(&mut magic)?;
    let whole = Cursor::new(magic.clone()).chain(bytes);
    Ok(match magic[..] {
        #[cfg(feature = "compression")]
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(whole)),
        // Lichess's files start with a skippable frame.
        #[cfg(feature = "compression")]
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            let mut decoder = zstd::Decoder::new(whole)?;
            // As far back as `zstd --long=31` refers.
            decoder.window_log_max(if usize::BITS > 32 { 31 } else { 30 })?;
            Box::new(decoder)
        }
        #[cfg(not(feature = "compression"))]
        [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            return Err(io::Error::other(
                "this build of krasa lacks the feature `compression`",
            ));
        }
        _ => Box::new(whole),
    })
}
