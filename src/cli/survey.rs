//! Runs the commands that read the input of `--on`, and print one report on all of it.

use std::path::Path;
use std::process::ExitCode;

use krasa::Error;
use krasa::command::{Context, ContributionReport, MotifReport, Tally, WeightsComparison};
use krasa::input::{Input, Source};

use super::arguments::SurveyInput;
use super::console::{self, Console, tell};
use super::output::{self, Output};

/// What such a command gives back.
pub trait Report {
    fn json(&self) -> String;
    fn text(&self, styled: bool) -> String;
    fn tally(&self) -> &Tally;
}

/// Implements [`Report`] by the methods and the field that each of these types has.
macro_rules! impl_report {
    ($($report:ty),+) => {$(
        impl Report for $report {
            fn json(&self) -> String {
                self.to_json()
            }

            fn text(&self, styled: bool) -> String {
                self.to_text(styled)
            }

            fn tally(&self) -> &Tally {
                &self.tally
            }
        }
    )+};
}

impl_report!(ContributionReport, MotifReport, WeightsComparison);

/// Opens the input and shows the progress of `command`, whose report then goes to `path`.
pub fn run<R: Report>(
    arguments: &SurveyInput,
    path: Option<&Path>,
    is_json: bool,
    command: impl FnOnce(&Input, &Context) -> Result<R, Error>,
) -> Result<ExitCode, Error> {
    arguments.resources.validate()?;
    let input = Input::new(Source::from_arguments(&arguments.on))?;
    output::refuse_to_replace(path, input.sources(), None)?;
    let console = Console::new(Some(&input), arguments.common.max_lines);
    let mut context = Context::new(&console);
    context.resources = arguments.resources.clone();
    console::stop_on_signals(context.flags.stop.clone());
    let report = command(&input, &context)?;
    drop(console);
    let text = if is_json {
        report.json()
    } else {
        report.text(output::takes_styles(path))
    };
    Output::print(path, &text)?;
    let tally = report.tally();
    if tally.was_stopped {
        tell(&format!("interrupted after {}", tally.summary(false)));
    } else if tally.records != 1 && !arguments.on.is_empty() {
        tell(&tally.summary(false));
    }
    Ok(console::exit_code(tally))
}
