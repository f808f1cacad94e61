//! Turns the body of a request into a job, and runs it. Nothing in it is ever taken for a path.

use std::io::{self, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::reading::Reading;
#[cfg(feature = "scripts")]
use super::script_trial::ScriptTrial;
use super::taste;
use crate::command::{Command, Context, Fit, Inputs, OptionMap, Tally, WeightOptions};
use crate::error::{Error, OptionError};
use crate::input::{HostedFile, Input, Source};
use crate::report::{Format, Writer};
use crate::text;

/// The commands that the server offers to other programs too.
pub const COMMANDS: [&str; 6] = ["solve", "score", "rank", "mine", "improve", "compose"];
/// The name that a request gives to the file of `serve --weights`.
pub const OWN_WEIGHTS: &str = "own";
/// The most lines that a request may ask to have scored, since they take memory.
const MAX_LINES: u32 = 1_000_000;
const MAX_OUTPUT: usize = 256 << 20;
/// The name of the format that is just the data of a page.
const PAGE_FORMAT: &str = "page";

/// A request that has been checked.
#[derive(Debug)]
pub struct Job {
    kind: JobKind,
    pub input: Input,
    pub writer: Writer,
}

#[derive(Debug)]
enum JobKind {
    Command(Box<Command>),
    Read(Reading),
    Fit(Box<Fit>),
    #[cfg(feature = "scripts")]
    TryScript(Box<ScriptTrial>),
}

/// What a job has written.
#[derive(Debug)]
pub struct Finished {
    pub output: String,
    /// The closing counts in words.
    pub summary: String,
    pub was_stopped: bool,
}

impl Job {
    /// Parses a body, which is a JSON object of options. Its field `input` is the text to read, or a
    /// list of texts. If any bytes follow the object they are a file, and `input` is its name.
    pub fn parse(name: &str, body: &[u8], own_weights: Option<&Path>) -> Result<Job, Error> {
        let (mut fields, file) = split_body::<Map<String, Value>>(body)?;
        if name == "compose" {
            fields.entry("input").or_insert("".into());
        }
        let sources = sources(fields.remove("input"), file)?;
        Job::of_fields(name, fields, Input::new(sources)?, own_weights)
    }

    /// Parses a body whose input is a file that stays with the host.
    pub fn parse_with_file(name: &str, body: &[u8], file: HostedFile) -> Result<Job, Error> {
        let (mut fields, _) = split_body::<Map<String, Value>>(body)?;
        fields.remove("input");
        Job::of_fields(name, fields, Input::new([Source::Hosted(file)])?, None)
    }

    fn of_fields(
        name: &str,
        fields: Map<String, Value>,
        input: Input,
        own_weights: Option<&Path>,
    ) -> Result<Job, Error> {
        let (writer, mut options) = take_writer(fields)?;
        let kind = match name {
            "read" => JobKind::Read(options.take()?),
            "fit" => {
                let mut fit: Fit = options.take()?;
                restrict_weights(&mut fit.profile, own_weights)?;
                JobKind::Fit(fit.into())
            }
            #[cfg(feature = "scripts")]
            "script" => JobKind::TryScript(Box::new(options.take()?)),
            _ => {
                let command =
                    checked_command(name, std::mem::take(&mut options), &input, own_weights)?;
                JobKind::Command(command.into())
            }
        };
        options.expect_empty()?;
        Ok(Job {
            kind,
            input,
            writer,
        })
    }

    /// Runs it to its end, or until it is stopped.
    pub fn run(&self, context: &Context) -> Result<Finished, Error> {
        let mut output = CappedBuffer(Vec::new());
        let input = &self.input;
        let tally = match &self.kind {
            JobKind::Command(command) => {
                command.write(&input.clone().into(), &self.writer, &mut output, context)?
            }
            JobKind::Read(reading) => reading.write(input, &self.writer, &mut output, context)?,
            JobKind::Fit(fit) => taste::write(fit, input, &mut output, context)?,
            #[cfg(feature = "scripts")]
            JobKind::TryScript(trial) => trial.write(input, &mut output, context)?,
        };
        Ok(self.finished(String::from_utf8_lossy(&output.0).into_owned(), &tally))
    }

    /// Its command, unless it is one of the page's own jobs.
    pub(super) fn command(&self) -> Option<&Command> {
        match &self.kind {
            JobKind::Command(command) => Some(command),
            _ => None,
        }
    }

    pub(super) fn finished(&self, output: String, tally: &Tally) -> Finished {
        Finished {
            output,
            summary: self.summary(tally),
            was_stopped: tally.was_stopped,
        }
    }

    fn summary(&self, tally: &Tally) -> String {
        let counts = match &self.kind {
            JobKind::Command(command) if matches!(**command, Command::Compose(_)) => {
                text::counted(tally.selected, "problem")
            }
            JobKind::Command(command) => tally.summary_with(command.listing().is_of_games(), 1),
            _ => text::counted(tally.records, "record"),
        };
        if tally.was_stopped {
            format!("Stopped after {counts}")
        } else {
            counts
        }
    }
}

/// What a request gives to read: the value of its field `input`, and the bytes after its fields.
fn sources(input: Option<Value>, file: &[u8]) -> Result<Vec<Source>, Error> {
    let no_text = || Error::Input("the field `input` must be a text".into());
    match input {
        Some(Value::String(name)) if !file.trim_ascii().is_empty() => {
            Ok(vec![Source::Bytes(name, file.into())])
        }
        Some(Value::String(text)) => Ok(vec![Source::Text(text)]),
        Some(Value::Array(texts)) => {
            let source = |text| {
                serde_json::from_value(text)
                    .map(Source::Text)
                    .map_err(|_| no_text())
            };
            texts.into_iter().map(source).collect()
        }
        _ => Err(no_text()),
    }
}

/// The writer that the fields ask for, and the other options. The format is JSON by default.
fn take_writer(mut fields: Map<String, Value>) -> Result<(Writer, OptionMap), Error> {
    let format = fields.entry("format").or_insert("json".into());
    let is_bare = *format == PAGE_FORMAT;
    if is_bare {
        fields.remove("format");
    }
    let mut options = OptionMap::from(fields);
    let mut writer: Writer = options.take()?;
    if is_bare {
        writer.format = Format::Html;
        writer.bare = true;
    }
    Ok((writer, options))
}

/// The command with this name, with its weights loaded.
fn checked_command(
    name: &str,
    options: OptionMap,
    input: &Input,
    own_weights: Option<&Path>,
) -> Result<Command, Error> {
    let mut command = Command::from_options(name, options)?;
    if let Some(weights) = command.weights_mut() {
        restrict_weights(weights, own_weights)?;
    }
    let common = command.common_mut();
    common.max_lines = common.max_lines.map(|lines| lines.min(MAX_LINES));
    command.prepare(&Inputs::from(input.clone()), &())?;
    Ok(command)
}

/// Refuses scripts, and any weights file but the one that the server was started with.
fn restrict_weights(
    options: &mut WeightOptions,
    own_weights: Option<&Path>,
) -> Result<(), OptionError> {
    let names_own = options
        .weights
        .as_ref()
        .is_some_and(|name| name.as_os_str() == OWN_WEIGHTS);
    let Some(path) = own_weights.filter(|_| names_own) else {
        return options.refuse_files();
    };
    // The request's changes to that file must still pass.
    options.weights = None;
    options.refuse_files()?;
    options.weights = Some(path.into());
    Ok(())
}

/// The JSON value at the start of a body, and the bytes that follow it.
pub fn split_body<T: DeserializeOwned>(body: &[u8]) -> Result<(T, &[u8]), Error> {
    let mut values = serde_json::Deserializer::from_slice(body).into_iter();
    match values.next() {
        Some(Ok(value)) => Ok((value, &body[values.byte_offset()..])),
        Some(Err(error)) => Err(Error::Input(format!(
            "the body is not the JSON that is expected: {error}"
        ))),
        None => Err(Error::Input("the body is empty".into())),
    }
}

/// A buffer that refuses to grow beyond [`MAX_OUTPUT`].
struct CappedBuffer(Vec<u8>);

impl Write for CappedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_OUTPUT {
            return Err(io::Error::other("it is over 256 MiB; use the command line"));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
