//! Where records come from: files, texts, standard input, or positions given by themselves.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::compression::ByteStream;
use super::options::{Charset, InputFormat, ReadOptions};
use super::raw_record::RawRecord;
use super::record::{ARGUMENT_NAME, STDIN_NAME};
use super::records::Records;
use super::{epd, epd_lines};
use crate::error::Error;
use crate::task::piece_list;

/// An argument with more bytes than this is not taken for a stipulation.
const MAX_STIPULATION_LENGTH: usize = 9;

/// One input.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Source {
    /// A text in any format, such as a FEN. It is never taken for a path.
    Text(String),
    /// The content of a file, with its name.
    Bytes(String, Arc<[u8]>),
    /// A file.
    File(PathBuf),
    /// Standard input.
    Stdin,
    /// For the workbench alone. Not part of the API.
    #[doc(hidden)]
    Hosted(HostedFile),
}

/// A file that only the program around krasa can open, such as one that was chosen in a browser.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct HostedFile {
    pub name: String,
    pub size: u64,
    pub open: fn() -> ByteStream,
}

impl PartialEq for HostedFile {
    fn eq(&self, other: &HostedFile) -> bool {
        self.name == other.name && self.size == other.size
    }
}

impl Source {
    /// Reads the arguments of a command, and joins the words of a position that had no quotes.
    pub fn from_arguments(arguments: &[OsString]) -> Vec<Source> {
        let mut sources = Vec::new();
        for argument in arguments {
            let word = argument.to_string_lossy();
            let is_file = Path::new(argument).exists();
            if let Some(Source::Text(text)) = sources.last_mut()
                && continues_position(text, &word, is_file)
            {
                *text = format!("{text} {word}");
            } else if word == "-" {
                sources.push(Source::Stdin);
            } else if !is_file
                && (epd_lines::is_meant_as_position(&word) || piece_list::is_side(&word))
            {
                sources.push(Source::Text(word.into()));
            } else {
                sources.push(Source::File(argument.into()));
            }
        }
        sources
    }

    /// The name by which messages refer to this source.
    pub fn name(&self) -> String {
        match self {
            Source::Text(_) => ARGUMENT_NAME.into(),
            Source::Bytes(name, _) => name.clone(),
            Source::File(path) => path.display().to_string(),
            Source::Stdin => STDIN_NAME.into(),
            Source::Hosted(file) => file.name.clone(),
        }
    }

    /// The size in bytes, if it is known. This also checks that a file can be opened.
    fn size(&self) -> io::Result<Option<u64>> {
        match self {
            Source::Text(text) => Ok(Some(text.len() as u64)),
            Source::Bytes(_, bytes) => Ok(Some(bytes.len() as u64)),
            Source::Stdin => Ok(None),
            Source::Hosted(file) => Ok(Some(file.size)),
            Source::File(path) => {
                let metadata = path.metadata()?;
                if metadata.is_dir() {
                    return Err(io::Error::other("it is a folder; name the files in it"));
                }
                // A named pipe can be opened only once, so it is not tried here.
                if !metadata.is_file() {
                    return Ok(None);
                }
                File::open(path)?;
                Ok(Some(metadata.len()))
            }
        }
    }

    /// Opens the source. Each byte that is read from it is counted in `bytes_read`.
    fn records(&self, options: &ReadOptions, bytes_read: &Arc<AtomicU64>) -> Records {
        let mut options = options.clone();
        if let Source::Text(text) = self {
            options.encoding = Charset::default();
            let line = text.trim();
            // A line of JSON may have a FEN in its first word too.
            let is_one_position = !line.contains('\n')
                && !line.starts_with('{')
                && epd_lines::is_meant_as_position(line);
            if is_one_position {
                options.format = Some(InputFormat::Epd);
            }
        }
        let counted = self.open().map(|inner| {
            let bytes_read = bytes_read.clone();
            Box::new(CountingReader { inner, bytes_read }) as ByteStream
        });
        Records::open(&self.name(), counted, &options)
    }

    fn open(&self) -> io::Result<ByteStream> {
        Ok(match self {
            Source::Text(text) => Box::new(io::Cursor::new(text.clone())),
            Source::Bytes(_, bytes) => Box::new(io::Cursor::new(bytes.clone())),
            Source::File(path) => Box::new(File::open(path)?),
            Source::Stdin => Box::new(io::stdin()),
            Source::Hosted(file) => (file.open)(),
        })
    }
}

/// Whether the argument `word` belongs to the position that earlier arguments began as `text`.
///
/// `is_file` says that a file of that name exists. A field of a FEN, such as `w`, wins even then.
fn continues_position(text: &str, word: &str, is_file: bool) -> bool {
    if !is_file && word.len() <= MAX_STIPULATION_LENGTH && epd::is_stipulation(word) {
        return true;
    }
    let is_piece_list = text
        .split_whitespace()
        .next()
        .is_some_and(piece_list::is_side);
    if is_piece_list {
        !is_file && piece_list::can_be_in_list(word) && !piece_list::starts_with_list(word)
    } else {
        epd::is_fen_field(text.split_whitespace().count(), word)
    }
}

/// A stream that counts the bytes read from it, so that progress can be shown.
struct CountingReader {
    inner: ByteStream,
    bytes_read: Arc<AtomicU64>,
}

impl Read for CountingReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer)?;
        self.bytes_read.fetch_add(length as u64, Relaxed);
        Ok(length)
    }
}

/// Several sources, read one after the other.
#[derive(Clone, Debug)]
pub struct Input {
    sources: Arc<[Source]>,
    sizes: Vec<Option<u64>>,
    bytes_read: Arc<AtomicU64>,
}

impl Input {
    /// Gathers sources into one input. It fails if a file cannot be opened.
    pub fn new(sources: impl IntoIterator<Item = Source>) -> Result<Input, Error> {
        let sources: Arc<[Source]> = sources.into_iter().collect();
        let size = |source: &Source| {
            source
                .size()
                .map_err(|error| Error::Input(format!("cannot open {}: {error}", source.name())))
        };
        let sizes = sources.iter().map(size).collect::<Result<_, _>>()?;
        Ok(Input {
            sources,
            sizes,
            bytes_read: Arc::default(),
        })
    }

    /// Its sources.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// The records of all the sources.
    pub fn records(&self, options: &ReadOptions) -> impl Iterator<Item = RawRecord> + Send + use<> {
        let input = self.clone();
        let options = options.clone();
        let records = (0..self.sources.len())
            .flat_map(move |index| input.sources[index].records(&options, &input.bytes_read));
        (0..).zip(records).map(|(index, mut record)| {
            record.index = index;
            record
        })
    }

    /// How much has been read, from 0 to 1, where the whole size is known.
    pub fn share_read(&self) -> Option<f64> {
        let size: u64 = self.sizes.iter().copied().sum::<Option<u64>>()?;
        Some(self.bytes_read.load(Relaxed) as f64 / size.max(1) as f64)
    }

    /// A hash of the sources' names and sizes, which is the same for the same files in any folder.
    pub(crate) fn fingerprint(&self) -> u64 {
        let file_name = |source: &Source| {
            let path = PathBuf::from(source.name());
            Some(path.file_name()?.to_string_lossy().into_owned())
        };
        let names: Vec<Option<String>> = self.sources.iter().map(file_name).collect();
        crate::hash::stable_hash((names, &self.sizes))
    }
}
