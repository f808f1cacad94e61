//! Measures how much the first move is needed.

use krasa::motif::{About, Choice, Family, Findings, Motif, Note, Ply, Scope};
use krasa::shakmaty::Position;
use krasa::task::Aim;

use super::common::glance;

/// A move that is so much better than the rest at first glance takes no finding.
const OBVIOUS_CENTIPAWNS: i32 = 60;
/// Another move that keeps a lead of so much will probably win too.
const WINNING_CENTIPAWNS: i32 = 200;

struct OnlyMove;
krasa::register_motif!(OnlyMove);

impl Motif for OnlyMove {
    fn about(&self) -> About {
        let description = "By the engine or the tables, every other first move is clearly \
                           worse, and none keeps a lead of two pawns. A move that a first \
                           glance also finds, such as a recapture or a way out of check, does \
                           not count.";
        About::new("only-move", Scope::Ply, description)
            .family(Family::Combinations)
            .term("points", "for such a move")
            .term(
                "margin",
                "times the share of the expected result that the best other move loses",
            )
            .term_title("margin", "Margin of an only move")
            .aims(Aim::OPEN)
            .example_play("5k2/8/8/8/8/2P5/8/3K4 w", "+", "Kc2")
            .hit(
                "5k2/8/8/8/8/2P5/8/3K4 w",
                "+: Kc2",
                "1.Kc2 is needed: it gives #22, and the best other move 0.00.",
            )
            .miss("4k3/8/8/3r4/8/8/6B1/4K2R w", "+: Bxd5")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if ply.number() != 1 || is_obvious(ply) {
            return;
        }
        let is_only =
            |choice: &Choice| choice.is_needed() && choice.other.centipawns() < WINNING_CENTIPAWNS;
        if let Some(choice) = ply.choice().filter(is_only) {
            let finding = found.finding().count("points");
            finding.amount("margin", choice.margin()).note(|| {
                Note::new(format!(
                    "{} is needed: it gives {}, and the best other move {}",
                    ply.name(),
                    choice.played,
                    choice.other
                ))
                .gist("an only move")
            });
        }
    }
}

/// Whether a move answers a check, takes a man at no cost, or is clearly the best at first glance.
fn is_obvious(ply: &Ply) -> bool {
    let values = ply.problem().values();
    let is_free_capture =
        values.gain(ply.played()) > values.best_exchange(ply.after(), Some(ply.to()));
    if ply.before().is_check() || (ply.played().is_capture() && is_free_capture) {
        return true;
    }
    let mut others = ply.before().legal_moves();
    others.retain(|other| *other != ply.played());
    match (glance(ply, &[ply.played()]), glance(ply, &others)) {
        (Some(played), Some(other)) => played - other >= OBVIOUS_CENTIPAWNS,
        _ => true,
    }
}
