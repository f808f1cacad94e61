//! Where a score stands among positions of the same kind and length.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::task::Stipulation;

/// Below this percentile, a score is called low.
const LOW_PERCENTILE: u8 = 40;

/// The positions that a score is compared with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Peers {
    /// Sound published problems. Output of earlier releases has no other kind.
    #[default]
    Problems,
    /// Mates from games, as the Lichess puzzle database has them.
    Puzzles,
}

impl Peers {
    /// Their name in a sentence.
    fn name(self) -> &'static str {
        match self {
            Peers::Problems => "published problems",
            Peers::Puzzles => "Lichess puzzles",
        }
    }

    /// Words that say where a score with this percentile stands among them.
    pub fn standing(self, percentile: u8) -> String {
        let name = self.name();
        match percentile {
            0 => format!("above almost no {name} of this length"),
            1..LOW_PERCENTILE => format!("above only {percentile}% of {name} of this length"),
            _ => format!("above {percentile}% of {name} of this length"),
        }
    }
}

/// The scores that cut each kind of position into hundredths: by a profile's fingerprint, then by
/// kind, and then by stipulation.
type Cuts = HashMap<String, HashMap<Peers, HashMap<String, Vec<f64>>>>;

/// Scores are shown to two decimals, so a cut this near to a score is a tie.
const TOLERANCE: f64 = 0.005;

/// The percentage of the `peers` with this stipulation that score lower. Only the built-in profiles
/// have been measured.
pub fn of(fingerprint: &str, peers: Peers, stipulation: Stipulation, score: f64) -> Option<u8> {
    static CUTS: LazyLock<Cuts> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../../weights/percentiles.json"))
            .expect("the table is valid")
    });
    let by_stipulation = CUTS.get(fingerprint)?.get(&peers)?;
    let cuts = by_stipulation.get(&stipulation.to_string())?;
    Some(cuts.partition_point(|&cut| cut < score - TOLERANCE) as u8)
}
