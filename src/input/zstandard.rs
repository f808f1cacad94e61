//! Decodes Zstandard without C, for WebAssembly. The library decodes one frame, and a file has many.

use std::io::{self, BufRead, BufReader, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

/// The content of all the frames of a stream.
pub struct Frames<R> {
    source: BufReader<R>,
    decoder: FrameDecoder,
}

impl<R: Read> Frames<R> {
    pub fn new(source: R) -> Frames<R> {
        Frames {
            source: BufReader::new(source),
            decoder: FrameDecoder::new(),
        }
    }

    /// Reads the header of the next frame, or passes over a frame that has no content.
    fn start_frame(&mut self) -> io::Result<()> {
        match self.decoder.reset(&mut self.source) {
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => {
                let mut skipped = self.source.by_ref().take(length.into());
                io::copy(&mut skipped, &mut io::sink()).map(drop)
            }
            result => result.map_err(io::Error::other),
        }
    }

    /// Fails if the frame that has just ended has a checksum, and its content has another.
    fn verify_checksum(&self) -> io::Result<()> {
        let stated = self.decoder.get_checksum_from_data();
        if stated.is_some() && stated != self.decoder.get_calculated_checksum() {
            return Err(io::Error::other("its checksum does not match"));
        }
        Ok(())
    }
}

impl<R: Read> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoder.can_collect() == 0 {
            if !self.decoder.is_finished() {
                let one_block = BlockDecodingStrategy::UptoBlocks(1);
                self.decoder
                    .decode_blocks(&mut self.source, one_block)
                    .map_err(io::Error::other)?;
                continue;
            }
            self.verify_checksum()?;
            if self.source.fill_buf()?.is_empty() {
                return Ok(0);
            }
            self.start_frame()?;
        }
        self.decoder.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn frame(text: &str) -> Vec<u8> {
        let mut encoder = zstd::Encoder::new(Vec::new(), 3).unwrap();
        encoder.include_checksum(true).unwrap();
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    }

    fn decoded(bytes: &[u8]) -> io::Result<String> {
        io::read_to_string(Frames::new(bytes))
    }

    #[test]
    fn it_reads_every_frame_and_passes_over_the_skippable_ones() {
        let long: String = (0..600_000).map(|number| format!("{number} ")).collect();
        let skippable = vec![0x50, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 7, 7];
        let frames = [
            skippable.clone(),
            frame(&long),
            skippable,
            frame(""),
            frame("end"),
        ];
        assert_eq!(decoded(&frames.concat()).unwrap(), long + "end");
    }

    #[test]
    fn a_stream_that_is_cut_short_or_damaged_is_an_error() {
        let whole = frame("1. e4 e5 2. Nf3 Nc6");
        for length in 1..whole.len() {
            assert!(decoded(&whole[..length]).is_err(), "{length} bytes");
        }
        let mut damaged = whole.clone();
        damaged[whole.len() - 6] ^= 1;
        assert!(decoded(&damaged).is_err());
    }
}
