//! What `explain` takes a record for.

use std::sync::Arc;

use serde::Serialize;

use crate::scoring::Profile;

/// The kinds of record that are judged by different standards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// A composed problem.
    Problem,
    /// An endgame study.
    Study,
    /// A forced mate from a game.
    GameMate,
    /// Any other play from a game.
    GamePosition,
}

/// The standard by which an entry was judged.
#[derive(Clone, Debug)]
pub struct Standard {
    /// What it was taken for, unless the user named the weights.
    pub kind: Option<Kind>,
    pub profile: Arc<Profile>,
    /// For the best moment of a whole game, how many others were found in it.
    pub other_moments: usize,
}
