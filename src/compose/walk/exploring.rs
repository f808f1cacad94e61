//! The first phase of a walk: towards the required motifs, then a sound setting, and then one that is
//! richer or, where the lines are given, lighter.

use web_time::Instant;

use super::penalties::Penalties;
use super::refining;
use super::walker::{Goal, State, Walker};
use crate::compose::composition::Nearest;
use crate::compose::draft::Draft;
use crate::error::Error;

/// What a required motif is worth, in the units of a fault's cost. It is far more than several faults, so
/// a theme is first put together on unsound ground, and then held while it is made sound.
const PER_MOTIF: f64 = 24.0;
/// What each point that it earns is worth, so that more showings are better.
const PER_POINT: f64 = 0.05;
/// A variation by a man who has no other is worth so much more.
const BONUS_FOR_DEFENDER: f64 = 0.2;
/// What it costs to have no variation at all, and then to be one step further from any ending.
const WITHOUT_PLAY: f64 = 1.0;
const PER_REMOTENESS: f64 = 0.6;
const REPAIRS: usize = 2;
/// A walk gives up after this share of its length with no progress towards the goal.
const PATIENCE: f64 = 0.2;
/// It explores for this share of its length once it has met the goal.
const DEVELOPING: f64 = 0.35;

/// How exploring weighs what is no fault, and how freely it moves.
struct Weights {
    temperature: f64,
    per_variation: f64,
    /// For each man more or fewer than the spec's fewest.
    per_man: f64,
    /// For each way that a key has of being too strong.
    per_crudeness: f64,
    /// The most that one step is expected to gain by its play and motifs. A draft whose faults cost more
    /// than that could make up for is not looked at further.
    slack: f64,
}

const SEEKING_MOTIF: Weights = Weights {
    temperature: 0.75,
    per_variation: 0.7,
    per_man: 0.1,
    per_crudeness: 2.5,
    slack: 3.0,
};
const HOLDING_MOTIF: Weights = Weights {
    temperature: 0.55,
    slack: 1.5,
    ..SEEKING_MOTIF
};
const ENRICHING: Weights = Weights {
    temperature: 0.6,
    per_variation: 1.4,
    per_man: 0.15,
    per_crudeness: 3.0,
    slack: 2.0,
};
/// Lines that are given need no by-play.
const SETTING_LINES: Weights = Weights {
    temperature: 0.35,
    per_variation: 0.0,
    per_man: 0.2,
    per_crudeness: 1.0,
    slack: 0.0,
};
const LIGHTENING: Weights = Weights {
    temperature: 0.45,
    per_man: 0.6,
    ..SETTING_LINES
};

impl Weights {
    /// The weights for the next step from a state, until the goal is met.
    fn towards(goal: &Goal, state: &State) -> &'static Weights {
        if !state.progress.is_complete() {
            &SEEKING_MOTIF
        } else if goal.scheme.has_lines() {
            &SETTING_LINES
        } else if goal.requirements.is_empty() {
            &ENRICHING
        } else {
            &HOLDING_MOTIF
        }
    }

    fn cost_of_men(&self, draft: &Draft, goal: &Goal) -> f64 {
        self.per_man * draft.man_count().abs_diff(goal.spec.min_men) as f64
            + goal.spec.min_men.saturating_sub(draft.man_count()) as f64
    }

    /// What a state's play and motifs are worth.
    fn reward(&self, state: &State, goal: &Goal) -> f64 {
        let mut reward =
            PER_POINT * state.progress.points.max(0.0) - PER_MOTIF * state.progress.shortfall();
        for part in &state.inspection.parts {
            let play = &part.play;
            let variations =
                play.answers.len() as f64 + BONUS_FOR_DEFENDER * play.defenders.count() as f64;
            reward +=
                self.per_variation * variations - self.per_crudeness * f64::from(play.crudeness);
            if !play.is_solved && play.defenders.is_empty() && !goal.scheme.has_lines() {
                reward -= WITHOUT_PLAY + PER_REMOTENESS * play.remoteness as f64;
            }
        }
        reward
    }

    /// The value that exploring minimises.
    fn cost(&self, state: &State, goal: &Goal) -> f64 {
        state.inspection.cost + self.cost_of_men(&state.draft, goal) - self.reward(state, goal)
    }
}

/// The best setting that meets the goal, on a walk from a random board or from a `start` that meets it.
pub fn explore(walker: &mut Walker, start: Option<&Draft>) -> Result<Option<Draft>, Error> {
    let first = match start {
        Some(start) => walker.examine(start.clone(), f64::INFINITY)?,
        None => meet_goal(walker)?,
    };
    let Some(first) = first else {
        return Ok(None);
    };
    // A limit may come before refining does.
    refining::keep(walker, first.clone())?;
    develop(walker, first).map(Some)
}

