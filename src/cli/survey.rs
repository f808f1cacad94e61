//! Runs the commands that read the input of `--on`, and print one report on all of it.

use std::path::Path;
use std::process::ExitCode;

use krasa::Error;
use krasa::command::{Context, Tally};
use krasa::input::{Input, Source};

use super::arguments::SurveyInput;
use super::console::{self, Console, tell};
use super::output::{self, Output};

/// Opens the input and shows the progress of `report`, whose text then goes to `path`.
pub fn run(
    arguments: &SurveyInput,
    path: Option<&Path>,
    report: impl FnOnce(&Input, &Context) -> Result<(String, Tally), Error>,
) -> Result<ExitCode, Error> {
    arguments.resources.validate()?;
    let input = Input::new(Source::from_arguments(&arguments.on))?;
    output::refuse_to_replace(path, input.sources(), None)?;
    let console = Console::new(Some(&input), arguments.common.max_lines);
    let mut context = Context::new(&console);
    context.resources = arguments.resources.clone();
    console::stop_on_signals(context.flags.stop.clone());
    let (text, tally) = report(&input, &context)?;
    drop(console);
    Output::print(path, &text)?;
    if tally.was_stopped {
        tell(&format!("interrupted after {}", tally.summary(false)));
    } else if tally.records != 1 && !arguments.on.is_empty() {
        tell(&tally.summary(false));
    }
    Ok(console::exit_code(&tally))
}
