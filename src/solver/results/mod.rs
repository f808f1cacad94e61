//! What a search finds, and the further searches that fill in its details.

pub mod analysis;
pub mod explorer;
pub mod longest_lines;
pub mod node_index;
pub mod oracle;
pub mod proof;
pub mod solution;
pub mod tree;
