//! The `fit` command: it turns rated or published problems into examples, and learns weights.

use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, Mutex};

use serde::Deserialize;

use super::score::Score;
use super::training_set::{DISLIKED, LIKED, TrainingSet};
use crate::batch::options::common::CommonOptions;
use crate::batch::options::values;
use crate::batch::options::weights::{CLASSIC, PROBLEMIST_PRIOR, WeightOptions};
use crate::batch::results::answer::{Answer, Origin};
use crate::batch::results::brief::Brief;
use crate::batch::results::entry::Entry;
use crate::batch::runner::context::Context;
use crate::batch::runner::notice::Notice;
use crate::batch::runner::record_log::RecordLog;
use crate::batch::runner::run::{RecordCommand, Runner, Setup};
use crate::batch::runner::tally::Tally;
use crate::compose::neighbours;
use crate::error::{Error, Limit, OptionError};
use crate::input::{Input, RawRecord, Record};
use crate::scoring::fit::{self, Example, FitMethod, FitResult, norms};
use crate::scoring::{EVERY_MOTIF, Profile, Worker};
use crate::status::Status;
use crate::task::{Limits, position};
use crate::text;

const CAUTION_FOR_PUBLISHED: f64 = 3.0;
/// How many of the best records a report names.
const BEST_SHOWN: usize = 5;

/// Learns weights from examples, starting from a profile.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Fit {
    /// The tag, column or opcode that rates each record; a higher number is better
    #[cfg_attr(feature = "cli", arg(long, value_name = "FIELD", alias = "rating"))]
    #[serde(alias = "rating")]
    pub label: Option<String>,
    /// For labels that are words: those that mean liked, with commas between
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "WORDS", value_delimiter = ',')
    )]
    #[serde(deserialize_with = "values::words")]
    pub liked_values: Vec<String>,
    /// For labels that are words: those that mean less liked
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "WORDS", value_delimiter = ',')
    )]
    #[serde(deserialize_with = "values::words")]
    pub disliked_values: Vec<String>,
    /// Compare only records that agree in this field (`mate` is the stipulation); repeatable
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "FIELD", value_delimiter = ',')
    )]
    #[serde(deserialize_with = "values::words")]
    pub group: Vec<String>,
    /// With --liked alone: compare with played or with composed mates [default: those that the liked ones resemble]
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND"))]
    pub norms: Option<String>,
    /// How strongly the weights are held to the starting profile [default: chosen by cross-validation; with --published, 3]
    #[cfg_attr(feature = "cli", arg(long, value_name = "X"))]
    pub caution: Option<f64>,
    /// Let no weight change its sign
    #[cfg_attr(feature = "cli", arg(long))]
    pub keep_signs: bool,
    /// The stipulation, how the input is read, and the limits.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub common: CommonOptions,
    /// The weights.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub profile: WeightOptions,
}

/// The result of `fit`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FitReport {
    /// The weights that were learned, or why none could be.
    pub result: Result<FitResult, Error>,
    /// The profile that it started from.
    pub start: Arc<Profile>,
    /// What became of the records, which may explain a failure.
    pub tally: Tally,
    /// The kind of mate whose norms stood in for less liked examples.
    pub(crate) norms: Option<String>,
    /// The records that score best under the new weights, with those scores.
    pub(crate) best: Vec<(Brief, f64)>,
    /// Whether the liked records were left out of those.
    pub(crate) best_are_others: bool,
}

impl Fit {
    /// Learns weights from the examples.
    pub fn run(&self, examples: &TrainingSet, context: &Context) -> Result<FitReport, Error> {
        let runner = Runner::new(self.setup(examples)?, context.clone())?;
        let method = self.method(examples);
        if let TrainingSet::Published(input) = examples {
            return fit_published(&runner, input, method);
        }
        let mut report = self.fit_rated(
            &runner,
            &Score::default(),
            &examples.rated_collections(),
            method,
        )?;
        if let Ok(fitted) = &mut report.result
            && report.start.name().ends_with(EVERY_MOTIF)
        {
            fitted
                .profile
                .drop_idle_motifs_beyond(&Profile::load(CLASSIC)?);
        }
        Ok(report)
    }

