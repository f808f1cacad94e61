//! The options that choose a profile.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use crate::batch::runner::context::Observer;
use crate::batch::runner::notice::Notice;
use crate::error::{Error, OptionError};
use crate::scoring::{EVERY_MOTIF, Profile, script_id};

/// The profile of the commands that have no reason to prefer another.
pub const CLASSIC: &str = "classic";
/// The profile of the commands that make problems.
pub const PROBLEMIST: &str = "problemist";
/// The profile from which a fit to published problems starts.
pub const PROBLEMIST_PRIOR: &str = "problemist-prior";
/// The profile for mates from games.
pub const TACTICS: &str = "tactics";
/// The profile with which games are annotated.
pub const BRILLIANCY: &str = "brilliancy";
/// The profile for the stipulations `+` and `=`.
pub const STUDY: &str = "study";
const BUILT_IN: [&str; 7] = [
    CLASSIC,
    EVERY_MOTIF,
    PROBLEMIST,
    PROBLEMIST_PRIOR,
    TACTICS,
    BRILLIANCY,
    STUDY,
];

/// The weights that a command scores with.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WeightOptions {
    /// A built-in profile (classic, problemist, tactics, brilliancy, study) or a TOML file [default: classic]
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "NAME|FILE", help_heading = "Weights")
    )]
    pub weights: Option<PathBuf>,
    /// Override one weight; repeatable
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "MOTIF.KEY=VALUE", help_heading = "Weights")
    )]
    pub set: Vec<String>,
    /// A script that is added to the profile before the changes.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    script: Option<PathBuf>,
    /// The profile once it has been loaded. It takes the place of the options above.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    loaded: Option<Arc<Profile>>,
}

impl From<Profile> for WeightOptions {
    /// Options that stand for a profile in memory.
    fn from(profile: Profile) -> WeightOptions {
        WeightOptions {
            weights: Some(profile.name().into()),
            set: Vec::new(),
            script: None,
            loaded: Some(Arc::new(profile)),
        }
    }
}

impl WeightOptions {
    /// Loads the profile, or the one named `default` if these options name none, and keeps it. The
    /// observer hears of a change that has no effect.
    pub fn load(&mut self, default: &str, observer: &dyn Observer) -> Result<Arc<Profile>, Error> {
        let profile = self.profile(default)?;
        self.keep_loaded(profile.clone(), observer);
        Ok(profile)
    }

    /// If `name` is the path of a `.rhai` script, adds that motif to the profile that will be loaded,
    /// and returns its id. Any other name is returned as it is.
    pub fn add_if_script(&mut self, name: &str) -> String {
        let Some(id) = script_id(name.as_ref()) else {
            return name.to_owned();
        };
        self.script = Some(name.into());
        id
    }

    /// Keeps the profile that these options gave, so that its file is read only once.
    pub(crate) fn keep_loaded(&mut self, profile: Arc<Profile>, observer: &dyn Observer) {
        for assignment in &self.set {
            if let Some(motif) = assignment.strip_suffix(".enabled=true")
                && let Some(weights) = profile.weights(motif)
                && weights.iter().all(|&(_, weight)| weight == 0.0)
            {
                let motif = motif.to_owned();
                observer.notice(&Notice::ZeroWeights { motif });
            }
        }
        self.loaded = Some(profile);
    }

    /// Refuses options that would read a file or run a script, as a server must for the requests
    /// of others. Only built-in profiles pass, and changes that set a number, true or false.
    pub fn refuse_files(&self) -> Result<(), OptionError> {
        let is_built_in = |path: &Path| BUILT_IN.iter().any(|name| path.as_os_str() == *name);
        if !self.weights.as_deref().is_none_or(is_built_in) || self.script.is_some() {
            return Err(OptionError::invalid(
                "weights",
                "it must name a built-in profile",
            ));
        }
        if !self
            .set
            .iter()
            .all(|assignment| is_plain_weight(assignment))
        {
            return Err(OptionError::invalid(
                "set",
                "it may only set numbers, true and false",
            ));
        }
        Ok(())
    }

    /// The profile that was loaded before, or else a newly loaded one.
    pub(crate) fn profile(&self, default: &str) -> Result<Arc<Profile>, Error> {
        match &self.loaded {
            Some(profile) => Ok(profile.clone()),
            None => self.read(default),
        }
    }

    /// Loads the profile anew, with its script and its changes.
    pub(crate) fn read(&self, default: &str) -> Result<Arc<Profile>, Error> {
        let mut profile = Profile::load(self.weights.as_deref().unwrap_or(default.as_ref()))?;
        if let Some(script) = &self.script {
            profile.add_script_file(script).map_err(Error::Weights)?;
            profile.rename(format!("{} with {}", profile.name(), script.display()));
        }
        for assignment in &self.set {
            profile.set(assignment)?;
        }
        if !self.set.is_empty() {
            profile.rename(format!("changed {}", profile.name()));
        }
        Ok(Arc::new(profile))
    }

    /// Whether the user has left the choice of weights to the command.
    pub(crate) fn is_default(&self) -> bool {
        self.weights.is_none() && self.set.is_empty() && self.script.is_none()
    }
}

/// Whether an assignment such as `fork.points=2` sets a number or a switch, and no script.
fn is_plain_weight(assignment: &str) -> bool {
    let Some((key, value)) = assignment.split_once('=') else {
        return false;
    };
    !key.contains("script") && matches!(value.trim().parse(), Ok(Value::Number(_) | Value::Bool(_)))
}
