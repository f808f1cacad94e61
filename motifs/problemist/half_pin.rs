//! Finds the half-pin: two defenders on one pin line, each of which leaves the other pinned when it
//! moves.

use krasa::motif::{About, Family, Findings, MatePicture, Motif, Note, Phase, Problem, Scope, men};
use krasa::shakmaty::{Bitboard, Position, Square, attacks};
use krasa::solver::{Attack, Defence};

use super::common::{Showing, Shown, origin, phase_term, showings};

struct HalfPin;
krasa::register_motif!(HalfPin);

impl Motif for HalfPin {
    fn about(&self) -> About {
        let description = "Two defenders stand between their king and a line piece. When either \
                           moves, the other is pinned, and the mate needs that pin.";
        About::new("half-pin", Scope::Problem, description)
            .title("Half-pin")
            .family(Family::LinePlay)
            .term("points", "in the solution")
            .term("virtual", "if it lies only in a try or the set play")
            .term_title("virtual", "Half-pin outside the solution")
            .includes(&["pin-mate"])
            .example("8/8/8/8/4Q1K1/p1B5/p2N4/Rnbk4 w", 2)
            .hit(
                "8/8/8/8/4Q1K1/p1B5/p2N4/Rnbk4 w",
                "Qd3 Nxd2 Qxd2#",
                "After 1.Qd3, the knight on b1 and the bishop on c1 leave each other pinned: \
                 1...Nxd2 2.Qxd2# and 1...Bxd2 2.Qxd2#.",
            )
            .miss("8/8/8/8/4Q1K1/p1B5/p2N4/R1bk4 w", "Qd3 Ke1 Ne4#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let showings = showings(problem, half_pins);
        let Some(Showing { phase, defences }) = showings.first() else {
            return;
        };
        let finding = found.finding().count(phase_term(phase));
        finding.shown_in_all(&showings).note(|| {
            let [first, second] = [defences[0], defences[defences.len() - 1]];
            let pair = Bitboard::from(origin(first.played)).with(origin(second.played));
            let text = format!(
                "{}, {} leave each other pinned: {} and {}",
                phase.name(),
                men(phase.board(), pair),
                phase.variation_name(first),
                phase.variation_name(second)
            );
            Note::new(text).gist("half-pin").squares(pair)
        });
    }
}

/// For each half-pin, the defences of one man that leave the other pinned, and then the other's.
fn half_pins<'a>(phase: &Phase<'a>) -> Vec<Vec<&'a Defence>> {
    let board = phase.board();
    let defenders = phase.position().us();
    let Some(king) = (board.kings() & defenders).first() else {
        return Vec::new();
    };
    let mut half_pins = Vec::new();
    let aimed_at_king = board.attacks_to(king, !phase.position().turn(), Bitboard::EMPTY);
    for pinner in aimed_at_king & board.sliders() {
        let blockers = attacks::between(king, pinner) & board.occupied();
        let pair: Vec<Square> = (blockers & defenders).into_iter().collect();
        // One man of the attacker's may still mask the line.
        let masks = blockers & !defenders;
        if let [a, b] = pair[..]
            && !masks.more_than_one()
        {
            let by_each = [
                defences_leaving_pin(phase, a, b),
                defences_leaving_pin(phase, b, a),
            ];
            if by_each.iter().all(|defences| !defences.is_empty()) {
                half_pins.push(by_each.concat());
            }
        }
    }
    half_pins
}

/// The defences by the man on `mover` after which every answer needs the pin of the man on
/// `pinned`.
fn defences_leaving_pin<'a>(phase: &Phase<'a>, mover: Square, pinned: Square) -> Vec<&'a Defence> {
    let leaves_pin = |defence: &&Defence| {
        let mut answers = defence.continuations.iter();
        origin(defence.played) == mover && answers.all(|answer| needs_pin(answer, pinned))
    };
    phase.defences().iter().filter(leaves_pin).collect()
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
