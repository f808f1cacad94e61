//! The moves of the defending king that make patterns.

use krasa::motif::{Phase, Problem, flights};
use krasa::shakmaty::{Bitboard, Position, Role, Square};
use krasa::solver::Defence;

use super::answers::{sole_answer, variation_count};
use super::phases::{thematic_solution_phases, threats_of};

/// The defences by which the king flees to the squares of a pattern, if it has all those flights,
/// none has a dual, and they do not all get one answer. A flight may allow the only threat.
pub fn flights_to<'a>(phase: &Phase<'a>, pattern: Bitboard) -> Option<Vec<&'a Defence>> {
    let all_flights = flights(phase.board(), phase.position().turn());
    if !pattern.is_subset(all_flights) {
        return None;
    }
    let is_flight = |defence: &&Defence| {
        defence.played.role() == Role::King
            && pattern.contains(defence.played.to())
            && sole_answer(phase, &defence.continuations).is_some()
    };
    let defences: Vec<&Defence> = phase.defences().iter().filter(is_flight).collect();
    let idle = match phase.attack() {
        Some(attack) if threats_of(phase).len() == 1 && attack.quick_losses() == 0 => {
            &attack.idle[..]
        }
        _ => &[],
    };
    let idle_count = idle
        .iter()
        .filter(|played| played.role() == Role::King && pattern.contains(played.to()))
        .count();
    let answer_count = variation_count(defences.iter().copied()) + usize::from(idle_count > 0);
    // A pattern that is picked out of more flights is a mere accident, unless each gets its own
    // answer.
    let fewest_answers = if all_flights == pattern {
        2
    } else {
        pattern.count()
    };
    let is_complete = defences.len() + idle_count == pattern.count();
    (is_complete && answer_count >= fewest_answers).then_some(defences)
}

/// The largest share of a pattern's squares to which the king flees with one answer, in the solution.
/// `patterns` gives those around a square.
pub fn share_of_flights<I>(problem: &Problem, patterns: impl Fn(Square) -> I) -> f64
where
    I: IntoIterator<Item = Bitboard>,
{
    let mut largest: f64 = 0.0;
    for phase in thematic_solution_phases(problem) {
        let is_flight = |defence: &&Defence| {
            defence.played.role() == Role::King
                && sole_answer(phase, &defence.continuations).is_some()
        };
        let defences = phase.defences().iter().filter(is_flight);
        let flights: Bitboard = defences.map(|defence| defence.played.to()).collect();
        let king = phase.board().king_of(phase.position().turn());
        for pattern in king.into_iter().flat_map(&patterns) {
            largest = largest.max((flights & pattern).count() as f64 / pattern.count() as f64);
        }
    }
    largest
}
