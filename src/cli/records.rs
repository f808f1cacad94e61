//! The commands that work through records.

use std::io::IsTerminal;
use std::process::ExitCode;

use krasa::input::{Input, Source};
use krasa::report::Format;
use krasa::{Error, Goal, Job, Tally, text};

use super::console::{self, Console, tell};
use super::output::{self, Output};
use super::request::Request;

pub fn run(request: &Request) -> Result<ExitCode, Error> {
    let Request {
        job,
        writer,
        sources,
        ..
    } = request;
    let (goal, path, composes) = (job.goal, request.output.as_deref(), request.brief.is_some());
    job.check(writer)?;
    output::refuse_to_replace(path, sources, request.weights.as_deref())?;
    output::refuse_to_replace(path, job.known.as_ref().map_or(&[], Input::sources), None)?;
    let doubts = doubts(job, sources)?;
    let input = Input::new(sources.clone())?;
    let mut console = Console::new(job, Some(&input).filter(|_| !composes));
    console.noun = if composes { "walk" } else { "record" };
    console.output_explains = goal.lists_records()
        && writer.format == Format::Text
        && path.is_none()
        && std::io::stdout().is_terminal();
    let mut output = Output::open(path, console.bar.clone())?;
    let tally = request.write(&input, &mut output, &console)?;
    drop(console);
    if composes {
        return finish_composing(output, &tally);
    }

    doubts
        .iter()
        .filter(|_| tally.selected == 0)
        .for_each(|doubt| tell(&format!("warning: {doubt}")));
    let summary = tally.summary(goal.reads_games());
    // A slip, such as `rank` for `mine`, must not wipe out an earlier result.
    let is_in_vain = tally.is_in_vain() && (tally.records == 0 || !goal.lists_records());
    if let Some(path) = output
        .replaces()
        .filter(|_| is_in_vain && !tally.was_stopped)
    {
        tell(&summary);
        let cause = if tally.records == 0 {
            "the input is empty"
        } else {
            "nothing could be scored"
        };
        return Err(Error::Input(format!(
            "{cause}, so {} is unchanged",
            path.display()
        )));
    }
    output.finish(tally.was_stopped || tally.broke_off)?;
    if tally.records != 1 || !goal.lists_records() || tally.was_stopped || job.selection.unsound {
        let attention = job
            .selection
            .unsound
            .then(|| format!("; {} to look at", text::counted(tally.selected, "record")));
        tell(&format!(
            "{}{summary}{}",
            if tally.was_stopped {
                "interrupted after "
            } else {
                ""
            },
            attention.unwrap_or_default()
        ));
    }
    Ok(console::exit_code(&tally))
}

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
    tell(&format!(
        "{} from {}",
        text::counted(tally.selected, "problem"),
        text::counted(tally.records, "walk")
    ));
    Ok(console::exit_code(tally))
}

/// What may be wrong with the filters, to be told if they admit nothing.
fn doubts(job: &Job, sources: &[Source]) -> Result<Vec<String>, Error> {
    // Merged shards bring the motifs of their own weights.
    let may_be_json = |source: &Source| !matches!(source, Source::File(path) if !path.to_string_lossy().contains(".json"));
    let may_merge =
        job.goal == Goal::Rank && job.keeps_other_scores && sources.iter().any(may_be_json);
    let (name, selection) = (job.profile.name(), &job.selection);
    let unscored =
        |id| format!("the {name} weights do not score `{id}`; see --weights and `krasa motifs`");
    let mut doubts: Vec<String> = job.unscored_motifs()?.into_iter().map(unscored).collect();
    if !may_merge && !doubts.is_empty() {
        return Err(Error::Settings(doubts.remove(0)));
    } else if job.goal == Goal::Rank && (selection.played || !selection.fates.is_empty()) {
        doubts.push(
            "only `mine` and its JSON say whether a mate was --played, and with what --outcome"
                .into(),
        );
    } else if !selection.players.is_empty() {
        doubts.push("no such mate was found for that --player; his words must be words of a White or Black tag".into());
    }
    Ok(doubts)
}
