//! Turns parsed arguments into a command, with its inputs opened and its options checked.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use krasa::command::{Command, Inputs, Resources, TrainingSet};
use krasa::input::{Input, Source};
use krasa::report::{Format, Writer};
use krasa::{Error, OptionError, text};

use super::arguments::{
    ComposeArguments, FitArguments, OnRecords, OutputArguments, SimilarArguments, Work,
};
use super::console::{self, Stderr};
use super::output;

/// A command with all that it needs to run.
pub struct Invocation {
    pub command: Command,
    pub inputs: Inputs,
    pub writer: Writer,
    pub resources: Resources,
    /// The file that is written, if it is not standard output.
    pub output: Option<PathBuf>,
}

impl Invocation {
    /// Builds the command from parsed arguments, opens its inputs and checks its options.
    pub fn new(work: Work) -> Result<Invocation, Error> {
        let mut invocation = match work {
            Work::Solve(arguments) => on_records(arguments, Command::Solve)?,
            Work::Score(arguments) => on_records(arguments, Command::Score)?,
            Work::Explain(arguments) => on_records(arguments, Command::Explain)?,
            Work::Rank(arguments) => on_records(arguments, Command::Rank)?,
            Work::Mine(mut arguments) => {
                if arguments.options.annotate && arguments.output.output.is_none() {
                    arguments.output.format.get_or_insert(Format::Pgn);
                }
                on_records(arguments, Command::Mine)?
            }
            Work::Improve(arguments) => on_records(arguments, Command::Improve)?,
            Work::Similar(SimilarArguments {
                mut known,
                mut arguments,
            }) => {
                if arguments.options.pattern.is_some() {
                    if arguments.inputs.is_empty() == known.is_empty() {
                        let cause = "--pattern needs one collection to look in, as in --in FILE, and no problem";
                        return Err(Error::Settings(cause.into()));
                    }
                    arguments.inputs.append(&mut known);
                }
                let mut invocation = on_records(arguments, Command::Similar)?;
                invocation.inputs.known = open_if_given(&known)?;
                invocation
            }
            Work::Compose(arguments) => composing(arguments)?,
            Work::Fit(arguments) => fitting(arguments)?,
        };
        invocation.resources.validate()?;
        let profile = invocation.command.prepare(&invocation.inputs, &Stderr)?;
        let tests_studies = matches!(invocation.command, Command::Solve(_));
        if invocation.resources.analysis.engine.is_some()
            && !profile.scores_open_play()
            && !tests_studies
        {
            console::tell(&format!(
                "warning: the {} weights use no engine; those for games are --weights brilliancy",
                text::one_line(profile.name())
            ));
        }
        Ok(invocation)
    }
}

/// The invocation of a command that reads records, whose options `command` wraps.
fn on_records<Options: Args>(
    arguments: OnRecords<Options>,
    command: fn(Options) -> Command,
) -> Result<Invocation, Error> {
    Ok(Invocation {
        command: command(arguments.options),
        inputs: Input::new(Source::from_arguments(&arguments.inputs))?.into(),
        writer: writer(&arguments.output),
        resources: arguments.resources,
        output: arguments.output.output,
    })
}

fn composing(arguments: ComposeArguments) -> Result<Invocation, Error> {
    let mut inputs = Inputs::none();
    inputs.known = open_if_given(&arguments.known)?;
    Ok(Invocation {
        command: Command::Compose(arguments.options),
        inputs,
        writer: writer(&arguments.output),
        resources: arguments.resources,
        output: arguments.output.output,
    })
}

/// The invocation of `fit`, whose files form a training set instead of records.
fn fitting(arguments: FitArguments) -> Result<Invocation, Error> {
    let mut inputs = Inputs::none();
    inputs.examples = Some(TrainingSet::from_inputs(
        open_if_given(&arguments.inputs)?,
        open_if_given(&arguments.liked)?,
        open_if_given(&arguments.disliked)?,
        open_if_given(&arguments.published)?,
    )?);
    Ok(Invocation {
        command: Command::Fit(arguments.options),
        inputs,
        writer: Writer::default(),
        resources: arguments.resources,
        output: arguments.output,
    })
}

/// The input that these arguments name, unless there are none.
fn open_if_given(arguments: &[OsString]) -> Result<Option<Input>, Error> {
    if arguments.is_empty() {
        return Ok(None);
    }
    Input::new(Source::from_arguments(arguments)).map(Some)
}

fn writer(arguments: &OutputArguments) -> Writer {
    let path = arguments.output.as_deref();
    let mut writer = arguments.writer.clone();
    writer.format = arguments.format.unwrap_or_else(|| format_of_file(path));
    writer.styled = output::takes_styles(path);
    writer
}

/// The format that a file's extension names, or else text.
fn format_of_file(path: Option<&Path>) -> Format {
    let Some(extension) = path.and_then(|path| path.extension()?.to_str()) else {
        return Format::Text;
    };
    extension.parse().unwrap_or_else(|_| {
        console::tell(&format!(
            "warning: `.{extension}` is not json, csv, epd, pgn, html, svg, tex or olv, so the file is text"
        ));
        Format::Text
    })
}

/// The message of an error, with its options spelt as flags.
pub fn in_flags(error: &OptionError) -> String {
    error.message(|option| format!("--{}", option.replace('_', "-")))
}
