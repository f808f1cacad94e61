//! Sums up what speaks for a problem and against it, in a sentence each.

use indexmap::IndexSet;

use super::findings::Finding;
use crate::task::Aim;
use crate::text;

const MAX_MERITS: usize = 5;
const MAX_FLAWS: usize = 3;

/// A few words about a finding or a whole motif, with what it earns.
struct Gist {
    words: String,
    points: f64,
}

/// Lists the largest merits and flaws: "Merits: a quiet key and tries. Flaws: duals."
/// `motif_points` gives each motif's id with its share of the score.
pub fn summarise<'a>(
    motif_points: impl Iterator<Item = (&'a str, f64)>,
    findings: &[Finding],
    aim: Aim,
) -> Option<String> {
    let mut gists = Vec::new();
    for (id, points) in motif_points {
        gists.extend(motif_gists(id, points, findings, aim));
    }
    gists.retain(|gist| !gist.words.is_empty());
    gists.sort_by(|a, b| b.points.abs().total_cmp(&a.points.abs()));
    let merits: Vec<&Gist> = gists.iter().filter(|gist| gist.points > 0.0).collect();
    let flaws: Vec<&Gist> = gists.iter().filter(|gist| gist.points < 0.0).collect();
    match (
        sentence("Merits", &merits, MAX_MERITS),
        sentence("Flaws", &flaws, MAX_FLAWS),
    ) {
        (Some(merits), Some(flaws)) => Some(format!("{merits} {flaws}")),
        (merits, flaws) => merits.or(flaws),
    }
}

/// One gist for each finding of a motif. If none has words of its own, one for the whole motif.
fn motif_gists(id: &str, points: f64, findings: &[Finding], aim: Aim) -> Vec<Gist> {
    let own = findings.iter().filter(|finding| finding.motif == id);
    if own.clone().all(|finding| finding.gist.is_none()) {
        return vec![Gist {
            words: id_in_words(id, aim),
            points,
        }];
    }
    own.map(|finding| Gist {
        words: finding.gist.clone().unwrap_or_else(|| id_in_words(id, aim)),
        points: finding.points,
    })
    .collect()
}

/// A motif's id as words. Where stalemate is the aim, `model-mate` is a model stalemate.
fn id_in_words(id: &str, aim: Aim) -> String {
    let words = id.split('-').map(|word| match (word, aim) {
        ("mate", Aim::Stalemate) => aim.name(),
        _ => word,
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Lists the first `max_count` different gists after a title, if there are any.
fn sentence(title: &str, gists: &[&Gist], max_count: usize) -> Option<String> {
    if gists.is_empty() {
        return None;
    }
    let different: IndexSet<&String> = gists.iter().map(|gist| &gist.words).collect();
    let list = text::list(different.into_iter().take(max_count));
    Some(format!("{title}: {list}."))
}
