//! Files in, records out: one reader a format.

mod csv;
mod csv_rows;
mod epd;
mod epd_lines;
pub(crate) mod fields;
mod json;
mod lines;
mod olive;
mod pgn;
mod pgn_games;
mod popeye;
mod prose;
pub(crate) mod reading;
mod recognise;
pub(crate) mod record;
pub(crate) mod records;
pub(crate) mod source;
mod statement;
pub(crate) mod stored;
mod yaml;
