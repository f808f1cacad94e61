//! An ending by its name, for building its table ahead of need.

use std::fmt;
use std::str::FromStr;

use super::force::{Force, LETTERS, MAX_MEN};
use crate::error::Error;
use crate::retro::library::{Material, TableBuilder, TableInfo};
use crate::text;

/// The men of a chess ending, such as `KQKR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending(Force);

impl FromStr for Ending {
    type Err = Error;

    fn from_str(name: &str) -> Result<Ending, Error> {
        let fault = || {
            Error::Settings(format!(
                "`{}` is not an ending of up to {MAX_MEN} men, such as KQKR",
                text::excerpt(name)
            ))
        };
        let letters = name
            .to_uppercase()
            .replace(['V', '-'], "")
            .replace('S', "N");
        let sides = letters
            .strip_prefix('K')
            .and_then(|rest| rest.split_once('K'))
            .filter(|_| letters.len() <= MAX_MEN);
        let mut force = Force::default();
        for (side, men) in <[&str; 2]>::from(sides.ok_or_else(fault)?)
            .into_iter()
            .enumerate()
        {
            for letter in men.chars() {
                force = force.with(
                    (
                        side,
                        LETTERS
                            .iter()
                            .position(|&known| known == letter)
                            .ok_or_else(fault)?,
                    ),
                    1,
                );
            }
        }
        Ok(Ending(force.upright()))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.name())
    }
}

impl Ending {
    /// All those of three to `men` men, which is at most five.
    pub fn up_to(men: usize) -> Vec<Ending> {
        let (mut all, mut last) = (Vec::new(), vec![Ending(Force::default())]);
        for _ in 3..=men.min(MAX_MEN) {
            let grown = |ending: &Ending| -> Vec<Ending> {
                (0..10)
                    .map(|man| Ending(ending.0.with((man / 5, man % 5), 1).upright()))
                    .collect()
            };
            last = last.iter().flat_map(grown).collect();
            last.sort_by_key(|ending| (ending.0.pawns(), std::cmp::Reverse(*ending)));
            last.dedup();
            all.extend(&last);
        }
        all
    }

    /// The size of its table.
    pub fn bytes(self) -> usize {
        self.0.size()
    }

    /// Builds its table and those that it leads to, unless they are in the cache.
    pub fn build(self, building: &TableBuilder) -> Result<TableInfo, Error> {
        building.build(&self.0)
    }
}
