//! Finds a sacrifice that draws the king, queen or a rook to a square where it is then attacked.

use krasa::motif::{About, Findings, Line, Motif, Note, Ply, Scope, owned_man};
use krasa::shakmaty::{Position, Role};
use krasa::task::Aim;

use super::super::combination::common::{Turn, turns, wins_within};

struct Attraction;
krasa::register_motif!(Attraction);

impl Motif for Attraction {
    fn about(&self) -> About {
        let description = "A man is given up to draw the king, queen or a rook to a square, \
                           where the next move attacks it. Found on that next move.";
        About::new("attraction", Scope::Ply, description)
            .role_terms(
                "lured",
                &[Role::Rook, Role::Queen, Role::King],
                "if a {} is drawn there",
            )
            .aims(Aim::MATE_OR_OPEN)
            .example("1k6/N1p5/R1K5/1P6/8/8/8/8 w", 2)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let is_problem = ply.problem().play().is_none();
        let Some(capture) = ply.previous().filter(|_| is_problem && ply.is_attack()) else {
            return;
        };
        let board = ply.after().board();
        let square = capture.to();
        let lured = capture.role();
        let captured_offer = capture.previous().is_some_and(|offer| offer.to() == square);
        let is_attacked = board.attacks_from(ply.to()).contains(square)
            || (lured == Role::King && ply.after().is_check());
        if captured_offer && is_attacked && matches!(lured, Role::Rook | Role::Queen | Role::King) {
            found.finding().count_role("lured", lured).note(|| {
                Note::new(format!(
                    "{} was lured there, and is now attacked",
                    owned_man(board, square)
                ))
                .arrows(capture.from(), [square])
                .squares([ply.to()])
            });
        }
    }

    /// In a combination or a study it is found on the offer. A queen or a rook must then be won.
    fn on_line(&self, line: &Line, found: &mut Findings) {
        if line.last().problem().play().is_none() {
            return;
        }
        for [offer, capture, next] in turns(line).into_iter().filter_map(Turn::complete) {
            let square = capture.to();
            let board = next.after().board();
            let is_attacked = next.to() != square && board.attacks_from(next.to()).contains(square);
            let is_exploited = match capture.role() {
                Role::King => next.after().is_check(),
                Role::Queen | Role::Rook => {
                    is_attacked && wins_within(line, &next, square.into(), 1)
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
