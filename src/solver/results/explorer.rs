//! Searches on from a solution, for the play after its keys.

use std::ops::Deref;
use std::sync::OnceLock;

use shakmaty::Move;

use super::analysis::{Analysis, Analyst};
use super::oracle::Oracle;
use super::solution::Solution;
use super::tree::{MoveTree, Tree};
use crate::error::{Error, Limit};
use crate::solver::board::PackedMove;
use crate::solver::search::context::SearchContext;

/// A [`Solution`] together with the solver that can say more about it.
///
/// Its tree and analysis are searched for on first use, within that solver's limits, and then kept.
#[derive(Debug)]
pub struct Explorer {
    solution: Solution,
    pub(crate) context: SearchContext,
    /// The parts of help play that come before it, if it is a twin.
    pub(crate) earlier_parts: Vec<Explorer>,
    tree: OnceLock<Result<Tree, Limit>>,
    analysis: OnceLock<Result<Analysis, Limit>>,
}

impl Deref for Explorer {
    type Target = Solution;

    fn deref(&self) -> &Solution {
        &self.solution
    }
}

impl Explorer {
    pub(crate) fn new(context: &SearchContext, solution: Solution) -> Explorer {
        Explorer {
            solution,
            context: context.clone(),
            earlier_parts: Vec::new(),
            tree: OnceLock::new(),
            analysis: OnceLock::new(),
        }
    }

    /// The solution alone, which holds on to no hash table.
    pub fn into_solution(self) -> Solution {
        self.solution
    }

    /// Every attacker's move that still solves it in time, against every defence.
    pub fn tree(&self) -> Result<&Tree, Error> {
        let tree = self.tree.get_or_init(|| match self.only_lines() {
            None => Tree::whole(
                &self.context,
                self.position(),
                self.stipulation(),
                self.keys(),
            ),
            Some(lines) => self.tree_of(&MoveTree::of_lines(lines)),
        });
        Ok(tree.as_ref().map_err(|limit| *limit)?)
    }

    /// Threats, variations, tries and set play. Help play has none of them.
    pub fn analysis(&self) -> Result<&Analysis, Error> {
        let analysis = self.analysis.get_or_init(|| self.analyse(false));
        Ok(analysis.as_ref().map_err(|limit| *limit)?)
    }

    /// A new analysis. If `unfolded`, it has the play after every defence, even those that ignore the threat.
    pub(crate) fn analyse(&self, unfolded: bool) -> Result<Analysis, Limit> {
        match self.only_lines() {
            None => self.analyst(unfolded).analyse(self.position(), self.keys()),
            Some(_) => Ok(Analysis::default()),
        }
    }

    pub(crate) fn analyst(&self, unfolded: bool) -> Analyst<'_> {
        Analyst::new(&self.context, self.attacker(), self.stipulation(), unfolded)
    }

    /// Answers questions about single moves of this solution.
    pub(crate) fn oracle(&self) -> Oracle<'_> {
        Oracle::new(&self.context, self.attacker(), self.stipulation())
    }

    /// Notes how many solutions the problem's author meant it to have.
    pub(crate) fn intending(mut self, intended: usize) -> Explorer {
        self.solution.intended = intended;
        self
    }

    /// Notes the earlier parts of its problem. Only help play of its own kind can be compared
    /// with it, so other parts are left out.
    pub(crate) fn following(mut self, parts: impl IntoIterator<Item = Solution>) -> Explorer {
        for part in parts {
            if part.stipulation() == self.stipulation() && !part.help_lines().is_empty() {
                self.earlier_parts.push(Explorer::new(&self.context, part));
            }
        }
        self
    }

    /// The tree of just these moves.
    pub(crate) fn tree_of(&self, move_trees: &[MoveTree]) -> Result<Tree, Limit> {
        Tree::of_move_trees(self.position(), move_trees, self.context.listed_lines())
    }

    /// The part of the solution that starts with one key.
    pub(crate) fn through(&self, key: Move) -> Explorer {
        let key = PackedMove::from_move(key, self.attacker());
        let shortest = self.shortest() as u8;
        let part = Solution::from_keys(self.position(), self.stipulation(), shortest, &[key]);
        Explorer::new(&self.context, part)
    }

    #[cfg(feature = "scripts")]
    pub(crate) fn deadline(&self) -> Option<web_time::Instant> {
        self.context.budget.deadline
    }

    pub(crate) fn check_limits(&self) -> Result<(), Limit> {
        self.context.budget.check()
    }

    /// Refuses so many lines if they are to be visited one by one.
    pub(crate) fn check_listable(&self, lines: u64) -> Result<(), Limit> {
        let most = self.context.listed_lines();
        if lines > u64::from(most) {
            Err(Limit::Lines(most))
        } else {
            Ok(())
        }
    }
}
