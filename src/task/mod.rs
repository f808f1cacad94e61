//! What is asked: a position, a stipulation and limits, and how people write them.

mod diagram;
pub(crate) mod legality;
mod letters;
mod move_pattern;
mod move_reader;
pub(crate) mod movetext;
pub(crate) mod notation;
pub(crate) mod piece_list;
pub(crate) mod position;
mod question;
mod retraction;
pub(crate) mod solution_text;
mod stipulation;
mod twin;
mod written_play;

pub use diagram::parse_fen;
pub use letters::Letters;
pub use move_reader::parse_line;
pub use position::PositionWarning;
pub use question::{Limits, Task};
pub use stipulation::{Aim, Genre, Stipulation};

pub(crate) use diagram::{Diagram, rooks_at_home};
pub(crate) use move_reader::{MoveFault, MoveReader};
pub(crate) use solution_text::Sign;
pub(crate) use twin::{Change, Symmetry};
pub(crate) use written_play::{MAX_LINE_PLIES, WrittenPlay, WrittenVariation};
