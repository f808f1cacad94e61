//! Runs the command that was asked for.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use krasa::Error;
use krasa::command::Command;
use krasa::solver::Ending;

use super::arguments::{Action, Arguments};
use super::console::{self, tell};
use super::invocation::{self, Invocation};
use super::output::Output;
use super::{bench, fitting, motifs, records, tables, weights};

/// Runs the whole command line, UCI included, with every motif that is linked into the program.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     krasa::run()
/// }
/// ```
pub fn run() -> ExitCode {
    match execute(Arguments::parse().action) {
        Ok(code) => code,
        Err(Error::Output(io::ErrorKind::BrokenPipe, _)) => ExitCode::SUCCESS,
        Err(error) => {
            let message = match &error {
                Error::Option(error) => invocation::in_flags(error),
                _ => format!(
                    "{error}{}",
                    console::flag_advice(&error, None).unwrap_or_default()
                ),
            };
            tell(&format!("error: {message}"));
            ExitCode::from(2)
        }
    }
}

/// Runs the subcommand, or the UCI engine if there is none.
fn execute(action: Option<Action>) -> Result<ExitCode, Error> {
    if action.is_none() && io::stdin().is_terminal() {
        tell("krasa is now speaking UCI, for a chess GUI. Type `quit`, then see `krasa --help`.");
    }
    match action.unwrap_or(Action::Uci) {
        Action::Uci => crate::uci::listener::serve(io::stdin().lock(), io::stdout())
            .map(|()| ExitCode::SUCCESS),
        Action::Work(work) => {
            let invocation = Invocation::new(*work)?;
            match (&invocation.command, &invocation.inputs.examples) {
                (Command::Fit(fit), Some(examples)) => fitting::run(fit, examples, &invocation),
                _ => records::run(invocation),
            }
        }
        #[cfg(feature = "serve")]
        Action::Serve {
            port,
            no_open,
            weights,
            engine,
        } => crate::serve::server::run(port, !no_open, weights, engine).map(|()| ExitCode::SUCCESS),
        Action::Tables {
            mut endings,
            men,
            threads,
        } => {
            endings.extend(Ending::up_to(men.unwrap_or(0).into()));
            tables::build(
                &endings,
                threads,
                |ending| ending.bytes(),
                |ending, builder| ending.build(builder),
                |plies| format!("longest mate {}", plies.div_ceil(2)),
            )
        }
        #[cfg(feature = "banqi")]
        Action::Banqi(command) => super::banqi::commands::run(command),
        Action::Bench => Output::print(None, &bench::run()?),
        Action::Motifs(arguments) => motifs::run(*arguments),
        Action::Weights(arguments) => weights::run(*arguments),
        Action::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "krasa", &mut script);
            Output::print(None, &String::from_utf8_lossy(&script))
        }
    }
}
