//! Reads files into records.
//!
//! [`Records`] recognises the format of a stream and cuts it into [`RawRecord`]s, which are still
//! text. Each of those is then parsed into a [`Record`] by the module for its format.

mod advice;
pub(crate) mod composition;
mod compression;
mod csv;
mod csv_rows;
pub(crate) mod csv_schema;
mod epd;
mod epd_lines;
pub(crate) mod extras;
pub(crate) mod fairy_man;
mod fields;
mod json;
mod lines;
pub(crate) mod olive;
pub(crate) mod olive_schema;
mod options;
mod own_solution;
mod pgn;
mod pgn_games;
pub(crate) mod pgn_schema;
pub(crate) mod popeye;
pub(crate) mod posed;
mod problem;
mod prose;
mod prose_comments;
mod raw_record;
mod recognise;
mod record;
mod records;
pub(crate) mod setting;
mod source;
pub(crate) mod statement;
pub(crate) mod stored;
pub(crate) mod twinning;
mod warning;
pub(crate) mod yaml;
#[cfg(all(feature = "compression", any(test, target_family = "wasm")))]
mod zstandard;

pub use fields::Fields;
pub use options::{Charset, InputFormat, ReadOptions};
pub use raw_record::RawRecord;
pub use record::{Provenance, Record};
pub use records::Records;
#[doc(hidden)]
pub use source::HostedFile;
pub use source::{Input, Source};
pub use warning::Warning;

pub(crate) use pgn::MAX_PROBLEM_PLIES;
pub(crate) use record::{Content, Intent, Part, RecordKind, Twin};
