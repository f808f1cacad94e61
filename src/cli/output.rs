//! Standard output, or a file that is replaced only once it is whole.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use tempfile::TempPath;

use super::Failure;
use crate::files;

pub struct Output {
    stream: Box<dyn Write + Send>,
    keeps_styles: bool,
    /// The file being written, and the one that it will replace.
    pending: Option<(TempPath, PathBuf)>,
}

impl Output {
    pub fn open(path: Option<&Path>) -> Result<Output, Failure> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            let keeps_styles =
                anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
            let stream: Box<dyn Write + Send> =
                if keeps_styles { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
            return Ok(Output { stream, keeps_styles, pending: None });
        };
        Output::file(path)
            .map_err(|error| Failure::Usage(format!("cannot write {}: {error}", path.display())))
    }

    fn file(path: &Path) -> io::Result<Output> {
        // A device or a pipe cannot be replaced.
        let (file, pending) = if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            (File::create(path)?, None)
        } else {
            let (replacement, path) = files::replacement_for(path)?;
            let (file, temporary) = replacement.into_parts();
            (file, Some((temporary, path)))
        };
        Ok(Output { stream: Box::new(BufWriter::new(file)), keeps_styles: false, pending })
    }

    pub fn refuse_to_replace<'a>(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<(), Failure> {
        let Some(target) =
            path.and_then(|path| path.canonicalize().ok()).filter(|path| path.is_file())
        else {
            return Ok(());
        };
        match inputs
            .into_iter()
            .find(|input| input.canonicalize().is_ok_and(|input| input == target))
        {
            Some(input) => Err(Failure::Usage(format!(
                "the output would replace the input {}",
                input.display()
            ))),
            None => Ok(()),
        }
    }

    /// The existing file that `finish` would replace.
    pub fn replaces(&self) -> Option<&Path> {
        self.pending.as_ref().map(|(_, path)| &**path).filter(|path| path.exists())
    }

    pub fn print(path: Option<&Path>, text: &str) -> Result<ExitCode, Failure> {
        let mut output = Output::open(path)?;
        output.write(text)?;
        output.finish(false)?;
        Ok(ExitCode::SUCCESS)
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        if self.keeps_styles || !text.contains('\x1b') {
            return self.stream.write_all(text.as_bytes());
        }
        self.stream.write_all(anstream::adapter::strip_str(text).to_string().as_bytes())
    }

    /// Puts the file in place. Part of a run does not replace a file, but goes beside it.
    pub fn finish(mut self, is_partial: bool) -> io::Result<()> {
        self.stream.flush()?;
        drop(self.stream);
        let Some((temporary, mut path)) = self.pending else { return Ok(()) };
        if is_partial {
            if path.exists() {
                path = path
                    .with_extension("partial")
                    .with_added_extension(path.extension().unwrap_or_default());
            }
            super::tell(&format!("what was finished is in {}", path.display()));
        }
        Ok(temporary.persist(path)?)
    }
}
