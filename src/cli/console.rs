//! What a run shows on stderr, and how signals end it.

use std::collections::HashSet;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use indicatif::{ProgressBar, ProgressStyle};
use krasa::input::Input;
use krasa::report::AtomicFile;
use krasa::{Error, Job, Limit, Notice, Observer, Status, Tally, text};

pub const INTERRUPTED: u8 = 130;
/// A puzzle file skips millions of records, all for the same reason.
const SKIPS_TOLD: usize = 10;
const STEPS: u64 = 1000;

/// A message on stderr. Nothing can be done if that is closed.
pub fn tell(message: &str) {
    io::stderr()
        .write_all(format!("{}\n", text::one_line(message)).as_bytes())
        .ok();
}

/// The flag that would lift an obstacle.
pub fn advice(error: &Error, max_lines: u32) -> &'static str {
    match error {
        Error::Limit(Limit::Time) => "; --time raises it",
        Error::Limit(Limit::Lines(lines))
            if *lines == max_lines || (max_lines == u32::MAX && *lines == 1_000_000) =>
        {
            "; --max-lines raises that"
        }
        Error::Limit(Limit::Lines(_)) => ", the most that are analysed",
        Error::OtherWeights => ": give them with --weights",
        _ => "",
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

pub fn exit_code(tally: &Tally) -> ExitCode {
    ExitCode::from(if tally.was_stopped {
        INTERRUPTED
    } else {
        u8::from(tally.unknown + tally.failed > 0)
    })
}

pub struct Console {
    pub bar: ProgressBar,
    input: Option<Input>,
    max_lines: u32,
    /// Whether the output itself shows why a record has no answer.
    pub output_explains: bool,
    /// What is being counted.
    pub noun: &'static str,
    skips: AtomicUsize,
    /// A motif that fails is likely to fail in the same way on every record.
    motif_faults: Mutex<HashSet<String>>,
}

impl Console {
    pub fn new(job: &Job, input: Option<&Input>) -> Console {
        stop_on_signals(job.stop.clone());
        let input = input.filter(|input| input.share_read().is_some()).cloned();
        let template = if input.is_some() {
            "{wide_bar} {percent}%  {msg}, {eta} left"
        } else {
            "{spinner} {msg}"
        };
        let bar = ProgressBar::new(STEPS)
            .with_style(ProgressStyle::with_template(template).expect("the template is valid"));
        let (skips, motif_faults) = Default::default();
        Console {
            bar,
            input,
            max_lines: job.limits.max_lines,
            output_explains: false,
            noun: "record",
            skips,
            motif_faults,
        }
    }

    fn is_news(&self, status: Status, error: &Error) -> bool {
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
            self.bar.set_position((share * STEPS as f64) as u64);
            self.bar
                .set_message(text::counted(tally.records, self.noun));
        }
    }

    fn notice(&self, notice: &Notice) {
        let advice = match notice {
            Notice::Unanswered(_, status, error) => match advice(error, self.max_lines) {
                "" if self.output_explains => return,
                _ if !self.is_news(*status, error) => return,
                advice => advice,
            },
            Notice::MixedWeights => "; --weights scores them all alike",
            _ => "",
        };
        self.bar.suspend(|| tell(&format!("{notice}{advice}")));
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
