//! Keeps two solutions that will not stand alone in one diagram, by giving each a part of its own.

use super::original::Original;
use super::setting::Setting;
use crate::task::Change;

/// The original with the wish for either one of its two solutions, if a twin could be its cure.
pub fn with_either_solution(original: &Original) -> Option<Original> {
    let [solutions] = &original.solutions[..] else {
        return None;
    };
    if original.is_sound || solutions.len() != 2 || original.scheme.diagram().solutions > 2 {
        return None;
    }
    let mut either = original.clone();
    either.scheme.parts[0].solutions = 1;
    either.scheme.parts[0].lines.clear();
    Some(either)
}

/// The best pair of a setting of the first solution and one of the second that differ by one change.
/// A pair that loses less play is better, then a lighter one, and then one that scores more.
pub fn best_pair(settings: &[Setting]) -> Option<Setting> {
    let with_solution = |index| {
        settings
            .iter()
            .filter(move |setting| setting.solution == Some(index))
    };
    let mut pairs = Vec::new();
    for diagram in with_solution(0) {
        for twin in with_solution(1) {
            if let [change] = Change::between(&diagram.revision.board, &twin.revision.board)[..] {
                pairs.push((diagram, twin, change));
            }
        }
    }
    let rank = |&(diagram, twin, _): &(&Setting, &Setting, Change)| {
        let lost = diagram.lost_variations + twin.lost_variations;
        (
            lost,
            diagram.man_count().max(twin.man_count()),
            -diagram.score - twin.score,
        )
    };
    let is_better = |a: &_, b: &_| rank(a).partial_cmp(&rank(b)).expect("a score is a number");
    let (diagram, twin, change) = pairs.into_iter().min_by(is_better)?;
    Some(Setting {
        positions: [&diagram.positions[..], &twin.positions].concat(),
        new_twin: Some(change),
        score: f64::midpoint(diagram.score, twin.score),
        lost_variations: diagram.lost_variations + twin.lost_variations,
        crudeness: twin.crudeness,
        ..diagram.clone()
    })
}
