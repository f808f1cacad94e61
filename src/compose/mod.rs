//! Edits of a position, and the searches over them: one that composes, and one that improves.

mod composition;
mod draft;
mod edit;
mod fault;
mod improve;
mod inspection;
mod legality;
pub(crate) mod line_reader;
mod mutation;
pub(crate) mod neighbours;
mod pattern;
pub(crate) mod play;
mod pseudo_legal;
mod repair;
mod requirement;
mod scheme;
mod similarity;
mod spec;
pub(crate) mod walk;

pub use improve::Keep;
pub use spec::{ComposeSpec, Effort, Force};

pub(crate) use composition::{Composition, Findings, Nearest};
#[cfg(feature = "workbench")]
pub(crate) use draft::Draft;
pub(crate) use improve::{IntendedSolution, Original, Request, Setting, suggest};
pub(crate) use pattern::{Pattern, Placement};
pub(crate) use requirement::Requirement;
pub(crate) use scheme::{Line, Scheme, SchemePart};
pub(crate) use similarity::{Distance, MAX_EDITS, Shape, transformation_text};
