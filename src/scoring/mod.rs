//! Scores a solution. Motifs report amounts of named terms, a [`Profile`] gives each term a weight,
//! and the weighted sum becomes an [`Evaluation`].

pub(crate) mod about;
pub(crate) mod alignment;
mod best_line;
pub(crate) mod cases;
mod catalogue;
pub(crate) mod context;
mod evaluation;
pub(crate) mod family;
pub(crate) mod findings;
pub(crate) mod fit;
pub(crate) mod hooks;
mod idea;
mod main_line;
pub(crate) mod note;
pub(crate) mod open_play;
pub(crate) mod percentile;
pub(crate) mod phase;
pub(crate) mod picture;
pub(crate) mod printing;
mod profile;
pub(crate) mod profile_diff;
mod profile_reader;
mod profile_value;
mod profile_writer;
#[cfg(feature = "scripts")]
pub(crate) mod query;
pub(crate) mod questions;
pub(crate) mod registry;
#[cfg(feature = "scripts")]
mod script;
mod summary;
mod theme_walk;
mod themes;
pub(crate) mod trial;
pub(crate) mod variations;
mod walk;
mod worker;

pub use catalogue::{Catalogue, TestReport};
pub use evaluation::{Evaluation, MotifScore};
pub use findings::Finding;
pub use fit::{FitMethod, FitResult};
pub use profile::Profile;
pub use worker::Worker;

pub(crate) use about::{About, Scope};
pub(crate) use catalogue::CatalogueEntry;
pub(crate) use profile::{Subject, WeightedMotif, script_id};
#[cfg(feature = "workbench")]
pub(crate) use profile_reader::BUILT_IN;
pub(crate) use profile_reader::EVERY_MOTIF;
#[cfg(feature = "scripts")]
pub(crate) use script::condition::Condition;
pub(crate) use walk::Walk;
