//! Tables on disk. A file that cannot be read or written only costs the time to build it again.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;

use crate::files::AtomicFile;

/// It changes with the way in which any game numbers its positions.
const MARK: &[u8; 12] = b"krasa table1";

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

/// The checksum covers the name, so a renamed file is refused too.
fn header(name: &str, values: &[u8]) -> Vec<u8> {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(name.as_bytes());
    checksum.update(values);
    [&MARK[..], &checksum.finalize().to_le_bytes()].concat()
}

pub fn read(name: &str, size: usize) -> Option<Vec<u8>> {
    let mut file = File::open(path(name).ok()?).ok()?;
    let (mut start, mut values) = ([0; MARK.len() + 4], vec![0; size]);
    file.read_exact(&mut start)
        .and_then(|()| file.read_exact(&mut values))
        .ok()?;
    (start[..] == header(name, &values)).then_some(values)
}

pub fn write(name: &str, values: &[u8]) -> io::Result<()> {
    let path = path(name)?;
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = AtomicFile::new(&path)?;
    file.write_all(&header(name, values))?;
    file.write_all(values)?;
    file.finish()
}
