//! The `score`, `solve`, `rank` and `mine` commands.

use std::collections::HashSet;
use std::io::IsTerminal;
use std::process::ExitCode;

use clap::ValueEnum;

use super::arguments::{Job, Selection, Taste};
use super::output::Output;
use super::session::{Notice, Session, Tally};
use super::{Failure, tell};
use crate::batch::{Filter, Goal, Judge, Ranking};
use crate::entry::{Answer, Entry};
use crate::input::{Record, Source};
use crate::report::{Format, Writer};
use crate::text;

const DEFAULT_MINED_LENGTH: u32 = 3;

#[derive(Clone, Copy, PartialEq)]
enum Task {
    /// One result for each record, whatever became of it.
    List,
    Rank,
    Mine,
}

pub struct Run {
    session: Session,
    sources: Vec<Source>,
    job: Job,
    format: Format,
    task: Task,
    filter: Filter,
    /// What may be wrong with the filter, told if it admits nothing.
    doubts: Vec<String>,
    /// Whether a score read from JSON may stand though other weights gave it.
    trusts_any_score: bool,
}

impl Run {
    pub fn new(job: Job, taste: &Taste, goal: Goal) -> Result<Run, Failure> {
        let sources = Source::from_arguments(&job.inputs);
        let extension = job.output.as_ref().and_then(|path| path.extension()?.to_str());
        let format = job.format.or(extension.and_then(|name| Format::from_str(name, true).ok()));
        let format = format.unwrap_or(Format::Text);
        if goal != Goal::Score && format.capacity().is_some() {
            return Err(Failure::Usage("HTML and SVG show a score: use `krasa score`".into()));
        }
        if matches!(goal, Goal::Tree { .. }) && matches!(format, Format::Csv | Format::Epd) {
            return Err(Failure::Usage("--tree needs the format text, json or pgn".into()));
        }
        let files = sources
            .iter()
            .filter_map(|source| if let Source::File(path) = source { Some(path) } else { None });
        Output::refuse_to_replace(job.output.as_deref(), files.chain(&taste.weights))?;
        if job.format.is_none()
            && format == Format::Text
            && let Some(name) = extension.filter(|&name| name != "txt")
        {
            tell(&format!(
                "warning: `.{name}` is not json, csv, epd, pgn, html or svg, so the file is text"
            ));
        }
        let session = Session::new(&job.effort, taste.profile()?, goal, &sources)?;
        let trusts_any_score = !taste.is_chosen();
        Ok(Run {
            session,
            sources,
            job,
            format,
            task: Task::List,
            filter: Filter::default(),
            doubts: Vec::new(),
            trusts_any_score,
        })
    }

    pub fn with_line(mut self, line: Option<String>) -> Run {
        self.session.judge.line = line;
        self
    }

    pub fn list(self) -> Result<ExitCode, Failure> {
        if self.format.capacity().is_some() { self.write_best(None) } else { self.write_as_found() }
    }

    pub fn rank(mut self, selection: Selection) -> Result<ExitCode, Failure> {
        self.task = Task::Rank;
        self.select(selection).and_then(|top| self.write_best(top))
    }

    pub fn mine(mut self, selection: Selection) -> Result<ExitCode, Failure> {
        self.task = Task::Mine;
        self.session.judge.max_mate =
            self.session.judge.mate.take().unwrap_or(DEFAULT_MINED_LENGTH);
        if self.session.judge.max_mate < 2 {
            return Err(Failure::Usage("`mine` looks for mates in 2 or more; raise --mate".into()));
        }
        match self.select(selection)? {
            None if self.format.capacity().is_none() => self.write_as_found(),
            top => self.write_best(top),
        }
    }

    fn select(&mut self, selection: Selection) -> Result<Option<usize>, Failure> {
        let Selection { top, min_score, motif: motifs, played } = selection;
        let profile = self.session.judge.profile();
        // Merged shards bring the motifs of their own weights.
        let is_json = |source: &Source| !matches!(source, Source::File(path) if !path.to_string_lossy().contains(".json"));
        let may_merge =
            self.task == Task::Rank && self.trusts_any_score && self.sources.iter().any(is_json);
        for id in motifs.iter().filter(|id| profile.enabled().all(|priced| priced.about.id != **id))
        {
            profile.clone().table(id).map_err(Failure::Usage)?;
            let name = &profile.name;
            let advice =
                format!("the {name} weights do not score `{id}`; see --weights and `krasa motifs`");
            if !may_merge {
                return Err(Failure::Usage(advice));
            }
            self.doubts.push(advice);
        }
        if played && self.task == Task::Rank {
            self.doubts.push("only `mine` and its JSON say whether a mate was --played".into());
        }
        self.filter = Filter { min_score, motifs, played };
        Ok(top)
    }

