//! Runs the command of dark chess that was asked for.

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

pub fn run(command: Command) -> Result<ExitCode, Error> {
    match command {
        Command::Play(terms) => play::run(&terms).map(|()| ExitCode::SUCCESS),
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

fn probe(position: &Position, format: Format) -> Result<ExitCode, Error> {
    let (stop, spinner) = (Arc::new(AtomicBool::new(false)), ProgressBar::new_spinner());
    console::stop_on_signals(stop.clone());
    let progress =
        |name: &str, plies: usize| spinner.set_message(format!("building {name}, ply {plies}"));
    let mut building = TableBuilder::new(&stop);
    building.progress = &progress;
    let verdict = Verdict::of(position, &building);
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
    let (line, index) = (
        line.iter().map(ToString::to_string).collect::<Vec<_>>(),
        (result as i8 + 1) as usize,
    );
    let answer = match format {
        Format::Json => {
            let result = ["loss", "draw", "win"][index];
            serde_json::json!({ "position": position.to_string(), "result": result, "plies": plies, "line": line }).to_string()
        }
        Format::Text => {
            let side = position
                .turn()
                .map_or(String::new(), |side| side.to_string());
            let length = plies.map_or(String::new(), |plies| {
                format!(
                    " in {}",
                    text::counted(plies, "ply").replace("plys", "plies")
                )
            });
            let sentence = format!(
                "With {side} to move, it is a {}{length}.\n{}",
                ["loss", "draw", "win"][index],
                text::wrapped(&line.join(" "), "")
            );
            sentence.trim_end().to_owned()
        }
    };
    Output::print(None, &(answer + "\n"))
}