    pub(crate) fn setup(&self, examples: &TrainingSet) -> Result<Setup, Error> {
        self.validate(examples)?;
        match examples {
            TrainingSet::Published(_) => self.common.setup(self.profile.profile(PROBLEMIST_PRIOR)?),
            _ => self.common.scoring_setup_or(EVERY_MOTIF, &self.profile),
        }
    }

    pub(crate) fn method(&self, examples: &TrainingSet) -> FitMethod {
        let mut method = FitMethod::default();
        if let TrainingSet::Published(_) = examples {
            method.caution = CAUTION_FOR_PUBLISHED;
            method.keep_signs = true;
        } else {
            method.chooses_caution = self.caution.is_none();
        }
        method.caution = self.caution.unwrap_or(method.caution);
        method.keep_signs |= self.keep_signs;
        method
    }

    /// Checks the caution, and that the options for labels and groups suit this kind of training
    /// set.
    fn validate(&self, examples: &TrainingSet) -> Result<(), OptionError> {
        OptionError::check_positive("caution", self.caution)?;
        if let Some(kind) = &self.norms {
            if !norms::KINDS.contains(&kind.as_str()) {
                return Err(OptionError::invalid(
                    "norms",
                    "it must be played or composed",
                ));
            }
            if !matches!(examples, TrainingSet::Liked(_)) {
                return Err(OptionError::invalid(
                    "norms",
                    "it is only for liked examples with no others",
                ));
            }
        }
        let has_label = self.label.is_some();
        if !has_label && !self.liked_values.is_empty() {
            return Err(OptionError::Requires("liked_values", "label"));
        }
        if !has_label && !self.disliked_values.is_empty() {
            return Err(OptionError::Requires("disliked_values", "label"));
        }
        match examples {
            TrainingSet::Labelled(_) if !has_label => Err(OptionError::invalid(
                "label",
                "it is required, to name the field that rates each record",
            )),
            TrainingSet::Preferred { .. } | TrainingSet::Liked(_) if has_label => {
                Err(OptionError::Conflict("label", "liked"))
            }
            TrainingSet::Published(_) if has_label => {
                Err(OptionError::Conflict("label", "published"))
            }
            TrainingSet::Published(_) if !self.group.is_empty() => {
                Err(OptionError::Conflict("group", "published"))
            }
            TrainingSet::Liked(_) if !self.group.is_empty() => {
                Err(OptionError::Requires("group", "disliked"))
            }
            _ => Ok(()),
        }
    }

