//! A main line with its variations, and what they rest on.

use serde::{Deserialize, Serialize};
use shakmaty::{Move, Square};

use crate::engine::{Analyser, Assessment, EngineInfo, Score};
use crate::status::Fault;
use crate::task::{Sign, WrittenPlay, WrittenVariation};

/// The play of a combination or a study. The side that starts is called the attacker, even if he
/// only draws.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Play {
    /// The line that is scored. It has at least one move.
    pub main_line: Vec<Move>,
    /// The author's variations, and then those that testing added.
    pub variations: Vec<Variation>,
    /// What it all rests on.
    pub evidence: Evidence,
    /// The worth of the first move against the best defence, if anything has assessed it.
    pub score: Option<Score>,
    /// The square on which the defender's move before the position took a man, if that is known.
    pub last_capture: Option<Square>,
}

/// What the claim that play wins or draws rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// The record's own moves, which were not checked.
    Line,
    /// An engine's opinion.
    Engine(EngineInfo),
    /// The solver or the endgame tables.
    Proof,
}

/// A line besides the main line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variation {
    /// Why it is given.
    pub kind: VariationKind,
    /// All its moves from the diagram.
    pub moves: Vec<Move>,
    /// The index in `moves` of the move that it is about.
    pub branch: usize,
    /// The worth of that move for the attacker, if anything has assessed it.
    pub score: Option<Score>,
    /// Whether that score is proved.
    pub is_proved: bool,
}

/// Why a variation is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum VariationKind {
    /// The defender takes what the first move offers.
    Accepted,
    /// He does not take it.
    Declined,
    /// The best defence to a first move that offers nothing, where the main line has another.
    Defence,
    /// The defence that shows the first move to be a mistake.
    Refutation,
    /// The best of the other first moves.
    Alternative,
    /// A move of the attacker's that the author marks as a mistake.
    Try,
    /// Any other variation of the author's.
    Sideline,
    /// A line that the record itself calls a cook, a dual or a bust.
    NotedFlaw,
    /// Another first move that solves the study.
    Cook,
    /// Another way at a later move.
    Dual,
    /// Another way after the last move that is the only one, when the study has made its point.
    LateDual,
    /// A defence against which the author's solution fails.
    Bust,
    /// A move that reaches the aim where the author's fails.
    Correction,
}

impl Evidence {
    /// "line", "engine" or "proof".
    pub fn name(&self) -> &'static str {
        match self {
            Evidence::Line => "line",
            Evidence::Engine(_) => "engine",
            Evidence::Proof => "proof",
        }
    }
}

impl VariationKind {
    /// The word in krasa's output.
    pub fn name(self) -> &'static str {
        match self {
            VariationKind::Accepted => "accepted",
            VariationKind::Declined => "declined",
            VariationKind::Defence => "defence",
            VariationKind::Refutation => "refutation",
            VariationKind::Alternative => "alternative",
            VariationKind::Try => "try",
            VariationKind::Sideline => "sideline",
            VariationKind::NotedFlaw => "noted-flaw",
            VariationKind::Cook => "cook",
            VariationKind::Dual => "dual",
            VariationKind::LateDual => "late-dual",
            VariationKind::Correction => "correction",
            VariationKind::Bust => "bust",
        }
    }

    /// The fault of a study that such a variation shows.
    pub fn fault(self) -> Option<Fault> {
        match self {
            VariationKind::Cook => Some(Fault::Cook),
            VariationKind::Dual => Some(Fault::Dual),
            VariationKind::Bust => Some(Fault::Bust),
            _ => None,
        }
    }
}

impl Play {
    /// The variations that show a fault of the study.
    pub(crate) fn flaws(&self) -> impl Iterator<Item = &Variation> {
        self.variations
            .iter()
            .filter(|variation| variation.kind.fault().is_some())
    }

    /// The play as it was written, resting on whatever `analyser` uses.
    pub(super) fn new(written: &WrittenPlay, analyser: &Analyser) -> Play {
        Play {
            main_line: written.main_line.clone(),
            variations: written.variations.iter().map(Variation::written).collect(),
            evidence: analyser
                .engine()
                .cloned()
                .map_or(Evidence::Line, Evidence::Engine),
            score: None,
            last_capture: None,
        }
    }

    /// The main line with the author's variations alone.
    pub(crate) fn as_written(&self) -> WrittenPlay {
        let mut written = WrittenPlay::of_line(self.main_line.clone());
        for variation in &self.variations {
            let sign = match variation.kind {
                VariationKind::Try => Some(Sign::Mistake),
                VariationKind::NotedFlaw => Some(Sign::Flaw),
                VariationKind::Sideline => None,
                _ => continue,
            };
            written.variations.push(WrittenVariation {
                moves: variation.moves.clone(),
                branch: variation.branch,
                sign,
            });
        }
        written
    }

    /// The variations of one kind.
    pub fn variations_of(&self, kind: VariationKind) -> impl Iterator<Item = &Variation> {
        let variations = self.variations.iter();
        variations.filter(move |variation| variation.kind == kind)
    }

    /// The first variation of one kind.
    pub fn variation(&self, kind: VariationKind) -> Option<&Variation> {
        self.variations_of(kind).next()
    }

    /// The variations that leave the main line itself with the move at this index.
    pub fn branching_at(&self, index: usize) -> impl Iterator<Item = &Variation> {
        let shared = self.main_line.get(..index);
        self.variations.iter().filter(move |variation| {
            variation.branch == index && variation.moves.get(..index) == shared
        })
    }
}

impl Variation {
    /// One of the author's variations, of the kind that its sign says.
    fn written(written: &WrittenVariation) -> Variation {
        let is_attack = written.branch.is_multiple_of(2);
        let kind = match written.sign {
            Some(Sign::Flaw) => VariationKind::NotedFlaw,
            Some(Sign::Mistake) if is_attack => VariationKind::Try,
            _ => VariationKind::Sideline,
        };
        Variation {
            kind,
            moves: written.moves.clone(),
            branch: written.branch,
            score: None,
            is_proved: false,
        }
    }

    /// The line that starts with `shared` and goes on as `assessment` says, which is that of the
    /// side to move there.
    pub(crate) fn assessed(
        kind: VariationKind,
        shared: &[Move],
        assessment: &Assessment,
    ) -> Variation {
        let is_attack = shared.len().is_multiple_of(2);
        let score = assessment.score;
        Variation {
            kind,
            moves: [shared, &assessment.line].concat(),
            branch: shared.len(),
            score: Some(if is_attack {
                score
            } else {
                score.for_opponent()
            }),
            is_proved: assessment.is_proved,
        }
    }

    /// Its moves from the one that it is about.
    pub fn own_moves(&self) -> &[Move] {
        &self.moves[self.branch..]
    }
}
