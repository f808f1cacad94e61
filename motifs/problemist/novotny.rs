use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, men, owned_man};
use krasa::shakmaty::Bitboard;

use super::common::{crossings, line_to, phases};

struct Novotny;
krasa::register_motif!(Novotny);

impl Motif for Novotny {
    fn about(&self) -> About {
        let description = "The attacker puts a man where the lines of two defenders cross, a \
                           rook's and a bishop's, and so shuts off both. Whichever captures it \
                           stays in the other's way.";
        About::new("novotny", Scope::Problem, description)
            .term("points", "in the solution")
            .term("virtual", "if it lies only in a try")
            .example("b1r5/5N2/p2N4/k7/8/KR6/8/8 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for phase in phases(problem) {
            let Some(attack) = phase.attack else { continue };
            let square = attack.played.to();
            let follow_ups = || {
                attack
                    .threats
                    .iter()
                    .chain(phase.defences.iter().flat_map(|defence| &defence.continuations))
            };
            let is_shut_off = |slider| follow_ups().any(|next| line_to(next, slider, square));
            let mut pairs = crossings(phase.board, !problem.attacker(), square).into_iter();
            if !attack.played.is_capture()
                && let Some((rook, bishop)) =
                    pairs.find(|&(rook, bishop)| is_shut_off(rook) && is_shut_off(bishop))
            {
                return found.finding().count(phase.term()).note(|| {
                    let (offer, pair) = (
                        owned_man(phase.board, square),
                        men(phase.board, Bitboard::from(rook).with(bishop)),
                    );
                    Note::new(format!("{}, {offer} shuts off both {pair}", phase.name()))
                        .arrows(rook, [square])
                        .arrows(bishop, [square])
                });
            }
        }
    }
}
