//! The commands that work on problems and games, as typed values.
//!
//! Each command is a struct of its options, whose `Default` has its defaults and whose `run` gives
//! its own type of result.
//!
//! ```
//! use krasa::command::{Context, Solve};
//! use krasa::input::{Input, Source};
//!
//! let input = Input::new([Source::Text("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1".into())])?;
//! let mut solve = Solve::default();
//! solve.common.mate = Some(2);
//!
//! let results = solve.run(&input, &Context::default())?;
//! assert_eq!(results.items[0].answer.solution.keys.len(), 1);
//! # Ok::<(), krasa::Error>(())
//! ```
//!
//! A [`Command`] is any one of them. The command line, the workbench and Python all build one and
//! call [`Command::write`]. Serde reads it from an object with the command's name and its options:
//!
//! ```
//! use krasa::command::Command;
//!
//! let command: Command = serde_json::from_str(r#"{"command": "rank", "mate": 2, "top": 10}"#)?;
//! assert!(matches!(command, Command::Rank(rank) if rank.filters.top == Some(10)));
//! # Ok::<(), serde_json::Error>(())
//! ```

mod any_command;
mod option_map;
pub(crate) mod write;

pub use any_command::{Command, Inputs};
pub use option_map::OptionMap;

pub use crate::batch::commands::compare_weights::{CompareWeights, WeightsComparison};
pub use crate::batch::commands::compose::Compose;
pub use crate::batch::commands::contributions::{ContributionReport, Contributions};
pub use crate::batch::commands::explain::Explain;
pub use crate::batch::commands::fit::{Fit, FitReport};
pub use crate::batch::commands::improve::Improve;
pub use crate::batch::commands::mine::Mine;
pub use crate::batch::commands::rank::Rank;
pub use crate::batch::commands::score::Score;
pub use crate::batch::commands::similar::Similar;
pub use crate::batch::commands::solve::Solve;
pub use crate::batch::commands::training_set::TrainingSet;
pub use crate::batch::commands::try_motif::{MotifReport, TryMotif};
pub use crate::batch::options::common::CommonOptions;
pub use crate::batch::options::engine::EngineOptions;
pub use crate::batch::options::filters::Filters;
pub use crate::batch::options::scheme::SchemeOptions;
pub use crate::batch::options::search::SearchOptions;
pub use crate::batch::options::weights::WeightOptions;
pub use crate::batch::results::answer::{Answer, Origin, SolutionSummary, TwinName};
pub use crate::batch::results::entry::{BetterSetting, Comparison, Entry, Forerunner, Improvement};
pub use crate::batch::results::game_context::GameContext;
pub use crate::batch::results::listing::Listing;
pub use crate::batch::results::search_progress::{Find, SearchProgress};
pub use crate::batch::results::verdict::Verdict;
pub use crate::batch::runner::context::{Context, Observer, Resources, StopFlags};
pub use crate::batch::runner::notice::{Notice, Shard};
pub use crate::batch::runner::run::Results;
pub use crate::batch::runner::tally::Tally;
