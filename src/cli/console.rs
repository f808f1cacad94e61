//! What a run shows on stderr, and how signals end it.

use std::collections::HashSet;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use indicatif::{ProgressBar, ProgressStyle};
use krasa::command::{Notice, Observer, SearchProgress, Tally};
use krasa::input::Input;
use krasa::report::AtomicFile;
use krasa::{Error, Limit, Status, text};

pub const INTERRUPTED: u8 = 130;
/// A puzzle file skips millions of records, all for the same reason.
const SKIPS_TOLD: usize = 10;
const PROGRESS_STEPS: u64 = 1000;
/// Where lines are taken one by one, this many are the limit unless `--max-lines` gives another.
const DEFAULT_MAX_LINES: u32 = 1_000_000;

/// Prints a message on stderr, on one line. Nothing can be done if that is closed.
pub fn tell(message: &str) {
    io::stderr()
        .write_all(format!("{}\n", text::one_line(message)).as_bytes())
        .ok();
}

/// The words that name the flag that would lift an obstacle, to follow the error's message.
pub fn flag_advice(error: &Error, max_lines: Option<u32>) -> Option<String> {
    let advice = match error {
        Error::Limit(Limit::Time) => "; --time raises it",
        Error::Limit(Limit::Lines(lines)) if *lines == max_lines.unwrap_or(DEFAULT_MAX_LINES) => {
            "; --max-lines raises that"
        }
        Error::Limit(Limit::Lines(_)) => ", the most that are analysed",
        Error::OtherWeights => ": give them with --weights",
        Error::UnscoredMotif { .. } => "; see --weights and `krasa motifs`",
        _ => return Some(format!("; {}", error.remedy()?.command_line_advice())),
    };
    Some(advice.into())
}

/// A notice as the command line words it, with the flags that bear on it.
fn notice_text(notice: &Notice, max_lines: Option<u32>) -> String {
    let text = match notice {
        Notice::Unanswered { error, .. } => {
            format!("{notice}{}", flag_advice(error, max_lines).unwrap_or_default())
        }
        Notice::MixedWeights => format!("{notice}; --weights scores them all alike"),
        Notice::ZeroWeights { motif } => format!("{notice}; `krasa motifs {motif}` lists them"),
        Notice::UnscoredMotif { .. } => format!("{notice}; see --weights and `krasa motifs`"),
        Notice::NoGameOutcomes => {
            "only `mine` and its JSON say whether a mate was --played, and with what --outcome".into()
        }
        Notice::PlayerNotFound => {
            "nothing was kept for that --player; if you expected something, check that each word of the name is in the White or Black tag".into()
        }
        _ => match notice.remedy() {
            Some(remedy) => format!("{notice}; {}", remedy.command_line_advice()),
            None => notice.to_string(),
        },
    };
    format!("{}: {text}", notice.heading())
}

/// Prints notices while there is no progress bar.
pub struct Stderr;

impl Observer for Stderr {
    fn notice(&self, notice: &Notice) {
        tell(&notice_text(notice, None));
    }
}

/// Ctrl-C raises the flag. A second one, or a request to terminate, ends the program and leaves
/// no temporary file.
pub fn stop_on_signals(stop: Arc<AtomicBool>) {
    let on_signal = move |signal: i32| {
        if signal != signal_hook::consts::SIGINT || stop.swap(true, Relaxed) {
            AtomicFile::abandon_all_and_exit(128 + signal);
        }
        tell("stopping; Ctrl-C again quits at once");
    };
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGTERM};
        if let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) {
            std::thread::spawn(move || signals.forever().for_each(on_signal));
        }
    }
    #[cfg(not(unix))]
    ctrlc::set_handler(move || on_signal(signal_hook::consts::SIGINT)).ok();
}

/// 130 after Ctrl-C, 1 if some record is faulty or ran into a limit, and otherwise 0.
pub fn exit_code(tally: &Tally) -> ExitCode {
    ExitCode::from(if tally.was_stopped {
        INTERRUPTED
    } else {
        u8::from(tally.unknown + tally.failed > 0)
    })
}

/// Shows the progress and the notices of a run.
pub struct Console {
    pub bar: ProgressBar,
    input: Option<Input>,
    /// The value of `--max-lines`.
    max_lines: Option<u32>,
    /// Whether the output itself shows why a record has no answer.
    pub output_explains: bool,
    /// What is being counted.
    pub noun: &'static str,
    /// Whether the bar shows one long search in place of the records.
    shows_search: AtomicBool,
    skips: AtomicUsize,
    /// A motif that fails is likely to fail in the same way on every record.
    motif_faults: Mutex<HashSet<String>>,
}

/// How the count of records is shown.
fn record_style(knows_size: bool) -> ProgressStyle {
    style(if knows_size {
        "{wide_bar} {percent}%  {msg}, {eta} left"
    } else {
        "{spinner} {msg}"
    })
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}

impl Console {
    /// A progress bar that follows `input` if its size is known, and otherwise a spinner.
    pub fn new(input: Option<&Input>, max_lines: Option<u32>) -> Console {
        let input = input.filter(|input| input.share_read().is_some()).cloned();
        let bar = ProgressBar::new(PROGRESS_STEPS).with_style(record_style(input.is_some()));
        Console {
            bar,
            input,
            max_lines,
            output_explains: false,
            noun: "record",
            shows_search: AtomicBool::new(false),
            skips: AtomicUsize::new(0),
            motif_faults: Mutex::default(),
        }
    }

    /// Whether the user has not yet heard enough of errors like this one.
    fn is_worth_telling(&self, status: Status, error: &Error) -> bool {
        match error {
            Error::Motif(fault) => self
                .motif_faults
                .lock()
                .is_ok_and(|mut told| told.insert(fault.clone())),
            _ if status == Status::Error || status == Status::Unknown => true,
            _ => self.skips.fetch_add(1, Relaxed) < SKIPS_TOLD,
        }
    }
}

impl Observer for Console {
    fn progress(&self, tally: &Tally) {
        if !self.bar.is_hidden() {
            let share = self
                .input
                .as_ref()
                .and_then(Input::share_read)
                .unwrap_or(0.0);
            self.bar
                .set_position((share * PROGRESS_STEPS as f64) as u64);
            self.bar
                .set_message(text::counted(tally.records, self.noun));
            if self.shows_search.swap(false, Relaxed) {
                self.bar.set_style(record_style(self.input.is_some()));
            }
        }
    }

    fn searching(&self, progress: &SearchProgress) {
        let SearchProgress {
            place, stipulation, ..
        } = progress;
        if !self.shows_search.swap(true, Relaxed) {
            self.bar.set_style(style("{spinner} {wide_msg}"));
        }
        let percent = (100.0 * progress.share_done).floor();
        let message = format!("{stipulation}, about {percent}% searched: {place}");
        self.bar.set_message(text::one_line(&message));
        self.bar.tick();
        for find in &progress.finds {
            let heading = if find.shows_cook() { "cooked" } else { "found" };
            self.bar
                .suspend(|| tell(&format!("{heading}: {place}: {find}")));
        }
    }

    fn notice(&self, notice: &Notice) {
        if let Notice::Unanswered { status, error, .. } = notice {
            // The output has the cause and any remedy, but not the flag that would raise a limit.
            let adds_advice =
                error.remedy().is_none() && flag_advice(error, self.max_lines).is_some();
            let is_in_output = self.output_explains && !adds_advice;
            if is_in_output || !self.is_worth_telling(*status, error) {
                return;
            }
        }
        self.bar
            .suspend(|| tell(&notice_text(notice, self.max_lines)));
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
