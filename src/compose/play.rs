//! What a search needs to know of a solution's play, under any profile.

use shakmaty::{Move, Role, Square};

use crate::error::Error;
use crate::scoring::phase;
use crate::solver::{Attack, Defence, Explorer};
use crate::task::notation;

/// A move, reduced to the kind of man that arrives and his square. It survives most edits.
pub type Arrival = (Role, Square);

pub fn arrival(played: Move) -> Arrival {
    let role = played.promotion().unwrap_or(played.role());
    (role, notation::destination(played))
}

/// The second moves of a solution with one key: its threat, and the answer in each different
/// variation that has the full length and no dual. In help play, all the moves after the first.
pub fn continuations(solution: &Explorer) -> Result<Vec<Arrival>, Error> {
    if let Some(line) = solution.help_lines().first() {
        return Ok(line[1..].iter().copied().map(arrival).collect());
    }
    let key = solution.analysis()?.keys.first();
    Ok(key.map(continuations_after).unwrap_or_default())
}

/// Like [`continuations`], after one of the keys of forced play.
pub fn continuations_of_key(solution: &Explorer, key: Move) -> Result<Vec<Arrival>, Error> {
    let mut keys = solution.analysis()?.keys.iter();
    let key = keys.find(|attack| attack.played == key);
    Ok(key.map(continuations_after).unwrap_or_default())
}

/// The arrivals of the first threat and of the answer to each full-length defence without a dual,
/// sorted and with no repeats.
fn continuations_after(key: &Attack) -> Vec<Arrival> {
    let is_clean = |defence: &&Defence| {
        defence.mate_in + 1 == key.length() && !phase::is_dual(Some(key), defence)
    };
    let defences: Vec<&Defence> = key.variations.iter().filter(is_clean).collect();
    let mut arrivals = Vec::new();
    for (index, defence) in defences.iter().enumerate() {
        let is_repeat = || {
            defences[..index]
                .iter()
                .any(|earlier| earlier.is_answered_like(defence))
        };
        match defence.continuations.first() {
            // In a selfmate the defence may itself be the mate.
            None => arrivals.push(arrival(defence.played)),
            Some(answer) if !is_repeat() => arrivals.push(arrival(answer.played)),
            Some(_) => {}
        }
    }
    arrivals.extend(key.threats.first().map(|threat| arrival(threat.played)));
    arrivals.sort_unstable();
    arrivals.dedup();
    arrivals
}
