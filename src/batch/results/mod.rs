//! What the commands find out, as plain data.

pub(crate) mod annotated_tree;
pub(crate) mod answer;
pub(crate) mod brief;
pub(crate) mod entry;
pub(crate) mod game_context;
pub(crate) mod kind;
pub(crate) mod listing;
pub(crate) mod search_progress;
pub(crate) mod stored;
pub(crate) mod verdict;
