//! The `fit` command.

use std::io::Write;
use std::process::ExitCode;

use krasa::{Error, text};

use super::arguments::Examples;
use super::console::{self, Console, tell};
use super::output::{self, Output};

pub fn fit(arguments: &Examples) -> Result<ExitCode, Error> {
    let ((job, lessons), path) = (arguments.lessons()?, arguments.output.as_deref());
    for input in lessons
        .collections
        .iter()
        .map(|(input, _)| input)
        .chain(&lessons.published)
    {
        output::refuse_to_replace(path, input.sources(), None)?;
    }
    let console = Console::new(&job, None);
    let mut output = Output::open(path, console.bar.clone())?;
    let (fitted, tally) = job.fit(&lessons, &console)?;
    drop(console);
    tell(&tally.summary(false));
    if tally.was_stopped {
        return Ok(console::exit_code(&tally));
    }
    let fitted = fitted?;
    let verdict = format!(
        "Cross-validated AUC {:.3}, against {:.3} for the starting weights (0.5 is chance), on {} pairs of {} examples.",
        fitted.auc, fitted.starting_auc, fitted.pairs, fitted.examples
    );
    let heading = text::wrapped(
        &format!(
            "Learned by `krasa fit`, starting from {}. {verdict}",
            job.profile.name()
        ),
        "# ",
    );
    write!(output, "{heading}\n{}", fitted.profile.to_toml())?;
    output.finish(tally.broke_off)?;
    tell(&verdict);
    if fitted.auc <= fitted.starting_auc.max(0.5) {
        tell("warning: on held-out pairs this is no better than the starting weights, or chance");
    }
    Ok(console::exit_code(&tally))
}
