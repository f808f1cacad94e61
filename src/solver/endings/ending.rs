//! An ending by its name, for building its table ahead of need.

use std::fmt;
use std::str::FromStr;

use super::material::{LETTERS, MAX_MEN, Man, Signature};
use crate::error::Error;
use crate::retro::library::{Material, TableBuilder, TableInfo};
use crate::text;

/// The men of a chess ending, such as `KQKR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending(Signature);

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
        let (first, second) = sides.ok_or_else(fault)?;
        let mut signature = Signature::default();
        for (side, men) in [first, second].into_iter().enumerate() {
            for letter in men.chars() {
                let kind = LETTERS
                    .iter()
                    .position(|&known| known == letter)
                    .ok_or_else(fault)?;
                signature = signature.with(Man { side, kind });
            }
        }
        Ok(Ending(signature.normalised()))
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
        let with_one_more = |&Ending(smaller): &Ending| {
            Man::all().map(move |man| Ending(smaller.with(man).normalised()))
        };
        let mut all = Vec::new();
        let mut of_one_size = vec![Ending(Signature::default())];
        for _ in 3..=men.min(MAX_MEN) {
            of_one_size = of_one_size.iter().flat_map(with_one_more).collect();
            of_one_size.sort_by_key(|ending| (ending.0.pawn_count(), std::cmp::Reverse(*ending)));
            of_one_size.dedup();
            all.extend(&of_one_size);
        }
        all
    }

    /// The size of its table.
    pub fn bytes(self) -> usize {
        self.0.size()
    }

    /// Builds its table and those that it leads to, unless they are in the cache.
    pub fn build(self, builder: &TableBuilder) -> Result<TableInfo, Error> {
        builder.build(&self.0)
    }
}
