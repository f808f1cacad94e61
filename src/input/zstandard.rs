//! Decodes Zstandard without C, for WebAssembly. The library decodes one frame, and a file has many.

use std::io::{self, BufRead, BufReader, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

/// An empty last block, and four bytes in the place of a checksum.
const END_OF_FRAME: &[u8] = &[1, 0, 0, 0, 0, 0, 0];
const CUT_SHORT: &str = "the file is cut short";
const DAMAGED: &str = "the file is damaged";
const WINDOW_TOO_LARGE: &str =
    "it is packed with a window of over 128 MiB, which needs the installed program";

/// The content of all the frames of a stream.
pub struct Frames<R> {
    source: BufReader<R>,
    decoder: FrameDecoder,
    /// Why the stream has broken off. It is reported after the content that came before.
    fault: Option<&'static str>,
}

impl<R: Read> Frames<R> {
    pub fn new(source: R) -> Frames<R> {
        Frames {
            source: BufReader::new(source),
            decoder: FrameDecoder::new(),
            fault: None,
        }
    }

    /// Reads the header of the next frame, or passes over a frame that has no content.
    fn start_frame(&mut self) -> io::Result<()> {
        match self.decoder.reset(&mut self.source) {
            Ok(()) => {}
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => {
                let mut skipped = self.source.by_ref().take(length.into());
                if io::copy(&mut skipped, &mut io::sink())? < u64::from(length) {
                    self.fault = Some(CUT_SHORT);
                }
            }
            Err(FrameDecoderError::WindowSizeTooBig { .. }) => self.fault = Some(WINDOW_TOO_LARGE),
            Err(_) => self.fault = Some(self.cause_of_failure()?),
        }
        Ok(())
    }

    fn decode_block(&mut self) -> io::Result<()> {
        let one_block = BlockDecodingStrategy::UptoBlocks(1);
        if self
            .decoder
            .decode_blocks(&mut self.source, one_block)
            .is_ok()
        {
            return Ok(());
        }
        self.fault = Some(self.cause_of_failure()?);
        // The decoder holds back a whole window of content, often 8 MiB, until its frame ends.
        let ended = self
            .decoder
            .decode_blocks(END_OF_FRAME, BlockDecodingStrategy::All);
        ended.map(drop).map_err(io::Error::other)
    }

    /// The decoder's own messages speak of its internals.
    fn cause_of_failure(&mut self) -> io::Result<&'static str> {
        let is_at_end = self.source.fill_buf()?.is_empty();
        Ok(if is_at_end { CUT_SHORT } else { DAMAGED })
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
            if let Some(fault) = self.fault {
                return Err(io::Error::other(fault));
            }
            if !self.decoder.is_finished() {
                self.decode_block()?;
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

    const SKIPPABLE: [u8; 10] = [0x50, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 7, 7];

    fn frame(text: &str) -> Vec<u8> {
        let mut encoder = zstd::Encoder::new(Vec::new(), 3).unwrap();
        encoder.include_checksum(true).unwrap();
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    }

    fn decoded(bytes: &[u8]) -> io::Result<String> {
        io::read_to_string(Frames::new(bytes))
    }

    /// A text of many blocks, and of more than one window.
    fn long_text() -> String {
        (0..600_000).map(|number| format!("{number} ")).collect()
    }

    /// What a reader gives before it fails, and its message.
    fn read_until_error(mut reader: impl Read) -> (Vec<u8>, String) {
        let mut content = Vec::new();
        let error = reader.read_to_end(&mut content).unwrap_err();
        (content, error.to_string())
    }

    #[test]
    fn it_reads_every_frame_and_passes_over_the_skippable_ones() {
        let long = long_text();
        let frames = [
            SKIPPABLE.to_vec(),
            frame(&long),
            SKIPPABLE.to_vec(),
            frame(""),
            frame("end"),
        ];
        assert_eq!(decoded(&frames.concat()).unwrap(), long + "end");
    }

    #[test]
    fn a_stream_that_is_cut_short_or_damaged_is_an_error() {
        let whole = frame("1. e4 e5 2. Nf3 Nc6");
        for frame in [&whole[..], &SKIPPABLE] {
            for length in 1..frame.len() {
                let error = decoded(&frame[..length]).unwrap_err();
                assert_eq!(error.to_string(), CUT_SHORT, "{length} bytes");
            }
        }
        let mut damaged = whole.clone();
        damaged[whole.len() - 6] ^= 1;
        assert!(decoded(&damaged).is_err());
    }

    #[test]
    fn a_stream_that_is_cut_short_gives_as_much_as_the_reference_decoder() {
        let whole = frame(&long_text());
        for length in [whole.len() / 5, whole.len() * 4 / 5, whole.len() - 2] {
            let cut = &whole[..length];
            let (expected, _) = read_until_error(zstd::Decoder::new(cut).unwrap());
            let (content, message) = read_until_error(Frames::new(cut));
            assert!(!content.is_empty() && content == expected, "{length} bytes");
            assert_eq!(message, CUT_SHORT);
        }
    }

    #[test]
    fn what_follows_a_whole_frame_is_refused_with_its_cause() {
        let window_of_1_gib = [0x28, 0xb5, 0x2f, 0xfd, 0, 20 << 3];
        for (rest, cause) in [(&window_of_1_gib, WINDOW_TOO_LARGE), (b"1. e4 ", DAMAGED)] {
            let stream = [&frame("first")[..], rest].concat();
            let read = read_until_error(Frames::new(&stream[..]));
            assert_eq!(read, (b"first".to_vec(), cause.to_owned()));
        }
    }
}
