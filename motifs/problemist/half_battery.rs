//! Finds the half-battery: two of the attacker's men on one battery line, each of which leaves it
//! so that the other can fire.

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope, man, men};
use krasa::shakmaty::{Bitboard, Position, Square, attacks};

use super::common::{continuations, origin, sole_answer};

struct HalfBattery;
krasa::register_motif!(HalfBattery);

impl Motif for HalfBattery {
    fn about(&self) -> About {
        let description = "Two of the attacker's men stand between a line piece of his and the \
                           king. In the solution one leaves the line and the other fires the \
                           battery. In a try or another variation they do it the other way \
                           round.";
        About::new("half-battery", Scope::Problem, description)
            .title("Half-battery")
            .family(Family::LinePlay)
            .term("points", "for the theme")
            .example("8/6pK/rRPPkPB1/8/3Q4/8/8/8 w", 2)
            .hit(
                "8/6pK/rRPPkPB1/8/3Q4/8/8/8 w",
                "c7 Ra8 d7#",
                "The pawn on c6 and the pawn on d6 each fire the battery of the rook on b6 once \
                 the other has left: after the try 1.d7? and after 1.c7.",
            )
            .miss("7k/7b/5Kp1/8/8/8/8/5Q2 w", "Qa1 Bg8 Kxg6#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let board = problem.board();
        let Some(king) = board.king_of(!problem.attacker()) else {
            return;
        };
        for rear in board.attacks_to(king, problem.attacker(), Bitboard::EMPTY) & board.sliders() {
            let pair = attacks::between(rear, king) & board.occupied();
            if pair.count() != 2 || !pair.is_subset(board.by_color(problem.attacker())) {
                continue;
            }
            // The phases of the solution come first.
            let fired_by = |front: Square| {
                let mut phases = problem.phases().iter().filter(|phase| phase.is_thematic());
                phases.find(|phase| prepares_firing(phase, rear, pair, front))
            };
            let phases: Vec<&Phase> = pair.into_iter().filter_map(fired_by).collect();
            if let [first, second] = phases[..]
                && (first.is_actual() || second.is_actual())
            {
                found.finding().count("points").note(|| {
                    Note::new(format!(
                        "{} each fire the battery of {} once the other has left: {} and {}",
                        men(board, pair),
                        man(board, rear),
                        first.name(),
                        second.name()
                    ))
                    .gist("a half-battery")
                    .arrows(rear, [king])
                    .squares(pair)
                });
                return;
            }
        }
    }
}

/// Whether the phase starts with a move of the other man of the `pair`, and the man on `front` then
/// uncovers a check from `rear`, with no dual.
fn prepares_firing(phase: &Phase, rear: Square, pair: Bitboard, front: Square) -> bool {
    let other = pair.without(front);
    let is_prepared = phase
        .attack()
        .is_some_and(|attack| other.contains(origin(attack.played)));
    is_prepared
        && continuations(phase).any(|next| {
            origin(next.attack.played) == front
                && next.attack.after.checkers().contains(rear)
                && sole_answer(phase, next.choices()).is_some()
        })
}
