//! Finds the Novotny: a sacrifice on the square where the lines of a defending rook and bishop
//! cross.

use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, men, owned_man};
use krasa::shakmaty::{Bitboard, Square};

use super::common::{
    continuations, exploits_interference, non_capturing_attacks, phase_term, sliders_reaching,
    solution_line,
};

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
        for (phase, square) in non_capturing_attacks(problem) {
            let board = phase.board();
            let is_shut_off = |&slider: &Square| {
                continuations(phase).any(|next| exploits_interference(next.attack, slider, square))
            };
            let sliders = sliders_reaching(board, !problem.attacker(), square);
            if sliders.diagonal.any()
                && let Some(rook) = sliders.orthogonal.into_iter().find(is_shut_off)
                && let Some(bishop) = sliders.diagonal.into_iter().find(is_shut_off)
            {
                found.finding().count(phase_term(phase)).note(|| {
                    let offer = owned_man(board, square);
                    let pair = men(board, Bitboard::from(rook).with(bishop));
                    let capture = phase
                        .defences()
                        .iter()
                        .find(|defence| defence.played.to() == square);
                    Note::new(format!("{}, {offer} shuts off both {pair}", phase.name()))
                        .gist("Novotny")
                        .arrows(rook, [square])
                        .arrows(bishop, [square])
                        .shown_by(solution_line(phase, capture))
                });
                return;
            }
        }
    }
}
