//! Finds defences that each seem to allow the same two mates, and each prevent one.

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope};
use krasa::shakmaty::{Move, Position};
use krasa::solver::Defence;

use super::common::what_if::without;
use super::common::{Showing, Shown, avoids, new_answer, richest, showings};

/// An error that allows more mates than this offers no choice between two.
const MAX_MATES: usize = 3;

struct DualAvoidance;
krasa::register_motif!(DualAvoidance);

impl Motif for DualAvoidance {
    fn about(&self) -> About {
        let description = "Two defences, not by the king, make an error that would allow the \
                           same two mates. But where its man arrives, each guards against one \
                           of them or closes a line that it needs, so each has one answer.";
        About::new("dual-avoidance", Scope::Problem, description)
            .family(Family::Variations)
            .term("points", "for the theme")
            .term("further", "for each such variation after the second")
            .term_title("further", "Further dual avoidance")
            .example("5k2/8/4Kn2/8/7R/8/8/7Q w", 2)
            .hit(
                "5k2/8/4Kn2/8/7R/8/8/7Q w",
                "Rg4 Ne4 Qh8#",
                "After 1.Rg4, each of two defences would allow both mates, but prevents one: \
                 1...Ne4 2.Qh8# and 1...Nh5 2.Qa8#.",
            )
            .miss("8/8/8/6Q1/4R3/2K2p2/5k2/5b2 w", "Re1 Bg2 Qh4#")
            .miss("2R4b/p7/2b5/2NP1p2/N1kp4/P2p4/nR4Q1/7K w", "Qg8 Bb5 d6#")
            .miss(
                "6r1/4p3/1pN1QpBp/1RPPB2K/P1k1n2R/2P5/3P4/8 w",
                "Bf4 Nf2 d6#",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let showings = showings(problem, |phase| {
            let defences = phase.is_actual().then(|| avoiding_pairs(phase).concat());
            defences.filter(|defences| !defences.is_empty())
        });
        let Some(richest @ Showing { phase, defences }) = richest(&showings) else {
            return;
        };
        let further = richest.variation_count().saturating_sub(2);
        let finding = found
            .finding()
            .count("points")
            .amount("further", further as f64);
        finding.shown_in_all(&showings).note(|| {
            let [first, second] = [defences[0], defences[1]];
            Note::new(format!(
                "{}, each of two defences would allow both mates, but prevents one: {} and {}",
                phase.name(),
                phase.variation_name(first),
                phase.variation_name(second)
            ))
            .squares([first.played.to(), second.played.to()])
        });
    }
}

/// The pairs of defences of which each avoids the mate that follows the other.
fn avoiding_pairs<'a>(phase: &Phase<'a>) -> Vec<[&'a Defence; 2]> {
    let is_mated_at_once = |defence: &&Defence| {
        new_answer(phase, defence).is_some()
            && defence.continuations[0].after.is_checkmate()
            && !is_hunted(defence)
    };
    let defences: Vec<&Defence> = phase.defences().iter().filter(is_mated_at_once).collect();
    let mut pairs = Vec::new();
    for (index, &second) in defences.iter().enumerate() {
        for &first in &defences[..index] {
            if !first.is_answered_like(second)
                && avoids(phase, first, second.continuations[0].played)
                && avoids(phase, second, first.continuations[0].played)
            {
                pairs.push([first, second]);
            }
        }
    }
    pairs
}

/// Whether the answer merely deals with the man that moved: it takes him, or he is all that stops a
/// crowd of mates, as when a battery must shut him off.
fn is_hunted(defence: &Defence) -> bool {
    let arrival = defence.played.to();
    let lifted = without(defence.after.board(), arrival, defence.after.turn());
    let mate_count = lifted.map_or(0, |lifted| {
        let mates = |&played: &Move| {
            lifted
                .clone()
                .play(played)
                .is_ok_and(|after| after.is_checkmate())
        };
        lifted.legal_moves().into_iter().filter(mates).count()
    });
    defence.continuations[0].played.to() == arrival || mate_count > MAX_MATES
}
