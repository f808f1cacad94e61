//! Turns rated records into examples, and learns weights from them.

use std::collections::BTreeSet;

use super::job::{Goal, Job};
use super::judge::Judge;
use super::outcome::Outcome;
use super::progress::{Account, Notice, Observer, Tally};
use crate::compose::neighbours;
use crate::error::Error;
use crate::input::Input;
use crate::input::Record;
use crate::scoring::Worker;
use crate::scoring::fit::{self, Example, FitMethod, FitResult};
use crate::status::Status;
use crate::task::position;
use crate::text;

const LABELS_SHOWN: usize = 10;

/// What a fit learns from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Lessons {
    /// Collections, each with the rating of all its records, or none if `label` rates them.
    pub collections: Vec<(Input, Option<f64>)>,
    /// Published problems. Each is held to be better than its sound neighbours.
    pub published: Option<Input>,
    /// The field that rates each record. A higher number is better.
    pub label: String,
    /// For labels that are words: those that mean liked.
    pub liked_values: Vec<String>,
    /// Those that mean less liked.
    pub disliked_values: Vec<String>,
    /// Only records that agree in these fields are compared. `mate` is the stipulation.
    pub groups: Vec<String>,
    /// How far the weights may move.
    pub method: FitMethod,
}

fn field(outcome: &Outcome, name: &str) -> Result<String, String> {
    let fields = &outcome.from.fields;
    let stipulation = outcome
        .stipulation()
        .filter(|_| name == "mate")
        .map(|mate| mate.moves().to_string());
    let names = || text::list(fields.iter().map(|(name, _)| name));
    (fields.get(name).map(str::to_owned).or(stipulation))
        .ok_or_else(|| format!("it has no field `{name}`, only {}", names()))
}

impl Lessons {
    fn rating(&self, label: &String) -> Result<f64, String> {
        let (liked, disliked, quoted) = (
            &self.liked_values,
            &self.disliked_values,
            text::excerpt(label),
        );
        match (liked.is_empty(), disliked.is_empty()) {
            (true, true) => (label
                .trim()
                .replace(',', ".")
                .parse()
                .ok()
                .filter(|rating: &f64| rating.is_finite()))
            .ok_or(format!(
                "its label `{quoted}` is not a number, and no words are named as liked or disliked"
            )),
            _ if liked.contains(label) => Ok(1.0),
            _ if disliked.contains(label) => Ok(0.0),
            (false, false) => Err(format!(
                "its label `{quoted}` is neither liked nor disliked"
            )),
            (rest_is_liked, _) => Ok(rest_is_liked.into()),
        }
    }

    /// A misspelt label would otherwise look like too little data.
    fn doubts(&self, labels: &BTreeSet<String>) -> Vec<String> {
        let seen = labels
            .iter()
            .take(LABELS_SHOWN)
            .map(|seen| format!("`{}`", text::excerpt(seen)));
        let seen = text::list(seen.chain((labels.len() > LABELS_SHOWN).then(|| "others".into())));
        let words = self.liked_values.iter().chain(&self.disliked_values);
        let unseen = words.filter(|word| !labels.is_empty() && !labels.contains(*word));
        unseen
            .map(|word| format!("no record has the label `{word}`; the labels are {seen}"))
            .collect()
    }
}

