//! Runs the commands that write entries, and says at the end how it went.

use std::io::IsTerminal;
use std::process::ExitCode;

use krasa::command::{Command, Context, Tally};
use krasa::report::Format;
use krasa::{Error, text};

use super::console::{self, Console, tell};
use super::invocation::Invocation;
use super::output::{self, Output};

/// Runs any command but `fit`, shows its progress and writes its report. It refuses an output file
/// that is also an input.
pub fn run(invocation: Invocation) -> Result<ExitCode, Error> {
    let Invocation {
        mut command,
        inputs,
        writer,
        resources,
        output: path,
    } = invocation;
    let path = path.as_deref();
    command.check_format(&writer)?;
    let weights_file = command
        .weights_mut()
        .and_then(|options| options.weights.as_deref());
    output::refuse_to_replace(path, inputs.records.sources(), weights_file)?;
    if let Some(known) = &inputs.known {
        output::refuse_to_replace(path, known.sources(), None)?;
    }

    let is_composing = matches!(command, Command::Compose(_));
    let progress_source = (!is_composing).then_some(&inputs.records);
    let mut console = Console::new(progress_source, command.common_mut().max_lines);
    console.noun = if is_composing { "walk" } else { "record" };
    console.output_explains = command.listing().has_every_record()
        && writer.format == Format::Text
        && path.is_none()
        && std::io::stdout().is_terminal();
    let mut context = Context::new(&console);
    context.resources = resources;
    console::stop_on_signals(context.flags.stop.clone());
    let mut output = Output::open(path, console.bar.clone())?;
    let tally = command.write(&inputs, &writer, &mut output, &context)?;
    drop(console);
    if is_composing {
        finish_composing(output, &tally)
    } else {
        finish_records(output, &tally, &command)
    }
}

/// Puts the output in its place, unless it is worthless, and prints the counts.
fn finish_records(output: Output, tally: &Tally, command: &Command) -> Result<ExitCode, Error> {
    let listing = command.listing();
    let mut summary = tally.summary(listing.is_of_games());
    // A slip, such as `rank` for `mine`, must not wipe out an earlier result.
    let is_empty = tally.has_no_answers() && (tally.records == 0 || !listing.has_every_record());
    if is_empty
        && !tally.was_stopped
        && let Some(path) = output.replaces()
    {
        tell(&summary);
        let cause = match tally.records {
            0 => "the input is empty",
            _ => "nothing could be scored",
        };
        let path = path.display();
        return Err(Error::Input(format!("{cause}, so {path} is unchanged")));
    }
    output.finish(!tally.is_complete())?;

    let lists_unsound = matches!(command, Command::Solve(solve) if solve.unsound);
    if lists_unsound {
        summary += &*format!("; {} to look at", text::counted(tally.selected, "record"));
    }
    let is_filtered = tally.selected < tally.solved + tally.unproved;
    if listing.is_of_games() && is_filtered && !is_annotating(command) {
        summary += &*format!("; {} kept", tally.selected);
    }
    let seeks_pattern = matches!(command, Command::Similar(similar) if similar.pattern.is_some());
    if seeks_pattern {
        summary = format!("the pattern is in {} of {summary}", tally.selected);
    }
    let is_selection = lists_unsound || seeks_pattern;
    let is_single_report = tally.records == 1 && listing.has_every_record() && !is_selection;
    if tally.was_stopped {
        tell(&format!("interrupted after {summary}"));
    } else if !is_single_report {
        tell(&summary);
    }
    Ok(console::exit_code(tally))
}

/// Whether the entries are whole games, and not what was found in them.
fn is_annotating(command: &Command) -> bool {
    matches!(command, Command::Mine(mine) if mine.annotate)
}

/// Puts the output in its place, if any problem was found, and prints how many.
fn finish_composing(output: Output, tally: &Tally) -> Result<ExitCode, Error> {
    if tally.selected == 0 {
        tell("no problem was found; try more --seconds, more men or fewer motifs");
        return Ok(if tally.was_stopped {
            console::exit_code(tally)
        } else {
            ExitCode::FAILURE
        });
    }
    output.finish(tally.was_stopped)?;
    let problems = text::counted(tally.selected, "problem");
    let walks = text::counted(tally.records, "walk");
    tell(&format!("{problems} from {walks}"));
    Ok(console::exit_code(tally))
}
