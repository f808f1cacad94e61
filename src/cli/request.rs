//! A command with its flags, as the library's settings.

use std::io::Write;
use std::path::PathBuf;

use clap::Parser;
use krasa::compose::ComposeSpec;
use krasa::input::{Input, Source};
use krasa::report::Writer;
use krasa::{Error, Goal, Job, Lessons, Observer, Tally};

use super::arguments::{Arguments, Batch, Command, Commission, Examples, Taste, Work};

/// A command that gives outcomes, with its flags. Other front ends get from it just the meanings,
/// defaults and messages of the command line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// What is to be done.
    pub job: Job,
    /// How it is to be written.
    pub writer: Writer,
    /// What is to be composed, if the command is `compose`.
    pub brief: Option<ComposeSpec>,
    /// What is to be learned from, if the command is `fit`. Give it to [`Job::fit`].
    pub lessons: Option<Lessons>,
    pub(super) sources: Vec<Source>,
    pub(super) output: Option<PathBuf>,
    pub(super) weights: Option<PathBuf>,
}

impl Request {
    /// Reads a command such as `score`, and flags such as `--mate=2`. The input is given later.
    pub fn parse(command: &str, flags: &[String]) -> Result<Request, Error> {
        let input = (!["compose", "fit"].contains(&command)).then_some("-");
        let words = ["krasa", command]
            .into_iter()
            .chain(input)
            .chain(flags.iter().map(|flag| &**flag));
        match Arguments::try_parse_from(words).map_err(refusal)?.command {
            Some(Command::Work(work)) => Request::new(*work),
            Some(Command::Fit(examples)) => Request::fitting(&examples),
            _ => Err(Error::Settings(format!("`{command}` gives no outcomes"))),
        }
    }

    pub(super) fn new(work: Work) -> Result<Request, Error> {
        let plain = Taste::default();
        match work {
            Work::Score { batch, taste, line } => {
                Request::of(&batch, &taste, Goal::Score, |job| job.line = line)
            }
            Work::Solve {
                batch,
                tree,
                all_defences,
                first,
                unsound,
            } => {
                let goals = [
                    (first, Goal::First),
                    (all_defences, Goal::FullTree),
                    (tree, Goal::Tree),
                ];
                let goal = goals
                    .into_iter()
                    .find(|(is_asked, _)| *is_asked)
                    .map_or(Goal::Keys, |(_, goal)| goal);
                Request::of(&batch, &plain, goal, |job| job.selection.unsound = unsound)
            }
            Work::Rank {
                batch,
                taste,
                filters,
            } => Request::of(&batch, &taste, Goal::Rank, |job| {
                job.selection = filters.selection()
            }),
            Work::Mine {
                batch,
                taste,
                filters,
                whole,
            } => {
                let goal = if whole {
                    Goal::Combinations
                } else {
                    Goal::Mine
                };
                Request::of(&batch, &taste, goal, |job| {
                    job.selection = filters.selection()
                })
            }
            Work::Compose(commission) => Request::composing(commission),
            Work::Improve {
                batch,
                taste,
                search,
                any_key,
                any_play,
                keep,
            } => Request::of(&batch, &taste, Goal::Improve, |job| {
                search.apply(job, 5.0);
                (job.keep.any_key, job.keep.any_play, job.keep.squares) =
                    (any_key, any_play, keep.into_iter().flatten().collect());
            }),
            Work::Similar { batch, known, top } => {
                let known = Some(Input::new(Source::from_arguments(&known))?);
                Request::of(&batch, &plain, Goal::Similar, |job| {
                    (job.known, job.selection.top) = (known, top.map(Into::into))
                })
            }
        }
    }

    fn of(
        batch: &Batch,
        taste: &Taste,
        goal: Goal,
        adjust: impl FnOnce(&mut Job),
    ) -> Result<Request, Error> {
        let profile = taste.profile(if goal == Goal::Improve {
            "problemist"
        } else {
            "classic"
        })?;
        let mut job = batch.effort.job(goal, profile)?;
        (job.shard, job.keeps_other_scores) = (batch.shard, !taste.is_chosen());
        adjust(&mut job);
        let (sources, output, weights) = (
            Source::from_arguments(&batch.inputs),
            batch.files.output.clone(),
            taste.weights.clone(),
        );
        Ok(Request {
            job,
            writer: batch.files.writer(),
            brief: None,
            lessons: None,
            sources,
            output,
            weights,
        })
    }

    fn composing(commission: Commission) -> Result<Request, Error> {
        let Commission {
            motif,
            max_men,
            men,
            promoted,
            known,
            files,
            effort,
            taste,
            search,
        } = commission;
        let mut job = effort.job(Goal::Rank, taste.profile("problemist")?)?;
        let mut brief = ComposeSpec::new(job.reading.stipulation.take().map_or("#2".parse(), Ok)?);
        (
            brief.motifs,
            brief.max_men,
            brief.force,
            brief.allows_promoted,
        ) = (motif, max_men.into(), men, promoted);
        job.known = (!known.is_empty())
            .then(|| Input::new(Source::from_arguments(&known)))
            .transpose()?;
        search.apply(&mut job, 30.0);
        Ok(Request {
            job,
            writer: files.writer(),
            brief: Some(brief),
            lessons: None,
            sources: Vec::new(),
            output: files.output,
            weights: taste.weights,
        })
    }

    fn fitting(examples: &Examples) -> Result<Request, Error> {
        let (job, lessons) = examples.lessons()?;
        let (output, weights) = (examples.output.clone(), examples.taste.weights.clone());
        Ok(Request {
            job,
            writer: Writer::default(),
            brief: None,
            lessons: Some(lessons),
            sources: Vec::new(),
            output,
            weights,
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
            .write_outcomes(outcomes, &self.writer, out, observer, &mut tally)
            .map(|()| tally)
    }
}

/// The cause that the command line gives, without its advice on usage.
pub(super) fn refusal(error: clap::Error) -> Error {
    let text = error.render().to_string();
    let cause = text
        .split("\n\n")
        .next()
        .unwrap_or("")
        .trim_start_matches("error: ");
    Error::Settings(cause.split_whitespace().collect::<Vec<_>>().join(" "))
}
