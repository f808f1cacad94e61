//! Where a score stands among published problems.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::task::Stipulation;

/// The scores that cut the published problems into hundredths, by a profile's fingerprint and then
/// by stipulation.
type Cuts = HashMap<String, HashMap<String, Vec<f64>>>;

/// Scores are shown to two decimals, so a cut this near to a score is a tie.
const TOLERANCE: f64 = 0.005;

/// The percentage of published problems with this stipulation that score lower. Only the built-in
/// profiles have been measured.
pub fn of(fingerprint: &str, stipulation: Stipulation, score: f64) -> Option<u8> {
    static CUTS: LazyLock<Cuts> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../../weights/percentiles.json"))
            .expect("the table is valid")
    });
    let cuts = CUTS.get(fingerprint)?.get(&stipulation.to_string())?;
    Some(cuts.partition_point(|&cut| cut < score - TOLERANCE) as u8)
}
