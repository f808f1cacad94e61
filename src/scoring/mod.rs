//! Motifs find, profiles price: a solution in, an evaluation out.

pub(crate) mod about;
pub(crate) mod alignment;
pub(crate) mod context;
mod evaluation;
pub(crate) mod findings;
mod profile;
mod profile_reader;
mod profile_writer;
pub(crate) mod registry;
mod script;
mod script_view;
mod walk;

pub use evaluation::{Evaluation, Finding, MotifScore};
pub(crate) use profile::Priced;
pub use profile::Profile;
pub(crate) use profile_reader::BUILT_IN;
pub(crate) use walk::Walk;