    fn writer(&self) -> Writer<'_> {
        let mut writer = Writer::new(self.format, self.session.judge.profile());
        (writer.as_rows, writer.of_games) = (self.task != Task::List, self.task == Task::Mine);
        if self.session.judge.goal != Goal::Score {
            writer.motif_columns.clear();
        }
        writer
    }

    fn answers(&self, judge: &Judge, index: u64, mut record: Record) -> Vec<Answer> {
        let earlier_index = record.answered.as_ref().and_then(|entry| entry.index);
        let stands = |entry: &mut Box<Entry>| {
            let is_scored = entry
                .beauty
                .as_ref()
                .is_some_and(|b| self.trusts_any_score || judge.agrees_with(b));
            let is_settled = is_scored || entry.status == crate::entry::Status::NoMate;
            self.task == Task::Rank
                && is_settled
                && judge.mate.is_none_or(|mate| Some(mate) == entry.mate)
        };
        let mut answers = match record.answered.take_if(stands) {
            Some(entry) => vec![Answer {
                entry: Entry { warnings: Vec::new(), ..*entry },
                place: record.place,
                ..Answer::default()
            }],
            None if self.task == Task::Mine => judge.mine(&record),
            None => vec![judge.answer(record)],
        };
        answers.iter_mut().for_each(|answer| answer.entry.index = earlier_index.or(Some(index)));
        answers
    }

    /// Answers this shard's records. `digest` runs on the worker, for each answer that is wanted.
    fn answer_all<R: Send>(
        &self,
        digest: impl Fn(&mut Answer) -> R + Sync,
        mut sink: impl FnMut(R) -> Result<(), Failure> + Send,
    ) -> Result<(Tally, bool), Failure> {
        let mut tally = Tally::default();
        let is_on_screen = self.job.output.is_none() && std::io::stdout().is_terminal();
        tally.output_explains =
            self.task == Task::List && self.format == Format::Text && is_on_screen;
        let (shard, shards) = self.job.shard.unwrap_or((1, 1));
        let records = (0..).zip(self.session.records(&self.sources));
        let was_interrupted = self.session.work_through(
            records.filter(|(index, _)| index % shards == shard - 1),
            |judge, (index, record)| {
                let digested =
                    self.answers(judge, index, record.parse()).into_iter().map(|mut answer| {
                        let is_wanted =
                            self.task == Task::List || self.filter.admits(&answer.entry);
                        (is_wanted.then(|| digest(&mut answer)), Notice::of(&answer))
                    });
                digested.collect::<Vec<_>>()
            },
            |results| {
                tally.records += 1;
                results.into_iter().try_for_each(|(result, notice)| {
                    tally.add(notice, &self.session);
                    result.map_or(Ok(()), &mut sink)
                })
            },
        )?;
        Ok((tally, was_interrupted))
    }

    fn write_as_found(&self) -> Result<ExitCode, Failure> {
        let (writer, mut output, mut count) =
            (self.writer(), Output::open(self.job.output.as_deref())?, 0);
        output.write(&writer.header())?;
        let (tally, was_interrupted) = self.answer_all(
            |answer| written(&writer, answer),
            |item| {
                count += 1;
                Ok(self.session.aside(|| output.write(&(writer.lead(count) + &*item)))?)
            },
        )?;
        self.close(output, &tally, was_interrupted)
    }

    fn write_best(&self, top: Option<usize>) -> Result<ExitCode, Failure> {
        let mut output = Output::open(self.job.output.as_deref())?;
        let mut ranking = Ranking::new(top.into_iter().chain(self.format.capacity()).min());
        let (cutoff, mut fingerprints) = (ranking.cutoff.clone(), HashSet::new());
        let (mut tally, mut was_interrupted) = self.answer_all(
            |Answer { entry, .. }| {
                let fingerprint = entry.beauty.as_ref().map(|beauty| beauty.weights.clone());
                (fingerprint, cutoff.spares(entry).then(|| entry.clone()))
            },
            |(fingerprint, entry)| {
                fingerprints.extend(fingerprint);
                ranking.offer(entry);
                Ok(())
            },
        )?;
        if fingerprints.len() > 1 {
            tell(
                "warning: these were scored with different weights; --weights scores them all alike",
            );
        }
        if ranking.offered == 0 {
            self.doubts.iter().for_each(|doubt| tell(&format!("warning: {doubt}")));
        }
        let offered = ranking.offered.min(top.unwrap_or(usize::MAX));
        let entries = ranking.best_first();
        if entries.len() < offered {
            tell(&format!(
                "warning: this format holds the best {} of the {offered}",
                entries.len()
            ));
        }
        let is_foreign = |entry: &Entry| {
            entry.beauty.as_ref().is_some_and(|beauty| !self.session.judge.agrees_with(beauty))
        };
        if self.format.needs_solution() && entries.iter().any(is_foreign) {
            return Err(Failure::Usage("this format needs the weights that the input was scored with: give them with --weights".into()));
        }
        let writer = self.writer_for(&entries, offered);
        output.write(&writer.header())?;
        let (mut page, mut count) = (Vec::new(), 0);
        was_interrupted |= self.session.work_through(
            entries.into_iter(),
            |judge, entry| {
                // Only entries were kept, so the formats that show more solve those few again.
                let mut answer = match self.format.needs_solution() && entry.beauty.is_some() {
                    true => judge.answer(Record::from_entry(entry)),
                    false => Answer {
                        entry: Entry { warnings: Vec::new(), ..entry },
                        ..Answer::default()
                    },
                };
                let item = written(&writer, &mut answer);
                (
                    item,
                    (answer.entry.beauty.is_none() && !answer.place.is_empty())
                        .then(|| Notice::of(&answer)),
                )
            },
            |(item, setback)| {
                count += 1;
                setback.into_iter().for_each(|notice| tally.add(notice, &self.session));
                match self.format.capacity() {
                    Some(_) => page.push(item),
                    None => output.write(&(writer.lead(count) + &*item))?,
                }
                Ok(())
            },
        )?;
        if self.format.capacity().is_some() {
            output.write(&writer.page(&page))?;
        }
        self.close(output, &tally, was_interrupted)
    }

    /// A writer that suits entries of any origin, since merged shards bring their own.
    fn writer_for(&self, entries: &[Entry], offered: usize) -> Writer<'_> {
        let mut writer = Writer { count: entries.len(), offered, ..self.writer() };
        writer.of_games |= entries.iter().any(|entry| entry.origin.is_some());
        let scored = entries.iter().filter_map(|entry| entry.beauty.as_ref());
        for id in scored.flat_map(|beauty| beauty.motifs.keys()) {
            if !writer.motif_columns.contains(id) {
                writer.motif_columns.push(id.clone());
            }
        }
        writer
    }

    fn close(
        &self,
        output: Output,
        tally: &Tally,
        was_interrupted: bool,
    ) -> Result<ExitCode, Failure> {
        // A slip, such as `rank` for `mine`, must not wipe out an earlier result.
        if self.task != Task::List
            && !was_interrupted
            && tally.is_all_in_vain()
            && let Some(path) = output.replaces()
        {
            tell(&tally.summary(self.task == Task::Mine));
            let cause = format!("nothing could be scored, so {} is unchanged", path.display());
            return Err(Failure::Usage(cause));
        }
        output.finish(was_interrupted)?;
        if tally.records != 1 || self.task != Task::List || was_interrupted {
            let summary = tally.summary(self.task == Task::Mine);
            tell(&format!(
                "{}{}",
                if was_interrupted { "interrupted after " } else { "" },
                text::one_line(&summary)
            ));
        }
        Ok(tally.exit_code(was_interrupted))
    }
}

/// An answer whose details cannot be worked out in time is written as the failure that it is.
fn written(writer: &Writer, answer: &mut Answer) -> String {
    writer.item(answer).unwrap_or_else(|error| {
        (answer.evaluation, answer.entry.beauty) = (None, None);
        answer.fail(&error);
        writer.item(answer).unwrap_or_default()
    })
}
