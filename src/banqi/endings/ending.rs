//! The endings, for building their tables ahead of need.

use std::collections::BTreeMap;
use std::fmt;

use super::moves::Distance;
use super::shape::{MAX_MEN, Shape};
use crate::banqi::men::{IN_A_SET, KINDS, Man};
use crate::error::Error;
use crate::retro::library::{Material, TableBuilder, TableInfo};

/// The sets of men that share a table. It is shown as one of them, such as `(G)Aes`, where the
/// man in brackets is face down.
#[derive(Clone, Debug)]
pub struct Ending {
    shape: Shape,
    example: Vec<usize>,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letters: String = self.example.iter().map(|&man| Man(man).letter()).collect();
        f.pad(&if self.shape.hidden == 0 {
            letters
        } else {
            format!("({}){}", &letters[..1], &letters[1..])
        })
    }
}

impl Ending {
    /// All those of up to `men` men, which is at most five.
    pub fn up_to(men: usize) -> Vec<Ending> {
        // The sets of men of one size, each in ascending order.
        let mut sets: Vec<Vec<usize>> = vec![Vec::new()];
        // Each shape, with the first set that has it.
        let mut shapes = BTreeMap::new();
        for _ in 0..men.min(MAX_MEN) {
            let with = |set: &Vec<usize>, man: usize| [&set[..], &[man]].concat();
            let is_possible = |set: &Vec<usize>| {
                set.chunk_by(|a, b| a == b)
                    .all(|same| same.len() <= IN_A_SET[same[0] % KINDS].into())
            };
            sets = sets
                .iter()
                .flat_map(|set| {
                    (set.last().copied().unwrap_or(0)..2 * KINDS).map(|man| with(set, man))
                })
                .filter(is_possible)
                .collect();
            for set in &sets {
                shapes
                    .entry(Shape::of(set, false))
                    .or_insert_with(|| set.clone());
                // Any one of the men may be face down, and then comes first.
                for hidden in 0..set.len() {
                    let mut set = set.clone();
                    set[..=hidden].rotate_right(1);
                    shapes.entry(Shape::of(&set, true)).or_insert(set);
                }
            }
        }
        let shared: BTreeMap<Shape, Vec<usize>> = shapes
            .into_iter()
            .rev()
            .map(|(shape, example)| (shape.canonical(None).shape, example))
            .collect();
        shared
            .into_iter()
            .filter(|(shape, _)| !shape.needs_no_table())
            .map(|(shape, example)| Ending { shape, example })
            .collect()
    }

    /// The size of its table.
    pub fn bytes(&self) -> usize {
        Distance::ToEnd(self.shape).size()
    }

    /// Builds its table and those that it leads to, unless they are in the cache.
    pub fn build(&self, builder: &TableBuilder) -> Result<TableInfo, Error> {
        builder.build(&Distance::ToEnd(self.shape))
    }
}
