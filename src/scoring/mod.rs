//! Motifs find, profiles price: a solution in, an evaluation out.

pub(crate) mod about;
pub(crate) mod alignment;
pub(crate) mod catalogue;
pub(crate) mod context;
pub(crate) mod evaluation;
pub(crate) mod findings;
pub(crate) mod fit;
pub(crate) mod hooks;
mod main_line;
pub(crate) mod percentile;
pub(crate) mod phase;
pub(crate) mod picture;
pub(crate) mod profile;
pub(crate) mod profile_reader;
mod profile_writer;
pub(crate) mod registry;
#[cfg(feature = "scripts")]
mod script;
mod summary;
pub(crate) mod variations;
pub(crate) mod walk;
pub(crate) mod worker;
