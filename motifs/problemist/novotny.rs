use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, men, owned_man};
use krasa::shakmaty::{Bitboard, Square};

use super::common::{crossings, follow_ups, line_to, quiet_landings, shown_by, term};

struct Novotny;
krasa::register_motif!(Novotny);

impl Motif for Novotny {
    fn about(&self) -> About {
        let description = "The attacker puts a man where the lines of two defenders cross, a \
                           rook's and a bishop's, and so shuts off both. Whichever captures it \
                           stays in the other's way.";
        About::new("novotny", Scope::Problem, description)
            .term("points", "in the solution, at any depth")
            .term("virtual", "if it lies only in a try")
            .example("b1r5/5N2/p2N4/k7/8/KR6/8/8 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for (phase, square) in quiet_landings(problem) {
            let is_shut_off =
                |&man: &Square| follow_ups(phase).any(|(_, next)| line_to(next, man, square));
            let [straight, diagonal] = crossings(phase.board(), !problem.attacker(), square);
            if diagonal.any()
                && let Some(rook) = straight.into_iter().find(is_shut_off)
                && let Some(bishop) = diagonal.into_iter().find(is_shut_off)
            {
                return found.finding().count(term(phase)).note(|| {
                    let (offer, pair) = (
                        owned_man(phase.board(), square),
                        men(phase.board(), Bitboard::from(rook).with(bishop)),
                    );
                    let capture = phase
                        .defences()
                        .iter()
                        .find(|defence| defence.played.to() == square);
                    Note::new(format!("{}, {offer} shuts off both {pair}", phase.name()))
                        .gist("Novotny")
                        .arrows(rook, [square])
                        .arrows(bishop, [square])
                        .shown_by(shown_by(phase, capture))
                });
            }
        }
    }
}
