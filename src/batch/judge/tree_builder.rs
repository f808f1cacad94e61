//! Chooses the moves of a solution that a game file or a page shows, and annotates them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use shakmaty::{Chess, Move, Position};

use crate::batch::results::annotated_tree::{AnnotatedTree, Branch};
use crate::error::Error;
use crate::scoring::{Profile, Walk};
use crate::solver::{Explorer, MoveTree};
use crate::task::notation;

/// A Lichess study takes 3,000 moves in a chapter.
const MAX_VARIATION_MOVES: usize = 2000;
/// The moves against the best defence are needed most, so they may take this many times the room.
const BEST_DEFENCE_FACTOR: usize = 4;

/// A tree while it grows. Its nodes refer to each other by their indices.
#[derive(Default)]
struct Arena {
    nodes: Vec<Node>,
    roots: Vec<usize>,
}

struct Node {
    played: Move,
    /// See [`Branch::order`].
    order: usize,
    replies: Vec<usize>,
}

impl Arena {
    /// Adds a move, and returns its index.
    fn add(&mut self, parent: Option<usize>, played: Move, order: usize) -> usize {
        let index = self.nodes.len();
        match parent {
            Some(parent) => self.nodes[parent].replies.push(index),
            None => self.roots.push(index),
        }
        self.nodes.push(Node {
            played,
            order,
            replies: Vec::new(),
        });
        index
    }

    /// The finished tree. With a profile, each move has its findings.
    fn annotate(
        &self,
        solution: &Explorer,
        profile: Option<&Profile>,
        is_pruned: bool,
    ) -> Result<AnnotatedTree, Error> {
        let mut walk = profile.map(|profile| Walk::explaining(profile, solution));
        if let Some(walk) = &mut walk {
            walk.prepare_themes()?;
        }
        Ok(AnnotatedTree {
            branches: self.branches(&self.roots, solution.position(), &mut walk)?,
            is_pruned,
            ..AnnotatedTree::default()
        })
    }

    /// The subtrees of the nodes at `indices`, whose moves are all played from `position`.
    fn branches(
        &self,
        indices: &[usize],
        position: &Chess,
        walk: &mut Option<Walk>,
    ) -> Result<Vec<Branch>, Error> {
        let mut branches = Vec::new();
        for &index in indices {
            let node = &self.nodes[index];
            let after = notation::after(position, node.played);
            let findings = match walk {
                Some(walk) => walk.explain(node.played, &after)?,
                None => Vec::new(),
            };
            let replies = self.branches(&node.replies, &after, walk)?;
            if let Some(walk) = walk {
                walk.leave();
            }
            branches.push(Branch {
                findings,
                replies,
                ..Branch::new(node.played, node.order)
            });
        }
        Ok(branches)
    }
}

/// Makes `line` the first variation at each of its moves, adding the moves that are missing.
fn promote(move_trees: &mut Vec<MoveTree>, line: &[Move]) {
    let Some((&played, rest)) = line.split_first() else {
        return;
    };
    let move_tree = match move_trees
        .iter()
        .position(|move_tree| move_tree.played == played)
    {
        Some(index) => move_trees.remove(index),
        None => MoveTree {
            played,
            replies: Vec::new(),
        },
    };
    move_trees.insert(0, move_tree);
    promote(&mut move_trees[0].replies, rest);
}

/// A tree of whole variations, breadth first: the main line, the variations that leave it, then
/// those that leave them.
pub fn of_variations(
    solution: &Explorer,
    profile: Option<&Profile>,
    mut move_trees: Vec<MoveTree>,
    main_line: &[Move],
) -> Result<AnnotatedTree, Error> {
    for &key in solution.keys().iter().rev() {
        promote(&mut move_trees, &[key]);
    }
    promote(&mut move_trees, main_line);
    let mut waiting: VecDeque<(Option<usize>, &MoveTree)> = move_trees
        .iter()
        .map(|move_tree| (None, move_tree))
        .collect();
    let mut arena = Arena::default();
    let mut order = 0;
    while arena.nodes.len() < MAX_VARIATION_MOVES
        && let Some((mut parent, mut move_tree)) = waiting.pop_front()
    {
        loop {
            parent = Some(arena.add(parent, move_tree.played, order));
            let Some((first, others)) = move_tree.replies.split_first() else {
                break;
            };
            waiting.extend(others.iter().map(|other| (parent, other)));
            move_tree = first;
        }
        order += 1;
    }
    arena.annotate(solution, profile, !waiting.is_empty())
}

