//! The twins of a problem: how each is made from the diagram, and how it is labelled.

use std::fmt;

use crate::error::Error;
use crate::task::{Change, Diagram, Stipulation};

/// The label of the second part of a duplex, or the last word of that label.
pub const DUPLEX_LABEL: &str = "duplex";
pub const MAX_TWINS: usize = 100;

/// The changes that make one twin.
#[derive(Clone, Debug, Default)]
pub struct Twinning {
    /// Whether it starts from the twin before it, and not from the diagram.
    pub is_continued: bool,
    pub changes: Vec<Change>,
    /// Its own stipulation, in the place of that of the position from which it starts.
    pub stipulation: Option<Stipulation>,
    /// Its own number of solutions, in the place of the record's.
    pub solutions: Option<u32>,
}

/// A twin that cannot be made, such as one with a fairy condition.
#[derive(Clone, Debug)]
pub struct FailedTwin {
    /// Its description as it was written.
    pub text: String,
    pub error: Error,
}

impl Twinning {
    /// The description of a twin, whether it can be made or not.
    pub fn text_of(twin: &Result<Twinning, FailedTwin>) -> String {
        match twin {
            Ok(twinning) => twinning.describe(),
            Err(failed) => failed.text.clone(),
        }
    }

    /// Whether it changes neither the board nor the stipulation.
    pub fn changes_nothing(&self) -> bool {
        self.changes.is_empty() && self.stipulation.is_none()
    }

    /// The diagram after all the changes.
    pub fn apply(&self, mut diagram: Diagram) -> Result<Diagram, Error> {
        diagram.setup.board = Change::apply_all(&self.changes, &diagram.setup.board)?;
        Ok(diagram)
    }

    /// The twinning in Popeye's words, such as `continued move a1 a2`.
    pub fn describe(&self) -> String {
        let mut words = Vec::new();
        if self.is_continued {
            words.push("continued".to_owned());
        }
        words.extend(self.changes.iter().map(Change::to_string));
        if let Some(stipulation) = self.stipulation {
            words.push(format!("stipulation {stipulation}"));
        }
        words.join(" ")
    }
}

/// The index of a position among those of a problem. It is written a to z, then z1, z2 and so on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TwinLabel(pub usize);

impl TwinLabel {
    /// Part a, which is the diagram itself unless that is a zero position.
    pub const FIRST: TwinLabel = TwinLabel(0);
}

impl fmt::Display for TwinLabel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const INDEX_OF_Z: usize = 25;
        match ('a'..='z').nth(self.0) {
            Some(letter) => write!(f, "{letter}"),
            None => write!(f, "z{}", self.0 - INDEX_OF_Z),
        }
    }
}
