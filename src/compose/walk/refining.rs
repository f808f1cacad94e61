//! The second phase of a walk: towards higher scores, among the settings that meet the goal.

use super::walker::{State, Walker};
use crate::compose::composition::Composition;
use crate::compose::draft::Draft;
use crate::error::Error;

/// Refining tries so many positions, as a share of the walk's length.
const LENGTH: f64 = 0.3;
const REPAIRS: usize = 4;
/// The temperature falls to 0 from this share of a typical step's change of score.
const TEMPERATURE: f64 = 0.25;
/// That typical change is a moving average over about so many steps.
const AVERAGED_STEPS: f64 = 16.0;
/// A setting of given lines may get so many more men than it starts with.
const MAX_EXTRA_MEN: usize = 2;

/// Walks on from `start`, and lets no further dual in. It keeps the walker's findings up to date, so
/// that a limit loses nothing.
pub fn refine(walker: &mut Walker, start: Draft) -> Result<(), Error> {
    let mut max_men = usize::MAX;
    let mut fewest_men = 0;
    if walker.goal.scheme.has_lines() {
        fewest_men = start.man_count();
        max_men = fewest_men + walker.mutator.rng.below(MAX_EXTRA_MEN + 1);
    }
    let start = walker.examine(start, f64::INFINITY)?;
    let Some((mut current, mut merit)) = with_merit(walker, start)? else {
        return Ok(());
    };
    keep(walker, current.clone())?;
    let mut highest_merit = merit;
    let mut typical_change = 0.0;
    let length = walker.share_of_length(LENGTH);
    let end = walker.steps + length;
    while walker.steps < end {
        let cooling = (end - walker.steps) as f64 / length as f64;
        let bound = current.inspection.cost;
        let next = walker.step(&current, REPAIRS, |_| bound)?;
        let next = next.filter(|next| next.draft.man_count() <= max_men);
        let Some((next, next_merit)) = with_merit(walker, next)? else {
            continue;
        };
        let men = next.draft.man_count();
        if next_merit > highest_merit || men < fewest_men || walker.findings.problems.is_empty() {
            highest_merit = highest_merit.max(next_merit);
            fewest_men = fewest_men.min(men);
            keep(walker, next.clone())?;
        }
        let gain = next_merit - merit;
        typical_change += (gain.abs() - typical_change) / AVERAGED_STEPS;
        if gain >= walker.mutator.rng.next_f64().ln() * typical_change * TEMPERATURE * cooling {
            current = next;
            merit = next_merit;
        }
    }
    Ok(())
}

/// A state that meets the goal, with its merit.
fn with_merit(walker: &mut Walker, state: Option<State>) -> Result<Option<(State, f64)>, Error> {
    let Some(state) = state.filter(|state| walker.meets_goal(state)) else {
        return Ok(None);
    };
    Ok(walker.merit(&state)?.map(|merit| (state, merit)))
}

/// Adds a state that meets the goal to the findings, once each man that it does not need is taken off.
/// One that has such a man, and may not lose him, is left out.
pub fn keep(walker: &mut Walker, mut state: State) -> Result<(), Error> {
    let Some(mut score) = walker.score(&state)? else {
        return Ok(());
    };
    while let Some((lighter, lighter_score)) = without_one_man(walker, &state, score)? {
        if !walker.mutator.allows(&lighter.draft) || !walker.meets_goal(&lighter) {
            return Ok(());
        }
        state = lighter;
        score = lighter_score;
    }
    let diagram = &walker.inspector.solutions(&state.inspection)[0];
    let problem = Composition::new(state.draft, &state.inspection, diagram, score)?;
    walker.findings.add(problem, walker.goal.scheme);
    Ok(())
}

/// The state without the first man that can go, and its score. The solutions and the motifs must stay,
/// and no dual may come. Where no lines are given, so must the number of variations or the score.
fn without_one_man(
    walker: &mut Walker,
    state: &State,
    score: f64,
) -> Result<Option<(State, f64)>, Error> {
    let scheme = walker.goal.scheme;
    let State {
        draft, inspection, ..
    } = state;
    for square in scheme.free_men(&draft.board) & !draft.board.kings() {
        let mut lighter = draft.clone();
        lighter.board.discard_piece_at(square);
        let is_same_problem = |other: &State| {
            other.inspection.is_sound()
                && other.inspection.has_solutions_of(inspection)
                && other.progress.is_complete()
        };
        if let Some(lighter) = walker
            .examine(lighter, inspection.cost)?
            .filter(is_same_problem)
            && let Some(lighter_score) = walker.score(&lighter)?
        {
            let keeps_play = lighter.inspection.answer_count() >= inspection.answer_count();
            if scheme.has_lines() || keeps_play || lighter_score >= score {
                return Ok(Some((lighter, lighter_score)));
            }
        }
    }
    Ok(None)
}
