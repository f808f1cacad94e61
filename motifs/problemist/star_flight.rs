use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::shakmaty::{Bitboard, Role, attacks};
use krasa::task::Genre;

use super::common::term;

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
        for phase in problem.phases().iter().filter(|phase| phase.is_thematic()) {
            let Some(king) = phase.board().king_of(!problem.attacker()) else {
                continue;
            };
            let star = attacks::bishop_attacks(king, Bitboard::FULL);
            let idle = phase
                .attack()
                .into_iter()
                .flat_map(|attack| attack.idle.iter().chain(&attack.refutation));
            let moves = phase
                .defences()
                .iter()
                .map(|defence| &defence.played)
                .chain(idle);
            let fled: Bitboard = moves
                .filter(|played| played.role() == Role::King)
                .map(|played| played.to())
                .collect();
            if star.count() == 4 && star.is_subset(fled) {
                return found.finding().count(term(phase)).note(|| {
                    Note::new(format!(
                        "{}, the king on {king} flees along all four diagonals",
                        phase.name()
                    ))
                    .arrows(king, star)
                });
            }
        }
    }
}
