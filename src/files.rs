//! Reads text in any encoding, and replaces files atomically.

use std::fs::{File, Metadata};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::NamedTempFile;

/// The most that a weights file or a script may hold.
pub(crate) const MAX_SMALL_FILE_BYTES: usize = 1 << 20;

/// The temporary files that exist now, so that an interrupted process can remove them.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn lock_unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Reads UTF-8 from bytes in this encoding, or in the one that a byte-order mark names.
pub(crate) fn decoded<R: Read>(bytes: R, encoding: &'static Encoding) -> impl Read + use<R> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder
        .encoding(Some(encoding))
        .bom_override(true)
        .strip_bom(true)
        .build(bytes)
}

/// Reads a whole text file of at most 1 MiB, such as a weights file or a script.
pub(crate) fn read_small(path: &Path) -> io::Result<String> {
    let mut text = String::new();
    let file = decoded(File::open(path)?, encoding_rs::UTF_8);
    file.take(MAX_SMALL_FILE_BYTES as u64 + 1)
        .read_to_string(&mut text)?;
    if text.len() > MAX_SMALL_FILE_BYTES {
        return Err(io::Error::other("it is larger than the limit of 1 MiB"));
    }
    Ok(text)
}

/// A file that takes the place of another only once it is whole. Dropped, it leaves no trace.
#[derive(Debug)]
pub struct AtomicFile {
    file: BufWriter<NamedTempFile>,
    target: PathBuf,
    _guard: UnfinishedGuard,
}

/// Takes a temporary file's path out of [`UNFINISHED`] when it is dropped.
#[derive(Debug)]
struct UnfinishedGuard(PathBuf);

impl Drop for UnfinishedGuard {
    fn drop(&mut self) {
        lock_unfinished().retain(|path| *path != self.0);
    }
}

/// Fails unless the existing file is a regular one that this process may write to.
fn check_replaceable(path: &Path, metadata: &Metadata) -> io::Result<()> {
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    File::options().append(true).open(path)?;
    Ok(())
}

impl AtomicFile {
    /// Starts a file for this path, or for a link's target. A read-only file is refused.
    pub fn new(path: &Path) -> io::Result<AtomicFile> {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = target
            .parent()
            .filter(|folder| *folder != Path::new(""))
            .unwrap_or(Path::new("."));
        let existing = target.metadata().ok();
        if let Some(existing) = &existing {
            check_replaceable(&target, existing)?;
        }
        // The lock is held from here, so that an interrupt cannot miss the new file.
        let mut unfinished = lock_unfinished();
        // It is created like any other file, so that it gets the usual permissions.
        let file = tempfile::Builder::new()
            .prefix(".krasa")
            .make_in(folder, |path| File::create_new(path))?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        unfinished.push(file.path().to_owned());
        let guard = UnfinishedGuard(file.path().to_owned());
        Ok(AtomicFile {
            file: BufWriter::new(file),
            target,
            _guard: guard,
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

    /// Finishes a partial result and keeps the target: if `best.pgn` exists, this becomes
    /// `best.partial.pgn`. Returns the path that was written.
    pub fn finish_beside(mut self) -> io::Result<PathBuf> {
        let extension = self.target.extension().unwrap_or_default().to_owned();

        if self.target.exists() {
            self.target = self
                .target
                .with_extension("partial")
                .with_added_extension(extension);
        }
        let metadata = self.target.metadata();
        if metadata.is_ok_and(|file| file.permissions().readonly()) {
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
        let unfinished = lock_unfinished();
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
