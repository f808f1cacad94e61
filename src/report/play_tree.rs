//! Joins the lines of a combination or a study into one tree, for a game file or a page.

use std::borrow::Cow;

use shakmaty::Move;

use super::play;
use crate::batch::results::annotated_tree::{AnnotatedTree, Branch, Remark};
use crate::batch::results::answer::Answer;
use crate::play::{Variation, VariationKind};

impl Answer {
    /// The tree of moves that the formats with variations show, if there is one.
    pub(super) fn shown_tree(&self) -> Option<Cow<'_, AnnotatedTree>> {
        if self.play.is_none() {
            return self.tree.as_ref().map(Cow::Borrowed);
        }
        Some(Cow::Owned(AnnotatedTree {
            branches: self.main_line_and_variations(),
            ..AnnotatedTree::default()
        }))
    }

    /// The main line with each finding at its move, and any variations of play with their remarks.
    pub(super) fn main_line_and_variations(&self) -> Vec<Branch> {
        let mut branches = Vec::new();
        add_line(&mut branches, self.line(), 0);
        for finding in self.findings() {
            let moves = finding.ply.and_then(|ply| self.line().get(..ply));
            if let Some(branch) = moves.and_then(|moves| add_line(&mut branches, moves, 0)) {
                branch.findings.push(finding.clone());
            }
        }
        let (Some(start), Some(play)) = (self.position(), &self.play) else {
            return branches;
        };
        for (variation, order) in play.variations.iter().zip(1..) {
            add_line(&mut branches, &variation.moves, order);
            self.label_departure(&mut branches, variation, order);
            let label = play::label(variation.kind);
            let text = match (variation.kind, play::verdict(start, variation)) {
                (_, Some(verdict)) => format!("{label}: {verdict}."),
                (VariationKind::Sideline, None) => String::new(),
                (_, None) => format!("{label}."),
            };
            let first_moves = &variation.moves[..=variation.branch];
            if let Some(branch) = add_line(&mut branches, first_moves, order) {
                let kind = variation.kind;
                branch.remarks.push(Remark { kind, text });
            }
        }
        branches
    }

    /// Says whose moves they are, where an assessed variation follows the main line past its first
    /// move and leaves it only later.
    fn label_departure(&self, branches: &mut Vec<Branch>, variation: &Variation, order: usize) {
        let pairs = variation.moves.iter().zip(self.line());
        let shared = pairs.take_while(|(own, main)| own == main).count();
        let leaves_later = shared > variation.branch && shared < self.line().len();
        if variation.score.is_some()
            && leaves_later
            && let Some(moves) = variation.moves.get(..=shared)
            && let Some(branch) = add_line(branches, moves, order)
        {
            let source = if variation.is_proved {
                "Proved best play."
            } else {
                "The engine's line."
            };
            branch.remarks.push(Remark {
                kind: VariationKind::Sideline,
                text: source.into(),
            });
        }
    }
}

/// Adds those moves of a line that the tree lacks, and returns the branch of the last.
fn add_line<'a>(
    branches: &'a mut Vec<Branch>,
    line: &[Move],
    order: usize,
) -> Option<&'a mut Branch> {
    let (&played, rest) = line.split_first()?;
    let known = branches.iter().position(|branch| branch.played == played);
    let branch = match known {
        Some(index) => &mut branches[index],
        None => branches.push_mut(Branch::new(played, order)),
    };
    if rest.is_empty() {
        Some(branch)
    } else {
        add_line(&mut branch.replies, rest, order)
    }
}
