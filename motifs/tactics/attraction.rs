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
            .hit(
                "1k6/N1p5/R1K5/1P6/8/8/8/8 w",
                "Nc8 Kxc8 Ra8#",
                "1.Nc8 lures Black's king on b8 to c8, for 2.Ra8#.",
            )
            .miss("1k6/N1p5/RPK5/8/8/8/8/8 w", "bxc7+ Ka8 Nb5#")
            .miss(
                "1r1r2k1/2Q1Rppp/5qb1/2P5/1p6/P4P1P/6P1/4R2K w",
                "Qxd8+ Rxd8 Re8+ Rxe8 Rxe8#",
            )
            .miss(
                "2r3k1/2q2p1p/Q2Rp1pP/4P1P1/p1r2P2/2p1P3/1pK5/3R4 w",
                "Qxc8+ Qxc8 Rd8+ Qxd8 Rxd8#",
            )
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
