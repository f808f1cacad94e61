//! Reading text and replacing files.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::NamedTempFile;

/// The most that a weights file or a script may hold.
const MAX_SMALL_FILE: usize = 1 << 20;

/// The temporary files that exist now.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// UTF-8 from bytes in this encoding, or in the one that a byte-order mark names.
pub(crate) fn decoded<R: Read>(bytes: R, encoding: &'static Encoding) -> impl Read + use<R> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder
        .encoding(Some(encoding))
        .bom_override(true)
        .strip_bom(true)
        .build(bytes)
}

pub(crate) fn read_small(path: &Path) -> io::Result<String> {
    let mut text = String::new();
    let file = decoded(File::open(path)?, encoding_rs::UTF_8);
    file.take(MAX_SMALL_FILE as u64 + 1)
        .read_to_string(&mut text)?;
    if text.len() > MAX_SMALL_FILE {
        return Err(io::Error::other("it is larger than the limit of 1 MiB"));
    }
    Ok(text)
}

/// A file that takes the place of another only once it is whole. Dropped, it leaves no trace.
#[derive(Debug)]
pub struct AtomicFile {
    file: BufWriter<NamedTempFile>,
    target: PathBuf,
    _listing: Listing,
}

#[derive(Debug)]
struct Listing(PathBuf);

impl Drop for Listing {
    fn drop(&mut self) {
        UNFINISHED
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .retain(|path| *path != self.0);
    }
}

impl AtomicFile {
    /// Starts a file for this path, or for a link's target. A read-only file is refused.
    pub fn new(path: &Path) -> io::Result<AtomicFile> {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = target.parent().filter(|folder| *folder != Path::new(""));
        let existing = target.metadata().ok();
        match &existing {
            Some(file) if !file.is_file() => Err(io::Error::other("it is not a regular file")),
            Some(file) if file.permissions().readonly() => Err(io::Error::other("it is read-only")),
            Some(_) => File::options().append(true).open(&target).map(drop),
            None => Ok(()),
        }?;
        let mut unfinished = UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
        // Created like any other file, so that it gets the usual permissions.
        let file = (tempfile::Builder::new().prefix(".krasa"))
            .make_in(folder.unwrap_or(Path::new(".")), |path| {
                File::create_new(path)
            })?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        let listing = Listing(unfinished.push_mut(file.path().to_owned()).clone());
        Ok(AtomicFile {
            file: BufWriter::new(file),
            target,
            _listing: listing,
        })
    }

    /// The file that it will replace, or become.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Puts the file in its place.
    pub fn finish(self) -> io::Result<()> {
        self.file.into_inner()?.persist(self.target)?;
        Ok(())
    }

    /// For part of a result: an existing `best.pgn` stays, and this becomes `best.partial.pgn`.
    /// Returns where it went.
    pub fn finish_beside(mut self) -> io::Result<PathBuf> {
        let extension = self.target.extension().unwrap_or_default().to_owned();
        let is_kept = |path: &Path| {
            path.metadata()
                .is_ok_and(|file| file.permissions().readonly())
        };
        if self.target.exists() {
            self.target = self
                .target
                .with_extension("partial")
                .with_added_extension(extension);
        }
        if is_kept(&self.target) {
            return Err(io::Error::other(format!(
                "{} is read-only",
                self.target.display()
            )));
        }
        let path = self.target.clone();
        self.finish().map(|()| path)
    }

    /// Writes a whole file in one step.
    pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = AtomicFile::new(path)?;
        file.write_all(bytes)?;
        file.finish()
    }

    /// Ends the process, after removing the temporary file of every unfinished replacement.
    pub fn abandon_all_and_exit(code: i32) -> ! {
        let unfinished = UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
        for path in unfinished.iter() {
            std::fs::remove_file(path).ok();
        }
        std::process::exit(code)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
