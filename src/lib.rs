//! Finds the beauty in chess problems, studies and games, and explains it.
//!
//! ```
//! use krasa::scoring::Profile;
//! use krasa::solver::Solver;
//!
//! let position = krasa::task::parse_fen("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w - - 0 1")?;
//! let solution = Solver::new().solve(&position, 3)?.expect("there is a mate in three");
//! let evaluation = Profile::load("classic")?.score(&solution)?;
//!
//! assert_eq!(solution.keys().len(), 1);
//! assert_eq!(format!("{:.2}", evaluation.score), "58.57");
//! for finding in &evaluation.findings {
//!     println!("{:5.1}  {}", finding.points, finding.text);
//! }
//! # Ok::<(), krasa::Error>(())
//! ```
//!
//! Positions and moves are those of [`shakmaty`], which is re-exported. The [`motif`] module has
//! what a motif of your own needs, and `run` gives it the whole command line. For whole
//! files, give an [`input::Input`] to a [`command`], and its results to a [`report::Writer`].

#![warn(missing_docs, missing_debug_implementations)]

// Lets motifs and front ends read just as they would in another crate.
extern crate self as krasa;

#[cfg(feature = "banqi")]
pub mod banqi;
mod batch;
#[cfg(feature = "cli")]
mod cli;
pub mod command;
pub mod compose;
mod deprecated;
mod engine;
mod error;
mod files;
#[cfg(fuzzing)]
pub mod fuzzing;
mod hash;
pub mod input;
mod interrupt;
pub mod motif;
#[path = "../motifs/mod.rs"]
mod motifs;
pub mod play;
pub mod player;
pub mod report;
mod retro;
mod rng;
pub mod scoring;
#[cfg(feature = "serve")]
mod serve;
pub mod solver;
mod status;
pub mod task;
pub mod text;
#[cfg(feature = "cli")]
mod uci;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod workbench;

#[cfg(feature = "cli")]
pub use cli::commands::run;
pub use error::{Error, Limit, MAX_MATE, OptionError, Remedy};
pub use shakmaty;
pub use status::{Fault, GameOutcome, Status};

#[doc(hidden)]
pub use deprecated::root::*;

/// For [`register_motif!`] alone. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use inventory;

    pub use crate::scoring::registry::Registration;
}
