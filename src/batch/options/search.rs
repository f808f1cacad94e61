//! The options of the commands that search for positions.

use std::time::Duration;

use serde::Deserialize;

use crate::compose::Effort;
use crate::error::OptionError;

const DEFAULT_SEED: u64 = 1;

/// How long `compose` and `improve` search, and how many results they keep.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(feature = "cli", command(next_help_heading = "Searching"))]
pub struct SearchOptions {
    /// The time for composing [default: 30], or for improving each record [default: 5]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S"))]
    pub seconds: Option<f64>,
    /// Try so many positions instead; a seed then gives the same result on any number of threads
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub candidates: Option<u64>,
    /// The seed of the search's random numbers
    #[cfg_attr(feature = "cli", arg(long, value_name = "X", default_value_t = DEFAULT_SEED))]
    pub seed: u64,
    /// Keep the K best problems [default: 10], or suggestions [default: 5]
    #[cfg_attr(feature = "cli", arg(long, value_name = "K"))]
    pub top: Option<usize>,
}

impl Default for SearchOptions {
    fn default() -> SearchOptions {
        SearchOptions {
            seconds: None,
            candidates: None,
            seed: DEFAULT_SEED,
            top: None,
        }
    }
}

/// [`SearchOptions`] with a command's defaults filled in.
#[derive(Clone, Copy, Debug)]
pub struct SearchPlan {
    pub effort: Effort,
    pub seed: u64,
    /// How many results are kept.
    pub top: usize,
}

impl SearchOptions {
    pub(crate) fn validate(&self) -> Result<(), OptionError> {
        OptionError::check_positive("seconds", self.seconds)?;
        OptionError::check_not_zero("top", self.top)?;
        if self.seconds.is_some() && self.candidates.is_some() {
            return Err(OptionError::Conflict("seconds", "candidates"));
        }
        Ok(())
    }

    pub(crate) fn plan(&self, default_seconds: f64, default_top: usize) -> SearchPlan {
        let seconds = self.seconds.unwrap_or(default_seconds);
        let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        SearchPlan {
            effort: self
                .candidates
                .map_or(Effort::Time(time), Effort::Candidates),
            seed: self.seed,
            top: self.top.unwrap_or(default_top),
        }
    }
}