/// A position whose moves are yet to be added.
#[derive(Clone)]
struct Leaf {
    position: Chess,
    /// The node of the move that led here.
    node: Option<usize>,
    ply: usize,
}

/// When a leaf is expanded. The fields are compared in this order, and the least comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    is_off_main_line: bool,
    /// How many defences on the way to it were not the best.
    weaker_defences: usize,
    leaf: usize,
}

/// A tree of about `room` moves, best first: the main line, then every correct move against the
/// best defence, which is what a reader needs to solve it, then the other defences from the root.
/// If it `is_scored`, each move has its findings.
pub fn of_choices(
    solution: &Explorer,
    profile: &Profile,
    main_line: &[Move],
    room: usize,
    is_scored: bool,
) -> Result<AnnotatedTree, Error> {
    let mut arena = Arena::default();
    let mut oracle = solution.oracle();
    let mut is_pruned = false;
    let mut leaves = vec![Leaf {
        position: solution.position().clone(),
        node: None,
        ply: 0,
    }];
    let mut queue = BinaryHeap::from([Reverse(Priority {
        is_off_main_line: false,
        weaker_defences: 0,
        leaf: 0,
    })]);
    while let Some(Reverse(priority)) = queue.pop() {
        let max_nodes = match priority.weaker_defences {
            0 => BEST_DEFENCE_FACTOR * room,
            _ => room,
        };
        if priority.is_off_main_line && arena.nodes.len() >= max_nodes {
            is_pruned = true;
            continue;
        }
        let leaf = leaves[priority.leaf].clone();
        let main_move = main_line
            .get(leaf.ply)
            .filter(|_| !priority.is_off_main_line);
        let is_attack = leaf.ply % 2 == 0;
        let moves_left = solution.moves() as usize - leaf.ply.div_ceil(2);
        let choices = oracle.choices(&leaf.position, moves_left as u8)?;
        let mut moves = best_first(&leaf.position, &choices, is_attack, profile);
        moves.sort_by_key(|played| Some(played) != main_move);
        if !is_attack && moves.len() > 1 && arena.nodes.len() >= room {
            moves.truncate(1);
            is_pruned = true;
        }
        for (rank, played) in moves.into_iter().enumerate() {
            let is_weaker_defence = !is_attack && rank > 0;
            let weaker_defences = priority.weaker_defences + usize::from(is_weaker_defence);
            let node = arena.add(leaf.node, played, weaker_defences);
            let after = notation::after(&leaf.position, played);
            if after.legal_moves().is_empty() {
                continue;
            }
            queue.push(Reverse(Priority {
                is_off_main_line: Some(&played) != main_move,
                weaker_defences,
                leaf: leaves.len(),
            }));
            leaves.push(Leaf {
                position: after,
                node: Some(node),
                ply: leaf.ply + 1,
            });
        }
    }
    let mut tree = arena.annotate(solution, is_scored.then_some(profile), is_pruned)?;
    // In help play the reader moves for both sides, so no move may be missing.
    tree.has_every_choice = !is_pruned || solution.help_lines().is_empty();
    Ok(tree)
}

/// Sorts moves, each given with the length of the play after it: the quickest attack or the
/// longest defence comes first, and among equals the one that the profile likes best.
fn best_first(
    position: &Chess,
    choices: &[(Move, u8)],
    is_attack: bool,
    profile: &Profile,
) -> Vec<Move> {
    let mut moves: Vec<Move> = choices.iter().map(|&(played, _)| played).collect();
    profile.sort_by_appeal(position, &mut moves);
    moves.sort_by_key(|played| {
        let choice = choices.iter().find(|(other, _)| other == played);
        let length = choice.map_or(0, |&(_, length)| length);
        if is_attack { length } else { u8::MAX - length }
    });
    moves
}
