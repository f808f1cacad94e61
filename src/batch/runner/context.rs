//! What a front end lends to a command: threads, memory, a way to stop it and an observer.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::Deserialize;

use super::notice::Notice;
use super::tally::Tally;
use crate::batch::options::engine::EngineOptions;
use crate::batch::results::search_progress::SearchProgress;
use crate::error::{Error, OptionError};
use crate::interrupt;
use crate::solver::Solver;

const MAX_THREADS: usize = 1024;

/// The share of the machine that a command may use. These are not options of the command itself,
/// so a server can take commands from others and still decide this for itself.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Resources {
    /// Threads [default: all cores]
    #[cfg_attr(feature = "cli", arg(long, value_name = "T", help_heading = "Limits"))]
    pub threads: Option<usize>,
    /// The size of the hash table
    #[cfg_attr(feature = "cli", arg(long, value_name = "MIB", default_value_t = Solver::DEFAULT_HASH, help_heading = "Limits"))]
    pub hash: usize,
    /// Neither build nor read endgame tables
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Limits"))]
    pub no_tables: bool,
    /// The engine.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub analysis: EngineOptions,
}

impl Default for Resources {
    fn default() -> Resources {
        Resources {
            threads: None,
            hash: Solver::DEFAULT_HASH,
            no_tables: false,
            analysis: EngineOptions::default(),
        }
    }
}

impl Resources {
    /// Checks that the numbers are in range.
    pub fn validate(&self) -> Result<(), Error> {
        OptionError::check_range("threads", self.threads, 1..=MAX_THREADS)?;
        OptionError::check_not_zero("hash", Some(self.hash))?;
        self.analysis.validate()?;
        Ok(())
    }

    pub(crate) fn thread_count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.unwrap_or_else(cores)
    }
}

/// The flags by which another thread ends a command. A clone shares them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StopFlags {
    /// Raise it to end the run soon. What was finished is kept.
    pub stop: Arc<AtomicBool>,
    /// Raise it too, to give up the work that would still be spent on what was finished.
    pub abandon: Arc<AtomicBool>,
}

impl StopFlags {
    /// Raises both flags, for a run whose results nobody is waiting for.
    pub fn cancel(&self) {
        self.stop.store(true, Relaxed);
        self.abandon.store(true, Relaxed);
    }
}

/// Hears how a run goes, in the order of the input. `()` hears nothing.
pub trait Observer: Sync {
    /// Another record is done.
    fn progress(&self, _tally: &Tally) {}

    /// There is something to tell the user.
    fn notice(&self, _notice: &Notice) {}

    /// `solve` or `score` has been searching one position for some seconds. This is told as it
    /// happens, a few times a second, and not in the order of the input.
    fn searching(&self, _progress: &SearchProgress) {}
}

impl Observer for () {}

/// What a command runs with. By default it has all cores, and nobody observes or stops it.
#[derive(Clone)]
#[non_exhaustive]
pub struct Context<'a> {
    /// Its threads and memory.
    pub resources: Resources,
    /// The flags that end it.
    pub flags: StopFlags,
    /// Who hears of its progress and its notices.
    pub observer: &'a dyn Observer,
}

impl<'a> Context<'a> {
    /// The default context, with an observer.
    pub fn new(observer: &'a dyn Observer) -> Context<'a> {
        Context {
            resources: Resources::default(),
            flags: StopFlags::default(),
            observer,
        }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        interrupt::is_raised(&self.flags.stop)
    }

    /// The context for finishing what a run has found. That goes on after a stop, until the run is
    /// abandoned.
    pub(crate) fn for_finishing(&self) -> Context<'a> {
        let mut context = self.clone();
        context.flags.stop = self.flags.abandon.clone();
        context
    }
}

impl Default for Context<'_> {
    fn default() -> Self {
        Context::new(&())
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Context")
            .field("resources", &self.resources)
            .field("flags", &self.flags)
            .finish_non_exhaustive()
    }
}
