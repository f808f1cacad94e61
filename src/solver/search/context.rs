//! What a search works with: the table, the limits and the spare cores.

use std::sync::Arc;

use super::budget::Budget;
use super::depth_first::Search;
use super::rules::Rules;
use super::table::Table;

const USUAL_LISTED_LINES: u32 = 1_000_000;
const NODES_OF_GRACE: u64 = 2_000_000;
pub use super::budget::STACK_SIZE;

#[derive(Clone)]
pub struct SearchContext {
    pub(crate) table: Arc<Table>,
    pub(crate) budget: Budget,
    pub(crate) max_lines: u32,
}

impl std::fmt::Debug for SearchContext {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut fields = f.debug_struct("SearchContext");
        fields
            .field("budget", &self.budget)
            .field("max_lines", &self.max_lines);
        fields.finish_non_exhaustive()
    }
}

impl SearchContext {
    /// The limit for lines that are stored or visited one by one.
    pub(crate) fn listed_lines(&self) -> u32 {
        if self.max_lines == u32::MAX {
            USUAL_LISTED_LINES
        } else {
            self.max_lines
        }
    }

    pub(crate) fn search(&self, rules: Rules, moves: u8) -> Search<'_> {
        Search::new(&self.table, &self.budget, rules, moves)
    }

    /// The same, free to overrun every limit a little, to read a line off a finished proof.
    pub(crate) fn with_grace(&self) -> SearchContext {
        let budget = Budget {
            nodes: self.budget.nodes.clone(),
            shuns_tables: self.budget.shuns_tables,
            ..Budget::default()
        };
        SearchContext {
            budget: budget.for_nodes(NODES_OF_GRACE),
            ..self.clone()
        }
    }
}
