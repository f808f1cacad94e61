//! The schema of krasa's JSON output, which its writer fills in and its reader parses again.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::fields::Fields;
use super::posed::Posed;
use crate::play::VariationKind;
use crate::scoring::percentile::Peers;
use crate::status::{Fault, GameOutcome, Status};

/// One line of JSON: the answer to a record, or to one of its twins. Moves are in UCI notation.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stored {
    /// The record's name, or else its file and line.
    pub id: String,
    /// The label of a twin, such as `b`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub twin: Option<String>,
    /// The change to the diagram that gives this twin, or part a of a zero position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<String>,
    /// Whether this twin is the part of a duplex in which the sides have exchanged their roles.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub duplex: bool,
    /// The board from which all the parts are made, if it is not itself to be solved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zero_position: Option<String>,
    /// The position, unless it could not be read.
    pub fen: Option<String>,
    /// The problem as it was posed, if it has a diagram but no position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub posed: Option<Posed>,
    /// `false` if the position plainly cannot arise in a game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legal: Option<bool>,
    /// The stipulation in its short form, such as `h#2`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stipulation: Option<String>,
    pub status: Status,
    /// Why there is no solution or no score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The length of the stipulation in moves, if it is a directmate.
    pub mate: Option<u32>,
    /// The fewest moves in which the aim can be reached.
    pub shortest: Option<u32>,
    /// The first moves that solve the problem.
    pub keys: Vec<String>,
    /// The solutions of help play, each with spaces between its moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<String>>,
    /// The lines of the set play, written like `solutions`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set_play: Option<Vec<String>>,
    /// Whether `faults` is empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sound: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faults: Option<Vec<Fault>>,
    /// The number of solutions that the author intends, unless that is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intended: Option<u32>,
    /// Whether the record leaves the number of solutions open.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub any_count: bool,
    /// Whether the record asks for the set play, where `set_play` does not show that.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub asks_set_play: bool,
    /// The record's own keys, where the main line would suggest others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub own_keys: Option<Vec<String>>,
    /// The record's own line, where the main line does not start with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub own_line: Option<Vec<String>>,
    /// Each key that the record claims but that fails, with the defences that refute it.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub wrong_keys: IndexMap<String, Vec<String>>,
    /// `false` if one key was proved and no others were looked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    /// The main line of that proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pv: Option<Vec<String>>,
    /// The threats, variations, tries and set play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tree: Option<serde_json::Value>,
    /// The lines of the solution as a column prints it, twins included.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub column: Option<Vec<String>>,
    /// What `explain` took it for, and its sentences.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub explanation: Option<serde_json::Value>,
    /// The lines of a combination or a study.
    #[serde(flatten)]
    pub play: Option<StoredPlay>,
    /// The score, if there is one.
    #[serde(flatten)]
    pub beauty: Option<Beauty>,
    /// Where the position arose, if it is from a game.
    #[serde(flatten)]
    pub game: Option<InGame>,
    /// Better settings of the problem, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestions: Option<serde_json::Value>,
    /// Similar problems, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub similar: Option<serde_json::Value>,
    /// Where the diagram holds a pattern, if one was sought.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<serde_json::Value>,
    /// The answers to the twins after part a.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub twins: Vec<Stored>,
    /// The record's own tags, columns or opcodes.
    pub meta: Fields,
    /// What was mended or left out while the record was read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// The record's place in the whole input, which breaks ties when shards are merged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<ShardMark>,
}

/// A combination or a study. Its fields stand directly in [`Stored`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredPlay {
    /// What an unproved answer rests on: `line` or `engine`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
    /// The name of the engine, if one was used, and its effort.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine_nodes: Option<u64>,
    /// The main line, which is here even where nothing is scored.
    pub line: Vec<String>,
    /// The worth of the first move for the side that makes it, such as `+1.25` or `#3`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assessment: Option<String>,
    pub variations: Vec<StoredVariation>,
    /// The square on which the move before the position took a man.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_capture: Option<String>,
}

/// One line besides the main line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredVariation {
    pub kind: VariationKind,
    /// The ply of the move that it is about, from 1.
    pub ply: usize,
    /// All its moves from the position.
    pub moves: Vec<String>,
    /// Its worth for the side that starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assessment: Option<String>,
    /// Whether that is proved.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub proved: bool,
}

/// The score of a problem with its explanation. Its fields stand directly in [`Stored`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Beauty {
    /// The number of lines of play in the solution.
    pub lines: u64,
    /// The number of those lines that were scored.
    pub scored_lines: u64,
    pub score: f64,
    /// The percentage of like positions that score less.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub percentile: Option<u8>,
    /// What kind of positions those are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub percentile_among: Option<Peers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    /// A few words that entries with the same idea share.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idea: Option<String>,
    /// The points of each motif, by its id.
    pub motifs: IndexMap<String, f64>,
    /// The amount of each term of the profile, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amounts: Option<IndexMap<String, f64>>,
    pub main_line: Vec<String>,
    pub main_line_score: f64,
    /// What was found in the main line and in the problem as a whole.
    pub findings: Vec<StoredFinding>,
    /// The fingerprint of the profile.
    #[serde(default)]
    pub weights: String,
}

/// One finding of a motif.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredFinding {
    /// The id of the motif.
    pub motif: String,
    /// The ply of the main line, from 1, or `None` for the problem as a whole.
    pub ply: Option<usize>,
    pub points: f64,
    pub text: String,
    /// The squares to highlight.
    pub squares: Vec<String>,
    /// The variations that show a finding of the whole problem, in UCI. `0000` is a pass.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<String>,
    /// Only a combination or a study has these two, since its score cannot be worked out again
    /// without its engine: arrows such as `e2e4`, and amounts by the index of the motif's term.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arrows: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub terms: Vec<(u8, f64)>,
}

/// The place of a mate in a played game. Its fields stand directly in [`Stored`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InGame {
    /// The game's number in its file.
    pub game: u64,
    /// The number of plies played before the position.
    pub ply: usize,
    /// Whether the player then mated within the stipulated number of moves.
    pub played: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<GameOutcome>,
    /// The game's moves just before the position, in SAN.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub lead_up: String,
    /// The game's moves from the position on, in SAN.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub continuation: String,
    /// Whether it is a game's finishing combination, taken from its first move and scored along
    /// its main line.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub whole: bool,
}

/// The place of an entry in a sharded run, by which a merge tells whether any entry is missing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShardMark {
    /// An id that all the shards of one run share.
    pub run: String,
    /// The number of this shard.
    pub part: u64,
    /// The number of shards in the run.
    pub of: u64,
    /// The number of this entry in its shard, from 1.
    pub entry: u64,
    /// Whether it is the last entry of its shard.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub last: bool,
}