    /// Scores the records of the collections with `score`, and learns from their ratings.
    pub(crate) fn fit_rated(
        &self,
        runner: &Runner,
        score: &dyn RecordCommand,
        collections: &[(Input, Option<f64>)],
        method: FitMethod,
    ) -> Result<FitReport, Error> {
        // The rating of each record's collection, by the record's index among all of them.
        let collection_ratings = Mutex::new(Vec::new());
        let mut records = collections.iter().flat_map(|(input, rating)| {
            input.records(&runner.setup.reading).map(|mut record| {
                let mut ratings = collection_ratings.lock().expect("no thread panics with it");
                record.index = ratings.len() as u64;
                ratings.push(*rating);
                record
            })
        });
        // One rated collection has nothing to be compared with.
        let uses_norms = matches!(collections, [(_, Some(_))]);
        let mut examples = Vec::new();
        let mut briefs = Vec::new();
        let mut liked_positions = HashSet::new();
        let mut left_out = Vec::new();
        let mut labels_seen = BTreeSet::new();
        let mut add_example = |entry: Entry| {
            let answer = &entry.answer;
            labels_seen.extend(self.label_of(answer));
            let collection_rating = entry.index.and_then(|index| {
                let ratings = collection_ratings.lock().ok()?;
                *ratings.get(index as usize)?
            });
            let brief = Brief::of(answer);
            if collection_rating == Some(LIKED) {
                liked_positions.insert(brief.fen.clone());
            } else if liked_positions.contains(&brief.fen) {
                return Ok(());
            }
            match self.example(answer, collection_rating, uses_norms, &runner.setup.profile) {
                Ok(Some(example)) => {
                    examples.push(example);
                    briefs.push(brief);
                }
                Ok(None) => {}
                Err(cause) => left_out.push(format!("{}: {cause}", answer.origin.record.place)),
            }
            Ok(())
        };
        let tally = runner.stream(score, &mut records, &|entry| entry, &mut add_example)?;
        for notice in self.doubts(&left_out, &labels_seen) {
            runner.context.observer.notice(&notice);
        }
        let profile = &runner.setup.profile;
        let norms = uses_norms
            .then(|| norms::add_stand_ins(profile, &mut examples, DISLIKED, self.norms.as_deref()));
        let norms = norms.transpose().map_err(Error::Settings)?;
        let mut report = learn(profile, &examples, method, tally);
        report.norms = norms;
        report.best_are_others = collections.len() > 1;
        if let Ok(fitted) = &report.result {
            let mut scored: Vec<(Brief, f64)> =
                briefs.into_iter().zip(fitted.scores.clone()).collect();
            scored.retain(|(brief, _)| uses_norms || !liked_positions.contains(&brief.fen));
            report.best = best_of(scored);
        }
        Ok(report)
    }

    /// The example that a scored answer makes. An answer with no score makes none, and one that
    /// lacks its rating or a field gives the cause.
    fn example(
        &self,
        answer: &Answer,
        collection_rating: Option<f64>,
        uses_norms: bool,
        profile: &Profile,
    ) -> Result<Option<Example>, String> {
        let (Some(evaluation), Some(start)) = (&answer.evaluation, answer.position()) else {
            return Ok(None);
        };
        let rating = match collection_rating {
            Some(rating) => rating,
            None => self.rating(&self.label_of(answer)?)?,
        };
        let group = self.group.iter().map(|name| field(answer, name));
        let mut group: Vec<String> = group.collect::<Result<_, _>>()?;
        if uses_norms {
            let length = answer.stipulation().and_then(norms::group_of);
            group =
                vec![length.ok_or("there are norms only for directmates in two moves or more")?];
        }
        let amounts = profile
            .terms()
            .map(|term| term.amount_in(evaluation))
            .collect();
        let fen = position::write_fen(start);
        Ok(Some(Example::new(amounts, &fen, rating, group)))
    }

    fn label_of(&self, answer: &Answer) -> Result<String, String> {
        field(answer, self.label.as_deref().unwrap_or_default())
    }

    /// The rating that a label stands for. If only liked or only disliked words are named, any other
    /// word means the opposite. If none are, the label must be a number.
    fn rating(&self, label: &String) -> Result<f64, String> {
        if self.liked_values.contains(label) {
            return Ok(LIKED);
        }
        if self.disliked_values.contains(label) {
            return Ok(DISLIKED);
        }
        let quoted = text::excerpt(label);
        match (&self.liked_values[..], &self.disliked_values[..]) {
            ([], []) => parse_number(label).ok_or_else(|| {
                format!("its label `{quoted}` is not a number, and no words are named as liked or disliked")
            }),
            ([], _) => Ok(LIKED),
            (_, []) => Ok(DISLIKED),
            _ => Err(format!("its label `{quoted}` is neither liked nor disliked")),
        }
    }

    /// Notices of records that were left out and of words that no label has. A misspelt label would
    /// otherwise look like too little data.
    fn doubts(&self, left_out: &[String], labels_seen: &BTreeSet<String>) -> Vec<Notice> {
        let mut notices = Vec::new();
        if let Some(first) = left_out.first() {
            notices.push(Notice::RecordsLeftOut {
                count: left_out.len(),
                example: first.clone(),
            });
        }
        for word in self.liked_values.iter().chain(&self.disliked_values) {
            if !labels_seen.is_empty() && !labels_seen.contains(word) {
                notices.push(Notice::LabelNotFound {
                    label: word.clone(),
                    seen: labels_seen.iter().cloned().collect(),
                });
            }
        }
        notices
    }
}

