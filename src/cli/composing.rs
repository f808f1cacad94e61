//! The `compose` command.

use std::process::ExitCode;

use krasa::{Brief, Error, Goal, Input, Source, text};

use super::arguments::Commission;
use super::console::{self, Console, tell};
use super::output::{self, Output};

pub fn compose(arguments: Commission) -> Result<ExitCode, Error> {
    let Commission { files, effort, taste, search, .. } = &arguments;
    let (mut job, writer) = (effort.job(Goal::Rank, taste.profile("problemist")?)?, files.writer());
    let mut brief = Brief::new(job.reading.stipulation.take().map_or("#2".parse(), Ok)?);
    (brief.motifs, brief.max_men) = (arguments.motif.clone(), arguments.max_men.into());
    (brief.force, brief.allows_promoted) = (arguments.men.clone(), arguments.promoted);
    let known = Source::from_arguments(&arguments.known);
    output::refuse_to_replace(files.output.as_deref(), &known, taste.weights.as_deref())?;
    job.known = (!known.is_empty()).then(|| Input::new(known)).transpose()?;
    search.apply(&mut job, 30.0);
    let mut console = Console::new(&job, None);
    console.noun = "walk";
    let mut output = Output::open(files.output.as_deref(), console.bar.clone())?;
    let (outcomes, mut tally) = job.compose(&brief, &console)?;
    let count = outcomes.len();
    job.write_outcomes(outcomes, &writer, &mut output, &console, &mut tally)?;
    drop(console);
    if count == 0 {
        tell("no problem was found; try more --seconds, more men or fewer motifs");
        return Ok(if tally.was_stopped { console::exit_code(&tally) } else { ExitCode::FAILURE });
    }
    output.finish(tally.was_stopped)?;
    tell(&format!(
        "{} from {}",
        text::counted(count, "problem"),
        text::counted(tally.records, "walk")
    ));
    Ok(console::exit_code(&tally))
}
