//! Files in, records out: one reader a format.

mod advice;
mod csv;
mod csv_rows;
mod epd;
mod epd_lines;
mod fields;
mod json;
mod lines;
mod olive;
mod pgn;
mod pgn_games;
mod popeye;
mod prose;
mod reading;
mod recognise;
mod record;
mod records;
mod source;
mod statement;
pub(crate) mod stored;
mod warning;
mod yaml;

pub use fields::Fields;
pub use reading::{Charset, InputFormat, ReadOptions};
pub use record::{Provenance, Record};
pub use records::{RawRecord, Records};
pub use source::{Input, Source};
pub use warning::Warning;

pub(crate) use record::{Content, Intent, Kind, Part};
