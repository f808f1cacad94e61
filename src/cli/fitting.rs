//! The `fit` command.

use std::io::Write;
use std::process::ExitCode;

use krasa::{Error, Goal, Input, Lessons, Source, text};

use super::arguments::Examples;
use super::console::{self, Console, tell};
use super::output::{self, Output};

pub fn fit(arguments: &Examples) -> Result<ExitCode, Error> {
    let (mut lessons, path) = (Lessons::default(), arguments.output.as_deref());
    for (inputs, rating) in
        [(&arguments.inputs, None), (&arguments.liked, Some(1.0)), (&arguments.disliked, Some(0.0))]
    {
        let sources = Source::from_arguments(inputs);
        output::refuse_to_replace(path, &sources, None)?;
        lessons.collections.push((Input::new(sources)?, rating));
    }
    let (published, is_published) =
        (Source::from_arguments(&arguments.published), !arguments.published.is_empty());
    output::refuse_to_replace(path, &published, None)?;
    lessons.published = is_published.then(|| Input::new(published)).transpose()?;
    lessons.label = arguments.label.clone().unwrap_or_default();
    (lessons.liked_values, lessons.disliked_values) =
        (arguments.liked_values.clone(), arguments.disliked_values.clone());
    lessons.groups = arguments.group.clone();
    (lessons.method.caution, lessons.method.keep_signs) = (
        arguments.caution.unwrap_or(if is_published { 3.0 } else { lessons.method.caution }),
        arguments.keep_signs || is_published,
    );
    let job = arguments.effort.job(
        Goal::Score,
        arguments.taste.profile(if is_published { "problemist-prior" } else { "classic" })?,
    )?;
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
        &format!("Learned by `krasa fit`, starting from {}. {verdict}", job.profile.name()),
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
