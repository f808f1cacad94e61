//! The part of a solution that a game file or a page has room for, with what is found at each move.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use shakmaty::{Chess, Move, Position};

use crate::error::Error;
use crate::scoring::Finding;
use crate::scoring::Profile;
use crate::scoring::Walk;
use crate::solver::Analysis;
use crate::solver::Explorer;
use crate::solver::Fork;
use crate::task::notation;

/// A Lichess study takes 3,000 moves in a chapter.
const MAX_VARIATION_MOVES: usize = 2000;

/// How much of each solution an outcome keeps, for the formats that show more than one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    #[default]
    Line,
    /// The real variations.
    Variations,
    /// Every correct move, as far as there is room for so many.
    Choices(usize),
}

#[derive(Clone, Debug, Default)]
pub struct AnnotatedTree {
    /// The first moves, the main line's first.
    pub branches: Vec<Branch>,
    pub is_pruned: bool,
    /// The threats, tries and set play that a page prints.
    pub analysis: Option<Analysis>,
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub played: Move,
    pub findings: Vec<Finding>,
    pub replies: Vec<Branch>,
    /// 0 on the main line. The higher it is, the less the move would be missed.
    pub order: usize,
}

/// A tree while it grows. Each move has its order, and the indices of its replies.
#[derive(Default)]
struct Nodes(Vec<(Move, usize, Vec<usize>)>, Vec<usize>);

impl Nodes {
    fn add(&mut self, parent: Option<usize>, played: Move, order: usize) -> usize {
        let index = self.0.len();
        parent
            .map_or(&mut self.1, |parent| &mut self.0[parent].2)
            .push(index);
        self.0.push((played, order, Vec::new()));
        index
    }

    fn branches(
        &self,
        indices: &[usize],
        position: &Chess,
        walk: &mut Option<Walk>,
    ) -> Result<Vec<Branch>, Error> {
        let mut branches = Vec::new();
        for &(played, order, ref replies) in indices.iter().map(|&index| &self.0[index]) {
            let after = notation::after(position, played);
            let findings = walk
                .as_mut()
                .map(|walk| walk.explain(played, &after))
                .transpose()?;
            let replies = self.branches(replies, &after, walk)?;
            walk.iter_mut().for_each(Walk::leave);
            branches.push(Branch {
                played,
                findings: findings.unwrap_or_default(),
                replies,
                order,
            });
        }
        Ok(branches)
    }

    fn study(
        &self,
        solution: &Explorer,
        profile: Option<&Profile>,
        is_pruned: bool,
    ) -> Result<AnnotatedTree, Error> {
        let mut walk = profile.map(|profile| Walk::explaining(profile, solution));
        Ok(AnnotatedTree {
            branches: self.branches(&self.1, solution.position(), &mut walk)?,
            is_pruned,
            analysis: None,
        })
    }
}

/// Makes `line` the principal one, adding the moves that are missing.
fn promote(options: &mut Vec<Fork>, line: &[Move]) {
    let Some((&played, rest)) = line.split_first() else {
        return;
    };
    let known = options.iter().position(|option| option.played == played);
    let fork = known.map_or(
        Fork {
            played,
            replies: Vec::new(),
        },
        |index| options.remove(index),
    );
    promote(&mut options.insert_mut(0, fork).replies, rest);
}

impl AnnotatedTree {
    /// Whole variations: those of the main line first, then theirs.
    pub(super) fn of_forks(
        solution: &Explorer,
        profile: Option<&Profile>,
        mut forks: Vec<Fork>,
        main_line: &[Move],
    ) -> Result<AnnotatedTree, Error> {
        solution
            .keys()
            .iter()
            .rev()
            .for_each(|&key| promote(&mut forks, &[key]));
        promote(&mut forks, main_line);
        let mut waiting: VecDeque<(Option<usize>, &Fork)> =
            forks.iter().map(|fork| (None, fork)).collect();
        let (mut nodes, mut order) = (Nodes::default(), 0);
        while nodes.0.len() < MAX_VARIATION_MOVES
            && let Some(mut next) = waiting.pop_front()
        {
            loop {
                let parent = Some(nodes.add(next.0, next.1.played, order));
                let Some((first, others)) = next.1.replies.split_first() else {
                    break;
                };
                waiting.extend(others.iter().map(|other| (parent, other)));
                next = (parent, first);
            }
            order += 1;
        }
        nodes.study(solution, profile, !waiting.is_empty())
    }

    /// The main line, then every correct move against the best defence, which is what one needs
    /// to solve it oneself, then the other defences from the root down.
    pub(super) fn of_choices(
        solution: &Explorer,
        profile: &Profile,
        main_line: &[Move],
        room: usize,
    ) -> Result<AnnotatedTree, Error> {
        let (mut nodes, mut guide, mut is_pruned) = (Nodes::default(), solution.guide(), false);
        let mut places = vec![(solution.position().clone(), None, 0)];
        // By whether it is off the main line, and how many defences on the way were not the best.
        let mut queue = BinaryHeap::from([Reverse((false, 0, 0))]);
        while let Some(Reverse((is_aside, sidesteps, place))) = queue.pop() {
            if is_aside && nodes.0.len() >= if sidesteps == 0 { 4 * room } else { room } {
                is_pruned = true;
                continue;
            }
            let (position, parent, depth): (Chess, _, usize) = places[place].clone();
            let (main_move, attacks) = (main_line.get(depth).filter(|_| !is_aside), depth % 2 == 0);
            let choices = guide.choices(
                &position,
                (solution.moves() as usize - depth.div_ceil(2)) as u8,
            )?;
            let mut moves: Vec<Move> = choices.iter().map(|(played, _)| *played).collect();
            profile.sort_by_appeal(&position, &mut moves);
            moves.sort_by_key(|played| {
                let length = choices
                    .iter()
                    .find(|(other, _)| other == played)
                    .map_or(0, |c| c.1);
                (
                    Some(played) != main_move,
                    if attacks { length } else { u8::MAX - length },
                )
            });
            if !attacks && moves.len() > 1 && nodes.0.len() >= room {
                moves.truncate(1);
                is_pruned = true;
            }
            for (rank, played) in moves.into_iter().enumerate() {
                let sidesteps = sidesteps + usize::from(!attacks && rank > 0);
                let (node, after) = (
                    nodes.add(parent, played, sidesteps),
                    notation::after(&position, played),
                );
                if !after.legal_moves().is_empty() {
                    queue.push(Reverse((
                        Some(&played) != main_move,
                        sidesteps,
                        places.len(),
                    )));
                    places.push((after, Some(node), depth + 1));
                }
            }
        }
        nodes.study(solution, Some(profile), is_pruned)
    }
}
