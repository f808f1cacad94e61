//! Runs the command that was asked for.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use krasa::{Catalogue, Error, Goal, Input, Source, text};

use super::arguments::{Arguments, Command, MotifFormat, Taste};
use super::console::{self, tell};
use super::output::{self, Output};
use super::{bench, composing, fitting, records};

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
        Command::Score { batch, taste, line } => {
            records::run(&batch, &taste, Goal::Score, |job| job.line = line)
        }
        Command::Solve { batch, tree, all_defences, first, unsound } => {
            let goals = [(first, Goal::First), (all_defences, Goal::FullTree), (tree, Goal::Tree)];
            let goal = goals
                .into_iter()
                .find(|(is_asked, _)| *is_asked)
                .map_or(Goal::Keys, |(_, goal)| goal);
            records::run(&batch, &Taste::default(), goal, |job| job.selection.unsound = unsound)
        }
        Command::Rank { batch, taste, filters } => {
            records::run(&batch, &taste, Goal::Rank, |job| job.selection = filters.selection())
        }
        Command::Mine { batch, taste, filters, whole } => {
            let goal = if whole { Goal::Combinations } else { Goal::Mine };
            records::run(&batch, &taste, goal, |job| job.selection = filters.selection())
        }
        Command::Compose(commission) => composing::compose(commission),
        Command::Improve { batch, taste, search, any_key, any_play, keep } => {
            records::run(&batch, &taste, Goal::Improve, |job| {
                search.apply(job, 5.0);
                (job.keep.any_key, job.keep.any_play, job.keep.squares) =
                    (any_key, any_play, keep.into_iter().flatten().collect());
            })
        }
        Command::Similar { batch, known, top } => {
            let known = Some(Input::new(Source::from_arguments(&known))?);
            records::run(&batch, &Taste::default(), Goal::Similar, |job| {
                (job.known, job.selection.top) = (known, top.map(Into::into))
            })
        }
        Command::Bench => Output::print(None, &bench::run()?),
        Command::Fit(lesson) => fitting::fit(&lesson),
        Command::Motifs { id, taste, format } => {
            let all = Catalogue::new(&taste.profile("classic")?)?;
            let motifs = if let Some(id) = id { all.only(&id)? } else { all };
            Output::print(
                None,
                &match format {
                    MotifFormat::Text => motifs.to_text(output::takes_styles(None)),
                    MotifFormat::Json => motifs.to_json(),
                    MotifFormat::Markdown => motifs.to_markdown(),
                },
            )
        }
        Command::Weights { profile, mut taste, output } => {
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
