//! Where records come from: files, texts, standard input, or positions given by themselves.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::reading::{InputFormat, ReadOptions};
use super::record::NO_FILE;
use super::records::{RawRecord, Records};
use super::{epd, epd_lines};
use crate::error::Error;
use crate::task::piece_list;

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
}

impl Source {
    /// Reads the arguments of a command, and joins the words of a position that had no quotes.
    pub fn from_arguments(arguments: &[OsString]) -> Vec<Source> {
        let mut sources = Vec::new();
        for argument in arguments {
            let (word, is_file) = (argument.to_string_lossy(), Path::new(argument).exists());
            let continues = |text: &str| match text
                .split_whitespace()
                .next()
                .is_some_and(piece_list::is_side)
            {
                true => {
                    !is_file
                        && piece_list::can_be_in_list(&word)
                        && !piece_list::starts_with_list(&word)
                }
                false => epd::is_field(text.split_whitespace().count(), &word),
            };
            let is_stipulation = !is_file && word.len() < 10 && epd::is_stipulation(&word);
            match sources.last_mut() {
                Some(Source::Text(text)) if continues(text) || is_stipulation => {
                    *text = format!("{text} {word}")
                }
                _ if word == "-" => sources.push(Source::Stdin),
                _ if !is_file
                    && (epd_lines::is_meant_as_position(&word) || piece_list::is_side(&word)) =>
                {
                    sources.push(Source::Text(word.into()))
                }
                _ => sources.push(Source::File(argument.into())),
            }
        }
        sources
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Source::Text(_) => NO_FILE.into(),
            Source::Bytes(name, _) => name.clone(),
            Source::File(path) => path.display().to_string(),
            Source::Stdin => "stdin".into(),
        }
    }

    fn size(&self) -> io::Result<Option<u64>> {
        match self {
            Source::Text(text) => Ok(Some(text.len() as u64)),
            Source::Bytes(_, bytes) => Ok(Some(bytes.len() as u64)),
            Source::Stdin => Ok(None),
            Source::File(path) => {
                let metadata = path.metadata()?;
                if metadata.is_dir() {
                    return Err(io::Error::other("it is a folder; name the files in it"));
                }
                // A named pipe can be opened only once.
                metadata
                    .is_file()
                    .then(|| File::open(path).map(|_| metadata.len()))
                    .transpose()
            }
        }
    }

    fn records(&self, reading: &ReadOptions, count: &Arc<AtomicU64>) -> Records {
        let mut reading = reading.clone();
        let bytes: io::Result<Box<dyn Read + Send>> = match self {
            Source::Text(text) => {
                let is_position =
                    !text.trim().contains('\n') && epd_lines::is_meant_as_position(text);
                reading.format = is_position.then_some(InputFormat::Epd).or(reading.format);
                reading.encoding = Default::default();
                Ok(Box::new(io::Cursor::new(text.clone())))
            }
            Source::Bytes(_, bytes) => Ok(Box::new(io::Cursor::new(bytes.clone()))),
            Source::File(path) => File::open(path).map(|file| Box::new(file) as _),
            Source::Stdin => Ok(Box::new(io::stdin())),
        };
        let counted = bytes.map(|bytes| Box::new(Counted(bytes, count.clone())) as _);
        Records::open(&self.name(), counted, &reading)
    }
}

struct Counted(Box<dyn Read + Send>, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0
            .read(buffer)
            .inspect(|&bytes| _ = self.1.fetch_add(bytes as u64, Relaxed))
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
    /// Fails if a file cannot be opened.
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
    pub fn records(&self, reading: &ReadOptions) -> impl Iterator<Item = RawRecord> + Send + use<> {
        let (input, reading) = (self.clone(), reading.clone());
        let records = (0..self.sources.len())
            .flat_map(move |index| input.sources[index].records(&reading, &input.bytes_read));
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

    /// The same for the same files in any folder.
    pub(crate) fn fingerprint(&self) -> u64 {
        let name = |source: &Source| {
            Path::new(&source.name())
                .file_name()
                .map(|n| n.to_string_lossy().into_owned())
        };
        crate::hash::stable_hash((
            self.sources.iter().map(name).collect::<Vec<_>>(),
            &self.sizes,
        ))
    }
}