/// The few records with the highest scores, best first.
fn best_of(mut scored: Vec<(Brief, f64)>) -> Vec<(Brief, f64)> {
    scored.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    scored.truncate(BEST_SHOWN);
    scored
}

/// Parses a finite number, which may have a decimal comma.
fn parse_number(text: &str) -> Option<f64> {
    let number: f64 = text.trim().replace(',', ".").parse().ok()?;
    number.is_finite().then_some(number)
}

/// The value of a record's field. Without a field of that name, `mate` is the problem's length.
fn field(answer: &Answer, name: &str) -> Result<String, String> {
    let fields = &answer.origin.record.fields;
    if let Some(value) = fields.get(name) {
        return Ok(value.to_owned());
    }
    if name == "mate"
        && let Some(stipulation) = answer.stipulation()
    {
        return Ok(stipulation.moves().to_string());
    }
    let names = text::list(fields.iter().map(|(name, _)| name));
    Err(format!("it has no field `{name}`, only {names}"))
}

/// Learns that each published problem is better than its neighbours.
pub fn fit_published(
    runner: &Runner,
    input: &Input,
    mut method: FitMethod,
) -> Result<FitReport, Error> {
    let Setup {
        profile,
        reading,
        limits,
        ..
    } = &runner.setup;
    let examples_of = |raw: RawRecord| {
        let mut log = RecordLog::default();
        log.breaks_off = raw.breaks_off;
        let record = raw.parse(reading);
        let mut worker = Worker::new(runner.judge.solver.clone(), profile.clone());
        let mut answer = Answer::new(Origin::derived_from(&record.from));
        answer.status = Status::Solved;
        let examples = published_examples(&record, *limits, &mut worker).unwrap_or_else(|error| {
            answer.fail(error);
            Vec::new()
        });
        log.add_answer(&answer);
        (examples, log)
    };
    let mut examples = Vec::new();
    let mut tally = Tally::default();
    runner.map_in_order(
        input.records(reading),
        examples_of,
        |(new_examples, log)| {
            examples.extend(new_examples);
            log.flush(&mut tally, runner.context.observer);
            Ok(())
        },
    )?;
    tally.was_stopped = runner.context.is_stopped();
    method.is_proportional = true;
    Ok(learn(profile, &examples, method, tally))
}

/// A published problem as a liked example, and its neighbours as disliked ones. They all bear the
/// problem's FEN, so that they are compared only with each other and are held out together.
fn published_examples(
    record: &Record,
    limits: Limits,
    worker: &mut Worker,
) -> Result<Vec<Example>, Error> {
    let mut task = record.tasks(limits).remove(0)?;
    let published = neighbours::sound_solution(worker, &task)?.ok_or_else(|| {
        Error::Unsupported("only a problem with one solution of full length can teach".into())
    })?;
    task.stipulation = Some(published.stipulation());
    let fen = position::write_fen(&task.position);
    let example = |amounts, rating| Example::new(amounts, &fen, rating, vec![fen.clone()]);
    let mut examples = vec![example(worker.amounts(&published)?, LIKED)];
    for (kind, neighbour) in neighbours::sample(worker, &task)? {
        let mut disliked = example(worker.amounts(&neighbour)?, DISLIKED);
        disliked.kind = kind;
        examples.push(disliked);
    }
    Ok(examples)
}

/// Fits the weights to the examples, unless the run that gathered them was stopped.
fn learn(start: &Arc<Profile>, examples: &[Example], method: FitMethod, tally: Tally) -> FitReport {
    let result = if tally.was_stopped {
        Err(Limit::Stopped.into())
    } else {
        fit::fit(start, examples, &method).map_err(Error::Input)
    };
    FitReport {
        result,
        start: start.clone(),
        tally,
        norms: None,
        best: Vec::new(),
        best_are_others: false,
    }
}
