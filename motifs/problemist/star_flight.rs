//! Finds star flights: the defending king moves to all four diagonal squares.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
use krasa::shakmaty::{Bitboard, Position, Square, attacks};
use krasa::task::Genre;

use super::common::{Showing, Shown, flights_to, origin, phase_term, share_of_flights, showings};

struct StarFlight;
krasa::register_motif!(StarFlight);

impl Motif for StarFlight {
    fn about(&self) -> About {
        let description = "The defending king flees to all four of its diagonal squares. No \
                           flight has a dual, and they do not all get one answer. If it has \
                           further flights, each of the pattern's gets an answer of its own.";
        About::new("star-flight", Scope::Problem, description)
            .family(Family::Variations)
            .term("points", "in the solution")
            .term("virtual", "if it lies only in a try or the set play")
            .term_title("virtual", "Star flight outside the solution")
            .includes(&["y-flight"])
            .genres(Genre::FORCED)
            .example("8/6K1/3B4/3k4/3N4/3N4/3Q4/1R3R2 w", 2)
            .hit(
                "8/6K1/3B4/3k4/3N4/3N4/3Q4/1R3R2 w",
                "Nf5 Kc4 Ne5#",
                "After 1.Nf5, the king on d5 flees along all four diagonals.",
            )
            .miss("8/6K1/3B4/3k4/3N4/3N2N1/3Q4/1R3R2 w", "Ndf5 Kc4 Ne5#")
            .miss("R7/8/2N5/1k6/1p1P4/6Q1/3K4/8 w", "Ne7 Kc4 Qd3#")
            .miss("4kBN1/4P3/8/K7/1R6/4N3/8/8 w", "Rg4 Kd7 Rg7 Kc6 e8=Q#")
            .miss("6Qn/7K/8/R7/8/2k5/8/4R3 w", "Raa1 Ng6 Qc8+ Kb3 Reb1#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let showings = showings(problem, |phase| {
            let king = phase.board().king_of(phase.position().turn())?;
            flights_to(phase, star_around(king)?)
        });
        let Some(Showing { phase, defences }) = showings.first() else {
            return;
        };
        let finding = found.finding().count(phase_term(phase));
        finding.shown_in_all(&showings).note(|| {
            let king = origin(defences[0].played);
            let text = format!(
                "{}, the king on {king} flees along all four diagonals",
                phase.name()
            );
            Note::new(text)
                .gist("star flights")
                .arrows(king, star_around(king).unwrap_or_default())
        });
    }

    fn nearness(&self, problem: &Problem) -> f64 {
        share_of_flights(problem, star_around)
    }
}

/// The four diagonal neighbours of a square, unless it is on the edge. They are all that a bishop reaches
/// on a full board.
fn star_around(king: Square) -> Option<Bitboard> {
    Some(attacks::bishop_attacks(king, Bitboard::FULL)).filter(|star| star.count() == 4)
}
