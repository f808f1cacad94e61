//! A solved task, and what can be asked about it.

use std::sync::OnceLock;

use shakmaty::{Chess, Color, Move, Position};

use super::analysis::{Analysis, Analyst};
use super::board::Step;
use super::guide::Guide;
use super::means::Means;
use super::tree::{Fork, Tree};
use crate::error::{Error, Limit};
use crate::task::notation;
use crate::task::stipulation::{Genre, Stipulation};

/// A proved solution with all its keys. Its tree and analysis are worked out on first use.
#[derive(Debug)]
pub struct Solution {
    pub(super) means: Means,
    position: Chess,
    stipulation: Stipulation,
    shortest: u8,
    intended: usize,
    keys: Vec<Move>,
    /// Not empty where the solution is just these lines, as in help play.
    lines: Vec<Vec<Move>>,
    tree: OnceLock<Result<Tree, Limit>>,
    analysis: OnceLock<Result<Analysis, Limit>>,
}

impl Solution {
    pub(super) fn new(
        means: &Means,
        position: &Chess,
        stipulation: Stipulation,
        shortest: u8,
        keys: &[Step],
    ) -> Solution {
        let mut keys: Vec<Move> = keys
            .iter()
            .map(|key| key.to_move(position, position.turn()))
            .collect();
        keys.sort_by_cached_key(|&key| notation::uci(position, key));
        let (tree, analysis) = (OnceLock::new(), OnceLock::new());
        let (means, position) = (means.clone(), position.clone());
        Solution {
            means,
            position,
            stipulation,
            shortest,
            intended: 1,
            keys,
            lines: Vec::new(),
            tree,
            analysis,
        }
    }

    pub(super) fn of_lines(
        means: &Means,
        position: &Chess,
        stipulation: Stipulation,
        mut lines: Vec<Vec<Move>>,
    ) -> Solution {
        lines.sort_by_cached_key(|line| notation::uci_line(position, line));
        let shortest = lines
            .iter()
            .map(|line| line.len().div_ceil(2))
            .min()
            .unwrap_or(0);
        let mut keys: Vec<Move> = lines.iter().map(|line| line[0]).collect();
        keys.dedup();
        Solution {
            keys,
            lines,
            ..Solution::new(means, position, stipulation, shortest as u8, &[])
        }
    }

    /// The position that was solved.
    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// The side that starts. In a directmate it is the side that mates.
    pub fn attacker(&self) -> Color {
        self.position.turn()
    }

    /// What was asked for.
    pub fn stipulation(&self) -> Stipulation {
        self.stipulation
    }

    /// The stipulation's length: at most this many moves.
    pub fn moves(&self) -> u32 {
        self.stipulation.moves()
    }

    /// The length of the quickest solution.
    pub fn shortest(&self) -> u32 {
        self.shortest.into()
    }

    /// Every first move that solves it in time, in the order of their UCI text.
    pub fn keys(&self) -> &[Move] {
        &self.keys
    }

    /// Every solution of help play, in the order of their UCI text. Forced play has none.
    pub fn help_lines(&self) -> &[Vec<Move>] {
        if self.stipulation.genre().is_help() {
            &self.lines
        } else {
            &[]
        }
    }

    /// How many solutions a problemist counts: keys, or lines up to the last free move.
    pub fn count(&self) -> usize {
        let free = |line: &'_ Vec<Move>| line.len() - 1;
        match self.stipulation.genre() {
            Genre::Help => self.lines.len(),
            Genre::HelpSelf => self
                .lines
                .chunk_by(|a, b| a[..free(a)] == b[..free(b)])
                .count(),
            _ => self.keys.len(),
        }
    }

    /// How many solutions its record means it to have: one, unless it says otherwise.
    pub fn intended(&self) -> usize {
        self.intended
    }

    /// Every attacker's move that still solves it in time, against every defence.
    pub fn tree(&self) -> Result<&Tree, Error> {
        let tree = self.tree.get_or_init(|| match self.lines.is_empty() {
            true => Tree::whole(&self.means, &self.position, self.stipulation, &self.keys),
            false => self.tree_of(&Fork::of_lines(&self.lines)),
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
        match self.lines.is_empty() {
            true => self.analyst(unfolded).analyse(&self.position, &self.keys),
            false => Ok(Analysis::default()),
        }
    }

    pub(crate) fn analyst(&self, unfolded: bool) -> Analyst<'_> {
        Analyst::new(&self.means, self.attacker(), self.stipulation, unfolded)
    }

    pub(crate) fn guide(&self) -> Guide<'_> {
        Guide::new(&self.means, self.attacker(), self.stipulation)
    }

    pub(crate) fn intending(self, intended: usize) -> Solution {
        Solution { intended, ..self }
    }

    /// The lines, where the solution is nothing more.
    pub(crate) fn only_lines(&self) -> Option<&[Vec<Move>]> {
        Some(&self.lines[..]).filter(|lines| !lines.is_empty())
    }

    pub(crate) fn tree_of(&self, forks: &[Fork]) -> Result<Tree, Limit> {
        Tree::of_forks(&self.position, forks, self.means.listed_lines())
    }

    /// The part of the solution that starts with one key.
    pub(crate) fn through(&self, key: Move) -> Solution {
        let key = Step::from_move(key, self.attacker());
        Solution::new(
            &self.means,
            &self.position,
            self.stipulation,
            self.shortest,
            &[key],
        )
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
