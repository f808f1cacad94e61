//! Proves forced mates in chess and explains how beautiful they are.
//!
//! ```
//! use krasa::{Profile, Solver};
//!
//! let position = krasa::parse_fen("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w - - 0 1")?;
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
//! what a motif of your own needs, and `run` gives it the whole command line. For whole files, give an
//! [`Input`] to a [`Job`], and its [`Outcome`]s to a [`Writer`].

#![warn(missing_docs, missing_debug_implementations)]

// Lets motifs and front ends read just as they would in another crate.
extern crate self as krasa;

#[cfg(feature = "banqi")]
pub mod banqi;
mod batch;
mod chance;
#[cfg(feature = "cli")]
mod cli;
mod compose;
mod error;
mod files;
#[cfg(fuzzing)]
pub mod fuzzing;
mod input;
pub mod motif;
#[path = "../motifs/mod.rs"]
mod motifs;
mod pipeline;
pub mod player;
mod report;
mod retro;
mod scoring;
#[cfg(feature = "serve")]
mod serve;
mod solver;
mod task;
pub mod text;
#[cfg(feature = "cli")]
mod uci;

pub use batch::job::{Goal, Job};
pub use batch::outcome::{Forerunner, Occasion, Outcome, Suggestion};
pub use batch::progress::{Notice, Observer, Tally};
pub use batch::selection::Selection;
pub use batch::teaching::Lessons;
pub use batch::verdict::Verdict;
#[cfg(feature = "cli")]
pub use cli::commands::run;
#[cfg(feature = "cli")]
pub use cli::request::Request;
pub use compose::brief::{Brief, Effort, Force};
pub use compose::mend::Keep;
pub use error::{Error, Limit, MAX_MATE};
pub use files::Replacement;
pub use input::fields::Fields;
pub use input::reading::{Charset, InputFormat, Reading};
pub use input::record::{Provenance, Record};
pub use input::records::{Records, Unparsed};
pub use input::source::{Input, Source};
pub use input::stored::{Fate, Fault, Status};
pub use report::writer::{Format, Writer};
pub use retro::library::{Building, Built};
pub use scoring::catalogue::Catalogue;
pub use scoring::evaluation::{Evaluation, MotifScore};
pub use scoring::findings::Finding;
pub use scoring::fit::{Fitted, Method};
pub use scoring::profile::Profile;
pub use scoring::worker::Worker;
pub use shakmaty;
pub use solver::analysis::{Analysis, Attack, Defence};
pub use solver::endings::ending::Ending;
pub use solver::proof::Proof;
pub use solver::prover::{Solver, Uniqueness};
pub use solver::solution::Solution;
pub use solver::tree::{Node, Tree};
pub use task::diagram::parse_fen;
pub use task::letters::Letters;
pub use task::move_reader::parse_line;
pub use task::question::{Limits, Task};
pub use task::stipulation::{Aim, Genre, Stipulation};

/// For [`register_motif!`] alone. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use inventory;

    pub use crate::scoring::registry::Registration;
}
