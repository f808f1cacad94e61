//! Goes through the longest lines of a tree at a cost that follows its positions, not its lines.
//!
//! Each move is shown once, at the end of one of the lines that reach it, with the number of
//! lines that it stands for. So is each pair of a move and a later one that takes the man or brings him back.

use super::tree::{self, Edge, Tree};
use crate::solver::bits::bit;
use crate::solver::board::{Step, castled_squares};

/// What is to be seen at the end of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// Its last move, which may end the play.
    Move { ends: bool },
    /// That move brings a man back. Only from this index on does the line stand for the others.
    Return { ends: bool, since: usize },
    /// That move is the defender's, and takes a man who has moved.
    Capture { ends: bool },
}

/// A line that has grown from the move that is followed.
struct Sprout {
    edge: Edge,
    parent: usize,
    depth: usize,
    weight: f64,
}

struct Survey<'a, Show> {
    tree: &'a Tree,
    show: Show,
    follows: bool,
    /// For each place: how many lines reach it; 0 once it has been visited.
    arrivals: Vec<f64>,
    line: Vec<Step>,
    sprouts: Vec<Sprout>,
    /// Where in `sprouts` each place was put last.
    sprouted: Vec<u32>,
}

impl Tree {
    /// Calls `show` with a line, its sight and its weight. A negative weight takes back part of an earlier one.
    pub(crate) fn survey<E>(
        &self,
        follows: bool,
        show: impl FnMut(&[Step], Sight, f64) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut arrivals, root) = (vec![0.0; self.places.len()], self.places.len() - 1);
        arrivals[root] = 1.0;
        for (index, place) in self.places.iter().enumerate().rev() {
            for edge in self.edges_of(place).iter().filter(|edge| edge.is_longest) {
                arrivals[edge.to as usize] += arrivals[index];
            }
        }
        let sprouted = vec![0; arrivals.len()];
        Survey {
            tree: self,
            show,
            follows,
            arrivals,
            line: Vec::new(),
            sprouts: Vec::new(),
            sprouted,
        }
        .visit(root)
    }
}

impl<E, Show: FnMut(&[Step], Sight, f64) -> Result<(), E>> Survey<'_, Show> {
    fn visit(&mut self, index: usize) -> Result<(), E> {
        let (tree, weight) = (self.tree, std::mem::take(&mut self.arrivals[index]));
        let place = &tree.places[index];
        for &edge in tree.edges_of(place).iter().filter(|edge| edge.is_longest) {
            let (ends, since) = (place.height == 1, self.line.len());
            self.line.push(edge.step);
            (self.show)(
                &self.line,
                Sight::Move { ends },
                weight * tree.places[edge.to as usize].longest_lines as f64,
            )?;
            if !ends && self.follows {
                let (from, takes) = (edge.step.from(), since.is_multiple_of(2));
                if edge.step.kind() == Step::CASTLE {
                    let (king, rook) = castled_squares(edge.step);
                    self.follow(edge, weight, (from, king), false, since)?;
                    // No move ends where it began, so the rook can only be taken.
                    self.follow(edge, weight, (rook, rook), takes, since)?;
                } else {
                    self.follow(edge, weight, (from, edge.step.to()), takes, since)?;
                }
            }
            if !ends && self.arrivals[edge.to as usize] != 0.0 {
                self.visit(edge.to as usize)?;
            }
            self.line.pop();
        }
        Ok(())
    }

    /// Follows the man who has just come from `home` to `post` until he moves or is taken.
    fn follow(
        &mut self,
        edge: Edge,
        weight: f64,
        (home, post): (u8, u8),
        may_be_taken: bool,
        since: usize,
    ) -> Result<(), E> {
        let (tree, first, length) = (self.tree, self.sprouts.len(), self.line.len());
        let (route, capture) = (
            tree::route_bit(post, home),
            if may_be_taken { bit(post) } else { 0 },
        );
        let is_promising = |edge: Edge| {
            let place = &tree.places[edge.to as usize];
            (place.routes & route) | (place.landings & capture) != 0
        };
        self.sprouts.extend(is_promising(edge).then_some(Sprout {
            edge,
            parent: first,
            depth: 0,
            weight,
        }));
        let mut next = first;
        while let Some(&Sprout {
            edge,
            depth,
            weight,
            ..
        }) = self.sprouts.get(next)
        {
            let (place, defends) = (&tree.places[edge.to as usize], (length + depth) % 2 == 1);
            let (ends, is_own_turn) = (place.height == 1, depth % 2 == 1);
            // If one ply is to follow, it must be one in which something can happen to him.
            let goes_on = place.height > 2 || (place.height == 2 && (!is_own_turn || may_be_taken));
            for &edge in tree.edges_of(place).iter().filter(|edge| edge.is_longest) {
                let (from, to) = (
                    edge.step.from(),
                    if defends {
                        tree::prey(edge.step)
                    } else {
                        edge.step.to()
                    },
                );
                let is_passed =
                    !defends && edge.step.kind() == Step::EN_PASSANT && to == post.wrapping_add(8);
                if from != post && to != post && !is_passed {
                    if goes_on && is_promising(edge) {
                        self.sprout(
                            first,
                            Sprout {
                                edge,
                                parent: next,
                                depth: depth + 1,
                                weight,
                            },
                        );
                    }
                } else if (from == post && edge.step.to() == home) || (to == post && may_be_taken) {
                    self.spell(next, length, edge.step);
                    let sight = if from == post {
                        Sight::Return { ends, since }
                    } else {
                        Sight::Capture { ends }
                    };
                    (self.show)(
                        &self.line,
                        sight,
                        weight * tree.places[edge.to as usize].longest_lines as f64,
                    )?;
                    if from == post && place.height > 2 {
                        // This move is also followed by itself, as if it were no return.
                        self.follow(edge, weight, (post, home), false, since)?;
                        self.follow(edge, -weight, (post, home), false, length + depth)?;
                    }
                }
            }
            next += 1;
        }
        self.sprouts.truncate(first);
        self.line.truncate(length);
        Ok(())
    }

    /// Lines that meet again go on as one. If `sprouted` has been overwritten they go on apart, which is only slower.
    fn sprout(&mut self, first: usize, new: Sprout) {
        let known = &mut self.sprouted[new.edge.to as usize];
        match self
            .sprouts
            .get_mut(*known as usize)
            .filter(|old| *known as usize > first && old.edge.to == new.edge.to)
        {
            Some(old) => old.weight += new.weight,
            None => {
                *known = self.sprouts.len() as u32;
                self.sprouts.push(new);
            }
        }
    }

    /// Makes the line that of a sprout, with one more step.
    fn spell(&mut self, mut sprout: usize, length: usize, last: Step) {
        let depth = self.sprouts[sprout].depth;
        self.line.truncate(length);
        self.line.resize(length + depth + 1, last);
        for place in (length..length + depth).rev() {
            (self.line[place], sprout) =
                (self.sprouts[sprout].edge.step, self.sprouts[sprout].parent);
        }
    }
}
