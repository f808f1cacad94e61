//! Finds Y-flights: three moves of the defending king that draw the letter Y.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
use krasa::shakmaty::{Bitboard, Position, Square, attacks};
use krasa::task::Genre;
use krasa::text;

use super::common::{Showing, Shown, flights_to, origin, phase_term, share_of_flights, showings};

struct YFlight;
krasa::register_motif!(YFlight);

impl Motif for YFlight {
    fn about(&self) -> About {
        let description = "The defending king flees to three squares that make a Y: two \
                           diagonal ones on one side of it, and the square straight opposite. \
                           No flight has a dual, and they do not all get one answer. If it has \
                           further flights, each of the pattern's gets an answer of its own.";
        About::new("y-flight", Scope::Problem, description)
            .title("Y-flight")
            .family(Family::Variations)
            .term("points", "in the solution")
            .term("virtual", "if it lies only in a try or the set play")
            .term_title("virtual", "Y-flight outside the solution")
            .genres(Genre::FORCED)
            .example("2B5/8/8/2K3P1/4k3/6R1/3B4/8 w", 2)
            .hit(
                "2B5/8/8/2K3P1/4k3/6R1/3B4/8 w",
                "Rg2 Kd3 Bf5#",
                "After 1.Rg2, the king on e4 flees to d3, f3 and e5, which make a Y.",
            )
            .miss("8/7K/1R6/5n2/8/8/6R1/k7 w", "Rg8 Nh4 Ra8#")
            .miss("6r1/6p1/4N2B/4N1R1/8/4k2K/1Q6/8 w", "Qa1 Kd2 Rg2#")
            .miss("6Qn/7K/8/R7/8/2k5/8/4R3 w", "Raa1 Ng6 Qc8+ Kb3 Reb1#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let showings = showings(problem, |phase| {
            let king = phase.board().king_of(phase.position().turn());
            king.into_iter()
                .flat_map(y_patterns)
                .filter_map(|pattern| flights_to(phase, pattern))
        });
        let Some(Showing { phase, defences }) = showings.first() else {
            return;
        };
        let finding = found.finding().count(phase_term(phase));
        finding.shown_in_all(&showings).note(|| {
            let king = origin(defences[0].played);
            let pattern = y_patterns(king)
                .find(|&pattern| flights_to(phase, pattern).is_some())
                .unwrap_or_default();
            let text = format!(
                "{}, the king on {king} flees to {}, which make a Y",
                phase.name(),
                text::list(pattern)
            );
            Note::new(text).gist("Y-flights").arrows(king, pattern)
        });
    }

    fn nearness(&self, problem: &Problem) -> f64 {
        share_of_flights(problem, y_patterns)
    }
}

/// Each Y around the king that fits on the board.
fn y_patterns(king: Square) -> impl Iterator<Item = Bitboard> {
    // On a full board a line piece reaches just its neighbours.
    let stems = attacks::rook_attacks(king, Bitboard::FULL);
    let diagonals = attacks::bishop_attacks(king, Bitboard::FULL);
    let with_arms = move |stem| (diagonals & !attacks::king_attacks(stem)).with(stem);
    stems
        .into_iter()
        .map(with_arms)
        .filter(|pattern| pattern.count() == 3)
}
