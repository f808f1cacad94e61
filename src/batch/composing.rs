//! Composes on all threads, and keeps the best problems that differ.

use std::time::Instant;

use shakmaty::Position;

use super::job::{Goal, Job};
use super::judge::Judge;
use super::outcome::Outcome;
use super::progress::{Notice, Observer, Tally};
use super::similar::Sought;
use crate::compose::Shape;
use crate::compose::walk::{self, Find, Walker};
use crate::compose::{ComposeSpec, Effort};
use crate::error::Error;
use crate::hash::stable_hash;
use crate::input::{Content, Part, Provenance, Record};
use crate::task::position;

/// Problems closer than this many edits are settings of one.
const LEAST_EDITS_APART: usize = 4;
/// Some of the best may turn out to be known.
const SPARE: usize = 100;
/// The walks of one round, where the result may not depend on the threads.
const ROUND: u64 = 16;
const LEADERS: usize = 10;

fn admit(find: Find, finds: &mut Vec<Find>, observer: &dyn Observer) {
    if finds
        .iter()
        .any(|other| other.score >= find.score && are_alike(other, &find))
    {
        return;
    }
    let place = finds.partition_point(|other| other.score >= find.score);
    if place == 0 {
        observer.notice(&Notice::BestSoFar(
            position::write_fen(&find.position),
            find.score,
        ));
    }
    finds.retain(|other| !are_alike(other, &find));
    finds.insert(place, find);
}

fn are_alike(one: &Find, other: &Find) -> bool {
    let shapes = [one, other].map(|find| Shape::of(&find.position));
    let ideas = [
        shapes[0].idea(one.key, &one.content),
        shapes[1].idea(other.key, &other.content),
    ];
    let men = one
        .position
        .board()
        .occupied()
        .count()
        .min(other.position.board().occupied().count());
    (ideas[0].is_some() && ideas[0] == ideas[1])
        || shapes[0].distance(&shapes[1]).edits < LEAST_EDITS_APART.min(men / 2 + 1)
}

impl Job {
    /// New problems that meet the brief, best first: as many as the selection's `top`, or ten.
    /// Those like a problem of the job's `known` input are left out. The stop flag keeps what was found.
    pub fn compose(
        &self,
        brief: &ComposeSpec,
        observer: &dyn Observer,
    ) -> Result<(Vec<Outcome>, Tally), Error> {
        let (top, mut tally) = (self.selection.top.unwrap_or(10), Tally::default());
        let mut finds = self.search(brief, top.saturating_add(SPARE), &mut tally, observer)?;
        tally.was_stopped = self.stop.load(std::sync::atomic::Ordering::Relaxed);
        let job = Job {
            goal: Goal::Score,
            stop: self.abandon.clone(),
            ..self.clone()
        };
        if let Some(known) = &self.known {
            let sought = |find: &Find| {
                Sought::new(
                    &find.position,
                    String::new(),
                    Shape::of(&find.position).idea(find.key, &find.content),
                )
            };
            let mut forerunners = job
                .forerunners(
                    &finds.iter().map(sought).collect::<Vec<_>>(),
                    known,
                    observer,
                )?
                .into_iter();
            finds.retain(|_| forerunners.next().is_some_and(|found| found.is_empty()));
        }
        let judge = Judge::new(&job, job.solver()?);
        let outcome = |(index, find): (u64, Find)| {
            let from = Provenance {
                id: format!("krasa, seed {}, no. {}", self.seed, index + 1),
                ..Provenance::default()
            };
            let content = Ok(Content::problem(Part::new(
                find.position,
                Some(brief.stipulation),
                Vec::new(),
            )));
            Outcome {
                index: Some(index),
                ..judge.answer(Record {
                    from,
                    content,
                    stored: None,
                    warnings: Vec::new(),
                })
            }
        };
        let outcomes: Vec<Outcome> = (0..).zip(finds).take(top).map(outcome).collect();
        (tally.solved, tally.selected) = (outcomes.len(), outcomes.len());
        Ok((outcomes, tally))
    }

    fn search(
        &self,
        brief: &ComposeSpec,
        most: usize,
        tally: &mut Tally,
        observer: &dyn Observer,
    ) -> Result<Vec<Find>, Error> {
        self.check_brief(brief)?;
        let (judge, mut finds) = (Judge::new(self, self.solver()?), Vec::<Find>::new());
        let (deadline, candidates) = match self.effort {
            Effort::Time(time) => (Instant::now().checked_add(time), u64::MAX),
            Effort::Candidates(count) => (None, count),
        };
        let solver = deadline.map_or(judge.solver.clone(), |end| {
            judge.solver.clone().deadline(end)
        });
        // Every other walk goes on from one of the best of the earlier rounds.
        let round = if deadline.is_some() {
            4 * self.threads as u64
        } else {
            ROUND
        };
        let count = candidates.div_ceil(walk::LENGTH);
        for first in (0..count)
            .step_by(round as usize)
            .take_while(|_| solver.may_go_on())
        {
            let leaders: Vec<Find> = finds.iter().take(LEADERS).cloned().collect();
            let walk = |index: u64| {
                let (length, seed) = (
                    walk::LENGTH.min(candidates - index * walk::LENGTH),
                    stable_hash((self.seed, index)),
                );
                let start = leaders
                    .get(seed as usize % leaders.len().max(1))
                    .filter(|_| index % 2 == 1);
                Walker::new(brief, &solver, &self.profile, seed, length).walk(start)
            };
            // A stopped walk still gives its best, so it is not dropped as other unfinished work is.
            let walks = (first..count.min(first + round)).take_while(|_| solver.may_go_on());
            super::parallel::map_in_order(
                walks,
                self.threads,
                walk,
                || {},
                |find: Result<Option<Find>, Error>| {
                    if let Some(find) = find? {
                        admit(find, &mut finds, observer);
                        finds.truncate(most);
                    }
                    (tally.records, tally.solved) = (tally.records + 1, finds.len());
                    observer.progress(tally);
                    Ok::<(), Error>(())
                },
            )?;
        }
        Ok(finds)
    }

    fn check_brief(&self, brief: &ComposeSpec) -> Result<(), Error> {
        if !self.profile.covers(brief.stipulation) {
            return Err(self.profile.refusal());
        } else if !(3..=32).contains(&brief.max_men) {
            return Err(Error::Settings("a problem has 3 to 32 men".into()));
        }
        for id in &brief.motifs {
            let about = (*self.profile)
                .clone()
                .table(id)
                .map_err(Error::Settings)?
                .about
                .clone();
            if self.profile.weights(id).is_none() {
                return Err(Error::Settings(format!(
                    "the {} weights do not score `{id}`",
                    self.profile.name()
                )));
            } else if !about.covers(brief.stipulation) {
                return Err(Error::Settings(format!(
                    "`{id}` is not looked for in a {}",
                    brief.stipulation
                )));
            }
        }
        Ok(())
    }
}
