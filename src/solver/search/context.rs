//! What a search works with: the table, the limits and the spare cores.

use std::sync::Arc;

use super::budget::Budget;
use super::rules::Rules;
use super::state::Search;
use super::table::Table;

/// The limit for lines that are listed one by one, unless the user has set another.
const DEFAULT_LISTED_LINES: u32 = 1_000_000;
/// What may be spent, beyond all limits, on reading the line of a proof.
const GRACE_NODES: u64 = 2_000_000;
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
            DEFAULT_LISTED_LINES
        } else {
            self.max_lines
        }
    }

    /// A new search for mates of up to `moves` moves.
    pub(crate) fn search(&self, rules: Rules, moves: u8) -> Search<'_> {
        Search::new(&self.table, &self.budget, rules, moves)
    }

    /// A copy that may overrun every limit a little, to read a line off a finished proof.
    pub(crate) fn with_grace(&self) -> SearchContext {
        let budget = Budget {
            nodes: self.budget.nodes.clone(),
            no_tables: self.budget.no_tables,
            ..Budget::default()
        };
        SearchContext {
            budget: budget.for_nodes(GRACE_NODES),
            ..self.clone()
        }
    }
}
