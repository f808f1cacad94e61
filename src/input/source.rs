//! Opens an input and cuts it into records. Cutting is serial; parsing can run on any thread.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;
use indicatif::ProgressBar;

use super::format::{self, Format};
use super::lines::{Chunk, Lines};
use super::{Record, Refusal, csv, epd, json, olive, pgn, pgn_frame};

#[derive(Clone)]
pub struct Options {
    pub format: Option<Format>,
    pub encoding: &'static Encoding,
    /// Advanced by the bytes read.
    pub progress: ProgressBar,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Fen(String),
    File(PathBuf),
    Stdin,
}

/// A record that is still text.
pub struct Unparsed {
    name: Arc<str>,
    number: u64,
    chunk: Chunk,
    format: Format,
    columns: Option<Arc<csv::Columns>>,
    warning: Option<String>,
}

impl Source {
    /// Reads arguments, and joins the words of a FEN that was pasted without quotes.
    pub fn from_arguments(arguments: &[OsString]) -> Vec<Source> {
        let mut sources = Vec::new();
        for argument in arguments {
            let (text, is_file) = (argument.to_string_lossy(), Path::new(argument).exists());
            match sources.last_mut() {
                Some(Source::Fen(fen)) if epd::is_field(fen.split_whitespace().count(), &text) => {
                    *fen = format!("{fen} {text}");
                }
                _ if text == "-" => sources.push(Source::Stdin),
                _ if !is_file && epd::is_meant_as_fen(&text) => {
                    sources.push(Source::Fen(text.into()))
                }
                _ => sources.push(Source::File(argument.into())),
            }
        }
        sources
    }

    pub fn name(&self) -> String {
        match self {
            Source::Fen(_) => "argument".into(),
            Source::File(path) => path.display().to_string(),
            Source::Stdin => "stdin".into(),
        }
    }

    /// The size in bytes, where it is known. Fails for a file that cannot be opened.
    pub fn size(&self) -> io::Result<Option<u64>> {
        let Source::File(path) = self else { return Ok(None) };
        let metadata = path.metadata()?;
        if metadata.is_dir() {
            return Err(io::Error::other("it is a folder; name the files in it"));
        }
        // A named pipe can be opened only once.
        metadata.is_file().then(|| File::open(path).map(|_| metadata.len())).transpose()
    }

    pub fn records(&self, options: &Options) -> Records {
        let bytes: io::Result<Box<dyn Read + Send>> = match self {
            Source::Fen(fen) => {
                let options = Options {
                    format: Some(Format::Epd),
                    encoding: encoding_rs::UTF_8,
                    ..options.clone()
                };
                let records =
                    Records::new(&self.name(), Ok(Box::new(Cursor::new(fen.clone()))), &options);
                return Records { may_have_title: false, ..records };
            }
            Source::File(path) => {
                File::open(path).map(|file| Box::new(options.progress.wrap_read(file)) as _)
            }
            Source::Stdin => Ok(Box::new(io::stdin())),
        };
        Records::new(&self.name(), bytes, options)
    }
}

fn decompressed(mut bytes: Box<dyn Read + Send>) -> io::Result<Box<dyn Read + Send>> {
    let mut magic = Vec::new();
    bytes.by_ref().take(4).read_to_end(&mut magic)?;
    let whole = Cursor::new(magic.clone()).chain(bytes);
    Ok(match magic[..] {
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(whole)),
        // Lichess's files start with a skippable frame.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            Box::new(zstd::Decoder::new(whole)?)
        }
        _ => Box::new(whole),
    })
}

pub struct Records {
    name: Arc<str>,
    lines: Lines,
    format: Format,
    columns: Option<Arc<csv::Columns>>,
    count: u64,
    may_have_title: bool,
    warned_of_encoding: bool,
    /// Why nothing can be read.
    fault: Option<String>,
}

