//! What is asked: a position, a stipulation and limits, and how people write them.

pub(crate) mod diagram;
pub(crate) mod letters;
pub(crate) mod move_reader;
pub(crate) mod movetext;
pub(crate) mod notation;
pub(crate) mod piece_list;
pub(crate) mod position;
pub(crate) mod question;
pub(crate) mod stipulation;
pub(crate) mod twin;
