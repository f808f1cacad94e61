//! Finds the half-pin: two defenders on one pin line, each of which leaves the other pinned when it
//! moves.

use krasa::motif::{About, Findings, MatePicture, Motif, Note, Phase, Problem, Scope, men};
use krasa::shakmaty::{Bitboard, Position, Square, attacks};
use krasa::solver::{Attack, Defence};

use super::common::{origin, phase_term, solution_line, thematic_phases};

struct HalfPin;
krasa::register_motif!(HalfPin);

impl Motif for HalfPin {
    fn about(&self) -> About {
        let description = "Two defenders stand between their king and a line piece. When either \
                           moves, the other is pinned, and the mate needs that pin.";
        About::new("half-pin", Scope::Problem, description)
            .term("points", "in the solution")
            .term("virtual", "if it lies only in a try or the set play")
            .example("8/8/8/8/4Q1K1/p1B5/p2N4/Rnbk4 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for phase in thematic_phases(problem) {
            let board = phase.board();
            let defenders = phase.position().us();
            let Some(king) = (board.kings() & defenders).first() else {
                continue;
            };
            let aimed_at_king = board.attacks_to(king, problem.attacker(), Bitboard::EMPTY);
            for pinner in aimed_at_king & board.sliders() {
                let blockers = attacks::between(king, pinner) & board.occupied();
                let pair = blockers & defenders;
                // One man of the attacker's may still mask the line.
                let masks = blockers & !defenders;
                if pair.count() != 2 || masks.more_than_one() {
                    continue;
                }
                if let Some((a, b)) = pair.first().zip(pair.last())
                    && let Some(first) = defence_leaving_pin(phase, a, b)
                    && let Some(second) = defence_leaving_pin(phase, b, a)
                {
                    found.finding().count(phase_term(phase)).note(|| {
                        let text = format!(
                            "{}, {} leave each other pinned: {} and {}",
                            phase.name(),
                            men(board, pair),
                            phase.variation_name(first),
                            phase.variation_name(second)
                        );
                        Note::new(text)
                            .gist("half-pin")
                            .arrows(pinner, [king])
                            .squares(pair)
                            .shown_by(solution_line(phase, Some(first)))
                    });
                    return;
                }
            }
        }
    }
}

/// A defence by the man on `mover` after which every answer needs the pin of the man on `pinned`.
fn defence_leaving_pin<'a>(
    phase: &Phase<'a>,
    mover: Square,
    pinned: Square,
) -> Option<&'a Defence> {
    phase.defences().iter().find(|defence| {
        let mut answers = defence.continuations.iter();
        origin(defence.played) == mover && answers.all(|answer| needs_pin(answer, pinned))
    })
}

/// Whether this attack, or one that follows it, is a check that the pinned man could otherwise
/// parry.
fn needs_pin(attack: &Attack, pinned: Square) -> bool {
    if attack.after.is_check() {
        let picture = MatePicture::of(&attack.after);
        if picture.needed_pins().iter().any(|&(man, _)| man == pinned) {
            return true;
        }
    }
    attack
        .variations
        .iter()
        .flat_map(|defence| &defence.continuations)
        .chain(&attack.threats)
        .any(|next| needs_pin(next, pinned))
}
