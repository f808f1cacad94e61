//! Says what a suggested setting does better, or worse, than the original.

use indexmap::IndexMap;
use shakmaty::Move;

use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::status::Fault;
use crate::task::notation;
use crate::text;

const MAX_MOVES_NAMED: usize = 5;
const MAX_MOTIFS_NAMED: usize = 3;
/// A smaller change would be printed as 0.0.
const MIN_CHANGE_SHOWN: f64 = 0.05;

/// The faults that are cured, the variations that are lost, and the largest changes in points.
/// `is_transformed` says that the whole board is shifted or mirrored.
pub fn describe(
    original: &Entry,
    better: &Entry,
    lost_variations: usize,
    is_transformed: bool,
) -> Vec<String> {
    if better.twins.len() > original.twins.len() {
        return vec!["keeps both solutions, one in each part".into()];
    }
    let mut effects = Vec::new();
    for (old, new) in original.parts().zip(better.parts()) {
        let place = match &old.origin.twin {
            Some(twin) => format!(" in {})", twin.label),
            None => String::new(),
        };
        effects.extend(
            cured_faults(old, new, is_transformed)
                .into_iter()
                .map(|effect| effect + &*place),
        );
    }
    if lost_variations > 0 {
        effects.push(format!(
            "loses {}",
            text::counted(lost_variations, "variation")
        ));
    }
    effects.extend(largest_changes(original, better));
    effects
}

/// Phrases for the original's cooks, refuted keys, short solution or lack of a solution. The
/// suggested setting is sound, so it has cured them.
fn cured_faults(original: &Answer, better: &Answer, is_transformed: bool) -> Vec<String> {
    let (Some(start), Some(verdict)) = (original.position(), &original.verdict) else {
        return Vec::new();
    };
    let mut effects = Vec::new();

    let is_kept = |key: Move| {
        let mut new_keys = better.solution.keys.iter();
        verdict.own_keys.contains(&key) || new_keys.any(|&new| is_same_move(new, key))
    };
    let keys = original.solution.keys.iter();
    let cooks: Vec<String> = keys
        .filter(|&&key| !is_kept(key))
        .map(|&key| notation::problem_line(start, &[key], 0))
        .collect();
    // On a board that is shifted or mirrored, the squares do not tell which key was kept.
    let knows_cooks = !is_transformed || !verdict.own_keys.is_empty();
    if knows_cooks && !cooks.is_empty() && !verdict.is_sound() {
        let noun = if cooks.len() > 1 {
            "the cooks"
        } else {
            "the cook"
        };
        effects.push(format!(
            "stops {noun} {}",
            text::short_list(cooks, MAX_MOVES_NAMED)
        ));
    } else if verdict.faults.contains(&Fault::Cook) {
        effects.push("stops the further solutions".into());
    }

    let mut refutations = Vec::new();
    for (key, defences) in &verdict.wrong_keys {
        let after_key = notation::after(start, *key);
        for &defence in defences {
            refutations.push(notation::problem_line(&after_key, &[defence], 1));
        }
    }
    if !refutations.is_empty() {
        effects.push(format!(
            "stops the refutation {}",
            text::short_list(refutations, MAX_MOVES_NAMED)
        ));
    }

    if verdict.faults.contains(&Fault::Short) {
        effects.push("stops the short solution".into());
    }
    let is_help_play = original
        .stipulation()
        .is_some_and(|it| it.genre().is_help());
    if verdict.faults.contains(&Fault::NoSolution)
        && (is_help_play || verdict.wrong_keys.is_empty())
    {
        effects.push("gives it a solution".into());
    }
    effects
}

/// Whether two moves, in different positions, have the same squares and the same promotion.
fn is_same_move(a: Move, b: Move) -> bool {
    a.from() == b.from() && a.to() == b.to() && a.promotion() == b.promotion()
}

/// The motifs whose points change most, each with its mean change over the parts.
fn largest_changes(original: &Entry, better: &Entry) -> Vec<String> {
    let part_count = original.parts().count() as f64;
    let mut changes = IndexMap::<&str, f64>::new();
    for (old, new) in original.parts().zip(better.parts()) {
        let (Some(old), Some(new)) = (&old.evaluation, &new.evaluation) else {
            return Vec::new();
        };
        for motif in &new.motifs {
            *changes.entry(&motif.id).or_default() += motif.points / part_count;
        }
        for motif in &old.motifs {
            *changes.entry(&motif.id).or_default() -= motif.points / part_count;
        }
    }
    changes.sort_by(|_, a, _, b| b.abs().total_cmp(&a.abs()));
    changes
        .iter()
        .take(MAX_MOTIFS_NAMED)
        .filter(|(_, change)| change.abs() >= MIN_CHANGE_SHOWN)
        .map(|(id, change)| format!("{id} {change:+.1}"))
        .collect()
}
