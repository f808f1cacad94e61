//! Where a score stands among published problems.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::task::Stipulation;

/// By a profile's fingerprint and a length: the scores that cut the problems into hundredths.
type Cuts = HashMap<String, HashMap<String, Vec<f64>>>;

/// The share that scores lower. Only the built-in profiles have been measured.
pub fn of(fingerprint: &str, stipulation: Stipulation, score: f64) -> Option<u8> {
    static CUTS: LazyLock<Cuts> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../../weights/percentiles.json"))
            .expect("the table is valid")
    });
    let cuts = CUTS.get(fingerprint)?.get(&stipulation.to_string())?;
    Some(cuts.partition_point(|&cut| cut < score - 0.005) as u8)
}
