//! The `fit` command.

use std::io::Write;
use std::process::ExitCode;

use krasa::command::{Context, Fit, TrainingSet};
use krasa::{Error, text};

use super::console::{self, Console, tell};
use super::invocation::Invocation;
use super::output::{self, Output};

/// Learns weights, writes them as TOML, and says how well they do.
pub fn run(fit: &Fit, examples: &TrainingSet, invocation: &Invocation) -> Result<ExitCode, Error> {
    let path = invocation.output.as_deref();
    for input in examples.inputs() {
        output::refuse_to_replace(path, input.sources(), None)?;
    }
    let console = Console::new(None, fit.common.max_lines);
    let mut context = Context::new(&console);
    context.resources = invocation.resources.clone();
    console::stop_on_signals(context.flags.stop.clone());
    let mut output = Output::open(path, console.bar.clone())?;
    let report = fit.run(examples, &context)?;
    drop(console);
    let tally = report.tally.clone();
    tell(&tally.summary(false));
    if tally.was_stopped {
        return Ok(console::exit_code(&tally));
    }
    let lessons = report.to_text();
    let fitted = report.result?;
    let verdict = fitted.verdict();
    let heading = text::wrapped(
        &format!(
            "Learned by `krasa fit`, starting from {}. {verdict}",
            report.start.name()
        ),
        "# ",
    );
    write!(output, "{heading}\n{}", fitted.profile.to_toml())?;
    output.finish(tally.broke_off)?;
    lessons.lines().for_each(tell);
    tell(&verdict);
    if fitted.auc <= fitted.starting_auc.max(0.5) {
        tell("warning: on held-out pairs this is no better than the starting weights, or chance");
    }
    Ok(console::exit_code(&tally))
}
