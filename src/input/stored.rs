//! The shapes in which krasa stores its answers. Writers fill them, and readers know them again.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::fields::Fields;
use crate::status::{Fault, GameOutcome, Status};

/// One object of JSON. Moves are in UCI notation.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stored {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub twin: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<String>,
    /// Whether this twin is the part of a duplex in which the sides have exchanged their roles.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub duplex: bool,
    pub fen: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stipulation: Option<String>,
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    pub mate: Option<u32>,
    pub shortest: Option<u32>,
    pub keys: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set_play: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sound: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faults: Option<Vec<Fault>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intended: Option<u32>,
    /// Each key of the record's that fails, with the defences that refute it.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub wrong_keys: IndexMap<String, Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pv: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tree: Option<serde_json::Value>,
    #[serde(flatten)]
    pub beauty: Option<Beauty>,
    #[serde(flatten)]
    pub game: Option<InGame>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestions: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub similar: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub twins: Vec<Stored>,
    pub meta: Fields,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// The record's place in the whole input, which breaks ties when shards are merged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<ShardMark>,
}

impl Stored {
    /// Whether this is the second part of a duplex. In files that lack the field `duplex`, only the
    /// label of the twin shows it.
    pub fn is_duplex(&self) -> bool {
        let label = self.twin.as_deref().unwrap_or("");
        self.duplex || label.ends_with(DUPLEX_LABEL)
    }
}

/// The label of the second part of a duplex, or the last word of that label.
pub const DUPLEX_LABEL: &str = "duplex";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Beauty {
    pub lines: u64,
    pub scored_lines: u64,
    pub score: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub percentile: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    pub motifs: IndexMap<String, f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amounts: Option<IndexMap<String, f64>>,
    pub main_line: Vec<String>,
    pub main_line_score: f64,
    pub findings: Vec<Remark>,
    /// The fingerprint of the profile.
    #[serde(default)]
    pub weights: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Remark {
    pub motif: String,
    pub ply: Option<usize>,
    pub points: f64,
    pub text: String,
    pub squares: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InGame {
    pub game: u64,
    pub ply: usize,
    pub played: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<GameOutcome>,
    /// The game's moves just before the position, and from it on, in SAN.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub lead_up: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub continuation: String,
    /// Whether it is a whole combination, scored along its main line.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub whole: bool,
}

/// Lets a merge tell whether it has every entry of every shard.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShardMark {
    /// The same for the shards of one run.
    pub run: String,
    pub part: u64,
    pub of: u64,
    /// Counted from 1 in each shard.
    pub entry: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub last: bool,
}

/// A table starts with these columns. Then come those of games, if any, and those of motifs.
pub const COLUMNS: [&str; 14] = [
    "id",
    "fen",
    "status",
    "message",
    "mate",
    "shortest",
    "keys",
    "score",
    "main_line",
    "main_line_score",
    "lines",
    "scored_lines",
    "credit",
    "link",
];
pub const GAME_COLUMNS: [&str; 3] = ["game", "ply", "played"];
/// The record's own fields, as JSON.
pub const FIELDS_COLUMN: &str = "meta";
/// These follow it, for problems or for games.
pub const VERDICT_COLUMNS: [&str; 5] = ["stipulation", "twin", "sound", "faults", "solutions"];
pub const FATE_COLUMNS: [&str; 2] = ["outcome", "continuation"];
/// Points in a table have this many decimals.
pub const DECIMALS: usize = 4;

/// The PGN tag that lists `Tag=name|…` for the fields whose names a tag cannot have.
pub const NAMES_TAG: &str = "KrasaNames";
/// A tag that starts so continues the value of the tag before it.
pub const MORE_TAG: &str = "KrasaMore";
