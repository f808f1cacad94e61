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
//! what a motif of your own needs, and [`run`] gives it the whole command line.

#![warn(missing_docs)]

// Lets a built-in motif read just like one from another crate.
extern crate self as krasa;

mod batch;
mod cli;
mod engine;
mod entry;
mod error;
mod files;
mod fit;
#[cfg(fuzzing)]
pub mod fuzzing;
mod input;
pub mod motif;
#[path = "../motifs/mod.rs"]
mod motifs;
mod notation;
mod position;
mod report;
mod scoring;
mod solver;
mod text;
mod uci;

pub use cli::run;
pub use error::Error;
pub use notation::parse_line;
pub use position::parse_fen;
pub use scoring::{Evaluation, Finding, MotifScore, Profile};
pub use shakmaty;
pub use solver::{Analysis, Attack, Defence, Limit, MAX_MATE, Node, Proof, Solution, Solver, Tree};

/// For [`register_motif!`] alone. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use inventory;

    pub use crate::scoring::registry::Registration;
}
