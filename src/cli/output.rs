//! Standard output, or a file that is replaced only once it is whole.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use indicatif::ProgressBar;
use krasa::Error;
use krasa::input::Source;
use krasa::report::AtomicFile;

use super::console::tell;

pub enum Output {
    /// With the progress bar that must make way for it.
    Stream(Box<dyn Write + Send>, ProgressBar),
    File(AtomicFile),
}

/// Whether what goes to this path, or without one to standard output, may have colours.
pub fn takes_styles(path: Option<&Path>) -> bool {
    path.is_none_or(|path| path == "-")
        && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Refuses an output path that is one of the input files, or the weights file.
pub fn refuse_to_replace(
    path: Option<&Path>,
    sources: &[Source],
    weights: Option<&Path>,
) -> Result<(), Error> {
    let target = path.and_then(|path| path.canonicalize().ok());
    let Some(target) = target.filter(|target| target.is_file()) else {
        return Ok(());
    };
    let files = sources.iter().filter_map(|source| match source {
        Source::File(path) => Some(path.as_path()),
        _ => None,
    });
    for input in files.chain(weights) {
        if input.canonicalize().is_ok_and(|input| input == target) {
            let cause = format!("the output would replace the input {}", input.display());
            return Err(Error::Settings(cause));
        }
    }
    Ok(())
}

impl Output {
    /// Opens a file, or standard output if there is no path or it is `-`.
    pub fn open(path: Option<&Path>, bar: ProgressBar) -> Result<Output, Error> {
        let Some(path) = path.filter(|path| *path != "-") else {
            let stdout: Box<dyn Write + Send> = if takes_styles(None) {
                Box::new(anstream::stdout())
            } else {
                Box::new(io::stdout())
            };
            return Ok(Output::Stream(stdout, bar));
        };
        // A device or a pipe cannot be replaced.
        let opened = if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            File::create(path).map(|file| Output::Stream(Box::new(BufWriter::new(file)), bar))
        } else {
            AtomicFile::new(path).map(Output::File)
        };
        opened.map_err(|error| Error::Settings(format!("cannot write {}: {error}", path.display())))
    }

    /// The existing file that `finish` would replace.
    pub fn replaces(&self) -> Option<&Path> {
        if let Output::File(file) = self {
            Some(file.target()).filter(|path| path.exists())
        } else {
            None
        }
    }

    /// Writes one whole text, for a command that needs no progress bar.
    pub fn print(path: Option<&Path>, text: &str) -> Result<ExitCode, Error> {
        let mut output = Output::open(path, ProgressBar::hidden())?;
        output.write_all(text.as_bytes())?;
        output.finish(false)?;
        Ok(ExitCode::SUCCESS)
    }

    /// Puts the file in place. Part of a run does not replace a file, but goes beside it.
    pub fn finish(self, is_partial: bool) -> io::Result<()> {
        match self {
            Output::Stream(mut stream, _) => stream.flush(),
            Output::File(file) if !is_partial => file.finish(),
            Output::File(file) => file
                .finish_beside()
                .map(|path| tell(&format!("what was finished is in {}", path.display()))),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Output::Stream(stream, bar) => bar
                .suspend(|| stream.write_all(bytes))
                .map(|()| bytes.len()),
            Output::File(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Output::Stream(stream, _) => stream.flush(),
            Output::File(file) => file.flush(),
        }
    }
}
