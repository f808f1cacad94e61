//! The verdicts in krasa's output: a record's status, a problem's faults, and what a player made of
//! a forced mate.

use serde::{Deserialize, Serialize};

/// What became of a record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// A directmate was proved.
    Mate,
    /// It was proved that there is no such directmate.
    NoMate,
    /// A problem of another kind has a solution.
    Solved,
    /// It was proved that a problem of another kind has no solution.
    NoSolution,
    /// A limit was reached.
    Unknown,
    /// It is not a kind of record that this job handles.
    Skipped,
    /// The record could not be read or answered.
    #[default]
    Error,
    /// It is a combination or a study that rests on no proof, but on its given moves or an engine.
    Unproved,
}

impl Status {
    /// The word in krasa's output.
    pub fn name(self) -> &'static str {
        match self {
            Status::Mate => "mate",
            Status::NoMate => "no-mate",
            Status::Solved => "solved",
            Status::NoSolution => "no-solution",
            Status::Unproved => "unproved",
            Status::Unknown => "unknown",
            Status::Skipped => "skipped",
            Status::Error => "error",
        }
    }
}

/// Why a problem is not as its author meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fault {
    /// It has more solutions than intended.
    Cook,
    /// It can be solved in fewer moves.
    Short,
    /// It has no solution, or fewer than intended.
    NoSolution,
    /// The record's own key does not work.
    WrongKey,
    /// A study can be solved in another way at a later move.
    Dual,
    /// A defence defeats the solution of a study.
    Bust,
}

impl Fault {
    /// The word in krasa's output.
    pub fn name(self) -> &'static str {
        match self {
            Fault::Cook => "cook",
            Fault::Short => "short",
            Fault::NoSolution => "no-solution",
            Fault::WrongKey => "wrong-key",
            Fault::Dual => "dual",
            Fault::Bust => "bust",
        }
    }
}

/// What a player made of a forced mate or a combination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum GameOutcome {
    /// The player mated in time.
    Mated,
    /// The player played a key, kept the mate, and won before giving it.
    Resigned,
    /// The player played a key and mated later.
    Slower,
    /// The game ended before the player's turn.
    Unplayed,
    /// The player played a key and later lost the mate, or went wrong in a combination.
    Spoiled,
    /// The player played no key.
    Missed,
    /// The player played a combination.
    Played,
}

impl GameOutcome {
    /// Every outcome.
    pub const ALL: &[GameOutcome] = &[
        GameOutcome::Mated,
        GameOutcome::Resigned,
        GameOutcome::Slower,
        GameOutcome::Unplayed,
        GameOutcome::Spoiled,
        GameOutcome::Missed,
        GameOutcome::Played,
    ];

    /// The word in krasa's output.
    pub fn name(self) -> &'static str {
        match self {
            GameOutcome::Mated => "mated",
            GameOutcome::Resigned => "resigned",
            GameOutcome::Slower => "slower",
            GameOutcome::Unplayed => "unplayed",
            GameOutcome::Spoiled => "spoiled",
            GameOutcome::Missed => "missed",
            GameOutcome::Played => "played",
        }
    }
}