impl Job {
    /// Learns weights, starting from the job's profile. The tally comes even if nothing can be learned.
    pub fn fit(
        &self,
        lessons: &Lessons,
        observer: &dyn Observer,
    ) -> Result<(Result<FitResult, Error>, Tally), Error> {
        if let Some(input) = &lessons.published {
            return self.fit_published(
                input,
                &FitMethod {
                    is_proportional: true,
                    ..lessons.method
                },
                observer,
            );
        }
        let (mut examples, mut unlabelled, mut labels) = (Vec::new(), Vec::new(), BTreeSet::new());
        let given_ratings = std::sync::Mutex::new(Vec::new());
        let records = lessons.collections.iter().flat_map(|(input, rating)| {
            input
                .records(&self.reading)
                .map(move |record| (record, *rating))
        });
        let records = records.enumerate().map(|(index, (mut record, rating))| {
            record.index = index as u64;
            given_ratings
                .lock()
                .map(|mut ratings| ratings.push(rating))
                .ok();
            record
        });
        let job = Job {
            goal: Goal::Score,
            ..self.clone()
        };
        let tally = job.run_on(
            records,
            observer,
            |outcome| outcome,
            |outcome| {
                let label = field(&outcome, &lessons.label);
                labels.extend(label.clone());
                let Some((evaluation, start)) = outcome.evaluation.as_ref().zip(outcome.position())
                else {
                    return Ok::<(), Error>(());
                };
                let given = given_ratings
                    .lock()
                    .ok()
                    .and_then(|ratings| *ratings.get(outcome.index? as usize)?);
                let rating = given.map_or_else(|| lessons.rating(&label?), Ok);
                let group: Result<_, _> = lessons
                    .groups
                    .iter()
                    .map(|name| field(&outcome, name))
                    .collect();
                let amounts = self
                    .profile
                    .amounts(evaluation)
                    .into_iter()
                    .map(|(_, amount)| amount)
                    .collect();
                match rating.and_then(|rating| {
                    Ok(Example::new(
                        amounts,
                        &position::write_fen(start),
                        rating,
                        group?,
                    ))
                }) {
                    Ok(example) => examples.push(example),
                    Err(cause) => unlabelled.push(format!("{}: {cause}", outcome.from.place)),
                }
                Ok(())
            },
        )?;
        let left_out = unlabelled.first().map(|first| {
            format!(
                "{} left out, such as {first}",
                text::counted(unlabelled.len(), "record")
            )
        });
        left_out
            .into_iter()
            .chain(lessons.doubts(&labels))
            .for_each(|doubt| observer.notice(&Notice::Doubt(doubt)));
        Ok(self.learn(&examples, &lessons.method, tally))
    }

    fn learn(
        &self,
        examples: &[Example],
        method: &FitMethod,
        tally: Tally,
    ) -> (Result<FitResult, Error>, Tally) {
        match tally.was_stopped {
            true => (Err(crate::error::Limit::Stopped.into()), tally),
            false => (
                fit::fit(&self.profile, examples, method).map_err(Error::Input),
                tally,
            ),
        }
    }

    fn fit_published(
        &self,
        input: &Input,
        method: &FitMethod,
        observer: &dyn Observer,
    ) -> Result<(Result<FitResult, Error>, Tally), Error> {
        let (judge, mut tally, mut examples) = (
            Judge::new(self, self.solver()?),
            Tally::default(),
            Vec::new(),
        );
        let work = |unparsed: crate::input::RawRecord| {
            let mut account = Account::default();
            account.breaks_off = unparsed.breaks_off;
            let record = unparsed.parse(&self.reading);
            let mut outcome = Outcome {
                status: Status::Solved,
                ..Outcome::of(record.from.clone())
            };
            let family = self.family(
                &record,
                &mut Worker::new(judge.solver.clone(), self.profile.clone()),
            );
            let family = family
                .map_err(|error| outcome.fail(error))
                .unwrap_or_default();
            account.add(&outcome);
            (family, account)
        };
        judge.work_through(input.records(&self.reading), work, |(family, account)| {
            examples.extend(family);
            account.settle(&mut tally, observer);
            Ok::<(), Error>(())
        })?;
        tally.was_stopped = self.stop.load(std::sync::atomic::Ordering::Relaxed);
        Ok(self.learn(&examples, method, tally))
    }

    /// A published problem, and below it its neighbours. They are held out of a fit together.
    fn family(&self, record: &Record, worker: &mut Worker) -> Result<Vec<Example>, Error> {
        let mut task = record.tasks(self.limits).remove(0)?;
        let unsound = || {
            Error::Unsupported("only a problem with one solution of full length can teach".into())
        };
        let published = neighbours::sound(worker, &task)?.ok_or_else(unsound)?;
        task.stipulation = Some(published.stipulation());
        let fen = position::write_fen(&task.position);
        let mut family = vec![Example::new(
            worker.amounts(&published)?,
            &fen,
            1.0,
            vec![fen.clone()],
        )];
        for (kind, other) in neighbours::of(worker, &task)? {
            family
                .push_mut(Example::new(
                    worker.amounts(&other)?,
                    &fen,
                    0.0,
                    vec![fen.clone()],
                ))
                .kind = kind;
        }
        Ok(family)
    }
}