/// The first state that meets the goal, on a walk from a random board.
fn meet_goal(walker: &mut Walker) -> Result<Option<State>, Error> {
    let goal = walker.goal;
    let Some(mut current) = random_state(walker)? else {
        return Ok(None);
    };
    let mut penalties = Penalties::default();
    let mut lowest_cost = f64::INFINITY;
    let mut stop_at = walker.length;
    while !walker.meets_goal(&current) {
        note_if_nearest(walker, &current);
        let weights = Weights::towards(&goal, &current);
        let cost = weights.cost(&current, &goal);
        // A new board would be no better a start for given lines, so such a walk goes on to its end.
        if cost < lowest_cost && !goal.scheme.has_lines() {
            lowest_cost = cost;
            stop_at = walker
                .length
                .min(walker.steps + walker.share_of_length(PATIENCE));
        }
        if walker.steps >= stop_at {
            return Ok(None);
        }
        step(walker, &mut current, weights, &mut penalties)?;
    }
    Ok(Some(current))
}

/// Walks on from a state that meets the goal. Returns the lightest setting of given lines that it comes
/// to, or else the one that scores most. That is the start only if it comes to no other.
fn develop(walker: &mut Walker, mut current: State) -> Result<Draft, Error> {
    let goal = walker.goal;
    let weights = if goal.scheme.has_lines() {
        &LIGHTENING
    } else {
        &ENRICHING
    };
    let mut penalties = Penalties::default();
    let mut best = current.draft.clone();
    let mut highest_merit = f64::NEG_INFINITY;
    let end = walker.steps + walker.share_of_length(DEVELOPING);
    while walker.steps < end && goal.exploring_ends.is_none_or(|end| Instant::now() < end) {
        if !step(walker, &mut current, weights, &mut penalties)? || !walker.meets_goal(&current) {
            continue;
        }
        let merit = if goal.scheme.has_lines() {
            Some(-weights.cost(&current, &goal))
        } else {
            walker.merit(&current)?
        };
        if let Some(merit) = merit.filter(|&merit| merit > highest_merit) {
            highest_merit = merit;
            best.clone_from(&current.draft);
        }
    }
    Ok(best)
}

fn random_state(walker: &mut Walker) -> Result<Option<State>, Error> {
    while walker.steps < walker.length {
        walker.steps += 1;
        let draft = walker.mutator.random_draft();
        if walker.mutator.allows(&draft)
            && let Some(state) = walker.examine(draft, f64::INFINITY)?
        {
            return Ok(Some(state));
        }
    }
    Ok(None)
}

/// Proposes a neighbour, and moves `current` there if the Metropolis criterion accepts it. Returns whether
/// it has.
fn step(
    walker: &mut Walker,
    current: &mut State,
    weights: &Weights,
    penalties: &mut Penalties,
) -> Result<bool, Error> {
    let goal = walker.goal;
    // Faults need no cure until the motifs are there.
    let lasting = Some(&current.inspection.faults[..]).filter(|_| current.progress.is_complete());
    penalties.count_step(lasting.unwrap_or_default());
    let cost = |state: &State| weights.cost(state, &goal) + penalties.of(&state.inspection.faults);
    // The threshold is drawn first, so that it can tell the inspection when to give up.
    let max_cost = cost(current) - walker.mutator.rng.next_f64().ln() * weights.temperature;
    let max_reward = weights.reward(current, &goal) + weights.slack;
    let bound = |draft: &Draft| max_cost + max_reward - weights.cost_of_men(draft, &goal);
    let next = walker.step(current, REPAIRS, bound)?;
    let Some(next) = next.filter(|next| cost(next) < max_cost) else {
        return Ok(false);
    };
    *current = next;
    Ok(true)
}

/// Keeps a state as the nearest to the goal, if it is.
pub fn note_if_nearest(walker: &mut Walker, state: &State) {
    let men = state.draft.man_count();
    let lacking_men = walker.goal.spec.min_men.saturating_sub(men);
    let distance =
        state.inspection.cost + PER_MOTIF * state.progress.shortfall() + lacking_men as f64;
    let nearest = &mut walker.findings.nearest;
    if state.inspection.is_complete
        && nearest
            .as_ref()
            .is_none_or(|old| (distance, men) < old.rank())
    {
        *nearest = Some(Nearest {
            draft: state.draft.clone(),
            inspection: state.inspection.clone(),
            missing_motifs: walker.motif_finder.missing(&state.progress),
            distance,
            placement: 0,
        });
    }
}
