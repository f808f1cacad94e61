//! Decompresses input in gzip or Zstandard, which it recognises by the first bytes.

use std::io::{self, Cursor, Read};

/// A stream of bytes from any source.
pub type ByteStream = Box<dyn Read + Send>;

/// The length of the longest magic number.
const MAGIC_LENGTH: u64 = 4;

enum Compression {
    Gzip,
    Zstandard,
}

impl Compression {
    fn from_magic(magic: &[u8]) -> Option<Compression> {
        match magic {
            [0x1f, 0x8b, ..] => Some(Compression::Gzip),
            // The second form is a skippable frame, with which Lichess's files start.
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
                Some(Compression::Zstandard)
            }
            _ => None,
        }
    }
}

/// The stream decompressed, or as it is if it is not compressed.
pub fn decompress(mut bytes: ByteStream) -> io::Result<ByteStream> {
    let mut magic = Vec::new();
    bytes.by_ref().take(MAGIC_LENGTH).read_to_end(&mut magic)?;
    let compression = Compression::from_magic(&magic);
    let whole = Box::new(Cursor::new(magic).chain(bytes));
    match compression {
        Some(compression) => decoder(compression, whole),
        None => Ok(whole),
    }
}

#[cfg(feature = "compression")]
fn decoder(compression: Compression, bytes: ByteStream) -> io::Result<ByteStream> {
    match compression {
        Compression::Gzip => Ok(Box::new(flate2::read::MultiGzDecoder::new(bytes))),
        Compression::Zstandard => zstandard_decoder(bytes),
    }
}

#[cfg(all(feature = "compression", not(target_family = "wasm")))]
fn zstandard_decoder(bytes: ByteStream) -> io::Result<ByteStream> {
    /// Large enough for files made with `zstd --long=31`, where the address space allows.
    const MAX_WINDOW_LOG: u32 = if usize::BITS > 32 { 31 } else { 30 };
    let mut decoder = zstd::Decoder::new(bytes)?;
    decoder.window_log_max(MAX_WINDOW_LOG)?;
    Ok(Box::new(decoder))
}

#[cfg(all(feature = "compression", target_family = "wasm"))]
fn zstandard_decoder(bytes: ByteStream) -> io::Result<ByteStream> {
    Ok(Box::new(super::zstandard::Frames::new(bytes)))
}

#[cfg(not(feature = "compression"))]
fn decoder(_: Compression, _: ByteStream) -> io::Result<ByteStream> {
    Err(io::Error::other(
        "this build of krasa lacks the feature `compression`",
    ))
}
