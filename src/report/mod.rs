//! Writes entries as text, with one module for each format. A writer never searches.

mod advice;
mod annotated_game;
mod caption;
mod column;
mod csv;
mod defence_names;
mod diagram_sheet;
mod document;
mod duals;
mod epd;
mod evaluation;
mod explanation;
mod extras;
mod fit;
pub(crate) mod html;
mod json;
mod latex;
mod latex_pieces;
mod line;
mod motifs;
mod movetext;
mod olive;
pub(crate) mod omissions;
mod pgn;
mod pgn_tags;
mod play;
mod play_tree;
mod ranking;
pub(crate) mod setting;
mod solution;
mod style;
mod svg;
mod svg_board;
mod table;
mod text_board;
mod tree_json;
mod trial;
mod tuning;
mod verdict;
mod writer;
mod xml;

pub use writer::{Format, Writer};

pub use crate::files::AtomicFile;

pub(crate) use document::Document;
