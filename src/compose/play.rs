//! What a search needs to know of a solution's play, under any profile.

use shakmaty::{Move, Role, Square};

use crate::error::Error;
use crate::scoring::phase::{self, Phase};
use crate::solver::Attack;
use crate::solver::Explorer;
use crate::task::notation;

/// A kind of man on a square.
pub type Arrival = (Role, Square);

pub fn arrival(played: Move) -> Arrival {
    (
        played.promotion().unwrap_or(played.role()),
        notation::landing(played),
    )
}

/// The different answers, of full length and free of duals, to the defences and as the threat.
pub fn answers(key: &Attack) -> Vec<Arrival> {
    let full = key.variations.iter().filter(|defence| {
        defence.mate_in + 1 == key.length() && !phase::is_dual(Some(key), defence)
    });
    let full: Vec<_> = full.collect();
    let is_first = |&index: &usize| {
        full[index].continuations.is_empty()
            || !full[..index]
                .iter()
                .any(|other| other.is_answered_like(full[index]))
    };
    let firsts = (0..full.len())
        .filter(is_first)
        .map(|index| full[index])
        .map(|defence| {
            defence
                .continuations
                .first()
                .map_or(defence.played, |answer| answer.played)
        });
    let mut answers: Vec<Arrival> = firsts
        .chain(key.threats.first().map(|threat| threat.played))
        .map(arrival)
        .collect();
    answers.sort_unstable();
    answers.dedup();
    answers
}

/// The same for a solution with one key. In help play, its later moves.
pub fn content(solution: &Explorer) -> Result<Vec<Arrival>, Error> {
    Ok(match solution.help_lines().first() {
        Some(line) => line[1..].iter().copied().map(arrival).collect(),
        None => solution
            .analysis()?
            .keys
            .first()
            .map(answers)
            .unwrap_or_default(),
    })
}

/// The duals in the play of full length, several threats that a defence leaves among them, and in a two-mover those after idle moves too.
pub fn duals(solution: &Explorer) -> Result<usize, Error> {
    let analysis = solution.analysis()?;
    let mut count = 0;
    for phase in Phase::all(solution.position(), analysis)
        .iter()
        .take_while(|phase| phase.is_actual())
    {
        let is_full = |length: u32| phase.number() as u32 + length == solution.moves();
        count += phase
            .defences()
            .iter()
            .filter(|defence| is_full(defence.mate_in) && phase::is_dual(None, defence))
            .count();
        count +=
            usize::from(phase.has_dual_threat() && (phase.number() == 1 || solution.moves() < 4));
    }
    for key in analysis.keys.iter().filter(|_| solution.moves() == 2) {
        let mut analyst = solution.analyst(false);
        for (&played, &length) in key.idle.iter().zip(&key.idle_lengths) {
            count += usize::from(phase::is_dual(
                Some(key),
                &analyst.defence(&key.after, played, length, 0)?,
            ));
        }
    }
    Ok(count)
}
