//! Finds a sacrifice that draws the king, queen or a rook to a square where it is then attacked.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Scope, owned_man};
use krasa::shakmaty::{Position, Role};
use krasa::task::Aim;

use super::super::combination::common::{Turn, turns, wins_within};

struct Attraction;
krasa::register_motif!(Attraction);

impl Motif for Attraction {
    fn about(&self) -> About {
        let description = "A man is given up to draw the king to a square where the next move \
                           checks it, or the queen or a rook to one where the next move attacks \
                           it and it is won. Found on the offer.";
        About::new("attraction", Scope::Ply, description)
            .family(Family::Tactics)
            .role_terms(
                "lured",
                &[Role::Rook, Role::Queen, Role::King],
                "if a {} is drawn there",
            )
            .term_title("lured", "Attraction of a {}")
            .aims(Aim::MATE_OR_OPEN)
            .example("1k6/N1p5/R1K5/1P6/8/8/8/8 w", 2)
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        for [offer, capture, next] in turns(line).into_iter().filter_map(Turn::complete) {
            let square = capture.to();
            let board = next.after().board();
            let is_attacked = next.to() != square && board.attacks_from(next.to()).contains(square);
            let is_exploited = match capture.role() {
                Role::King => next.after().is_check(),
                Role::Queen | Role::Rook => {
                    // One that takes the attacking man falls to a plain exchange, wherever it
                    // stood.
                    let takes_it = line
                        .plies()
                        .nth(next.number())
                        .is_some_and(|reply| reply.to() == next.to());
                    is_attacked && !takes_it && wins_within(line, &next, square.into(), 1)
                }
                _ => false,
            };
            if offer.to() == square && is_exploited && offer.is_needed() {
                found
                    .finding()
                    .at(&offer)
                    .count_role("lured", capture.role())
                    .note(|| {
                        let lured = owned_man(capture.before().board(), capture.from());
                        Note::new(format!(
                            "{} lures {lured} to {square}, for {}",
                            offer.name(),
                            next.name()
                        ))
                        .arrows(capture.from(), [square])
                    });
            }
        }
    }
}
