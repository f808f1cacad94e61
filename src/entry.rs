//! The answer to one record, in the shape of its JSON.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use shakmaty::Chess;

use crate::{Evaluation, Solution, notation};

pub type Meta = IndexMap<String, String>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Mate,
    NoMate,
    Unknown,
    Skipped,
    #[default]
    Error,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["mate", "no-mate", "unknown", "skipped", "error"][self as usize]
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub id: String,
    pub fen: Option<String>,
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    pub mate: Option<u32>,
    pub shortest: Option<u32>,
    pub keys: Vec<String>,
    /// False where one proof was sought, so other keys and shorter mates may exist.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pv: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tree: Option<serde_json::Value>,
    #[serde(flatten)]
    pub beauty: Option<Beauty>,
    #[serde(flatten)]
    pub origin: Option<Origin>,
    pub meta: Meta,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// The record's place in the whole input, which breaks ties when shards are merged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Beauty {
    pub lines: u32,
    pub scored_lines: u32,
    pub score: f64,
    pub motifs: IndexMap<String, f64>,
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

/// Where in a played game a position arose.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Origin {
    pub game: u64,
    pub ply: usize,
    pub played: bool,
}

/// An entry, with what the richer reports draw on.
#[derive(Default)]
pub struct Answer {
    pub entry: Entry,
    /// The file and line of the record.
    pub place: String,
    pub solution: Option<Solution>,
    pub evaluation: Option<Evaluation>,
    pub analysis: Option<crate::Analysis>,
}

impl Answer {
    pub fn scored(&self) -> Option<(&Solution, &Evaluation)> {
        self.solution.as_ref().zip(self.evaluation.as_ref())
    }
}

impl Beauty {
    pub fn new(position: &Chess, evaluation: &Evaluation, weights: &str) -> Beauty {
        let remark = |finding: &crate::Finding| Remark {
            motif: finding.motif.clone(),
            ply: finding.ply,
            points: finding.points,
            text: finding.text.clone(),
            squares: finding.squares.iter().map(ToString::to_string).collect(),
        };
        Beauty {
            lines: evaluation.lines,
            scored_lines: evaluation.scored_lines,
            score: evaluation.score,
            motifs: evaluation
                .motifs
                .iter()
                .map(|motif| (motif.id.clone(), motif.points))
                .collect(),
            main_line: notation::uci_line(position, &evaluation.main_line),
            main_line_score: evaluation.main_line_score,
            findings: evaluation.findings.iter().map(remark).collect(),
            weights: weights.to_owned(),
        }
    }
}

impl Entry {
    pub fn position(&self) -> Option<Chess> {
        crate::parse_fen(self.fen.as_deref()?).ok()
    }

    /// Why there is no answer, on one line.
    pub fn excuse(&self) -> String {
        let why = self.message.as_deref().unwrap_or("");
        crate::text::one_line(&format!("{}: {}: {why}", self.id, self.status.name()))
    }

    pub fn score(&self) -> Option<f64> {
        self.beauty.as_ref().map(|beauty| beauty.score)
    }

    /// The keys in SAN.
    pub fn key_names(&self) -> Vec<String> {
        let Some(position) = self.position() else { return Vec::new() };
        let keys = self.keys.iter().filter_map(|key| notation::parse_move(&position, key));
        keys.map(|key| notation::san(&position, key)).collect()
    }

    /// The main line, or the one line of a proof.
    pub fn line(&self, position: &Chess) -> Vec<shakmaty::Move> {
        let line = self.beauty.as_ref().map(|beauty| &beauty.main_line).or(self.pv.as_ref());
        line.and_then(|line| crate::parse_line(position, &line.join(" ")).ok()).unwrap_or_default()
    }

    fn known(&self, key: &str) -> Option<&str> {
        let value = self.meta.get(key)?.trim();
        (!value.is_empty() && !value.starts_with('?')).then_some(value)
    }

    /// Who made it and where, as far as the record tells.
    pub fn credit(&self) -> String {
        let players = match (self.known("White"), self.known("Black")) {
            (Some(white), Some(black)) => Some(format!("{white} – {black}")),
            (white, black) => white.or(black).map(str::to_owned),
        };
        let year = self.known("date").or(self.known("Date")).and_then(|date| {
            let mut numbers = date.split(|c: char| !c.is_ascii_digit());
            numbers.find_map(|number| number.get(..4)).map(str::to_owned)
        });
        let named = ["authors", "c0", "source"].map(|key| self.known(key).map(str::to_owned));
        let parts: Vec<String> =
            [players].into_iter().chain(named).chain([year]).flatten().collect();
        parts.join(", ")
    }

    /// The web address of the game, at the position if that is known.
    pub fn link(&self) -> Option<String> {
        let mut addresses =
            ["GameUrl", "GameURL", "Link", "Site"].into_iter().filter_map(|key| self.known(key));
        let url =
            addresses.find(|url| url.starts_with("https://") || url.starts_with("http://"))?;
        let at_ply = self.origin.filter(|_| url.contains("//lichess.org/") && !url.contains('#'));
        Some(at_ply.map_or(url.to_owned(), |origin| format!("{url}#{}", origin.ply)))
    }

    /// "White to play and mate in 3".
    pub fn task(&self) -> Option<String> {
        let side = crate::text::side(shakmaty::Position::turn(&self.position()?));
        Some(format!("{side} to play and mate in {}", self.mate?))
    }
}
