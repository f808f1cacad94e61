//! A command at work on threads of its own. Python waits for its output without the GIL.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use krasa::player::Player;
use krasa::{Error, Notice, Observer, Request, Tally};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// The work pauses while so many pieces of output are unread.
const BACKLOG: usize = 1024;
const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);

enum News {
    Output(Vec<u8>),
    Notice(String),
    End(Result<Tally, Error>),
}

struct Reporter(SyncSender<News>);

impl Write for Reporter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0
            .send(News::Output(bytes.into()))
            .map(|()| bytes.len())
            .map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Observer for Reporter {
    fn notice(&self, notice: &Notice) {
        if !matches!(notice, Notice::BestSoFar(..)) {
            self.0.send(News::Notice(notice.to_string())).ok();
        }
    }
}

/// New output, new notices, and at the end whether every record was faulty.
type Batch = (Vec<u8>, Vec<String>, Option<bool>);

/// The work stops when this is dropped.
#[pyclass(frozen)]
pub struct Run {
    news: Mutex<Receiver<News>>,
    flags: [Arc<AtomicBool>; 2],
}

impl Run {
    pub fn start(
        request: &Request,
        work: impl FnOnce(&Request, &mut (dyn Write + Send), &dyn Observer) -> Result<Tally, Error>
        + Send
        + 'static,
    ) -> PyResult<Run> {
        let (mut request, (sender, news)) = (request.clone(), mpsc::sync_channel(BACKLOG));
        let flags: [Arc<AtomicBool>; 2] = Default::default();
        [request.job.stop, request.job.abandon] = flags.clone();
        std::thread::Builder::new()
            .stack_size(Player::STACK_SIZE)
            .spawn(move || {
                let end = work(
                    &request,
                    &mut Reporter(sender.clone()),
                    &Reporter(sender.clone()),
                );
                sender.send(News::End(end)).ok();
            })?;
        Ok(Run {
            news: Mutex::new(news),
            flags,
        })
    }

    fn wait(&self) -> PyResult<Batch> {
        let broken = || PyRuntimeError::new_err("the work broke off");
        let (news, mut batch) = (self.news.lock().map_err(|_| broken())?, Batch::default());
        let first = match news.recv_timeout(BETWEEN_SIGNAL_CHECKS) {
            Err(RecvTimeoutError::Disconnected) => return Err(broken()),
            first => first.ok(),
        };
        for item in first.into_iter().chain(news.try_iter().take(BACKLOG)) {
            match item {
                News::Output(bytes) => batch.0.extend(bytes),
                News::Notice(text) => batch.1.push(text),
                News::End(end) => {
                    batch.2 = Some(
                        end.map(|tally| tally.failed > 0 && tally.is_in_vain())
                            .map_err(crate::refusal)?,
                    )
                }
            }
        }
        Ok(batch)
    }
}

#[pymethods]
impl Run {
    /// It returns soon even with nothing, so that Python can obey Ctrl-C.
    fn read(&self, python: Python) -> PyResult<Batch> {
        python.detach(|| self.wait())
    }

    fn stop(&self) {
        self.flags.iter().for_each(|flag| flag.store(true, Relaxed));
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.stop();
    }
}
