//! What speaks for a problem and against it, in a few words.

use super::findings::Finding;
use crate::text;

const MERITS: usize = 5;
const FLAWS: usize = 3;

/// `shares` are each motif's id with its points.
pub fn of<'a>(
    shares: impl Iterator<Item = (&'a str, f64)>,
    findings: &[Finding],
) -> Option<String> {
    let mut points: Vec<(String, f64)> = Vec::new();
    for (id, share) in shares {
        let plain = || id.replace('-', " ");
        let own: Vec<&Finding> = findings
            .iter()
            .filter(|finding| finding.motif == id)
            .collect();
        match own.iter().any(|finding| finding.gist.is_some()) {
            true => points.extend(
                own.iter()
                    .map(|finding| (finding.gist.clone().unwrap_or_else(plain), finding.points)),
            ),
            false => points.push((plain(), share)),
        }
    }
    points.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let sentence = |title: &str, sign: f64, most: usize| {
        let gists = points
            .iter()
            .filter(|(gist, points)| !gist.is_empty() && points * sign > 0.0);
        let gists: indexmap::IndexSet<&String> = gists.map(|(gist, _)| gist).collect();
        (!gists.is_empty())
            .then(|| format!("{title}: {}.", text::list(gists.into_iter().take(most))))
    };
    let sentences = [
        sentence("Merits", 1.0, MERITS),
        sentence("Flaws", -1.0, FLAWS),
    ];
    sentences
        .into_iter()
        .flatten()
        .reduce(|merits, flaws| format!("{merits} {flaws}"))
}
