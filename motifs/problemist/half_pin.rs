use krasa::motif::{About, Findings, MatePicture, Motif, Note, Phase, Problem, Scope, men};
use krasa::shakmaty::{Bitboard, Position, Square, attacks};
use krasa::solver::{Attack, Defence};

use super::common::{origin, shown_by, term};

struct HalfPin;
krasa::register_motif!(HalfPin);

impl Motif for HalfPin {
    fn about(&self) -> About {
        let description = "Two defenders stand between their king and a line piece. When either moves, the other \
            is pinned, and the mate needs that pin.";
        About::new("half-pin", Scope::Problem, description)
            .term("points", "in the solution")
            .term("virtual", "if it lies only in a try or the set play")
            .example("8/8/8/8/4Q1K1/p1B5/p2N4/Rnbk4 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for phase in problem.phases().iter().filter(|phase| phase.is_thematic()) {
            let (board, own) = (phase.board(), phase.position().us());
            let Some(king) = (board.kings() & own).first() else {
                continue;
            };
            for pinner in
                board.attacks_to(king, problem.attacker(), Bitboard::EMPTY) & board.sliders()
            {
                // One man of the attacker's may still mask the line.
                let line = attacks::between(king, pinner) & board.occupied();
                let pair = line & own;
                if let (2, true, Some(a), Some(b)) =
                    (pair.count(), line.count() < 4, pair.first(), pair.last())
                    && let (Some(first), Some(second)) =
                        (leaving(phase, a, b), leaving(phase, b, a))
                {
                    return found.finding().count(term(phase)).note(|| {
                        let [one, other] =
                            [first, second].map(|defence| phase.variation_name(defence));
                        Note::new(format!(
                            "{}, {} leave each other pinned: {one} and {other}",
                            phase.name(),
                            men(board, pair)
                        ))
                        .gist("half-pin")
                        .arrows(pinner, [king])
                        .squares(pair)
                        .shown_by(shown_by(phase, Some(first)))
                    });
                }
            }
        }
    }
}

/// A defence by one man after which the mate needs the pin of the other.
fn leaving<'a>(phase: &Phase<'a>, mover: Square, pinned: Square) -> Option<&'a Defence> {
    let is_used = |defence: &&Defence| {
        defence
            .continuations
            .iter()
            .all(|answer| needs_pin(answer, pinned))
    };
    phase
        .defences()
        .iter()
        .filter(|defence| origin(defence.played) == mover)
        .find(is_used)
}

fn needs_pin(attack: &Attack, pinned: Square) -> bool {
    let mut later = attack
        .variations
        .iter()
        .flat_map(|defence| &defence.continuations)
        .chain(&attack.threats);
    let is_needed = || {
        MatePicture::of(&attack.after)
            .needed_pins()
            .iter()
            .any(|pin| pin.0 == pinned)
    };
    (attack.after.is_check() && is_needed()) || later.any(|next| needs_pin(next, pinned))
}
