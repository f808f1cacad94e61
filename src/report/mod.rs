//! Entries in, text out: one writer a format. A writer never searches.

mod advice;
mod beauty;
mod board;
mod caption;
mod csv;
mod diagram;
mod document;
mod epd;
mod html;
mod json;
mod latex;
mod markup;
mod motifs;
mod pgn;
mod pgn_tags;
mod ranking;
mod saved_page;
mod solution;
mod style;
mod svg;
mod table;
mod tree_json;
mod verdict;
mod writer;

pub use writer::{Format, Writer};

pub use crate::files::AtomicFile;

pub(crate) use document::Document;
