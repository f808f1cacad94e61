//! Searches on from a solution, for the play after its keys.

use std::ops::Deref;
use std::sync::OnceLock;

use shakmaty::Move;

use super::analysis::{Analysis, Analyst};
use super::oracle::Guide;
use super::solution::Solution;
use super::tree::{Fork, Tree};
use crate::error::{Error, Limit};
use crate::solver::board::Step;
use crate::solver::search::context::SearchContext;

/// A [`Solution`] together with the solver that can say more about it.
///
/// Its tree and analysis are searched for on first use, within that solver's limits, and then kept.
#[derive(Debug)]
pub struct Explorer {
    solution: Solution,
    pub(crate) means: SearchContext,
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
    pub(crate) fn new(means: &SearchContext, solution: Solution) -> Explorer {
        Explorer {
            solution,
            means: means.clone(),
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
                &self.means,
                self.position(),
                self.stipulation(),
                self.keys(),
            ),
            Some(lines) => self.tree_of(&Fork::of_lines(lines)),
        });
        Ok(tree.as_ref().map_err(|limit| *limit)?)
    }

    /// Threats, variations, tries and set play. Help play has none of them.
    pub fn analysis(&self) -> Result<&Analysis, Error> {
        let analysis = self.analysis.get_or_init(|| self.analyse(false));
        Ok(analysis.as_ref().map_err(|limit| *limit)?)
    }

    /// If `unfolded`, with play after every defence, even those that ignore the threat.
    pub(crate) fn analyse(&self, unfolded: bool) -> Result<Analysis, Limit> {
        match self.only_lines() {
            None => self.analyst(unfolded).analyse(self.position(), self.keys()),
            Some(_) => Ok(Analysis::default()),
        }
    }

    pub(crate) fn analyst(&self, unfolded: bool) -> Analyst<'_> {
        Analyst::new(&self.means, self.attacker(), self.stipulation(), unfolded)
    }

    pub(crate) fn guide(&self) -> Guide<'_> {
        Guide::new(&self.means, self.attacker(), self.stipulation())
    }

    /// Notes how many solutions the problem's author meant it to have.
    pub(crate) fn intending(mut self, intended: usize) -> Explorer {
        self.solution.intended = intended;
        self
    }

    pub(crate) fn tree_of(&self, forks: &[Fork]) -> Result<Tree, Limit> {
        Tree::of_forks(self.position(), forks, self.means.listed_lines())
    }

    /// The part of the solution that starts with one key.
    pub(crate) fn through(&self, key: Move) -> Explorer {
        let key = Step::from_move(key, self.attacker());
        let shortest = self.shortest() as u8;
        let part = Solution::from_keys(self.position(), self.stipulation(), shortest, &[key]);
        Explorer::new(&self.means, part)
    }

    #[cfg(feature = "scripts")]
    pub(crate) fn deadline(&self) -> Option<std::time::Instant> {
        self.means.budget.deadline
    }

    pub(crate) fn check_limits(&self) -> Result<(), Limit> {
        self.means.budget.check()
    }

    /// Refuses so many lines if they are to be visited one by one.
    pub(crate) fn check_listable(&self, lines: u64) -> Result<(), Limit> {
        let most = self.means.listed_lines();
        if lines > most.into() {
            Err(Limit::Lines(most))
        } else {
            Ok(())
        }
    }
}
