//! A command at work on threads of its own. Python waits for its output without the GIL.

use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use krasa::command::{Context, Notice, Observer, Resources, StopFlags, Tally};
use krasa::player::Player;
use krasa::{Error, Status};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// The work pauses while so many messages are unread.
const BACKLOG: usize = 1024;
const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);

/// What the working thread sends to Python's.
enum Message {
    Output(Vec<u8>),
    Notice(NoticeFields),
    End(Result<Tally, Error>),
}

/// The fields of Python's `Notice`.
#[derive(IntoPyObject)]
struct NoticeFields {
    /// "warning", "faulty" for a record that cannot be read, or "unanswered" for any other.
    kind: &'static str,
    heading: &'static str,
    text: String,
}

/// Sends a command's output and notices as messages.
struct Reporter(SyncSender<Message>);

impl Write for Reporter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.send(Message::Output(bytes.into())) {
            Ok(()) => Ok(bytes.len()),
            Err(_) => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Observer for Reporter {
    fn notice(&self, notice: &Notice) {
        let kind = match notice {
            Notice::BestSoFar { .. } => return,
            Notice::Unanswered {
                status: Status::Error,
                ..
            } => "faulty",
            Notice::Unanswered { .. } => "unanswered",
            _ => "warning",
        };
        let fields = NoticeFields {
            kind,
            heading: notice.heading(),
            text: notice.to_string(),
        };
        self.0.send(Message::Notice(fields)).ok();
    }
}

/// What has happened since Python last asked.
#[derive(Default, IntoPyObject)]
struct Update {
    output: Vec<u8>,
    notices: Vec<NoticeFields>,
    has_ended: bool,
    /// Whether it ended with some faulty records, and no answer to any.
    all_failed: bool,
}

/// A command that is under way. The work stops when this is dropped.
#[pyclass(frozen)]
pub struct Run {
    messages: Mutex<Receiver<Message>>,
    flags: StopFlags,
}

impl Run {
    /// Starts `work` on a new thread.
    pub fn start(
        resources: Resources,
        work: impl FnOnce(&mut (dyn Write + Send), &Context) -> Result<Tally, Error> + Send + 'static,
    ) -> PyResult<Run> {
        let (sender, receiver) = mpsc::sync_channel(BACKLOG);
        let run = Run {
            messages: Mutex::new(receiver),
            flags: StopFlags::default(),
        };
        let flags = run.flags.clone();
        let thread = std::thread::Builder::new().stack_size(Player::STACK_SIZE);
        thread.spawn(move || {
            let observer = Reporter(sender.clone());
            let mut context = Context::new(&observer);
            context.resources = resources;
            context.flags = flags;
            let result = work(&mut Reporter(sender.clone()), &context);
            sender.send(Message::End(result)).ok();
        })?;
        Ok(run)
    }

    /// Waits a moment for a message, and takes it with all that follow it.
    fn wait(&self) -> PyResult<Update> {
        let broken = || PyRuntimeError::new_err("the work broke off");
        let messages = self.messages.lock().map_err(|_| broken())?;
        let first = match messages.recv_timeout(BETWEEN_SIGNAL_CHECKS) {
            Err(RecvTimeoutError::Disconnected) => return Err(broken()),
            first => first.ok(),
        };
        let mut update = Update::default();
        for message in first.into_iter().chain(messages.try_iter().take(BACKLOG)) {
            match message {
                Message::Output(bytes) => update.output.extend(bytes),
                Message::Notice(notice) => update.notices.push(notice),
                Message::End(result) => {
                    let tally = result.map_err(crate::value_error)?;
                    update.has_ended = true;
                    update.all_failed = tally.failed > 0 && tally.has_no_answers();
                }
            }
        }
        Ok(update)
    }
}

#[pymethods]
impl Run {
    /// It returns soon even with nothing, so that Python can obey Ctrl-C.
    fn read(&self, python: Python) -> PyResult<Update> {
        python.detach(|| self.wait())
    }

    fn stop(&self) {
        self.flags.cancel();
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.stop();
    }
}
