//! Finds forerunners. The problems that are sought are indexed, and the collection streams past.

use std::collections::HashMap;

use shakmaty::Chess;

use super::job::{Goal, Job};
use super::judge::Judge;
use super::outcome::{Forerunner, Outcome};
use super::progress::{Account, Notice, Observer, Tally};
use crate::compose::play;
use crate::compose::{Distance, MAX_EDITS, Shape};
use crate::error::Error;
use crate::hash::BuildStableHasher;
use crate::input::Input;
use crate::input::RawRecord;
use crate::solver::{Solver, Uniqueness};
use crate::status::Status;
use crate::task::Task;
use crate::text;

/// The play of longer problems is not compared, since all of the collection would have to be solved.
const MAX_MOVES_COMPARED: u32 = 3;
/// Each takes up to about 40 KB in the index.
const MAX_SOUGHT: usize = 50_000;

pub struct Sought {
    shape: Shape,
    place: String,
    idea: Option<u64>,
}

impl Sought {
    pub fn new(position: &Chess, place: String, idea: Option<u64>) -> Sought {
        Sought {
            shape: Shape::of(position),
            place,
            idea,
        }
    }
}

fn idea(task: &Task, solver: &Solver) -> Option<u64> {
    let stipulation = task
        .stipulation
        .filter(|stipulation| stipulation.moves() <= MAX_MOVES_COMPARED)?;
    let Uniqueness::Unique(solution) = solver
        .within(task.limits)
        .uniqueness(&task.position, stipulation)
        .ok()?
    else {
        return None;
    };
    Shape::of(&task.position).idea(solution.keys()[0], &play::content(&solution).ok()?)
}

fn reason(distance: Distance, is_same_idea: bool) -> String {
    let ways = [
        (distance.is_turned, "mirrored"),
        (distance.is_shifted, "shifted"),
    ]
    .into_iter()
    .filter(|(holds, _)| *holds);
    let ways = text::list(ways.map(|(_, way)| way));
    let ways = if ways.is_empty() {
        ways
    } else {
        format!(", {ways}")
    };
    match distance.edits {
        0 => format!("the same position{ways}"),
        edits @ ..=MAX_EDITS => format!(
            "{} apart{ways}{}",
            text::counted(edits, "edit"),
            if is_same_idea {
                ", with the same play"
            } else {
                ""
            }
        ),
        _ => "the same key and mates in another setting".into(),
    }
}

impl Job {
    /// Each record of the input, with the nearest problems of the job's `known` input.
    pub fn similar(
        &self,
        input: &Input,
        observer: &dyn Observer,
    ) -> Result<(Vec<Outcome>, Tally), Error> {
        let known = self
            .known
            .as_ref()
            .ok_or_else(|| Error::Settings("there is no collection to look in".into()))?;
        let (job, mut outcomes, mut sought) = (
            Job {
                goal: Goal::Keys,
                ..self.clone()
            },
            Vec::new(),
            Vec::new(),
        );
        let solver = job.solver()?;
        let prepare = |outcome: Outcome| {
            let task = outcome.task.as_ref();
            (
                task.map(|task| {
                    Sought::new(
                        &task.position,
                        outcome.from.place.clone(),
                        idea(task, &solver),
                    )
                }),
                outcome,
            )
        };
        let mut tally = job.run(input, observer, prepare, |(problem, outcome)| {
            sought.extend(problem);
            outcomes.push(outcome);
            let refusal = || {
                Error::Input(format!(
                    "at most {MAX_SOUGHT} problems can be sought at once"
                ))
            };
            (sought.len() <= MAX_SOUGHT)
                .then_some(())
                .ok_or_else(refusal)
        })?;
        let found = job.forerunners(&sought, known, observer)?;
        for (outcome, found) in outcomes
            .iter_mut()
            .filter(|outcome| outcome.task.is_some())
            .zip(found)
        {
            outcome.forerunners = Some(found);
        }
        tally.was_stopped = self.stop.load(std::sync::atomic::Ordering::Relaxed);
        Ok((outcomes, tally))
    }

    pub(super) fn forerunners(
        &self,
        sought: &[Sought],
        known: &Input,
        observer: &dyn Observer,
    ) -> Result<Vec<Vec<Forerunner>>, Error> {
        let keys = |(number, problem): (u32, &Sought)| {
            problem
                .shape
                .fragments(true)
                .into_iter()
                .chain(problem.idea)
                .map(move |key| (key, number))
                .collect::<Vec<_>>()
        };
        let mut entries: Vec<(u64, u32)> = (0..).zip(sought).flat_map(keys).collect();
        entries.sort_unstable();
        let index: HashMap<u64, &[(u64, u32)], BuildStableHasher> = entries
            .chunk_by(|a, b| a.0 == b.0)
            .map(|run| (run[0].0, run))
            .collect();
        let (judge, has_ideas) = (
            Judge::new(self, self.solver()?),
            sought.iter().any(|problem| problem.idea.is_some()),
        );
        let compare = |unparsed: RawRecord| {
            let (record, mut matches, mut account) = (
                unparsed.parse(&self.reading),
                Vec::new(),
                Account::default(),
            );
            for task in record.tasks(self.limits) {
                let task = match task {
                    Ok(task) => task,
                    Err(Error::Unsupported(_)) => continue,
                    Err(error) => {
                        account.notices.push(Notice::Unanswered(
                            record.from.place.clone(),
                            Status::Error,
                            error,
                        ));
                        continue;
                    }
                };
                let (shape, idea) = (
                    Shape::of(&task.position),
                    has_ideas.then(|| idea(&task, &judge.solver)).flatten(),
                );
                let runs = shape
                    .fragments(false)
                    .into_iter()
                    .chain(idea)
                    .filter_map(|key| index.get(&key).copied());
                let mut numbers: Vec<usize> =
                    runs.flatten().map(|&(_, number)| number as usize).collect();
                numbers.sort_unstable();
                numbers.dedup();
                for number in numbers
                    .into_iter()
                    .filter(|&number| sought[number].place != record.from.place)
                {
                    let (distance, is_same_idea) = (
                        sought[number].shape.distance(&shape),
                        idea.is_some() && idea == sought[number].idea,
                    );
                    if distance.edits <= MAX_EDITS || is_same_idea {
                        let (from, position, reason) = (
                            record.from.clone(),
                            task.position.clone(),
                            reason(distance, is_same_idea),
                        );
                        matches.push((
                            number,
                            Forerunner {
                                from,
                                position,
                                edits: distance.edits,
                                reason,
                            },
                        ));
                    }
                }
            }
            (matches, account)
        };
        let (mut found, mut tally) = (
            vec![Vec::<Forerunner>::new(); sought.len()],
            Tally::default(),
        );
        judge.work_through(
            known.records(&self.reading),
            compare,
            |(matches, account)| {
                for (number, forerunner) in matches {
                    let nearest = &mut found[number];
                    nearest.insert(
                        nearest.partition_point(|other| other.edits <= forerunner.edits),
                        forerunner,
                    );
                    nearest.truncate(self.selection.top.unwrap_or(10).max(1));
                }
                account.settle(&mut tally, observer);
                Ok::<(), Error>(())
            },
        )?;
        Ok(found)
    }
}
