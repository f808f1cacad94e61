//! The command line.

mod arguments;
mod bench;
mod catalogue;
mod fitting;
mod output;
mod records;
mod session;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use arguments::{Arguments, Command, Taste};
use clap::{CommandFactory, Parser};
use output::Output;
use records::Run;

use crate::batch::Goal;
use crate::{Profile, text};

/// Why a command could not do its work.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Library(#[from] crate::Error),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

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
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            tell(&format!("error: {failure}"));
            ExitCode::from(2)
        }
    }
}

/// A message on stderr. Nothing can be done if that is closed.
fn tell(message: &str) {
    io::Write::write_all(&mut io::stderr(), format!("{}\n", text::one_line(message)).as_bytes())
        .ok();
}

fn execute(command: Option<Command>) -> Result<ExitCode, Failure> {
    if command.is_none() && io::stdin().is_terminal() {
        tell("krasa is now speaking UCI, for a chess GUI. Type `quit`, then see `krasa --help`.");
    }
    match command.unwrap_or(Command::Uci) {
        Command::Uci => {
            Ok(crate::uci::serve(io::stdin().lock(), io::stdout()).map(|()| ExitCode::SUCCESS)?)
        }
        Command::Score { job, taste, line } => {
            Run::new(job, &taste, Goal::Score)?.with_line(line).list()
        }
        Command::Solve { job, tree, all_defences, first } => {
            let goal = match (first, tree || all_defences) {
                (true, _) => Goal::First,
                (_, true) => Goal::Tree { unfolded: all_defences },
                _ => Goal::Keys,
            };
            Run::new(job, &Taste::default(), goal)?.list()
        }
        Command::Rank { job, taste, selection } => {
            Run::new(job, &taste, Goal::Score)?.rank(selection)
        }
        Command::Mine { job, taste, selection } => {
            Run::new(job, &taste, Goal::Score)?.mine(selection)
        }
        Command::Bench => Output::print(None, &bench::run()?),
        Command::Fit(lesson) => fitting::fit(&lesson),
        Command::Motifs { id, taste, format } => {
            Output::print(None, &catalogue::motifs(id.as_deref(), &taste, format)?)
        }
        Command::Weights { profile, mut taste, output } => {
            taste.weights = profile.or(taste.weights);
            Output::print(output.as_deref(), &catalogue::weights(&taste.profile()?))
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "krasa", &mut script);
            Output::print(None, &String::from_utf8_lossy(&script))
        }
    }
}

impl Taste {
    fn profile(&self) -> Result<Profile, crate::Error> {
        let mut profile = Profile::load(self.weights.as_deref().unwrap_or("classic".as_ref()))?;
        self.set.iter().try_for_each(|assignment| profile.set(assignment))?;
        for priced in
            profile.enabled().filter(|priced| priced.weights.iter().all(|&weight| weight == 0.0))
        {
            let id = &priced.about.id;
            if self.set.contains(&format!("{id}.enabled=true")) {
                tell(&format!(
                    "warning: all the weights of `{id}` are 0; `krasa motifs {id}` lists them"
                ));
            }
        }
        if !self.set.is_empty() {
            profile.name = format!("changed {}", profile.name);
        }
        Ok(profile)
    }

    fn is_chosen(&self) -> bool {
        self.weights.is_some() || !self.set.is_empty()
    }
}
