//! Runs the command of dark chess that was asked for.

use std::cmp::Ordering;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use indicatif::ProgressBar;
use krasa::banqi::{Ending, Position, Values, Verdict};
use krasa::solver::TableBuilder;
use krasa::{Error, Limit, text};

use super::arguments::{Command, Format};
use super::{mgtp, play, uci};
use crate::cli::output::Output;
use crate::cli::{console, tables};

/// Runs a subcommand of `krasa banqi`.
pub fn run(command: Command) -> Result<ExitCode, Error> {
    match command {
        Command::Play(arguments) => play::run(&arguments).map(|()| ExitCode::SUCCESS),
        Command::Uci(settings) => uci::serve(settings).map(|()| ExitCode::SUCCESS),
        Command::Mgtp(settings) => mgtp::serve(&settings).map(|()| ExitCode::SUCCESS),
        Command::Probe { position, format } => probe(&position.join(" ").parse()?, format),
        Command::Tables { men, threads } => {
            let length = |plies| format!("longest win {plies} plies");
            tables::build(
                &Ending::up_to(men.into()),
                threads,
                Ending::bytes,
                Ending::build,
                length,
            )
        }
        Command::Values => Output::print(None, Values::BUILT_IN),
    }
}

/// Prints what the tables say of a position, after building any that are missing.
fn probe(position: &Position, format: Format) -> Result<ExitCode, Error> {
    let stop = Arc::new(AtomicBool::new(false));
    let spinner = ProgressBar::new_spinner();
    console::stop_on_signals(stop.clone());
    let progress =
        |name: &str, plies: usize| spinner.set_message(format!("building {name}, ply {plies}"));
    let mut builder = TableBuilder::new(&stop);
    builder.progress = &progress;
    let verdict = Verdict::of(position, &builder);
    spinner.finish_and_clear();
    let Verdict {
        result,
        plies,
        line,
        ..
    } = match verdict {
        Err(Error::Limit(Limit::Stopped)) => return Ok(ExitCode::from(console::INTERRUPTED)),
        other => other?,
    };
    let line: Vec<String> = line.iter().map(ToString::to_string).collect();
    let result = match result {
        Ordering::Less => "loss",
        Ordering::Equal => "draw",
        Ordering::Greater => "win",
    };
    let answer = match format {
        Format::Json => {
            let object = serde_json::json!({
                "position": position.to_string(),
                "result": result,
                "plies": plies,
                "line": line,
            });
            object.to_string()
        }
        Format::Text => {
            let side = position
                .turn()
                .map_or(String::new(), |side| side.to_string());
            let length = match plies {
                None => String::new(),
                Some(1) => " in 1 ply".into(),
                Some(plies) => format!(" in {plies} plies"),
            };
            let moves = text::wrapped(&line.join(" "), "");
            let sentence = format!("With {side} to move, it is a {result}{length}.\n{moves}");
            sentence.trim_end().to_owned()
        }
    };
    Output::print(None, &(answer + "\n"))
}
