//! The options that every command has: the stipulation, how input is read, and the limits.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;

use super::values;
use super::weights::{CLASSIC, STUDY, WeightOptions};
use crate::batch::results::listing::Detail;
use crate::batch::runner::run::Setup;
use crate::error::{Error, MAX_MATE, OptionError};
use crate::input::{Charset, InputFormat, ReadOptions};
use crate::scoring::{Profile, Subject};
use crate::task::{Letters, Limits, Stipulation};

const DEFAULT_MAX_MATE: u32 = 5;
const DEFAULT_SECONDS: f64 = 60.0;

/// The stipulation, how the input is read, and what may be spent on each position.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CommonOptions {
    /// Mate in at most this many moves [default: the record's own; for `mine`, 3]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub mate: Option<u32>,
    /// Another stipulation, such as h#2, h#2.5, s#3, r#2, =2, h=3, hs#3 or ser-h#9; + to win, or = to draw
    #[cfg_attr(feature = "cli", arg(long, value_name = "S"))]
    #[serde(deserialize_with = "values::parsed_option")]
    pub stipulation: Option<Stipulation>,
    /// The longest mate looked for where no stipulation is given
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = DEFAULT_MAX_MATE))]
    pub max_mate: u32,
    /// Add a twin to each record, in Popeye's words, such as "move a1 a2"; repeatable
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "CHANGE", help_heading = "Reading")
    )]
    pub twin: Vec<String>,
    /// Also solve each record with the parts of the two sides exchanged
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Reading"))]
    pub duplex: bool,
    /// The intended number of solutions [default: the record's own, else 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Reading"))]
    pub solutions: Option<u32>,
    /// The language of the letters in moves, such as french [default: English, German and figurines]
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "LANGUAGE", help_heading = "Reading")
    )]
    #[serde(deserialize_with = "values::parsed_option")]
    pub input_letters: Option<Letters>,
    /// epd, pgn, csv, olv, popeye or json [default: recognised from the first lines]
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "FORMAT", help_heading = "Reading")
    )]
    #[serde(deserialize_with = "values::parsed_option")]
    pub input_format: Option<InputFormat>,
    /// The encoding of input without a byte-order mark, such as latin1 or windows-1251
    #[cfg_attr(
        feature = "cli",
        arg(long, default_value = "utf-8", help_heading = "Reading")
    )]
    #[serde(deserialize_with = "values::parsed")]
    pub encoding: Charset,
    /// The time for each position, after which it is `unknown`; inf for no limit
    #[cfg_attr(feature = "cli", arg(long, value_name = "SECONDS", default_value_t = DEFAULT_SECONDS, help_heading = "Limits"))]
    pub time: f64,
    /// The most lines of a solution, beyond which its score is `unknown` [default: 1000000 where lines are taken one by one, else no limit]
    #[cfg_attr(feature = "cli", arg(long, value_name = "L", help_heading = "Limits"))]
    pub max_lines: Option<u32>,
}

impl Default for CommonOptions {
    fn default() -> CommonOptions {
        CommonOptions {
            mate: None,
            stipulation: None,
            max_mate: DEFAULT_MAX_MATE,
            twin: Vec::new(),
            duplex: false,
            solutions: None,
            input_letters: None,
            input_format: None,
            encoding: Charset::default(),
            time: DEFAULT_SECONDS,
            max_lines: None,
        }
    }
}

impl CommonOptions {
    /// Checks these options, and turns them into the setup of a run with this profile.
    pub(crate) fn setup(&self, profile: Arc<Profile>) -> Result<Setup, Error> {
        self.validate()?;
        let reading = ReadOptions {
            stipulation: self.given_stipulation()?,
            format: self.input_format,
            encoding: self.encoding,
            letters: self.input_letters,
            twins: self.twin.clone(),
            duplex: self.duplex,
            solutions: self.solutions,
            subject: Subject::Problems,
        };
        let usual = Limits::default();
        let limits = Limits {
            max_mate: self.max_mate,
            time: Duration::try_from_secs_f64(self.time).ok(),
            max_lines: self.max_lines.unwrap_or(usual.max_lines),
            ..usual
        };
        Ok(Setup {
            profile,
            reading,
            limits,
            shard: None,
            subject_with_engine: Subject::Problems,
            condition: None,
            detail: Detail::MainLine,
            profiles_by_kind: Vec::new(),
        })
    }

    /// Like [`CommonOptions::setup`], for a command that scores whatever its profile is made for.
    /// With no weights named, that is `study` for the stipulations `+` and `=`, and else `classic`.
    pub(crate) fn scoring_setup(&self, weights: &WeightOptions) -> Result<Setup, Error> {
        self.scoring_setup_or(CLASSIC, weights)
    }

    /// Like [`CommonOptions::scoring_setup`], with another profile in place of `classic`.
    pub(crate) fn scoring_setup_or(
        &self,
        usual: &str,
        weights: &WeightOptions,
    ) -> Result<Setup, Error> {
        let default = if self.asks_for_study() { STUDY } else { usual };
        let profile = weights.profile(default)?;
        let subject = profile.subject;
        Ok(self.setup(profile)?.with_subject(subject))
    }

    /// Whether the stipulation is `+` or `=`.
    pub(crate) fn asks_for_study(&self) -> bool {
        self.stipulation.is_some_and(Stipulation::is_open)
    }

    /// The stipulation that `mate` or `stipulation` gives.
    pub(crate) fn given_stipulation(&self) -> Result<Option<Stipulation>, Error> {
        match self.mate {
            Some(moves) => Stipulation::mate(moves).map(Some),
            None => Ok(self.stipulation),
        }
    }

    /// Checks the range of each number, and that `mate` and `stipulation` are not both given.
    fn validate(&self) -> Result<(), OptionError> {
        OptionError::check_range("mate", self.mate, 1..=MAX_MATE)?;
        OptionError::check_range("max_mate", Some(self.max_mate), 1..=MAX_MATE)?;
        OptionError::check_range("solutions", self.solutions, 1..=u32::MAX)?;
        OptionError::check_range("max_lines", self.max_lines, 1..=u32::MAX)?;
        if self.mate.is_some() && self.stipulation.is_some() {
            return Err(OptionError::Conflict("mate", "stipulation"));
        }
        if self.time.is_nan() || self.time <= 0.0 {
            let cause = "it must be a number above 0, or inf";
            return Err(OptionError::invalid("time", cause));
        }
        Ok(())
    }
}
