//! What a record says of its problem beyond the positions that krasa solves.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use shakmaty::Board;

use super::fairy_man::FairyMan;
use super::statement::{SolutionCount, Statement};
use super::twinning::{TwinLabel, Twinning};
use crate::task::{Diagram, Stipulation};

/// What writers need to give a record back as it came.
#[derive(Clone, Debug, Default)]
pub struct Original {
    /// The record's text, if it is an entry of Olive's.
    pub olive: Option<Arc<str>>,
    /// The problem, if it has a diagram but no position that krasa can solve.
    pub posed: Option<Arc<Posed>>,
    pub zero_position: Option<Arc<ZeroPosition>>,
}

/// A diagram that is not itself to be solved, and from which every twin is made.
#[derive(Clone, Debug)]
pub struct ZeroPosition {
    pub board: Board,
    /// What makes part a of it.
    pub change: String,
}

impl ZeroPosition {
    /// The zero position that krasa stored, unless its board is damaged.
    pub(super) fn parse(board: &str, change: &str) -> Option<Arc<ZeroPosition>> {
        Some(Arc::new(ZeroPosition {
            board: board.parse().ok()?,
            change: change.into(),
        }))
    }
}

/// A problem as text, in Popeye's words. It can be a study or a fairy problem.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Posed {
    /// The orthodox men, as in a FEN.
    pub board: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fairy_men: Vec<FairyMan>,
    pub stipulation: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// The change of each twin, by its label.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub twins: IndexMap<String, String>,
    /// The intended number of solutions, if that is above 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intended: Option<u32>,
    /// Whether the fairy men have their English names. krasa cannot translate them.
    pub english: bool,
}

impl Posed {
    pub(super) fn new(diagram: &Diagram, statement: &Statement) -> Posed {
        let mut options = statement.options();
        let usual_first = statement.stipulation.map(Stipulation::usual_first);
        if diagram.has_turn && usual_first == Some(!diagram.setup.turn) {
            options.push("HalfDuplex".into());
        }
        let labels = (usize::from(!statement.is_zero_position)..).map(TwinLabel);
        let twins = labels.zip(&statement.twins);
        let stipulation = match statement.stipulation {
            Some(known) if statement.written_stipulation.is_empty() => known.to_string(),
            _ => statement.written_stipulation.clone(),
        };
        Posed {
            board: diagram.setup.board.to_string(),
            fairy_men: statement.fairy_men.clone(),
            stipulation,
            conditions: statement.conditions.clone(),
            options,
            twins: twins
                .map(|(label, twin)| (label.to_string(), Twinning::text_of(twin)))
                .collect(),
            intended: match statement.solutions {
                Some(SolutionCount::Exactly(count @ 2..)) => Some(count),
                _ => None,
            },
            english: !statement.has_foreign_names,
        }
    }

    /// The orthodox men. There are none if a stored board is damaged.
    pub fn orthodox_men(&self) -> Board {
        self.board.parse().unwrap_or_else(|_| Board::empty())
    }

    pub fn has_option(&self, name: &str) -> bool {
        self.options.iter().any(|option| option == name)
    }
}
