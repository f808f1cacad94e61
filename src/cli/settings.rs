//! From flags to the library's settings.

use std::time::Duration;

use krasa::input::{Input, Source};
use krasa::report::{Format, Writer};
use krasa::scoring::Profile;
use krasa::task::Stipulation;
use krasa::{Error, Goal, Job, Lessons, Selection};

use super::arguments::{Effort, Examples, Files, Filters, Search, Taste};
use super::console::tell;
use super::output;

impl Taste {
    pub fn profile(&self, default: &str) -> Result<Profile, Error> {
        let mut profile = Profile::load(self.weights.as_deref().unwrap_or(default.as_ref()))?;
        self.set
            .iter()
            .try_for_each(|assignment| profile.set(assignment))?;
        for id in self
            .set
            .iter()
            .filter_map(|assignment| assignment.strip_suffix(".enabled=true"))
        {
            if profile
                .weights(id)
                .is_some_and(|weights| weights.iter().all(|(_, weight)| *weight == 0.0))
            {
                tell(&format!(
                    "warning: all the weights of `{id}` are 0; `krasa motifs {id}` lists them"
                ));
            }
        }
        if !self.set.is_empty() {
            profile.rename(format!("changed {}", profile.name()));
        }
        Ok(profile)
    }

    pub fn is_chosen(&self) -> bool {
        self.weights.is_some() || !self.set.is_empty()
    }
}

impl Effort {
    pub fn job(&self, goal: Goal, profile: Profile) -> Result<Job, Error> {
        let mut job = Job::new(goal, profile);
        let stipulation = self
            .mate
            .map(Stipulation::mate)
            .transpose()?
            .or(self.stipulation);
        match stipulation {
            _ if !goal.reads_games() => {
                (job.reading.stipulation, job.limits.max_mate) = (stipulation, self.max_mate)
            }
            Some(mate) if mate.is_directmate() => job.limits.max_mate = mate.moves(),
            Some(_) => return Err(Error::Settings("`mine` looks for directmates alone".into())),
            None => {}
        }
        (
            job.reading.format,
            job.reading.encoding,
            job.reading.letters,
        ) = (self.input_format, self.encoding, self.input_letters);
        (job.reading.twins, job.reading.duplex, job.reading.solutions) =
            (self.twin.clone(), self.duplex, self.solutions);
        (job.limits.time, job.limits.max_lines) = (
            Duration::try_from_secs_f64(self.time).ok(),
            self.max_lines.unwrap_or(job.limits.max_lines),
        );
        job.uses_tables = !self.no_tables;
        (job.threads, job.hash) = (
            self.threads.map_or(job.threads, usize::from),
            self.hash.get(),
        );
        Ok(job)
    }
}

impl Files {
    pub fn writer(&self) -> Writer {
        let extension = self
            .output
            .as_ref()
            .and_then(|path| path.extension()?.to_str());
        let format = self.format.or(extension.and_then(|name| name.parse().ok()));
        if let (None, Some(name)) = (format, extension) {
            tell(&format!(
                "warning: `.{name}` is not json, csv, epd, pgn, html, svg or tex, so the file is text"
            ));
        }
        let mut writer = Writer::new(format.unwrap_or(Format::Text));
        (writer.letters, writer.styled) =
            (self.letters, output::takes_styles(self.output.as_deref()));
        (writer.bom, writer.fields, writer.amounts) = (self.bom, self.fields.clone(), self.amounts);
        writer.puzzle = self.puzzle;
        writer
    }
}

impl Filters {
    pub fn selection(self) -> Selection {
        let mut selection = Selection::default();
        (selection.top, selection.variety, selection.min_score) =
            (self.top, self.variety.map(Into::into), self.min_score);
        (selection.motifs, selection.one_key, selection.played) =
            (self.motif, self.one_key, self.played);
        (selection.fates, selection.players) = (self.outcome, self.player);
        selection
    }
}

impl Search {
    pub fn apply(&self, job: &mut Job, usual_seconds: f64) {
        let time = Duration::try_from_secs_f64(self.seconds.unwrap_or(usual_seconds))
            .unwrap_or(Duration::MAX);
        job.effort = self.candidates.map_or(
            krasa::compose::Effort::Time(time),
            krasa::compose::Effort::Candidates,
        );
        (job.seed, job.selection.top) = (self.seed, self.top.map(Into::into));
    }
}

impl Examples {
    pub fn lessons(&self) -> Result<(Job, Lessons), Error> {
        let (mut lessons, is_published) = (Lessons::default(), !self.published.is_empty());
        let input = |arguments| Input::new(Source::from_arguments(arguments));
        for (inputs, rating) in [
            (&self.inputs, None),
            (&self.liked, Some(1.0)),
            (&self.disliked, Some(0.0)),
        ] {
            lessons.collections.push((input(inputs)?, rating));
        }
        lessons.published = is_published.then(|| input(&self.published)).transpose()?;
        (lessons.label, lessons.groups) =
            (self.label.clone().unwrap_or_default(), self.group.clone());
        (lessons.liked_values, lessons.disliked_values) =
            (self.liked_values.clone(), self.disliked_values.clone());
        lessons.method.caution = self.caution.unwrap_or(if is_published {
            3.0
        } else {
            lessons.method.caution
        });
        lessons.method.keep_signs = self.keep_signs || is_published;
        let profile = self.taste.profile(if is_published {
            "problemist-prior"
        } else {
            "classic"
        })?;
        Ok((self.effort.job(Goal::Score, profile)?, lessons))
    }
}
