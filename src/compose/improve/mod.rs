//! Better settings of a problem that exists, within a few edits of it.

mod improver;
mod original;
mod revision;
mod setting;
mod suggestions;
mod twin_cure;

pub use original::Keep;

pub(crate) use original::{IntendedSolution, Original};
pub(crate) use setting::Setting;
pub(crate) use suggestions::{Request, suggest};
