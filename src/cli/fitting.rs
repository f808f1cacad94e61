//! The `fit` command.

use std::collections::BTreeSet;
use std::process::ExitCode;

use super::arguments::Examples;
use super::output::Output;
use super::session::{Notice, Session, Tally};
use super::{Failure, tell};
use crate::batch::Goal;
use crate::entry::Entry;
use crate::fit::{self, Example, Method};
use crate::input::Source;
use crate::text;

const LABELS_SHOWN: usize = 10;

pub fn fit(arguments: &Examples) -> Result<ExitCode, Failure> {
    let collections = [
        (&arguments.inputs, None),
        (&arguments.liked, Some(1.0)),
        (&arguments.disliked, Some(0.0)),
    ]
    .map(|(inputs, rating)| (Source::from_arguments(inputs), rating));
    let all: Vec<Source> = collections.iter().flat_map(|(sources, _)| sources.clone()).collect();
    let start = arguments.taste.profile()?;
    let inputs: Vec<_> = all.iter().map(|source| source.name().into()).collect();
    Output::refuse_to_replace(arguments.output.as_deref(), &inputs)?;
    let session = Session::new(&arguments.effort, start.clone(), Goal::Score, &all)?;
    let mut output = Output::open(arguments.output.as_deref())?;

    let (mut examples, mut tally, mut unlabelled) = (Vec::new(), Tally::default(), Vec::new());
    let mut labels = BTreeSet::new();
    let was_interrupted = session.work_through(
        collections.iter().flat_map(|(sources, rating)| {
            session.records(sources).map(move |record| (record, *rating))
        }),
        |judge, (record, rating)| {
            let answer = judge.answer(record.parse());
            let label = field(&answer.entry, arguments.label.as_deref().unwrap_or(""));
            let example = answer.evaluation.as_ref().map(|evaluation| {
                let entry = &answer.entry;
                let rating = rating.map_or_else(|| rating_of(label.as_ref()?, arguments), Ok)?;
                let group = arguments
                    .group
                    .iter()
                    .map(|name| field(entry, name))
                    .collect::<Result<_, _>>()?;
                Ok::<_, String>(Example::new(
                    &start,
                    evaluation,
                    entry.fen.as_deref().unwrap_or(""),
                    rating,
                    group,
                ))
            });
            (
                example
                    .map(|example| example.map_err(|cause| format!("{}: {cause}", answer.place))),
                label.ok(),
                Notice::of(&answer),
            )
        },
        |(example, label, notice)| {
            labels.extend(label);
            tally.records += 1;
            tally.add(notice, &session);
            match example {
                Some(Ok(example)) => examples.push(example),
                Some(Err(cause)) => unlabelled.push(cause),
                None => {}
            }
            Ok(())
        },
    )?;
    tell(&tally.summary(false));
    if was_interrupted {
        return Ok(tally.exit_code(true));
    }
    if let Some(first) = unlabelled.first() {
        tell(&format!(
            "warning: {} left out, such as {first}",
            text::counted(unlabelled.len(), "record")
        ));
    }
    warn_of_unseen_labels(arguments, &labels);
    let method = Method { caution: arguments.caution, keep_signs: arguments.keep_signs };
    let fitted = fit::fit(&start, &examples, &method).map_err(Failure::Usage)?;
    let verdict = format!(
        "Cross-validated AUC {:.3}, against {:.3} for the starting weights (0.5 is chance), on {} pairs of {} examples.",
        fitted.auc,
        fitted.starting_auc,
        fitted.pairs,
        examples.len()
    );
    let heading = text::wrapped(
        &format!("Learned by `krasa fit`, starting from {}. {verdict}", start.name),
        "# ",
    );
    output.write(&format!("{heading}\n{}", fitted.profile.to_toml()))?;
    output.finish(false)?;
    tell(&verdict);
    if fitted.auc <= fitted.starting_auc.max(0.5) {
        tell("warning: on held-out pairs this is no better than the starting weights, or chance");
    }
    Ok(tally.exit_code(false))
}

/// A misspelt label would otherwise look like too little data.
fn warn_of_unseen_labels(arguments: &Examples, labels: &BTreeSet<String>) {
    if labels.is_empty() {
        return;
    }
    let seen = labels.iter().take(LABELS_SHOWN).map(|seen| format!("`{}`", text::excerpt(seen)));
    let seen = text::list(seen.chain((labels.len() > LABELS_SHOWN).then(|| "others".into())));
    let words = arguments.liked_values.iter().chain(&arguments.disliked_values);
    for word in words.filter(|word| !labels.contains(*word)) {
        tell(&format!("warning: no record has the label `{word}`; the labels are {seen}"));
    }
}

fn field(entry: &Entry, name: &str) -> Result<String, String> {
    let stipulation = entry.mate.filter(|_| name == "mate").map(|mate| mate.to_string());
    (entry.meta.get(name).cloned().or(stipulation))
        .ok_or_else(|| format!("it has no field `{name}`, only {}", text::list(entry.meta.keys())))
}

fn rating_of(label: &String, arguments: &Examples) -> Result<f64, String> {
    let (liked, disliked, quoted) =
        (&arguments.liked_values, &arguments.disliked_values, text::excerpt(label));
    match (liked.is_empty(), disliked.is_empty()) {
        (true, true) => (label.trim().parse().ok().filter(|rating: &f64| rating.is_finite()))
            .ok_or(format!(
                "its label `{quoted}` is not a number; see --liked-values and --disliked-values"
            )),
        _ if liked.contains(label) => Ok(1.0),
        _ if disliked.contains(label) => Ok(0.0),
        (false, false) => Err(format!("its label `{quoted}` is neither liked nor disliked")),
        (rest_is_liked, _) => Ok(rest_is_liked.into()),
    }
}
