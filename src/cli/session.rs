//! What every command that works through records shares: inputs, threads, progress and Ctrl-C.

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::Effort;
use super::{Failure, tell};
use crate::batch::{Goal, Judge, map_in_order};
use crate::entry::{Answer, Status};
use crate::input::{self, Source, Unparsed};
use crate::{Profile, Solver, text};

const INTERRUPTED: u8 = 130;

pub struct Session {
    pub judge: Judge,
    threads: usize,
    options: input::Options,
    /// Raised by Ctrl-C, and when the output is closed.
    stop: Arc<AtomicBool>,
}

impl Session {
    pub fn new(
        effort: &Effort,
        profile: Profile,
        goal: Goal,
        sources: &[Source],
    ) -> Result<Session, Failure> {
        let mut bytes = Some(0);
        for source in sources {
            let unopened =
                |error| Failure::Usage(format!("cannot open {}: {error}", source.name()));
            bytes = bytes.zip(source.size().map_err(unopened)?).map(|(sum, size)| sum + size);
        }
        let template = if bytes.is_some() {
            "{wide_bar} {percent}%  {msg}, {eta} left"
        } else {
            "{spinner} {msg}"
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let progress =
            bytes.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style);

        let stop = Arc::new(AtomicBool::new(false));
        let flag = stop.clone();
        // Without the handler Ctrl-C just ends the program, which still leaves -o whole.
        ctrlc::set_handler(move || {
            if flag.swap(true, Relaxed) {
                std::process::exit(INTERRUPTED.into());
            }
            tell("stopping; Ctrl-C again quits at once");
        })
        .ok();
        let solver = Solver::with_hash(effort.hash.get())?
            .stop_flag(stop.clone())
            .max_lines(effort.max_lines);
        let mut judge = Judge::new(solver, goal, profile, effort.max_mate);
        (judge.mate, judge.time) = (effort.mate, Duration::try_from_secs_f64(effort.time).ok());
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let options =
            input::Options { format: effort.input_format, encoding: effort.encoding, progress };
        Ok(Session {
            judge,
            threads: effort.threads.map_or_else(cores, usize::from),
            options,
            stop,
        })
    }

    pub fn records<'a>(
        &'a self,
        sources: &'a [Source],
    ) -> impl Iterator<Item = Unparsed> + Send + 'a {
        sources.iter().flat_map(|source| source.records(&self.options))
    }

    /// Works through `items` on all threads, and hands the results to `sink` in order.
    /// Returns whether Ctrl-C cut the run short.
    pub fn work_through<T, R: Send>(
        &self,
        mut items: impl Iterator<Item = T> + Send,
        work: impl Fn(&Judge, T) -> R + Sync,
        mut sink: impl FnMut(R) -> Result<(), Failure> + Send,
    ) -> Result<bool, Failure> {
        let mut judge = self.judge.clone();
        judge.solver = judge.solver.threads(1);
        let is_running = || !self.stop.load(Relaxed);
        let (progress, mut done) = (&self.options.progress, 0);
        let result = map_in_order(
            std::iter::from_fn(|| is_running().then(|| items.next()).flatten()),
            self.threads,
            |item| Some(work(&judge, item)).filter(|_| is_running()),
            || judge.solver.donate_core(),
            |result| {
                done += 1;
                if !progress.is_hidden() {
                    progress.set_message(text::counted(done, "record"));
                }
                result.map_or(Ok(()), &mut sink).inspect_err(|_| self.stop.store(true, Relaxed))
            },
        );
        progress.finish_and_clear();
        result.map(|()| self.stop.swap(false, Relaxed))
    }

    /// Runs `print` with the progress bar out of the way.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.options.progress.suspend(print)
    }
}

/// What became of one answer, for stderr and the closing count.
pub struct Notice {
    status: Status,
    warnings: Vec<String>,
    cause: Option<String>,
}

impl Notice {
    pub fn of(answer: &Answer) -> Notice {
        let (entry, place) = (&answer.entry, &answer.place);
        let warnings = entry.warnings.iter().map(|warning| format!("warning: {place}: {warning}"));
        let place = entry.origin.map_or(place, |_| &entry.id);
        let cause = entry
            .message
            .as_ref()
            .map(|message| format!("{}: {place}: {message}", entry.status.name()));
        Notice { status: entry.status, warnings: warnings.collect(), cause }
    }
}

#[derive(Default)]
pub struct Tally {
    pub records: usize,
    by_status: [usize; 5],
    /// Whether the output itself shows why a record has no answer.
    pub output_explains: bool,
}

impl Tally {
    /// A puzzle file skips millions of records, all for the same reason.
    const SKIPS_TOLD: usize = 10;

    pub fn add(&mut self, notice: Notice, session: &Session) {
        self.by_status[notice.status as usize] += 1;
        let is_told = match notice.status {
            Status::Error | Status::Unknown => true,
            Status::Skipped => self.by_status[Status::Skipped as usize] <= Tally::SKIPS_TOLD,
            _ => false,
        };
        for message in notice
            .warnings
            .into_iter()
            .chain(notice.cause.filter(|_| is_told && !self.output_explains))
        {
            session.aside(|| tell(&message));
        }
    }

    pub fn summary(&self, of_games: bool) -> String {
        let [solved, unsolvable, unknown, skipped, failed] = self.by_status;
        let (noun, outcome) = match of_games {
            true => ("game", format!("{} found", text::counted(solved, "mate"))),
            false => ("record", format!("{solved} solved, {unsolvable} with no mate")),
        };
        let records = text::counted(self.records, noun);
        format!("{records}: {outcome}, {skipped} skipped, {unknown} unknown, {failed} failed")
    }

    /// Whether there were records, and each was skipped, failed or ran into a limit.
    pub fn is_all_in_vain(&self) -> bool {
        let [solved, unsolvable, unknown, skipped, failed] = self.by_status;
        solved + unsolvable == 0 && (1..=unknown + skipped + failed).contains(&self.records)
    }

    pub fn exit_code(&self, was_interrupted: bool) -> ExitCode {
        let unanswered =
            self.by_status[Status::Error as usize] + self.by_status[Status::Unknown as usize];
        ExitCode::from(if was_interrupted { INTERRUPTED } else { u8::from(unanswered > 0) })
    }
}
