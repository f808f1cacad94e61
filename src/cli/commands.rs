//! Runs the command that was asked for.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use krasa::scoring::Catalogue;
use krasa::solver::Ending;
use krasa::{Error, text};

use super::arguments::{Arguments, Command, MotifFormat};
use super::console::{self, tell};
use super::output::{self, Output};
use super::request::Request;
use super::{bench, fitting, records, tables};

/// Runs the whole command line, UCI included, with every motif that is linked into the program.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     krasa::run()
/// }
/// ```
pub fn run() -> ExitCode {
    match execute(Arguments::parse().command) {
        Ok(code) => code,
        Err(Error::Output(io::ErrorKind::BrokenPipe, _)) => ExitCode::SUCCESS,
        Err(error) => {
            tell(&format!("error: {error}{}", console::advice(&error, 0)));
            ExitCode::from(2)
        }
    }
}

fn execute(command: Option<Command>) -> Result<ExitCode, Error> {
    if command.is_none() && io::stdin().is_terminal() {
        tell("krasa is now speaking UCI, for a chess GUI. Type `quit`, then see `krasa --help`.");
    }
    match command.unwrap_or(Command::Uci) {
        Command::Uci => crate::uci::listener::serve(io::stdin().lock(), io::stdout())
            .map(|()| ExitCode::SUCCESS),
        Command::Work(work) => records::run(&Request::new(*work)?),
        #[cfg(feature = "serve")]
        Command::Serve {
            port,
            no_open,
            weights,
        } => crate::serve::server::run(port, !no_open, weights).map(|()| ExitCode::SUCCESS),
        Command::Tables {
            mut endings,
            men,
            threads,
        } => {
            endings.extend(Ending::up_to(men.unwrap_or(0).into()));
            tables::build(
                &endings,
                threads,
                |ending| ending.bytes(),
                |ending, building| ending.build(building),
                |plies| format!("longest mate {}", plies.div_ceil(2)),
            )
        }
        #[cfg(feature = "banqi")]
        Command::Banqi(command) => super::banqi::commands::run(command),
        Command::Bench => Output::print(None, &bench::run()?),
        Command::Fit(lesson) => fitting::fit(&lesson),
        Command::Motifs { id, taste, format } => {
            let all = Catalogue::new(&taste.profile("classic")?)?;
            let motifs = if let Some(id) = id {
                all.only(&id)?
            } else {
                all
            };
            Output::print(
                None,
                &match format {
                    MotifFormat::Text => motifs.to_text(output::takes_styles(None)),
                    MotifFormat::Json => motifs.to_json(),
                    MotifFormat::Markdown => motifs.to_markdown(),
                },
            )
        }
        Command::Weights {
            profile,
            mut taste,
            output,
        } => {
            taste.weights = profile.or(taste.weights);
            let profile = taste.profile("classic")?;
            let advice = format!(
                "The {} weights. Edit them, and give the file to --weights. A motif with no table is not \
                 scored; `krasa motifs` lists them all.",
                profile.name()
            );
            Output::print(
                output.as_deref(),
                &format!("{}\n{}", text::wrapped(&advice, "# "), profile.to_toml()),
            )
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "krasa", &mut script);
            Output::print(None, &String::from_utf8_lossy(&script))
        }
    }
}
