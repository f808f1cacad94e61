//! Finds mutual interference between two defenders that move alike: with a sacrifice on the
//! crossing square (Plachutta) or without one (Wurzburg-Plachutta).

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope, men, owned_man};
use krasa::shakmaty::Bitboard;
use krasa::solver::{Attack, Defence};

use super::common::interferences::needs_interference;
use super::common::{Shown, is_collinear, is_orthogonal, origin, phase_term, thematic_phases};

struct Plachutta;
krasa::register_motif!(Plachutta);

impl Motif for Plachutta {
    fn about(&self) -> About {
        let description = "The attacker puts a man where the lines of two defenders that move \
                           alike cross. Whichever captures it shuts off the other, takes over \
                           its duty, and is then drawn away. In Wurzburg's form they move to \
                           that square with no such offer. In the two-move form a pin takes the \
                           place of the decoy, and the two may share a line.";
        About::new("plachutta", Scope::Problem, description)
            .family(Family::LinePlay)
            .term("points", "in the solution")
            .term("wurzburg", "in the solution, with no offer")
            .term("virtual", "if it lies only in a try")
            .term_title("wurzburg", "Würzburg-Plachutta")
            .term_title("virtual", "Plachutta in a try")
            .includes(&["interference"])
            .example("8/B1N5/2r5/r7/p7/k7/3N4/KR6 w", 4)
            .hit(
                "8/B1N5/2r5/r7/p7/k7/3N4/KR6 w",
                "Bb6 Rd5 Bc5+ Rdxc5 Nc4+ Rxc4 Nb5#",
                "After 1.Bb6 Rd5 2.Bc5+, White's bishop on c5 shuts off the rook on d5 and the \
                 rook on c6, which move alike: 2...Rdxc5 3.Nc4+ and 2...Rcxc5 3.Nb5+.",
            )
            .miss("b1r5/5N2/p2N4/k7/8/KR6/8/8 w", "Ne5 Bd5 Nc6+ Rxc6 Nb7#")
            .miss(
                "8/Q5r1/1p5r/1K1RNP2/P1PPkN1R/5pPB/5P2/8 w",
                "Qe7 Rhg6 Nfxg6#",
            )
            .miss(
                "4B2k/Q3N3/4P1K1/4ppp1/1r6/1p6/1b1P3N/n1r4R w",
                "Qb8 Rd4 Qxe5#",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let mut showings = Vec::new();
        for phase in thematic_phases(problem) {
            for pair in mutual_interferences(problem, phase) {
                if phase.is_actual() || has_offer(phase, pair) {
                    showings.push((phase, pair));
                }
            }
        }
        let rank = |&&(phase, pair): &&(&Phase, _)| (!phase.is_actual(), !has_offer(phase, pair));
        let Some(&(phase, pair)) = showings.iter().min_by_key(rank) else {
            return;
        };
        let term = if has_offer(phase, pair) {
            phase_term(phase)
        } else {
            "wurzburg"
        };
        let mut finding = found.finding().count(term);
        for &(phase, pair) in &showings {
            finding = finding.shown_after(phase, pair);
        }
        finding.note(|| describe_plachutta(phase, pair));
    }
}

/// Whether the two defences capture the man that the attacker has just put on an empty square.
fn has_offer(phase: &Phase, [first, _]: [&Defence; 2]) -> bool {
    let offer = phase.attack().map(|attack| attack.played);
    offer.is_some_and(|offer| offer.to() == first.played.to() && !offer.is_capture())
}

/// The pairs of defences by line pieces that move alike to one square, where the answer to each
/// needs the other piece to be shut off.
fn mutual_interferences<'a>(problem: &Problem, phase: &Phase<'a>) -> Vec<[&'a Defence; 2]> {
    let by_slider = |defence: &&Defence| phase.board().sliders().contains(origin(defence.played));
    let defences: Vec<&Defence> = phase.defences().iter().filter(by_slider).collect();
    let shuts_off = |defence: &Defence, other: &Defence| {
        let needs_it = |answer: &Attack| {
            needs_interference(
                problem,
                answer,
                phase.number() + 1,
                origin(other.played),
                defence.played.to(),
            )
        };
        let square = defence.played.to();
        let draws_him_off = |answer: &Attack| {
            answer
                .variations
                .iter()
                .any(|reply| origin(reply.played) == square)
        };
        // The play after a try is followed for one move only.
        let is_overloaded = |answer: &Attack| match defence.mate_in {
            // In two moves only a pin can keep the captor from the other's duty.
            1 => answer.played.to() != square,
            _ => draws_him_off(answer) || !phase.is_actual(),
        };
        defence
            .continuations
            .iter()
            .all(|answer| is_overloaded(answer) && needs_it(answer))
    };
    let mut pairs = Vec::new();
    for (index, &second) in defences.iter().enumerate() {
        for &first in &defences[..index] {
            let pair = [first, second];
            if first.played.to() == second.played.to()
                && is_orthogonal(first.played) == is_orthogonal(second.played)
                && (!is_collinear(first.played, second.played)
                    || first.mate_in.max(second.mate_in) == 1)
                && (!first.played.is_capture() || has_offer(phase, pair))
                && shuts_off(first, second)
                && shuts_off(second, first)
            {
                pairs.push(pair);
            }
        }
    }
    pairs
}

fn describe_plachutta(phase: &Phase, pair: [&Defence; 2]) -> Note {
    let square = pair[0].played.to();
    let defenders: Bitboard = pair.iter().map(|defence| origin(defence.played)).collect();
    let both = men(phase.board(), defenders);
    let (deed, gist) = if has_offer(phase, pair) {
        let offer = owned_man(phase.board(), square);
        (
            format!("{offer} shuts off {both}, which move alike"),
            "Plachutta",
        )
    } else {
        (
            format!("{both} move alike, and shut each other off on {square}"),
            "Wurzburg-Plachutta",
        )
    };
    let [first, second] = pair.map(|defence| phase.variation_name(defence));
    let note = Note::new(format!("{}, {deed}: {first} and {second}", phase.name()));
    defenders
        .into_iter()
        .fold(note.gist(gist), |note, from| note.arrows(from, [square]))
}
