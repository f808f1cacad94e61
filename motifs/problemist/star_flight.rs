//! Finds star flights: the defending king moves to all four diagonal squares.

use krasa::motif::{About, Findings, Motif, Note, Phase, Problem, Scope};
use krasa::shakmaty::{Bitboard, Role, attacks};
use krasa::task::Genre;

use super::common::{phase_term, thematic_phases};

struct StarFlight;
krasa::register_motif!(StarFlight);

impl Motif for StarFlight {
    fn about(&self) -> About {
        let description = "The defending king flees to all four of its diagonal squares.";
        About::new("star-flight", Scope::Problem, description)
            .term("points", "in the solution")
            .term("virtual", "if it lies only in a try or the set play")
            .genres(Genre::FORCED)
            .example("8/6K1/3B4/3k4/3N4/3N4/3Q4/1R3R2 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for phase in thematic_phases(problem) {
            let Some(king) = phase.board().king_of(!problem.attacker()) else {
                continue;
            };
            // On a full board a bishop reaches just its diagonal neighbours.
            let star = attacks::bishop_attacks(king, Bitboard::FULL);
            if star.count() == 4 && star.is_subset(king_destinations(phase)) {
                found.finding().count(phase_term(phase)).note(|| {
                    let text = format!(
                        "{}, the king on {king} flees along all four diagonals",
                        phase.name()
                    );
                    Note::new(text).arrows(king, star)
                });
                return;
            }
        }
    }
}

/// The squares to which the king moves in this phase: as a defence, an idle move or a refutation.
fn king_destinations(phase: &Phase) -> Bitboard {
    let defences = phase.defences().iter().map(|defence| &defence.played);
    let other_replies = phase
        .attack()
        .into_iter()
        .flat_map(|attack| attack.idle.iter().chain(&attack.refutation));
    defences
        .chain(other_replies)
        .filter(|played| played.role() == Role::King)
        .map(|played| played.to())
        .collect()
}
