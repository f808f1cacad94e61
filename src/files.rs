//! Reading text and replacing files.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::NamedTempFile;

/// The most that a weights file or a script may hold.
const MAX_SMALL_FILE: usize = 1 << 20;

/// UTF-8 from bytes in this encoding, or in the one that a byte-order mark names.
pub fn decoded<R: Read>(bytes: R, encoding: &'static Encoding) -> impl Read + use<R> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(Some(encoding)).bom_override(true).strip_bom(true).build(bytes)
}

pub fn read_small(path: &Path) -> io::Result<String> {
    let mut text = String::new();
    let file = decoded(File::open(path)?, encoding_rs::UTF_8);
    file.take(MAX_SMALL_FILE as u64 + 1).read_to_string(&mut text)?;
    if text.len() > MAX_SMALL_FILE {
        return Err(io::Error::other("it is larger than the limit of 1 MiB"));
    }
    Ok(text)
}

/// A file that can replace `path` once it is whole, and the place to which it is then renamed:
/// for a link, its target.
pub fn replacement_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    // Created like any other file, so that it gets the usual permissions.
    let file =
        tempfile::Builder::new().prefix(".krasa").make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    Ok((file, path))
}

pub fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    let (mut file, path) = replacement_for(path)?;
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}