impl Records {
    pub fn new(name: &str, bytes: io::Result<Box<dyn Read + Send>>, options: &Options) -> Records {
        let nothing = || Lines::new(Box::new(io::empty()));
        let opened =
            bytes.and_then(decompressed).map_err(|error| error.to_string()).and_then(|bytes| {
                let text = crate::files::decoded(bytes, options.encoding);
                let mut lines = Lines::new(Box::new(BufReader::with_capacity(1 << 16, text)));
                let unknown = "this is not EPD, FEN, PGN, CSV with a `fen` column, Olive YAML or krasa's JSON; \
                           see --input-format and --encoding";
                let format =
                    options.format.or_else(|| format::recognise(&mut lines)).ok_or(unknown)?;
                Ok((lines, format))
            });
        let fault = opened.as_ref().err().cloned();
        let (lines, format) = opened.unwrap_or_else(|_| (nothing(), Format::Epd));
        let (name, may_have_title) =
            (name.into(), matches!(format, Format::Epd | Format::Csv | Format::Pgn));
        Records {
            name,
            lines,
            format,
            columns: None,
            count: 0,
            may_have_title,
            warned_of_encoding: false,
            fault,
        }
    }

    fn next_chunk(&mut self) -> Option<Chunk> {
        if let Some(fault) = self.fault.take() {
            return Some(Chunk { line: 1, text: String::new(), fault: Some(fault) });
        }
        let is_comment = if self.format == Format::Csv { csv::is_comment } else { epd::is_comment };
        let is_filler = |line: &Chunk| line.is_blank() || is_comment(&line.text);
        while self.lines.next_if(is_filler).is_some() {}
        match self.format {
            Format::Epd | Format::Json => self.lines.next(),
            Format::Csv => csv::next_row(&mut self.lines, &mut self.columns),
            Format::Pgn => pgn_frame::next_game(&mut self.lines),
            Format::Olv => olive::next_document(&mut self.lines),
        }
    }

    fn is_title(&self, chunk: &Chunk) -> bool {
        let is_record = match self.format {
            Format::Csv => self.columns.is_some(),
            Format::Pgn => chunk.text.contains('[') || chunk.text.contains("1."),
            _ => chunk.text.matches('/').count() > 2,
        };
        self.may_have_title && chunk.fault.is_none() && !is_record
    }
}

impl Iterator for Records {
    type Item = Unparsed;

    fn next(&mut self) -> Option<Unparsed> {
        let (mut chunk, mut warning) = (self.next_chunk()?, None);
        while self.is_title(&chunk)
            && let Some(next) = self.next_chunk()
        {
            let title = crate::text::excerpt(&chunk.text);
            warning.get_or_insert(format!("line {}, `{title}`, was taken for a title", chunk.line));
            chunk = next;
        }
        self.may_have_title = false;
        if !self.warned_of_encoding && chunk.text.contains(char::REPLACEMENT_CHARACTER) {
            self.warned_of_encoding = true;
            let advice =
                "some letters cannot be decoded; name the file's encoding, as in --encoding latin1";
            warning = Some(advice.into());
        }
        self.count += 1;
        let (name, columns) = (self.name.clone(), self.columns.clone());
        Some(Unparsed { name, number: self.count, chunk, format: self.format, columns, warning })
    }
}

impl Unparsed {
    pub fn parse(self) -> Record {
        let mut record = Record::new(format!("{}:{}", self.name, self.chunk.line), self.number);
        record.warnings.extend(self.warning);
        let text = &self.chunk.text;
        record.content = match (self.chunk.fault, self.format) {
            (Some(fault), _) => Err(Refusal::error(fault)),
            (None, Format::Epd) => epd::parse(text, &mut record),
            (None, Format::Csv) => csv::parse(text, self.columns.as_deref(), &mut record),
            (None, Format::Pgn) => pgn::parse(text, &mut record),
            (None, Format::Olv) => olive::parse(text, &mut record),
            (None, Format::Json) => json::parse(text, &mut record),
        };
        record
    }
}
