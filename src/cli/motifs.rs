//! The `motifs` command: the list, the page on one motif, its tests, and its findings in an input.

use std::process::ExitCode;

use krasa::Error;
use krasa::command::TryMotif;
use krasa::scoring::Catalogue;

use super::arguments::{MotifFormat, MotifsArguments};
use super::console::Stderr;
use super::output::{self, Output};
use super::{survey, weights};

pub fn run(mut arguments: MotifsArguments) -> Result<ExitCode, Error> {
    if arguments.test && arguments.input.resources.analysis.engine.is_some() {
        let cause = "--test takes no --engine; a script's case asks for krasa's own player with `engine: true`";
        return Err(Error::Settings(cause.into()));
    }
    if let Some(id) = &mut arguments.id {
        *id = arguments.weights.add_if_script(id);
    }
    let profile = arguments.weights.load("classic", &Stderr)?;
    let is_json = arguments.format == MotifFormat::Json;
    let styled = output::takes_styles(None);
    let has_input = !arguments.input.on.is_empty();
    if arguments.format == MotifFormat::Markdown && (has_input || arguments.test) {
        let option = if has_input { "on" } else { "test" };
        return Err(Error::Settings(format!(
            "--{option} needs the format text or json"
        )));
    }
    if has_input {
        return try_motif(arguments, is_json);
    }
    let catalogue = Catalogue::new(&profile)?;
    if arguments.test {
        let report = catalogue.test(arguments.id.as_deref())?;
        let text = if is_json {
            report.to_json()
        } else {
            report.to_text(styled)
        };
        Output::print(None, &text)?;
        return Ok(u8::from(report.failure_count() > 0).into());
    }
    let catalogue = match &arguments.id {
        Some(id) => catalogue.only(id)?,
        None => catalogue,
    };
    let text = match arguments.format {
        MotifFormat::Text => catalogue.to_text(styled),
        MotifFormat::Json => catalogue.to_json(),
        MotifFormat::Markdown => catalogue.to_markdown(),
    };
    Output::print(None, &text)
}

fn try_motif(arguments: MotifsArguments, is_json: bool) -> Result<ExitCode, Error> {
    let Some(id) = arguments.id else {
        return weights::contributions(arguments.weights, &arguments.input, is_json, None);
    };
    let mut command = TryMotif::new(&id);
    command.line = arguments.line;
    command.top = arguments.input.top;
    command.common = arguments.input.common.clone();
    command.profile = arguments.weights;
    survey::run(&arguments.input, None, is_json, |input, context| {
        command.run(input, context)
    })
}
