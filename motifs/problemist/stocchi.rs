//! Finds Stocchi blocks: several self-blocks on one flight, separated by dual avoidance.

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope, flights, guards};
use krasa::shakmaty::{Position, Role, Square};
use krasa::solver::Defence;
use krasa::text;

use super::common::{Showing, Shown, avoids, new_answer, phase_term, showings, variation_count};

const MIN_BLOCKS: usize = 3;

struct Stocchi;
krasa::register_motif!(Stocchi);

impl Motif for Stocchi {
    fn about(&self) -> About {
        let description = "Three defenders or more block the same flight of their king, and \
                           each gets a mate of its own. Dual avoidance separates the mates: \
                           each blocker guards against the mate that follows another block, or \
                           has its own mate guarded against by another blocker.";
        About::new("stocchi", Scope::Problem, description)
            .family(Family::Variations)
            .term("points", "in the solution")
            .term("virtual", "if it lies only in a try or the set play")
            .term_title("virtual", "Stocchi outside the solution")
            .includes(&["self-block", "dual-avoidance"])
            .example("3R1R2/3NQB2/4n2K/4p2n/2PNkB2/8/2P5/8 w", 2)
            .hit(
                "3R1R2/3NQB2/4n2K/4p2n/2PNkB2/8/2P5/8 w",
                "Qa3 Nhxf4 Nf6#",
                "After 1.Qa3, each block of the flight f4 leaves just one mate: 1...Nhxf4 2.Nf6#, \
                 1...Nexf4 2.Nc5# and 1...exf4 2.Qd3#.",
            )
            .miss("5k2/8/4Kn2/8/7R/8/8/7Q w", "Rg4 Ne4 Qh8#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let showings = showings(problem, |phase| {
            let flights = flights(phase.board(), phase.position().turn()).into_iter();
            let blocks = flights.map(|flight| separated_blocks(phase, flight));
            blocks.filter(|blocks| variation_count(blocks.iter().copied()) >= MIN_BLOCKS)
        });
        let Some(Showing { phase, defences }) = showings.first() else {
            return;
        };
        let finding = found.finding().count(phase_term(phase));
        finding.shown_in_all(&showings).note(|| {
            let flight = defences[0].played.to();
            let names = text::list(defences.iter().map(|block| phase.variation_name(block)));
            Note::new(format!(
                "{}, each block of the flight {flight} leaves just one mate: {names}",
                phase.name()
            ))
            .gist("Stocchi blocks")
            .squares([flight])
        });
    }
}

/// The blocks of a flight that one mate needs, and between which dual avoidance decides.
fn separated_blocks<'a>(phase: &Phase<'a>, flight: Square) -> Vec<&'a Defence> {
    let is_block = |defence: &&Defence| {
        let needs_block = || {
            let mate = &defence.continuations[0].after;
            mate.is_checkmate()
                && mate.us().contains(flight)
                && guards(mate.board(), mate.turn(), flight).is_empty()
        };
        defence.played.to() == flight
            && defence.played.role() != Role::King
            && new_answer(phase, defence).is_some()
            && needs_block()
    };
    let blocks: Vec<&Defence> = phase.defences().iter().filter(is_block).collect();
    let is_separated = |block: &&Defence| {
        blocks.iter().any(|other| {
            avoids(phase, block, other.continuations[0].played)
                || avoids(phase, other, block.continuations[0].played)
        })
    };
    blocks.iter().copied().filter(is_separated).collect()
}
