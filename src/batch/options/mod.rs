//! The groups of options that several commands share.
//!
//! Each field is one option of every front end: serde reads it under its name, and clap makes a
//! flag of it, whose help is the field's comment.

pub(crate) mod common;
pub(crate) mod engine;
pub(crate) mod filters;
pub(crate) mod scheme;
pub(crate) mod search;
pub(crate) mod values;
pub(crate) mod weights;
