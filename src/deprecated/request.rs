//! `Request`, by which other front ends had the command line parse their options.

use std::io::Write;

use clap::Parser;

use super::job::{Goal, Job};
use super::notice::Observer;
use super::settings::Lessons;
use crate::batch::judge::question::Depth;
use crate::batch::options::search::SearchPlan;
use crate::cli::arguments::{Action, Arguments};
use crate::cli::invocation::{self, Invocation};
use crate::command::{Command, Shard, Tally, TrainingSet};
use crate::compose::ComposeSpec;
use crate::error::Error;
use crate::input::Input;
use crate::report::Writer;

/// A command that gives outcomes, with its flags.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[deprecated(note = "use `krasa::command::Command`")]
pub struct Request {
    /// What is to be done.
    pub job: Job,
    /// How it is to be written.
    pub writer: Writer,
    /// What is to be composed, if the command is `compose`.
    pub brief: Option<ComposeSpec>,
    /// What is to be learned from, if the command is `fit`. Give it to [`Job::fit`].
    pub lessons: Option<Lessons>,
}

impl Request {
    /// Reads a command such as `score`, and flags such as `--mate=2`. The input is given later.
    pub fn parse(command: &str, flags: &[String]) -> Result<Request, Error> {
        let mut words = vec!["krasa", command];
        if !["compose", "fit"].contains(&command) {
            words.push("-");
        }
        words.extend(flags.iter().map(String::as_str));
        let arguments = Arguments::try_parse_from(words).map_err(usage_error)?;
        let Some(Action::Work(work)) = arguments.action else {
            return Err(Error::Settings(format!("`{command}` gives no outcomes")));
        };
        let request = Invocation::new(*work).and_then(Request::from_invocation);
        request.map_err(|error| match error {
            Error::Option(error) => Error::Settings(invocation::in_flags(&error)),
            other => other,
        })
    }

    /// Carries it out. Composing reads no input.
    pub fn write(
        &self,
        input: &Input,
        out: &mut (dyn Write + Send),
        observer: &dyn Observer,
    ) -> Result<Tally, Error> {
        let Some(brief) = &self.brief else {
            return self.job.write(input, &self.writer, out, observer);
        };
        let (outcomes, mut tally) = self.job.compose(brief, observer)?;
        self.job
            .write_outcomes(outcomes, &self.writer, out, observer, &mut tally)?;
        Ok(tally)
    }

    /// Copies a typed command and its inputs into the fields of the deprecated request.
    fn from_invocation(invocation: Invocation) -> Result<Request, Error> {
        let setup = invocation.command.setup(&invocation.inputs)?;
        let mut job = Job::new(goal_of(&invocation.command), setup.profile);
        job.reading = setup.reading;
        job.limits = setup.limits;
        job.shard = setup.shard.map(|Shard { part, of }| (part, of));
        job.known = invocation.inputs.known;
        job.threads = invocation.resources.thread_count();
        job.hash = invocation.resources.hash;
        job.uses_tables = !invocation.resources.no_tables;
        let mut brief = None;
        let mut lessons = None;
        match invocation.command {
            Command::Solve(solve) => job.selection.unsound = solve.unsound,
            Command::Score(score) => job.line = score.line,
            Command::Explain(explain) => job.line = explain.line,
            Command::Rank(rank) => {
                job.keeps_other_scores = rank.keeps_other_scores();
                job.selection = rank.filters.into();
            }
            Command::Mine(mine) => job.selection = mine.filters.into(),
            Command::Compose(compose) => {
                brief = Some(compose.spec()?);
                set_plan(&mut job, compose.plan());
            }
            Command::Improve(improve) => {
                job.keep = improve.constraints();
                set_plan(&mut job, improve.plan());
            }
            Command::Similar(similar) => job.selection.top = similar.top,
            Command::Fit(fit) => {
                lessons = invocation.inputs.examples.map(|examples| Lessons {
                    collections: examples.rated_collections(),
                    method: fit.method(&examples),
                    published: match examples {
                        TrainingSet::Published(input) => Some(input),
                        _ => None,
                    },
                    label: fit.label.unwrap_or_default(),
                    liked_values: fit.liked_values,
                    disliked_values: fit.disliked_values,
                    groups: fit.group,
                });
            }
        }
        Ok(Request {
            job,
            writer: invocation.writer,
            brief,
            lessons,
        })
    }
}

/// The deprecated goal that is nearest to a command. `fit` and `compose` have none of their own.
fn goal_of(command: &Command) -> Goal {
    match command {
        Command::Solve(solve) => match solve.depth() {
            Depth::FirstProof => Goal::First,
            Depth::Tree => Goal::Tree,
            Depth::FullTree => Goal::FullTree,
            Depth::Keys | Depth::Score => Goal::Keys,
        },
        Command::Score(_) | Command::Explain(_) | Command::Fit(_) => Goal::Score,
        Command::Rank(_) | Command::Compose(_) => Goal::Rank,
        Command::Mine(mine) if mine.whole => Goal::Combinations,
        Command::Mine(_) => Goal::Mine,
        Command::Improve(_) => Goal::Improve,
        Command::Similar(_) => Goal::Similar,
    }
}

fn set_plan(job: &mut Job, plan: SearchPlan) {
    job.effort = plan.effort;
    job.seed = plan.seed;
    job.selection.top = Some(plan.top);
}

/// The first paragraph of clap's message, which has the cause without the advice on usage.
fn usage_error(error: clap::Error) -> Error {
    let text = error.render().to_string();
    let paragraph = text.split("\n\n").next().unwrap_or("");
    let words = paragraph.trim_start_matches("error: ").split_whitespace();
    Error::Settings(words.collect::<Vec<_>>().join(" "))
}
