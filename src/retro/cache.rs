//! Tables on disk. A file that cannot be read or written only costs the time to build it again.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;

use crate::files::AtomicFile;

/// The first bytes of a file. They must change if any game changes how it indexes its positions.
const MAGIC: &[u8; 12] = b"krasa table1";

/// The folder that `KRASA_CACHE` names, or else one in the user's cache.
pub fn folder() -> Option<PathBuf> {
    std::env::var_os("KRASA_CACHE")
        .filter(|path| !path.is_empty())
        .map(PathBuf::from)
        .or_else(|| Some(dirs::cache_dir()?.join("krasa")))
}

fn path(name: &str) -> io::Result<PathBuf> {
    Ok(folder()
        .ok_or(io::ErrorKind::NotFound)?
        .join(format!("{name}.table")))
}

/// The magic bytes and a checksum. The checksum covers the name, so a renamed file is refused too.
fn header(name: &str, values: &[u8]) -> Vec<u8> {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(name.as_bytes());
    checksum.update(values);
    [&MAGIC[..], &checksum.finalize().to_le_bytes()].concat()
}

/// The values of a table, unless its file is missing or damaged.
pub fn read(name: &str, size: usize) -> Option<Vec<u8>> {
    // To open a named pipe would wait for a writer.
    let path = path(name).ok().filter(|path| path.is_file())?;
    let mut file = File::open(path).ok()?;
    let mut stored_header = [0; MAGIC.len() + size_of::<u32>()];
    let mut values = vec![0; size];
    file.read_exact(&mut stored_header).ok()?;
    file.read_exact(&mut values).ok()?;
    (stored_header[..] == header(name, &values)).then_some(values)
}

pub fn write(name: &str, values: &[u8]) -> io::Result<()> {
    let path = path(name)?;
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut file = AtomicFile::new(&path)?;
    file.write_all(&header(name, values))?;
    file.write_all(values)?;
    file.finish()
}
