//! The options that choose an engine.

use std::path::PathBuf;

use serde::Deserialize;

use crate::engine::EnginePool;
use crate::error::{Error, OptionError};
use crate::solver::Solver;
use crate::text;

const DEFAULT_NODES: u64 = 200_000;
const NODES: std::ops::RangeInclusive<u64> = 1000..=10_000_000_000;

/// The engine that examines combinations and tests studies.
///
/// They name a program to run, so they are [`Resources`](crate::command::Resources) and no part of
/// a command that a server takes from others.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct EngineOptions {
    /// A UCI engine, such as stockfish, for games and studies [default: builtin, krasa's own player, where no line is given]
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "NAME|PATH", help_heading = "Engine")
    )]
    pub engine: Option<PathBuf>,
    /// The engine's effort for one position
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = DEFAULT_NODES, help_heading = "Engine"))]
    pub engine_nodes: u64,
    /// Set one of the engine's own options, such as SyzygyPath; repeatable
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "NAME=VALUE", help_heading = "Engine")
    )]
    pub engine_option: Vec<String>,
}

impl Default for EngineOptions {
    fn default() -> EngineOptions {
        EngineOptions {
            engine: None,
            engine_nodes: DEFAULT_NODES,
            engine_option: Vec::new(),
        }
    }
}

impl EngineOptions {
    /// Starts the engine once, to see that it runs and has the options that are set.
    pub fn check(&self) -> Result<(), Error> {
        self.pool(&Solver::with_hash(1)?).map(drop)
    }

    pub(crate) fn validate(&self) -> Result<(), OptionError> {
        OptionError::check_range("engine_nodes", Some(self.engine_nodes), NODES)?;
        let is_outside = self.engine.as_deref().is_some_and(EnginePool::is_outside);
        if !self.assignments()?.is_empty() && !is_outside {
            let cause = "only an outside engine has options, and none is named";
            return Err(OptionError::invalid("engine_option", cause));
        }
        Ok(())
    }

    /// The name and the value of each of the engine's own options.
    fn assignments(&self) -> Result<Vec<(String, String)>, OptionError> {
        let parse = |assignment: &String| match assignment.split_once('=') {
            // A line break would start another command.
            Some((name, value)) if !assignment.contains(char::is_control) => {
                Ok((name.trim().to_owned(), value.trim().to_owned()))
            }
            _ => {
                let quoted = text::excerpt(assignment);
                let cause = format!("write `{quoted}` as NAME=VALUE, on one line");
                Err(OptionError::invalid("engine_option", cause))
            }
        };
        self.engine_option.iter().map(parse).collect()
    }

    /// The engines for one run.
    pub(crate) fn pool(&self, solver: &Solver) -> Result<EnginePool, Error> {
        self.validate()?;
        let engine = self.engine.as_deref();
        EnginePool::new(engine, self.assignments()?, self.engine_nodes, solver)
    }
}
