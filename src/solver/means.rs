//! What a search works with: the table, the limits and the spare cores.

use std::sync::Arc;

use super::budget::Budget;
use super::first_moves::SpareCores;
use super::rules::Rules;
use super::search::Search;
use super::table::Table;

const NODES_OF_GRACE: u64 = 2_000_000;
pub use super::first_moves::STACK_SIZE;

#[derive(Clone)]
pub struct Means {
    pub(super) table: Arc<Table>,
    pub(super) budget: Budget,
    pub(super) spare_cores: SpareCores,
    pub(super) max_lines: u32,
}

impl std::fmt::Debug for Means {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut fields = f.debug_struct("Means");
        fields.field("budget", &self.budget).field("max_lines", &self.max_lines);
        fields.finish_non_exhaustive()
    }
}

impl Means {
    pub(super) fn search(&self, rules: Rules, moves: u8) -> Search<'_> {
        Search::new(&self.table, &self.budget, rules, moves)
    }

    /// The same, free to overrun every limit a little, to read a line off a finished proof.
    pub(super) fn with_grace(&self) -> Means {
        let budget = Budget { nodes: self.budget.nodes.clone(), ..Budget::default() };
        Means { budget: budget.for_nodes(NODES_OF_GRACE), ..self.clone() }
    }
}
