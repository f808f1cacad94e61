//! Suggests better settings of a record, and says what each does.

use shakmaty::Move;

use super::judge::Judge;
use super::outcome::{Outcome, Suggestion};
use crate::compose::play;
use crate::compose::{Mender, Setting};
use crate::error::Error;
use crate::input::{Content, Part, Provenance, Record};
use crate::status::Fault;
use crate::task::Stipulation;
use crate::task::notation;
use crate::text;

const MAX_NAMED: usize = 5;

impl Judge<'_> {
    pub(super) fn improve(&self, record: Record) -> Outcome {
        let mut outcome = self.answer(record);
        let suggestions = self.suggestions(&outcome);
        outcome.suggestions = suggestions.unwrap_or_else(|error| {
            outcome.fail(error);
            None
        });
        outcome
    }

    fn suggestions(&self, outcome: &Outcome) -> Result<Option<Vec<Suggestion>>, Error> {
        let (Some(task), Some(stipulation), Some(verdict)) =
            (&outcome.task, outcome.stipulation(), &outcome.verdict)
        else {
            return Ok(None);
        };
        let (job, solver) = (self.job, self.solver.within(self.job.limits));
        if !job.profile.covers(stipulation) {
            return Err(job.profile.refusal());
        } else if verdict.intended > 1 {
            return Err(Error::Unsupported(
                "only a problem with one solution can be improved".into(),
            ));
        }
        let meant = if verdict.own_keys.is_empty() {
            &outcome.keys
        } else {
            &verdict.own_keys
        };
        let solution = solver.solve_for(&task.position, stipulation)?;
        let with_play = |&key: &Move| {
            let solved = solution.as_ref().filter(|solution| {
                solution.keys().contains(&key) && !stipulation.genre().is_help()
            });
            Ok((
                key,
                solved
                    .map(|solution| play::content(&solution.through(key)))
                    .transpose()?
                    .unwrap_or_default(),
            ))
        };
        let keys = meant
            .iter()
            .filter(|_| !job.keep.any_key)
            .map(with_play)
            .collect::<Result<_, Error>>()?;
        let mender = Mender::new(
            task,
            stipulation,
            keys,
            &job.keep,
            &self.solver,
            &job.profile,
            job.effort,
        );
        let settings = mender.mend(job.seed, job.selection.top.unwrap_or(5))?;
        Ok(Some(
            (1..)
                .zip(settings)
                .map(|(number, setting)| self.suggestion(outcome, stipulation, number, setting))
                .collect(),
        ))
    }

    fn suggestion(
        &self,
        original: &Outcome,
        stipulation: Stipulation,
        number: usize,
        setting: Setting,
    ) -> Suggestion {
        let id = format!(
            "{}, suggestion {number}",
            original.from.title().unwrap_or("the position")
        );
        let from = Provenance {
            id,
            warnings: Vec::new(),
            ..original.from.clone()
        };
        let content = Ok(Content::problem(Part::new(
            setting.position,
            Some(stipulation),
            Vec::new(),
        )));
        let outcome = self.answer(Record {
            from,
            content,
            stored: None,
            warnings: Vec::new(),
        });
        let mut effects = stopped(original, &outcome);
        effects.extend(
            (setting.lost > 0)
                .then(|| format!("loses {}", text::counted(setting.lost, "variation"))),
        );
        effects.extend(largest_changes(original, &outcome));
        Suggestion {
            edits: setting.edits,
            effects,
            outcome,
        }
    }
}

fn stopped(original: &Outcome, better: &Outcome) -> Vec<String> {
    let (Some(start), Some(verdict)) = (original.position(), &original.verdict) else {
        return Vec::new();
    };
    let is_kept = |key: &&Move| {
        verdict.own_keys.contains(key)
            || better.keys.iter().any(|new| {
                (new.from(), new.to(), new.promotion()) == (key.from(), key.to(), key.promotion())
            })
    };
    let cooks: Vec<String> = original
        .keys
        .iter()
        .filter(|key| !is_kept(key))
        .map(|&key| notation::problem_line(start, &[key], 0))
        .collect();
    let refutations = verdict.wrong_keys.iter().flat_map(|(key, defences)| {
        defences
            .iter()
            .map(|&defence| notation::problem_line(&notation::after(start, *key), &[defence], 1))
    });
    let stops = |what: &str, moves: Vec<String>| {
        (!moves.is_empty()).then(|| {
            format!(
                "stops {what} {}",
                text::list(
                    moves.iter().take(MAX_NAMED).cloned().chain(
                        moves
                            .len()
                            .checked_sub(MAX_NAMED + 1)
                            .map(|more| format!("{} more", more + 1))
                    )
                )
            )
        })
    };
    let effects = [
        stops(
            if cooks.len() > 1 {
                "the cooks"
            } else {
                "the cook"
            },
            cooks,
        )
        .filter(|_| !verdict.is_sound()),
        stops("the refutation", refutations.collect()),
        verdict
            .faults
            .contains(&Fault::Short)
            .then(|| "stops the short solution".into()),
        (original.keys.is_empty() && verdict.wrong_keys.is_empty())
            .then(|| "gives it a solution".into()),
    ];
    effects.into_iter().flatten().collect()
}

/// The motifs whose points change most.
fn largest_changes(original: &Outcome, better: &Outcome) -> Vec<String> {
    let (Some(old), Some(new)) = (&original.evaluation, &better.evaluation) else {
        return Vec::new();
    };
    let mut changes = indexmap::IndexMap::<&str, f64>::new();
    for (motifs, sign) in [(&new.motifs, 1.0), (&old.motifs, -1.0)] {
        motifs
            .iter()
            .for_each(|motif| *changes.entry(&motif.id).or_default() += sign * motif.points);
    }
    changes.sort_by(|_, a, _, b| b.abs().total_cmp(&a.abs()));
    changes
        .iter()
        .take(3)
        .filter(|(_, change)| change.abs() >= 0.05)
        .map(|(id, change)| format!("{id} {change:+.1}"))
        .collect()
}
